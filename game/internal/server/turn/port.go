//go:build !js

package turn

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"sync"
	"time"

	pionturn "github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"github.com/ackack-rts/ackack/game/internal/server/netlimit"
)

const (
	// maxWaiting packets wait for a client that reads slowly; more are dropped, as a network would.
	maxWaiting = 128
	// maxPacket is above an Ethernet's.
	maxPacket = 1600
	// Ports are numbered from firstPort, clear of those that browsers refuse.
	firstPort = 49152
)

// port is an allocation's far side: the [net.PacketConn] on which the TURN library meets the client's peers.
type port struct {
	service *Service
	room    *room
	address *net.UDPAddr
	packets chan *packet
	closed  chan struct{}
	outside *net.UDPConn // nil unless there are networks to relay to
}

type packet struct {
	data []byte
	from *net.UDPAddr
}

func (s *Service) allocate(code string) (*port, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[code]
	if r == nil || len(r.ports) == maxEach || s.allocations >= s.config.MaxAllocations {
		return nil, errors.New("there is no room for another allocation")
	}
	p := &port{service: s, room: r, packets: make(chan *packet, maxWaiting), closed: make(chan struct{})}
	number, err := p.bind()
	if err != nil {
		return nil, err
	}
	p.address = net.UDPAddrFromAddrPort(netip.AddrPortFrom(s.config.Address, number))
	r.ports[number] = p
	s.allocations++
	return p, nil
}

// bind picks the port's number: a real one, if packets are to come from outside.
func (p *port) bind() (number uint16, err error) {
	c, r := p.service.config, p.room
	if len(c.RelayTo) == 0 {
		for r.last = max(r.last+1, firstPort); r.ports[r.last] != nil; {
			r.last = max(r.last+1, firstPort)
		}
		return r.last, nil
	}
	if p.outside, err = net.ListenUDP("udp4", &net.UDPAddr{IP: p.service.outside.AsSlice()}); err != nil {
		return 0, err
	}
	go p.listenOutside()
	return addrPort(p.outside.LocalAddr()).Port(), nil
}

// outsideAddress is the one to relay from: that which peers are told, since they take packets
// from no other. If this machine lacks it, a NAT has it, and it is the service's own or none.
func outsideAddress(c Config) netip.Addr {
	own, _ := net.InterfaceAddrs() // without any, the system chooses
	for _, address := range own {
		if network, _ := netip.ParsePrefix(address.String()); network.Addr() == c.Address {
			return c.Address
		}
	}
	if bound := addrPort(c.Packets.LocalAddr()).Addr(); bound.Is4() {
		return bound
	}
	return netip.Addr{}
}

// release needs the service's lock.
func (s *Service) release(p *port) {
	number := uint16(p.address.Port)
	if p.room.ports[number] != p {
		return
	}
	delete(p.room.ports, number)
	s.allocations--
	close(p.closed)
	if p.outside != nil {
		_ = p.outside.Close() // nothing more is expected of it
	}
	if p.room.closing != nil && len(p.room.ports) == 0 {
		s.end(p.room)
	}
}

// WriteTo is where it is decided whom a client can reach. What is for anybody else is dropped.
func (p *port) WriteTo(data []byte, addr net.Addr) (int, error) {
	s, to := p.service, addrPort(addr)
	if to.Addr() == s.config.Address {
		s.mu.RLock()
		peer := p.room.ports[to.Port()]
		s.mu.RUnlock()
		if peer != nil && p.spend(data) {
			peer.deliver(data, p.address)
		}
	} else if within(s.config.RelayTo, to.Addr()) && p.spend(data) {
		_, _ = p.outside.WriteToUDPAddrPort(data, to) // a failure is one more lost packet
	}
	return len(data), nil
}

func (p *port) listenOutside() {
	for buffer := make([]byte, maxPacket); ; {
		n, from, err := p.outside.ReadFromUDP(buffer)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err == nil && within(p.service.config.RelayTo, addrPort(from).Addr()) && p.spend(buffer[:n]) {
			p.deliver(buffer[:n], from)
		}
	}
}

// spend reports whether the room may relay that much more.
func (p *port) spend(data []byte) bool {
	ok := p.room.budget.AllowN(time.Now(), len(data))
	if ok {
		p.service.relayed.Add(int64(len(data)))
	}
	return ok
}

func (p *port) deliver(data []byte, from *net.UDPAddr) {
	select {
	case p.packets <- &packet{slices.Clone(data), from}:
	default:
	}
}

func (p *port) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case next := <-p.packets:
		return copy(buffer, next.data), next.from, nil
	case <-p.closed:
		return 0, nil, net.ErrClosed
	}
}

func (p *port) Close() error {
	p.service.mu.Lock()
	defer p.service.mu.Unlock()
	p.service.release(p)
	return nil
}

func (p *port) LocalAddr() net.Addr            { return p.address }
func (*port) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (*port) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (*port) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }

// private are the IPv4 networks that are not the public internet.
var private = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"), netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("100.64.0.0/10"),
	netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("169.254.0.0/16"), netip.MustParsePrefix("172.16.0.0/12"),
	netip.MustParsePrefix("192.0.0.0/24"), netip.MustParsePrefix("192.168.0.0/16"), netip.MustParsePrefix("198.18.0.0/15"),
	netip.MustParsePrefix("224.0.0.0/3"),
}

// within reports whether an address is in one of the networks. A private address
// counts only in a network that is private itself, so 0.0.0.0/0 is the public internet.
func within(networks []netip.Prefix, ip netip.Addr) bool {
	bits := 0
	if i := slices.IndexFunc(private, func(p netip.Prefix) bool { return p.Contains(ip) }); i >= 0 {
		bits = private[i].Bits()
	}
	covers := func(n netip.Prefix) bool { return n.Contains(ip) && n.Bits() >= bits }
	return ip.Is4() && slices.ContainsFunc(networks, covers)
}

const (
	// An allocation may ask for a burst of permissions and channels, then so many
	// in a second. A link needs one of each for every address of its far end.
	permitBurst, permitRate = 128, 0.5
	// maxRequests come over UDP from one address in ten seconds. It limits what
	// can be reflected at an address that is forged.
	maxRequests = 10_000
	// streamTime is how long a TCP connection may be without an allocation.
	streamTime = 20 * time.Second
)

// clients are the sockets that have an allocation, and what each may yet ask for.
type clients struct {
	mu  sync.Mutex
	all map[string]*rate.Limiter
}

func clientKey(addr net.Addr) string { return addr.Network() + addr.String() }

func (c *clients) events() pionturn.EventHandler {
	return pionturn.EventHandler{
		OnAllocationCreated: func(client, _ net.Addr, _, _, _ string, _ net.Addr, _ int) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.all[clientKey(client)] = rate.NewLimiter(permitRate, permitBurst)
		},
		OnAllocationDeleted: func(client, _ net.Addr, _, _, _ string) {
			c.mu.Lock()
			defer c.mu.Unlock()
			delete(c.all, clientKey(client))
		},
	}
}

func (c *clients) find(client net.Addr) *rate.Limiter {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.all[clientKey(client)]
}

// permit only bounds how many permissions there are; [port.WriteTo] decides where
// packets go. A link tries all of its far end's addresses, and would ask again at
// every check for each that was refused, holding up the one that works.
func (c *clients) permit(client net.Addr, _ net.IP) bool {
	permits := c.find(client)
	return permits != nil && permits.Allow()
}

// metered drops the requests of an address that sends too many.
type metered struct {
	net.PacketConn
	requests *netlimit.Meter
}

func meter(conn net.PacketConn) metered { return metered{conn, netlimit.NewMeter(maxRequests)} }

func (m metered) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		n, from, err := m.PacketConn.ReadFrom(buffer)
		// Anything else is data, which gets no answer and has its room's limit.
		request := n >= 2 && buffer[0]&0xc1 == 0 && buffer[1]&0x10 == 0
		switch {
		case err != nil && n > 0: // too large, as Windows tells it; an error would end the service
		case !request || m.requests.Allow(addrPort(from).Addr(), time.Now()):
			return n, from, err
		}
	}
}

// watched closes the connections that have no allocation.
type watched struct {
	net.Listener
	clients *clients
}

func (w watched) Accept() (net.Conn, error) {
	conn, err := w.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &stream{conn, w.clients, time.Now()}, nil
}

type stream struct {
	net.Conn
	clients *clients
	checked time.Time
}

func (s *stream) Read(buffer []byte) (int, error) {
	for {
		_ = s.SetReadDeadline(s.checked.Add(streamTime)) // if that fails, so does the read
		n, err := s.Conn.Read(buffer)
		if !errors.Is(err, os.ErrDeadlineExceeded) || s.clients.find(s.RemoteAddr()) == nil {
			return n, err
		}
		s.checked = time.Now()
	}
}
