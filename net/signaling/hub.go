//go:build !js

package signaling

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// maxPeers leaves room beside a full lobby for second attempts, and for those who are being told that it is full.
	maxPeers = 64
	// maxBurst is the most messages from one guest in one heartbeat.
	maxBurst = 200
	// maxHostBurst is where a door's host is read no further until the next one.
	// Guests can make it speak, so they must not be able to have it thrown out.
	maxHostBurst = 10 * maxBurst
)

// member is a hub's host or one of its guests. Neither method blocks.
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

var errHubClosed = error(marked{"the host has closed the lobby", ErrNoGame})

// Hub passes signals between the peers of one game. It is an [http.Handler],
// and refuses WebSockets that pages of other sites open.
type Hub struct {
	version  int // of the host's protocol
	loopback bool
	pass     func() *Pass

	mu      sync.Mutex
	members map[wire.Peer]member // nil once closed
	last    wire.Peer
	pages   []string
}

// NewHub returns a hub, and the host's own connection to it. Closing that closes
// the hub. Set loopback if it is served on a loopback address only.
func NewHub(loopback bool) (*Hub, *Conn) {
	events := make(chan Event, 8*maxQueued)
	h := &Hub{version: wire.Version, loopback: loopback, pass: func() *Pass { return nil }, members: map[wire.Peer]member{wire.Host: inbox(events)}}
	return h, &Conn{
		Self: wire.Host, Loopback: loopback, events: events, close: h.close,
		send: func(m message) { h.forward(wire.Host, netip.Addr{}, m) },
	}
}

// Trust lets in the pages of the given addresses, each "host:port", in place of
// those given before. A tab keeps the page of the peer that it came from, even
// when it has to find its match through another.
func (h *Hub) Trust(pages []string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.pages = pages
}

func (h *Hub) trusts(origin string) bool {
	u, err := url.Parse(origin)
	if err != nil || u.Scheme != "http" {
		return false
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Contains(h.pages, hostPort(u.Hostname(), cmp.Or(u.Port(), "80")))
}

// ServeHTTP serves one guest until it leaves.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // without one, the host is told no origin
	c := accept(w, r, remote.Addr().Unmap(), h.trusts(r.Header.Get("Origin")))
	switch query := r.URL.Query(); {
	case c == nil:
	case query.Has("room") || query.Has("claim"):
		c.refuse(errors.New("that is a player's own game and not a server: join it by its address alone"))
	default:
		if err := h.serveGuest(c, version(query)); err != nil {
			c.refuse(err)
		}
	}
}

func version(query url.Values) int {
	n, _ := strconv.Atoi(query.Get("version")) // zero is nobody's
	return n
}

// serveGuest forwards a guest's signals until it fails, sends too many, or has none to begin with.
// Its error is why the guest was not let in.
func (h *Hub) serveGuest(c *caller, version int) error {
	peer, err := h.admit(c, version)
	if err != nil {
		return err
	}
	defer h.remove(peer)
	for since, count, first := time.Now(), 0, true; count < maxBurst; count, first = count+1, false {
		m, err := c.read(first)
		if err != nil || m.Type != typeSignal {
			break
		}
		h.forward(peer, c.origin, m)
		if time.Since(since) > heartbeat {
			since, count = time.Now(), 0
		}
	}
	return nil
}

// serveHost forwards the signals of a host that is far away, until it fails.
func (h *Hub) serveHost(c *caller) {
	for since, count := time.Now(), 0; ; count++ {
		m, err := c.read(false)
		if err != nil || m.Type != typeSignal {
			return
		}
		h.forward(wire.Host, c.origin, m)
		if count == maxHostBurst {
			time.Sleep(heartbeat - time.Since(since))
			since, count = time.Now(), 0
		}
	}
}

func (h *Hub) admit(c *caller, version int) (wire.Peer, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case version != h.version:
		return 0, fmt.Errorf("the versions differ: the host speaks protocol %d, the guest %d", h.version, version)
	case h.members == nil:
		return 0, errHubClosed
	case len(h.members) == maxPeers || h.last == math.MaxUint32:
		return 0, fmt.Errorf("the host is full: it takes %d connections", maxPeers)
	}
	h.last++
	h.members[h.last] = c
	h.welcome(c, h.last)
	return h.last, nil
}

func (h *Hub) welcome(c *caller, peer wire.Peer) {
	c.tell(message{Type: typeWelcome, Peer: peer, Loopback: h.loopback, Pass: h.pass()})
	c.beat(h.pass)
}

func (h *Hub) forward(from wire.Peer, origin netip.Addr, m message) {
	signal := message{Type: typeSignal, Peer: from, Text: m.Text}
	if m.Peer == wire.Host && origin.IsValid() {
		signal.Origin = origin.String()
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if to := h.members[m.Peer]; to != nil && m.Peer != from {
		to.tell(signal)
	}
}

// remove tells the others that a peer has left.
func (h *Hub) remove(peer wire.Peer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if leaver := h.members[peer]; leaver != nil {
		leaver.dismiss()
	}
	delete(h.members, peer)
	for _, other := range h.members {
		other.tell(message{Type: typeLeft, Peer: peer})
	}
}

// close says of nobody that they have left: their links may well go on.
func (h *Hub) close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, m := range h.members {
		m.dismiss()
	}
	h.members = nil
}
