package online

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxOutgoing is how many signals may wait for the session's goroutine.
	maxOutgoing = 1024
	// refusalTime is how long a refusal may take over a bad connection. Whoever gets one hangs up.
	refusalTime = 15 * time.Second
)

// signalEvent is news from one of the signalling connections.
type signalEvent struct {
	conn *signaling.Conn
	signaling.Event
	closed bool
}

type outgoingSignal struct {
	link wire.Peer
	text string
}

// linkSet holds a peer's links, and the signalling connections through which they are made.
type linkSet struct {
	mesh     *rtc.Mesh
	list     []*link // the oldest first
	lastID   wire.Peer
	conns    []*signaling.Conn
	incoming chan signalEvent
	outgoing chan outgoingSignal
	dialed   chan dialResult
	pass     atomic.Pointer[signaling.Credentials] // for the mesh's goroutines

	// open outlasts the session's context: a match that is being left still needs its links, to say so.
	open context.Context
	stop context.CancelFunc
}

func newLinkSet(loopback bool) *linkSet {
	s := &linkSet{
		incoming: make(chan signalEvent),
		outgoing: make(chan outgoingSignal, maxOutgoing),
		dialed:   make(chan dialResult),
	}
	s.open, s.stop = context.WithCancel(context.Background())
	s.mesh = rtc.New(rtc.Config{Loopback: loopback, Servers: s.iceServers, Signal: func(to wire.Peer, text string) {
		trySend(s.outgoing, outgoingSignal{to, text}) // or the link times out
	}})
	return s
}

// trySend drops a value for which the channel has no room.
func trySend[T any](ch chan<- T, value T) {
	select {
	case ch <- value:
	default:
	}
}

// iceServers are those that help new links through NATs: none on a LAN.
func (s *linkSet) iceServers() []rtc.Server {
	if pass := s.pass.Load(); pass != nil {
		return []rtc.Server{{URLs: pass.URLs(), Username: pass.Username, Password: pass.Password}}
	}
	return nil
}

// renewPass takes the newest TURN credentials, since a server that was started again knows no older ones.
func (s *linkSet) renewPass() {
	for _, conn := range s.conns {
		old, pass := s.pass.Load(), conn.Credentials()
		if pass != nil && (old == nil || pass.Received.After(old.Received)) {
			s.pass.Store(pass)
		}
	}
}

// attach adds a connection's events to incoming, until either closes.
func (s *linkSet) attach(conn *signaling.Conn) {
	s.conns = append(s.conns, conn)
	go func() {
		for open := true; open; {
			var event signaling.Event
			event, open = <-conn.Events()
			select {
			case s.incoming <- signalEvent{conn, event, !open}:
			case <-s.open.Done():
				return
			}
		}
	}()
}

func (s *linkSet) detach(conn *signaling.Conn) {
	conn.Close()
	s.conns = slices.DeleteFunc(s.conns, func(other *signaling.Conn) bool { return other == conn })
}

func (s *linkSet) find(is func(*link) bool) *link {
	if i := slices.IndexFunc(s.list, is); i >= 0 {
		return s.list[i]
	}
	return nil
}

func (s *linkSet) byID(id wire.Peer) *link { return s.find(func(l *link) bool { return l.id == id }) }
func (s *linkSet) byRoute(r route) *link   { return s.find(func(l *link) bool { return l.route == r }) }

// all returns a list that stays as it is while links are closed.
func (s *linkSet) all(is func(*link) bool) []*link { return filter(s.list, is) }

// filter returns a new list of the items that are wanted.
func filter[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !wanted(item) })
}

// best returns, of some links, the one to send on: the oldest that is heard, so
// that messages keep their order, or else the one heard last.
func (s *linkSet) best(is func(*link) bool) (best *link) {
	now := time.Now()
	for _, l := range s.list {
		switch {
		case !is(l):
		case l.fresh(now):
			return l
		case best == nil || l.heard.After(best.heard):
			best = l
		}
	}
	return best
}

// toMember returns the best link to a member of the match, or nil.
func (s *linkSet) toMember(m wire.Member) *link {
	return s.best(func(l *link) bool { return l.seated && l.member == m })
}

// toAdmitted returns the best link to the holder of a key whom this peer has let in, or nil.
func (s *linkSet) toAdmitted(key wire.Key) *link {
	return s.best(func(l *link) bool { return (l.admitted || l.seated) && l.leadsTo(key) })
}

// toEntry returns the best link to whoever lets this peer in, or nil.
func (s *linkSet) toEntry() *link {
	return s.best(func(l *link) bool { return l.entry && l.remote != nil })
}

// heardSince returns the seats from which anything has come since then.
func (s *linkSet) heardSince(then time.Time) (seats wire.Set) {
	for _, l := range s.list {
		if l.toPlayer() && l.heard.After(then) {
			seats = seats.With(l.member)
		}
	}
	return seats
}

// present returns the seats to which a link works.
func (s *linkSet) present(now time.Time) wire.Set { return s.heardSince(now.Add(-silentAfter)) }

func (s *linkSet) send(l *link, m message) { s.mesh.SendMessage(l.id, m.encode()) }

// sendPackets sends each with a mark in front. Without a link they are lost.
func (s *linkSet) sendPackets(l *link, mark byte, packets ...[]byte) {
	for i := 0; l != nil && i < len(packets); i++ {
		s.mesh.SendPacket(l.id, append([]byte{mark}, packets[i]...))
	}
}

// refuse tells the remote peer why its link is closed, which it then is.
func (s *linkSet) refuse(l *link, reason error) {
	if !l.closing() {
		s.send(l, message{kind: refusalKind, reason: msg.Of(reason)})
		l.seated, l.admitted = false, false
		l.closeAt = time.Now().Add(refusalTime)
	}
}

func (s *linkSet) hangUp(l *link) {
	s.mesh.Hangup(l.id)
	s.list = slices.DeleteFunc(s.list, func(other *link) bool { return other == l })
}

func (s *linkSet) hangUpAll(is func(*link) bool) {
	for _, l := range s.all(is) {
		s.hangUp(l)
	}
}

func (s *linkSet) close() {
	s.mesh.Close()
	s.stop()
	for _, conn := range s.conns {
		conn.Close()
	}
}
