//go:build !js

// Package turn helps a room server's peers through their NATs: STUN tells each
// its public address, and TURN relays for those who find no direct way.
//
// Both ends of a link are this server's clients, so a relayed packet goes from one
// allocation to another of the same room, in memory. An allocation's address is only
// a name. The server therefore needs one port, and cannot be used to send to any
// other machine, unless it is given networks to relay to.
package turn

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/logging"
	"github.com/pion/stun/v4"
	pionturn "github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	realm = "ackack"
	// passLife is how long a pass can make allocations. It keeps those alive for as long as their room.
	passLife = 5 * time.Minute
	// grace is how long allocations outlast their room. A room closes when a proxy
	// before the server restarts, and its match should not notice.
	grace = time.Minute

	// maxEach is the most allocations of one room. Eight players make 56 link ends, with two to four each.
	maxEach = 512
	// What one room may relay: a burst of bytes, then so many in a second.
	roomBurst, roomRate = 16 << 20, 2 << 20
)

// Config describes the service.
type Config struct {
	// Packets and Streams are one port, for UDP and TCP. The service closes them.
	Packets net.PacketConn
	Streams net.Listener
	// Address is the IPv4 address that allocations are said to have.
	Address netip.Addr
	// RelayTo are networks that allocations may exchange packets with, beyond their room.
	RelayTo        []netip.Prefix
	MaxAllocations int
}

// Service is STUN and TURN for the rooms that are open. It is safe for concurrent use.
type Service struct {
	config  Config
	outside netip.Addr // from which packets go to other networks
	server  *pionturn.Server
	secret  []byte
	clients clients
	relayed atomic.Int64 // bytes

	mu          sync.RWMutex
	rooms       map[string]*room // by code
	allocations int
}

// room is the allocations that can reach each other.
type room struct {
	code   string
	ports  map[uint16]*port
	last   uint16
	budget *rate.Limiter
	// closing, unless it is nil, ends the room's grace.
	closing *time.Timer
}

// Start begins to serve.
func Start(c Config) (*Service, error) {
	s := &Service{config: c, secret: []byte(rand.Text()), rooms: map[string]*room{}}
	s.clients.all = map[string]*rate.Limiter{}
	s.outside = outsideAddress(c)
	logs := logging.NewDefaultLoggerFactory()
	if logs.DefaultLogLevel == logging.LogLevelError {
		logs.DefaultLogLevel = logging.LogLevelDisabled // a stranger's mistakes are no news
	}
	var err error
	s.server, err = pionturn.NewServer(pionturn.ServerConfig{
		Realm: realm, LoggerFactory: logs, StrictAddressFamily: true, EventHandler: s.clients.events(),
		AuthHandler: func(r *pionturn.RequestAttributes) (string, []byte, bool) { return s.authenticate(r, time.Now()) },
		PacketConnConfigs: []pionturn.PacketConnConfig{
			{PacketConn: meter(c.Packets), RelayAddressGenerator: allocator{s}, PermissionHandler: s.clients.permit},
		},
		ListenerConfigs: []pionturn.ListenerConfig{
			{Listener: watched{c.Streams, &s.clients}, RelayAddressGenerator: allocator{s}, PermissionHandler: s.clients.permit},
		},
	})
	if err != nil {
		return nil, msg.Wrap(err, "server.cannot_relay")
	}
	return s, nil
}

// Close ends the service, and every allocation.
func (s *Service) Close() {
	_ = s.server.Close() // the listener may be closed already
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, r := range s.rooms {
		s.end(r)
	}
}

// Count returns how many allocations there are, and how many bytes were relayed so far.
func (s *Service) Count() (allocations int, relayed int64) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.allocations, s.relayed.Load()
}

// OpenRoom begins to honour a room's passes.
func (s *Service) OpenRoom(code string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.rooms[code]; r == nil {
		s.rooms[code] = &room{code: code, ports: map[uint16]*port{}, budget: rate.NewLimiter(roomRate, roomBurst)}
	} else {
		r.stopGrace()
	}
}

// CloseRoom ends that, and a little later the room's allocations.
func (s *Service) CloseRoom(code string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[code]
	if r == nil || len(r.ports) == 0 {
		delete(s.rooms, code)
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(grace, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if r.closing == timer {
			s.end(r)
		}
	})
	r.closing = timer
}

func (r *room) stopGrace() {
	if r.closing != nil {
		r.closing.Stop()
		r.closing = nil
	}
}

func (s *Service) end(r *room) {
	r.stopGrace()
	for _, p := range r.ports {
		s.release(p)
	}
	delete(s.rooms, r.code)
}

// Pass returns credentials for a room's peer.
func (s *Service) Pass(code string) *signaling.Credentials { return s.pass(code, time.Now()) }

func (s *Service) pass(code string, now time.Time) *signaling.Credentials {
	username := fmt.Sprint(now.Add(passLife).Unix(), ":", code)
	port := addrPort(s.config.Packets.LocalAddr()).Port()
	return &signaling.Credentials{Port: port, Username: username, Password: s.password(username)}
}

func (s *Service) password(username string) string {
	mac := hmac.New(sha256.New, s.secret)
	mac.Write([]byte(username))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:18])
}

// authenticate returns the room that a request is for, and the key that it must be signed with.
func (s *Service) authenticate(r *pionturn.RequestAttributes, now time.Time) (code string, key []byte, ok bool) {
	stamp, code, _ := strings.Cut(r.Username, ":")
	expiry, err := strconv.ParseInt(stamp, 10, 64)
	s.mu.RLock()
	defer s.mu.RUnlock()
	room := s.rooms[code]
	switch {
	case err != nil || room == nil:
	case r.Method == stun.MethodAllocate:
		ok = room.closing == nil && now.Unix() < expiry
	default:
		// WebRTC cannot change the password of a link. These need an allocation, which it made in time.
		ok = r.Method == stun.MethodRefresh || r.Method == stun.MethodCreatePermission || r.Method == stun.MethodChannelBind
	}
	return code, pionturn.GenerateAuthKey(r.Username, realm, s.password(r.Username)), ok
}

// IsStream reports whether a TCP connection that begins so is for this service, and not for HTTP or TLS.
func IsStream(first byte) bool { return first == 0 }

var errOnlyUDP = errors.New("only UDP over IPv4 is relayed")

// allocator is the service as the TURN library asks for it.
type allocator struct{ *Service }

func (allocator) Validate() error { return nil }

func (a allocator) AllocatePacketConn(c pionturn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	if c.Network != "udp4" {
		return nil, nil, errOnlyUDP
	}
	p, err := a.allocate(c.UserID)
	if err != nil {
		return nil, nil, err
	}
	return p, p.address, nil
}

func (allocator) AllocateListener(pionturn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errOnlyUDP
}

func (allocator) AllocateConn(pionturn.AllocateConnConfig) (net.Conn, error) { return nil, errOnlyUDP }

// addrPort is zero for an address that is not UDP's.
func addrPort(addr net.Addr) netip.AddrPort {
	udp, _ := addr.(*net.UDPAddr)
	return netip.AddrPortFrom(udp.AddrPort().Addr().Unmap(), udp.AddrPort().Port())
}
