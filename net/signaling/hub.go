//go:build !js

package signaling

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// maxPeers leaves room beside a full lobby for those who are being told so.
	maxPeers = 32
	// maxBurst is the most messages from one guest in one heartbeat.
	maxBurst = 200
)

// Hub passes signals between the peers of one game. It is an [http.Handler],
// and refuses WebSockets that pages of other sites open.
type Hub struct {
	loopback bool

	mu      sync.Mutex
	inboxes map[wire.Peer]chan Event
	next    wire.Peer
	closed  bool
	pages   []string
}

// NewHub returns a hub, and the host's own connection to it. Closing that closes
// the hub. Set loopback if it is served on a loopback address only.
func NewHub(loopback bool) (*Hub, *Conn) {
	inbox := make(chan Event, maxPeers*maxQueued)
	h := &Hub{loopback: loopback, inboxes: map[wire.Peer]chan Event{wire.Host: inbox}, next: wire.Host + 1}
	return h, &Conn{
		Self: wire.Host, Loopback: loopback, events: inbox, close: h.close,
		send: func(m message) { h.forward(wire.Host, m) },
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
	return slices.Contains(h.pages, net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "80")))
}

// ServeHTTP serves one guest until it leaves.
func (h *Hub) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// The library's own check lets in the hub's own page, and programs.
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: h.trusts(r.Header.Get("Origin"))})
	if err != nil {
		return // Accept has answered
	}
	defer socket.CloseNow() //nolint:errcheck // nothing more is expected of it
	socket.SetReadLimit(maxMessage)
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()

	peer, inbox, err := h.admit(r.URL.Query().Get("version"))
	if err != nil {
		if write(ctx, socket, message{Type: typeRefusal, Text: err.Error()}) == nil {
			_ = socket.Close(websocket.StatusNormalClosure, "") // lets the refusal arrive
		}
		return
	}
	defer h.remove(peer)
	go func() {
		defer cancel()
		h.listen(ctx, socket, peer)
	}()
	speak(ctx, socket, message{Type: typeWelcome, Peer: peer, Loopback: h.loopback}, inbox)
}

func (h *Hub) admit(version string) (wire.Peer, chan Event, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch theirs, _ := strconv.Atoi(version); {
	case theirs != wire.Version:
		return 0, nil, fmt.Errorf("the versions differ: the host speaks protocol %d, the guest %d", wire.Version, theirs)
	case h.closed:
		return 0, nil, errors.New("the host has closed the lobby")
	case len(h.inboxes) == maxPeers:
		return 0, nil, fmt.Errorf("the host is full: it takes %d connections", maxPeers)
	}
	peer := h.next
	h.next++
	h.inboxes[peer] = make(chan Event, maxQueued)
	return peer, h.inboxes[peer], nil
}

// listen forwards a guest's signals until it fails, or sends too many.
func (h *Hub) listen(ctx context.Context, socket *websocket.Conn, peer wire.Peer) {
	for since, count := time.Now(), 0; count < maxBurst; count++ {
		var m message
		if wsjson.Read(ctx, socket, &m) != nil || m.Type != typeSignal {
			return
		}
		h.forward(peer, m)
		if time.Since(since) > heartbeat {
			since, count = time.Now(), 0
		}
	}
}

// speak writes to a guest until it fails, or is removed.
func speak(ctx context.Context, socket *websocket.Conn, m message, inbox <-chan Event) {
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for write(ctx, socket, m) == nil {
		select {
		case event, ok := <-inbox:
			if !ok {
				return
			}
			if m = (message{Type: typeSignal, Peer: event.From, Text: event.Signal}); event.Left {
				m.Type = typeLeft
			}
		case <-beat.C:
			m = message{Type: typeBeat}
		case <-ctx.Done():
			return
		}
	}
}

func write(ctx context.Context, socket *websocket.Conn, m message) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// A page cannot see pings, so it gets a message; its browser answers the ping.
	if err := wsjson.Write(ctx, socket, m); err != nil || m.Type != typeBeat {
		return err
	}
	return socket.Ping(ctx)
}

func (h *Hub) forward(from wire.Peer, m message) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if m.Peer != from {
		h.deliver(m.Peer, Event{From: from, Signal: m.Text})
	}
}

// deliver drops what has no room: the link that needed it times out, and says so.
func (h *Hub) deliver(to wire.Peer, event Event) {
	select {
	case h.inboxes[to] <- event:
	default:
	}
}

func (h *Hub) remove(peer wire.Peer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.inboxes, peer)
	for other := range h.inboxes {
		h.deliver(other, Event{From: peer, Left: true})
	}
}

func (h *Hub) close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.closed = true
	for _, inbox := range h.inboxes {
		close(inbox)
	}
	clear(h.inboxes)
}
