//go:build !js

package signaling

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxPeers leaves room beside a full lobby for second attempts, and for those who are being told that it is full.
	maxPeers = 64
	// maxBurst is the most messages from one guest in one heartbeat.
	maxBurst = 200
	// maxHostBurst is where a remote host is read no further until the next one.
	// Guests can make it speak, so they must not be able to have it thrown out.
	maxHostBurst = 10 * maxBurst
)

// member is an endpoint's host or one of its guests. Neither method blocks.
type member interface {
	tell(message)
	dismiss()
}

// inbox is a host in this process.
type inbox chan Event

func (in inbox) tell(m message) {
	event, _ := m.event()
	select {
	case in <- event:
	default: // the link that needed it times out, and says so
	}
}

func (in inbox) dismiss() { close(in) }

var errEndpointClosed = &classed{ErrAbsent, msg.New("signaling.closed")}

// Endpoint passes signals between the peers of one game. It is an [http.Handler],
// and refuses WebSockets that pages of other sites open.
type Endpoint struct {
	version  int // of the host's protocol
	loopback bool
	pass     func() *Credentials

	mu      sync.Mutex
	members map[wire.Peer]member // nil once closed
	last    wire.Peer
	pages   []string
}

// NewEndpoint returns an endpoint, and the host's own connection to it. Closing that closes
// the endpoint. Set loopback if it is served on a loopback address only.
func NewEndpoint(loopback bool) (*Endpoint, *Conn) {
	events := make(chan Event, 8*maxQueued)
	e := &Endpoint{version: wire.Version, loopback: loopback, pass: func() *Credentials { return nil }}
	e.members = map[wire.Peer]member{wire.Host: inbox(events)}
	return e, &Conn{
		Self: wire.Host, Loopback: loopback, events: events, close: e.close,
		send: func(m message) { e.forward(wire.Host, netip.Addr{}, m) },
	}
}

// Trust lets in the pages of the given addresses, each "host:port", in place of
// those given before. A tab keeps the page of the peer that it came from, even
// when it has to find its match through another.
func (e *Endpoint) Trust(pages []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.pages = pages
}

func (e *Endpoint) trusts(origin string) bool {
	u, err := url.Parse(origin)
	if err != nil || u.Scheme != "http" {
		return false
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Contains(e.pages, hostPort(u.Hostname(), cmp.Or(u.Port(), "80")))
}

// ServeHTTP serves one guest until it leaves.
func (e *Endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // without one, the host is told no origin
	c := accept(w, r, remote.Addr().Unmap(), e.trusts(r.Header.Get("Origin")))
	if c == nil {
		return
	}
	err := msg.Error("signaling.is_a_game")
	if query := r.URL.Query(); !query.Has("room") && !query.Has("claim") {
		err = e.serveGuest(c)
	}
	if err != nil {
		// A game that needs words is of another protocol, which is all that it needs to know.
		c.refuse(err, func(msg.Message) string {
			return fmt.Sprintf("the versions differ: the host speaks protocol %d, the guest %d", e.version, c.version)
		})
	}
}

// serveGuest returns once the guest has gone. Its error is why it was not let in.
func (e *Endpoint) serveGuest(c *client) error {
	peer, err := e.admit(c)
	if err != nil {
		return err
	}
	defer e.remove(peer)
	e.relay(c, peer)
	return nil
}

// relay forwards a client's signals until it fails. A guest must have one to begin with, and not too many.
func (e *Endpoint) relay(c *client, from wire.Peer) {
	since, count := time.Now(), 0
	for urgent := from != wire.Host; from == wire.Host || count < maxBurst; urgent = false {
		m, err := c.read(urgent)
		if err != nil || m.Type != typeSignal {
			return
		}
		e.forward(from, c.origin, m)
		count++
		if count == maxHostBurst {
			time.Sleep(heartbeat - time.Since(since))
		}
		if time.Since(since) >= heartbeat {
			since, count = time.Now(), 0
		}
	}
}

func (e *Endpoint) admit(c *client) (wire.Peer, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	switch {
	case c.version != e.version:
		return 0, msg.Error("signaling.versions_differ", msg.Int("Host", e.version), msg.Int("Guest", c.version))
	case e.members == nil:
		return 0, errEndpointClosed
	case len(e.members) == maxPeers || e.last == math.MaxUint32:
		return 0, msg.Error("signaling.host_full", msg.Int("Limit", maxPeers))
	}
	e.last++
	e.members[e.last] = c
	e.welcome(c, e.last)
	return e.last, nil
}

func (e *Endpoint) welcome(c *client, peer wire.Peer) {
	c.tell(message{Type: typeWelcome, Peer: peer, Loopback: e.loopback, Pass: e.pass()})
	c.heartbeat(e.pass)
}

func (e *Endpoint) forward(from wire.Peer, origin netip.Addr, m message) {
	signal := message{Type: typeSignal, Peer: from, Text: m.Text}
	if m.Peer == wire.Host && origin.IsValid() {
		signal.Origin = origin.String()
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if to := e.members[m.Peer]; to != nil && m.Peer != from {
		to.tell(signal)
	}
}

// remove tells the others that a peer has left.
func (e *Endpoint) remove(peer wire.Peer) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if leaver := e.members[peer]; leaver != nil {
		leaver.dismiss()
	}
	delete(e.members, peer)
	for _, other := range e.members {
		other.tell(message{Type: typeLeft, Peer: peer})
	}
}

// close says of nobody that they have left: their links may well go on.
func (e *Endpoint) close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, m := range e.members {
		m.dismiss()
	}
	e.members = nil
}
