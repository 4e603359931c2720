package netlimit

import (
	"net"
	"net/netip"
	"sync"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"
)

// maxClients is how many are remembered at least, and half of the most. It is the number
// of others that must send between two packets of one client for it to be forgotten.
const maxClients = 1 << 16

// multihomed is a socket on all of the machine's addresses. Left to itself, that would answer
// from whichever the route prefers, and the client's NAT would drop the answer as a stranger's.
type multihomed struct {
	*net.UDPConn

	mu            sync.RWMutex
	recent, older map[netip.AddrPort]netip.Addr // by client, the address that it last sent to
}

func answerFromAskedAddress(conn *net.UDPConn) net.PacketConn {
	// A socket that has only one of the families refuses the other's option.
	_ = ipv4.NewPacketConn(conn).SetControlMessage(ipv4.FlagDst, true)
	_ = ipv6.NewPacketConn(conn).SetControlMessage(ipv6.FlagDst, true)
	return &multihomed{UDPConn: conn, recent: map[netip.AddrPort]netip.Addr{}}
}

func (m *multihomed) ReadFrom(buffer []byte) (int, net.Addr, error) {
	var control [128]byte // has room for the messages of both families
	n, size, _, client, err := m.ReadMsgUDP(buffer, control[:])
	if err != nil {
		return 0, nil, err
	}
	m.remember(client.AddrPort(), destination(control[:size]))
	return n, client, nil
}

func (m *multihomed) WriteTo(data []byte, to net.Addr) (int, error) {
	client, _ := to.(*net.UDPAddr) // any other is refused below
	n, _, err := m.WriteMsgUDP(data, source(m.askedBy(client.AddrPort())), client)
	return n, err
}

func (m *multihomed) remember(client netip.AddrPort, asked netip.Addr) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.recent) == maxClients {
		m.older, m.recent = m.recent, map[netip.AddrPort]netip.Addr{}
	}
	m.recent[unmapped(client)] = asked
}

func (m *multihomed) askedBy(client netip.AddrPort) netip.Addr {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if asked, ok := m.recent[unmapped(client)]; ok {
		return asked
	}
	return m.older[unmapped(client)]
}

// destination reads from a packet's control messages where it was sent to.
func destination(control []byte) netip.Addr {
	var four ipv4.ControlMessage
	var six ipv6.ControlMessage
	_, _ = four.Parse(control), six.Parse(control) // which leave nothing if they fail
	ip, ok := netip.AddrFromSlice(four.Dst)
	if !ok {
		ip, _ = netip.AddrFromSlice(six.Dst)
	}
	return ip.Unmap()
}

// source returns the control message that sends from an address. For the zero address it is empty.
func source(ip netip.Addr) []byte {
	if ip.Is4() {
		return (&ipv4.ControlMessage{Src: ip.AsSlice()}).Marshal()
	}
	return (&ipv6.ControlMessage{Src: ip.AsSlice()}).Marshal()
}
