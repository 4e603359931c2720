package online

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

const (
	// maxStrangers is how many lines through one hub may lead to peers that
	// are not in the match. A full lobby takes fifteen, and more on bad lines.
	maxStrangers = 64
	// maxOutgoing is how many signals may wait for the session's goroutine.
	maxOutgoing = 1024
	// silentAfter is how long a line may carry nothing and still count as live.
	silentAfter = 2 * time.Second
	// refusalTime is how long a refusal may take over a bad line. Whoever gets one hangs up.
	refusalTime = 15 * time.Second
)

// route is the way that a line's signals take.
type route struct {
	// On a hub, the far end has a number.
	hub  *signaling.Conn
	peer wire.Peer

	// Without a hub, a lobby's host passes them on to one of its guests, or
	// else the member via passes them on to the member far.
	guest    wire.Peer
	via, far wire.Member
	call     uint32
}

// line is one WebRTC link, and what is known of its far end. Until that has
// greeted, the line speaks for nobody, whoever the route says it is.
type line struct {
	id            wire.Peer // in the mesh
	route         route
	origin        string // the far end's address, if it called at this peer's own hub
	opened, heard time.Time
	closeAt       time.Time

	progress
	called     bool       // by this side
	callee     wire.Key   // the member that it was called to reach
	entry      bool       // it leads to whoever lets this peer in
	offer      string     // this side's, until it has been challenged
	challenge  *challenge // until the caller has met it
	complained bool       // to the far end, of finding no route
	greeted    bool       // by this side

	far *greeting // once it has been proved
	// carried says that a packet has come, so each end has had the other's greeting.
	carried bool
	// admitted says that the far end has passed the gate of this peer's lobby.
	admitted bool
	// seated says that the far end is in the running match, as member: a seat's
	// number, or above those a spectator's.
	seated bool
	member wire.Member
	// sees are the seats that the far end hears.
	sees wire.Set
	// passes counts the signals that it has asked to have passed on lately.
	passes int
}

func (l *line) fresh(now time.Time) bool { return now.Sub(l.heard) < silentAfter }

// up reports whether the line works, and live whether it does in the match.
func (l *line) up(now time.Time) bool   { return l.carried && l.fresh(now) }
func (l *line) live(now time.Time) bool { return l.seated && l.fresh(now) }

// hubEvent is news from one of the hubs that this peer is connected to.
type hubEvent struct {
	hub *signaling.Conn
	signaling.Event
	closed bool
}

type outgoingSignal struct {
	line wire.Peer
	text string
}

// switchboard holds a peer's lines, and the hubs through which they are made.
type switchboard struct {
	mesh     *rtc.Mesh
	lines    []*line // the oldest first
	lastID   wire.Peer
	hubs     []*signaling.Conn
	incoming chan hubEvent
	outgoing chan outgoingSignal
	dialed   chan dialed
	loopback bool                           // the game is kept to this machine
	pass     atomic.Pointer[signaling.Pass] // for the mesh's goroutines

	// open ends with close. A match that is being left still needs its lines, to say so.
	open context.Context
	stop context.CancelFunc
}

func newSwitchboard(loopback bool) *switchboard {
	b := &switchboard{incoming: make(chan hubEvent), outgoing: make(chan outgoingSignal, maxOutgoing), dialed: make(chan dialed), loopback: loopback}
	b.open, b.stop = context.WithCancel(context.Background())
	b.mesh = rtc.New(rtc.Config{Loopback: loopback, Servers: b.servers, Signal: func(to wire.Peer, text string) {
		select {
		case b.outgoing <- outgoingSignal{to, text}:
		default: // the line times out
		}
	}})
	return b
}

// servers are those that help new lines through NATs: none on a LAN.
func (b *switchboard) servers() []rtc.Server {
	if pass := b.pass.Load(); pass != nil {
		return []rtc.Server{{URLs: pass.URLs(), Username: pass.Username, Password: pass.Password}}
	}
	return nil
}

// renewPass takes the newest, since a server that was started again knows no older one.
func (b *switchboard) renewPass() {
	for _, hub := range b.hubs {
		if old, pass := b.pass.Load(), hub.Pass(); pass != nil && (old == nil || pass.Received.After(old.Received)) {
			b.pass.Store(pass)
		}
	}
}

// plug adds a hub's events to incoming, until either closes.
func (b *switchboard) plug(hub *signaling.Conn) {
	b.hubs = append(b.hubs, hub)
	go func() {
		for open := true; open; {
			var event signaling.Event
			event, open = <-hub.Events()
			select {
			case b.incoming <- hubEvent{hub, event, !open}:
			case <-b.open.Done():
				return
			}
		}
	}()
}

func (b *switchboard) unplug(hub *signaling.Conn) {
	hub.Close()
	b.hubs = slices.DeleteFunc(b.hubs, func(h *signaling.Conn) bool { return h == hub })
}

func (b *switchboard) find(is func(*line) bool) *line {
	if i := slices.IndexFunc(b.lines, is); i >= 0 {
		return b.lines[i]
	}
	return nil
}

// all returns a list that stays as it is while lines are closed.
func (b *switchboard) all(is func(*line) bool) []*line {
	return slices.DeleteFunc(slices.Clone(b.lines), func(l *line) bool { return !is(l) })
}

func (b *switchboard) byID(id wire.Peer) *line {
	return b.find(func(l *line) bool { return l.id == id })
}

func (b *switchboard) byRoute(r route) *line {
	return b.find(func(l *line) bool { return l.route == r })
}

// bestLine returns, of some lines, the one to speak on: the oldest that is heard, so
// that messages keep their order, or else the one heard last.
func (b *switchboard) bestLine(now time.Time, is func(*line) bool) (best *line) {
	for _, l := range b.lines {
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

// to returns the line on which to speak to a member, or nil.
func (b *switchboard) to(m wire.Member, now time.Time) *line {
	return b.bestLine(now, func(l *line) bool { return l.seated && l.member == m })
}

// present returns the seats to which a line is live.
func (b *switchboard) present(now time.Time) (seats wire.Set) {
	for _, l := range b.lines {
		if l.live(now) && l.member < wire.FirstSpectator {
			seats = seats.With(l.member)
		}
	}
	return seats
}

func (b *switchboard) add(r route) *line {
	b.renewPass()
	b.lastID++
	now := time.Now()
	l := &line{id: b.lastID, route: r, opened: now, heard: now, progress: progress{movedAt: now}}
	b.lines = append(b.lines, l)
	return l
}

// call opens a line.
func (b *switchboard) call(r route) *line {
	l := b.add(r)
	l.called = true
	b.mesh.Call(l.id)
	return l
}

// answer opens a line for an offer, or returns nil. Each way in has a limit of its own, so that strangers keep no member out.
func (b *switchboard) answer(r route, signal string) *line {
	if !rtc.IsOffer(signal) {
		return nil
	}
	unused := b.all(func(l *line) bool { return !l.seated && !l.carried && l.route.hub == r.hub })
	if r.hub != nil && len(unused) >= maxStrangers {
		return nil
	}
	if r.hub == nil {
		unused = slices.DeleteFunc(unused, func(l *line) bool { return l.route.via != r.via || l.route.guest != r.guest })
		same := slices.DeleteFunc(slices.Clone(unused), func(l *line) bool { return l.route.far != r.far })
		if len(same) >= maxAttempts {
			b.hangUp(same[0])
		} else if len(unused) >= maxAttempts*wire.MaxMembers/2 {
			return nil
		}
	}
	return b.add(r)
}

// take gives a signal that a peer has passed on to the line that it is for. An offer opens one.
func (b *switchboard) take(r route, signal string) {
	l := b.byRoute(r)
	if l == nil {
		l = b.answer(r, signal)
	}
	if l != nil {
		b.mesh.Signal(l.id, signal)
	}
}

func (b *switchboard) send(l *line, m message) { b.mesh.SendMessage(l.id, m.encode()) }

// sendPacket sends each with a mark in front. Without a line they are lost.
func (b *switchboard) sendPacket(l *line, mark byte, packets ...[]byte) {
	for i := 0; l != nil && i < len(packets); i++ {
		b.mesh.SendPacket(l.id, append([]byte{mark}, packets[i]...))
	}
}

// refuse tells the far end why its line is closed, which it then is.
func (b *switchboard) refuse(l *line, reason error) {
	if l.closeAt.IsZero() {
		b.send(l, message{kind: refusalKind, text: reason.Error()})
		l.seated, l.admitted, l.closeAt = false, false, time.Now().Add(refusalTime)
	}
}

func (b *switchboard) hangUp(lines ...*line) {
	for _, l := range lines {
		b.mesh.Hangup(l.id)
		b.lines = slices.DeleteFunc(b.lines, func(other *line) bool { return other == l })
	}
}

func (b *switchboard) close() {
	b.mesh.Close()
	b.stop()
	for _, hub := range b.hubs {
		hub.Close()
	}
}
