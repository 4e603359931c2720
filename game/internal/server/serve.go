//go:build !js

// Package server is the room server for play over the internet: the page, the
// rooms and their signalling, and STUN and TURN, in one process and on one port.
//
// It runs no match and stores nothing. A match goes on without it wherever the
// players have direct links, and they open their room again when it is back.
package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web"
	"github.com/ackack-rts/ackack/game/internal/server/netlimit"
	"github.com/ackack-rts/ackack/game/internal/server/turn"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/sim/msg"
)

// The limits on rooms, unless others are asked for.
const (
	DefaultRooms     = 2000
	DefaultRoomsEach = 16
)

const (
	// perRoom is how many connections, and how many allocations, there may be for
	// each room of the limit. A small server still has space for a few full rooms.
	perRoom, atLeast = 16, 2048
	// connsEach allows for a LAN party behind one address, with a TCP relay ready for every link.
	connsEach = 1024
	// shutdownTime is how long downloads and goodbyes may take at the end.
	shutdownTime = 3 * time.Second
	// releaseEvery is how often memory is given back, if many have left.
	releaseEvery = 2 * time.Second
)

// Config describes a server.
type Config struct {
	// Listen is where the page and the signalling are: "address:port", of which either may be left out.
	Listen string
	// TURN is where STUN and TURN are, over UDP and TCP. If empty, they share Listen.
	TURN string
	// PublicIP is the IPv4 address that relays are said to have. If zero, it is one of the machine's.
	PublicIP netip.Addr
	// RelayTo are networks that the relay may send to. Without any, it sends only to its own clients.
	RelayTo []netip.Prefix

	// CertFile and KeyFile, unless empty, turn TLS on. They are read again when they change.
	CertFile, KeyFile string
	// Proxies are those whose X-Forwarded headers are believed.
	Proxies []netip.Prefix
	// Origins are other sites whose pages may use the rooms, as [ParseOrigin] returns them.
	Origins []string

	// Rooms is the most in all, and RoomsEach that one address may open. Zero means the default.
	Rooms, RoomsEach int
	// Log, if not nil, is told of trouble that the operator can put right.
	Log func(error)
}

func (c *Config) capacity() int { return max(perRoom*c.Rooms, atLeast) }

// Server is a running room server.
type Server struct {
	config    Config
	listeners []*netlimit.Listener // the page's first, and TURN's last
	packets   net.PacketConn
	relay     *turn.Service
	rooms     *signaling.Rooms
	site      *web.Site
	web       *http.Server

	stop    context.CancelFunc
	running sync.WaitGroup
}

// Start opens the ports, and begins to serve.
func Start(c Config) (*Server, error) {
	c.Rooms, c.RoomsEach = cmp.Or(c.Rooms, DefaultRooms), cmp.Or(c.RoomsEach, DefaultRoomsEach)
	tlsConfig, err := c.tlsConfig()
	if err != nil {
		return nil, err
	}
	s := &Server{config: c}
	pages, streams, err := s.listen()
	if err == nil {
		s.relay, err = turn.Start(turn.Config{
			Packets: s.packets, Streams: streams, Address: s.relayAddress(), RelayTo: c.RelayTo, MaxAllocations: c.capacity(),
		})
	}
	if err != nil {
		s.closePorts()
		return nil, err
	}
	if tlsConfig != nil {
		pages = tls.NewListener(pages, tlsConfig)
	}
	s.rooms = signaling.NewRooms(signaling.RoomsConfig{
		MaxRooms: c.Rooms, MaxRoomsEach: c.RoomsEach, Loopback: s.TURN().Addr().IsLoopback(), Relay: s.relay,
		Words:   lang.Message,
		Inspect: func(r *http.Request) (netip.Addr, bool) { return c.origin(r), c.trusts(r) },
	})
	s.site = web.NewSite()
	s.site.OfferRooms()
	s.web = netlimit.NewServer(s.routes(), c.origin)

	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	s.running.Go(func() { _ = s.web.Serve(pages) }) // it returns only once closed
	s.running.Go(func() { s.releaseMemory(ctx) })
	return s, nil
}

func (s *Server) listen() (pages, streams net.Listener, err error) {
	c := &s.config
	if c.TURN == "" && len(c.Proxies) > 0 {
		return nil, nil, msg.Error("server.proxy_needs_turn")
	}
	if c.TURN != "" {
		if pages, err = s.open(c.Listen); err != nil {
			return nil, nil, err
		}
	}
	if streams, err = s.openWithUDP(cmp.Or(c.TURN, c.Listen), netlimit.ListenUDP); err != nil {
		return nil, nil, err
	}
	if c.TURN == "" {
		streams, pages = netlimit.Split(streams, turn.IsStream)
	} else { // the TURN library's own loop would end at the first failure to accept
		streams, _ = netlimit.Split(streams, func(byte) bool { return true })
	}
	return pages, streams, nil
}

type udpListener func(netip.AddrPort) (net.PacketConn, error)

// openWithUDP opens one port for both protocols. Asked for port 0, the system picks
// one that is free for TCP and may be taken for UDP, so that is tried again.
func (s *Server) openWithUDP(address string, listenUDP udpListener) (net.Listener, error) {
	for tries := 8; ; tries-- {
		l, err := s.open(address)
		if err != nil {
			return nil, err
		}
		s.packets, err = listenUDP(s.TURN())
		if tries == 1 || !errors.Is(err, netlimit.ErrUDPInUse) {
			return l, err
		}
		_ = l.Close() // it was never used
		s.listeners = s.listeners[:len(s.listeners)-1]
	}
}

func (s *Server) open(address string) (net.Listener, error) {
	limits := netlimit.Limits{Total: s.config.capacity(), Each: connsEach, Shared: s.config.isProxy}
	l, err := netlimit.Listen(address, limits)
	if err != nil {
		return nil, err
	}
	s.listeners = append(s.listeners, l)
	return l, nil
}

func (s *Server) closePorts() {
	for _, l := range s.listeners {
		_ = l.Close() // it may be closed already
		l.Cut()
	}
	if s.packets != nil {
		_ = s.packets.Close() // likewise
	}
}

// Close tells the peers, lets downloads go on for a moment, and frees the ports.
func (s *Server) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), shutdownTime)
	defer cancel()
	context.AfterFunc(ctx, s.closePorts)
	s.stop()
	s.running.Go(s.rooms.Close)
	_ = s.web.Shutdown(ctx) // what is left is cut
	s.running.Wait()
	s.relay.Close()
	s.site.Close()
	s.closePorts()
}

// releaseMemory gives memory back once half of a crowd has left. Go would take minutes to notice.
func (s *Server) releaseMemory(ctx context.Context) {
	const crowd = 200
	ticks := time.NewTicker(releaseEvery)
	defer ticks.Stop()
	for peak, again := 0, false; ; {
		select {
		case <-ticks.C:
		case <-ctx.Done():
			return
		}
		h := s.Health()
		now := h.Connections + h.Allocations
		halved := peak >= crowd && now <= peak/2
		if halved || again { // some of it waits in pools for a second collection
			debug.FreeOSMemory()
			peak = now
		}
		peak = max(peak, now)
		again = halved
	}
}

// TURN returns where STUN and TURN are served.
func (s *Server) TURN() netip.AddrPort { return s.listeners[len(s.listeners)-1].Bound() }

// URL returns the page's address, as far as the server can know it.
func (s *Server) URL() string {
	scheme, bound := "http", s.listeners[0].Bound()
	if s.config.CertFile != "" {
		scheme = "https"
	}
	ip := bound.Addr()
	if ip.IsUnspecified() {
		ip = s.relayAddress()
	}
	return fmt.Sprintf("%s://%s/", scheme, netip.AddrPortFrom(ip, bound.Port()))
}

// NoBrowser says why the page cannot load the game, or is nil.
func (s *Server) NoBrowser() error { return s.site.Available() }

// relayAddress is one of the server's own, since peers send a few checks there. A public one is best.
func (s *Server) relayAddress() netip.Addr {
	best, bound := netip.AddrFrom4([4]byte{127, 0, 0, 1}), s.TURN().Addr()
	switch {
	case s.config.PublicIP.IsValid():
		return s.config.PublicIP
	case bound.Is4() && !bound.IsUnspecified():
		return bound
	case bound.IsLoopback():
		return best
	}
	addresses, _ := net.InterfaceAddrs() // without any, loopback is left
	for _, address := range addresses {
		network, _ := netip.ParsePrefix(address.String())
		ip := network.Addr()
		if ip.Is4() && ip.IsGlobalUnicast() && (best.IsLoopback() || best.IsPrivate() && !ip.IsPrivate()) {
			best = ip
		}
	}
	return best
}

// certificate follows its two files, so that a renewal needs no restart.
type certificate struct {
	config *Config

	mu       sync.Mutex
	current  *tls.Certificate
	modified [2]time.Time // when the files were last tried
}

// tlsConfig returns nil for a server without TLS.
func (c *Config) tlsConfig() (*tls.Config, error) {
	if c.CertFile == "" {
		return nil, nil
	}
	cert := &certificate{config: c}
	if err := cert.refresh(); err != nil {
		return nil, err
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1"}, GetCertificate: cert.get}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.refresh(); err != nil && c.config.Log != nil {
		c.config.Log(msg.Wrap(err, "server.certificate_kept"))
	}
	return c.current, nil
}

func (c *certificate) refresh() error {
	var modified [2]time.Time
	for i, path := range []string{c.config.CertFile, c.config.KeyFile} {
		if info, err := os.Stat(path); err == nil { // loading says why not
			modified[i] = info.ModTime()
		}
	}
	if c.current != nil && modified == c.modified {
		return nil
	}
	c.modified = modified
	pair, err := tls.LoadX509KeyPair(c.config.CertFile, c.config.KeyFile)
	if err != nil {
		return msg.Wrap(err, "server.bad_certificate",
			msg.Text("Certificate", c.config.CertFile), msg.Text("Key", c.config.KeyFile))
	}
	c.current = &pair
	return nil
}
