// Package rtc joins peers by WebRTC data channels, on the desktop and in a browser.
//
// Each link has two channels. Packets go unordered and without retransmission,
// because lockstep repeats what matters sooner than a transport would, and one
// lost packet must not hold up the next. Messages go reliably and in order, in
// chunks, with back-pressure.
//
// It sends no multicast, and contacts no STUN or TURN server unless it is given
// one: peers offer each other their own addresses, which is enough on a LAN or a
// VPN. The desktop's WebRTC is pion, and a page's is its browser's. All
// their callbacks end here, as values on two channels.
package rtc

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxLinks is above what a peer needs for a full match, links that are
	// being replaced, spectators, and those it turns away.
	maxLinks = 160
	// maxPackets wait to be read; more are dropped, as a network would.
	maxPackets = 1024
	// flushTime is how long Close lets the last sends go out.
	flushTime = 300 * time.Millisecond
)

// Config describes this peer's side of a mesh.
type Config struct {
	// Signal passes text to another peer's [Mesh.Signal], reliably and in
	// order. It is called from several goroutines, and must not block.
	Signal func(to wire.Peer, signal string)
	// Loopback keeps all traffic on this machine. A browser decides for itself.
	Loopback bool
	// Servers, if not nil, is asked for each new link, from any goroutine, since
	// their passwords expire.
	Servers func() []Server
}

// Server is a STUN or TURN server, which helps a link through NATs.
type Server struct {
	URLs               []string
	Username, Password string
}

// EventKind tells what happened on a link.
type EventKind uint8

// The kinds of event. A Message may overtake the Up.
const (
	Up      EventKind = iota // both channels are open
	Message                  // Data arrived on the reliable channel
	Down                     // the link failed or closed, for the reason in Err
)

// Event is news of the link to one peer.
type Event struct {
	Kind EventKind
	Peer wire.Peer
	Data []byte
	Err  error
}

// Packet is what arrived on a link's unreliable channel.
type Packet struct {
	From wire.Peer
	Data []byte
}

// Mesh is this peer's links to the others. It is safe for concurrent use.
type Mesh struct {
	engine  engine
	signal  func(wire.Peer, string)
	servers func() []Server
	events  chan Event
	packets chan Packet
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu    sync.Mutex
	links map[wire.Peer]*link
}

// New returns a mesh without links.
func New(c Config) *Mesh {
	m := &Mesh{
		engine: newEngine(c.Loopback), signal: c.Signal, servers: c.Servers, links: map[wire.Peer]*link{},
		events: make(chan Event, 16), packets: make(chan Packet, maxPackets),
	}
	m.ctx, m.cancel = context.WithCancel(context.Background())
	return m
}

// Events must be read, or the reliable channels stall.
func (m *Mesh) Events() <-chan Event { return m.events }

// Packets are those from all links.
func (m *Mesh) Packets() <-chan Packet { return m.packets }

// Call opens a link to a peer, unless there is one. Of any two peers only one
// may call; the other answers when the signal comes.
func (m *Mesh) Call(peer wire.Peer) { m.open(peer, true) }

// Signal takes in text from another peer's mesh.
func (m *Mesh) Signal(from wire.Peer, text string) {
	l := m.link(from)
	if l == nil && IsOffer(text) {
		l = m.open(from, false)
	}
	if l != nil {
		enqueue(l, l.signals, text)
	}
}

// SendPacket sends at most [wire.MaxPacket] bytes, or drops them if the link is
// not up or is congested.
func (m *Mesh) SendPacket(to wire.Peer, data []byte) {
	if l := m.link(to); l != nil && l.up.Load() && l.packets.buffered() < maxBuffered {
		_ = l.packets.send(data) // a failure is one more lost packet
	}
}

// SendMessage queues at most [wire.MaxMessage] bytes, which it keeps, for a link
// that is up or on its way. A peer that takes none in has its link closed.
func (m *Mesh) SendMessage(to wire.Peer, data []byte) {
	if l := m.link(to); l != nil {
		enqueue(l, l.outbox, data)
	}
}

// OfferMessage is SendMessage for a sender that can try again. It drops the
// message if the link is not up, or is far behind.
func (m *Mesh) OfferMessage(to wire.Peer, data []byte) {
	if l := m.link(to); l != nil && l.up.Load() && len(l.outbox) < maxQueued/2 {
		enqueue(l, l.outbox, data)
	}
}

// State tells how far the link to a peer has come.
func (m *Mesh) State(peer wire.Peer) State {
	if l := m.link(peer); l != nil {
		return l.reached()
	}
	return Signalling
}

// Binding returns two values that name the link to a peer: ours here is theirs
// there, and the reverse. They cover both ends' certificates, so a signature of
// ours proves who is at this end, whoever carried the signals. Both are nil until
// the link has been described.
func (m *Mesh) Binding(peer wire.Peer) (ours, theirs []byte) {
	l := m.link(peer)
	if l == nil {
		return nil, nil
	}
	local, remote := l.localDigest.Load(), l.remoteDigest.Load()
	if local == nil || remote == nil {
		return nil, nil
	}
	return slices.Concat(local[:], remote[:]), slices.Concat(remote[:], local[:])
}

// Hangup closes the link to a peer.
func (m *Mesh) Hangup(peer wire.Peer) {
	if l := m.link(peer); l != nil {
		l.fail(msg.Error("rtc.closed_here"))
	}
}

// Close gives what was sent a moment to leave, then closes all links.
func (m *Mesh) Close() {
	for end := time.Now().Add(flushTime); m.sending() && time.Now().Before(end); {
		time.Sleep(flushTime / 30)
	}
	m.mu.Lock()
	m.cancel()
	m.mu.Unlock()
	m.running.Wait()
}

func (m *Mesh) sending() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.links {
		if l.up.Load() && (len(l.outbox) > 0 || l.packets.buffered()+l.messages.buffered() > 0) {
			return true
		}
	}
	return false
}

func (m *Mesh) link(peer wire.Peer) *link {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.links[peer]
}

// open returns the link to a peer, starting it if need be, or nil past the limit.
func (m *Mesh) open(peer wire.Peer, calling bool) *link {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.links[peer] != nil || len(m.links) == maxLinks || m.ctx.Err() != nil {
		return m.links[peer]
	}
	l := newLink(m, peer)
	m.links[peer] = l
	m.running.Go(func() {
		err := l.run(calling)
		m.mu.Lock()
		delete(m.links, peer)
		m.mu.Unlock()
		m.emit(Event{Kind: Down, Peer: peer, Err: err})
	})
	return l
}

func (m *Mesh) emit(e Event) {
	select {
	case m.events <- e:
	case <-m.ctx.Done():
	}
}
