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
	// are not in the match. A full lobby takes seven.
	maxStrangers = 32
	// maxOutgoing is how many signals may wait for the session's goroutine.
	maxOutgoing = 1024
	// silentAfter is how long a line may carry nothing and still count as live.
	silentAfter = 2 * time.Second
)

// route is the way that a line's signals take.
type route struct {
	// On a hub, the far end has a number.
	hub  *signaling.Conn
	peer wire.Peer

	// Without a hub, the member via passes them on to the member far.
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
	called        bool // by this side
	greeted       bool // by this side
	adrift        bool // its hub no longer tells whether the far end is there
	closeAt       time.Time

	far *greeting // once it has been proved
	// seated says that the far end is in the running match, as member: a seat's
	// number, or above those a spectator's.
	seated bool
	member wire.Member
	// sees are the seats that the far end hears.
	sees wire.Set
	// passes counts the signals that it has asked to have passed on lately.
	passes int
}

func (l *line) live(now time.Time) bool { return l.seated && now.Sub(l.heard) < silentAfter }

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
	pass     atomic.Pointer[signaling.Pass] // for the mesh's goroutines

	// open ends with close. A match that is being left still needs its lines, to say so.
	open context.Context
	stop context.CancelFunc
}

func newSwitchboard(loopback bool) *switchboard {
	b := &switchboard{incoming: make(chan hubEvent), outgoing: make(chan outgoingSignal, maxOutgoing)}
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

// to returns the line on which to speak to a member: the oldest that is live, so
// that messages keep their order, or else the one heard last.
func (b *switchboard) to(m wire.Member, now time.Time) (best *line) {
	for _, l := range b.lines {
		switch {
		case !l.seated || l.member != m:
		case l.live(now):
			return l
		case best == nil || l.heard.After(best.heard):
			best = l
		}
	}
	return best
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
	l := &line{id: b.lastID, route: r, opened: time.Now(), heard: time.Now()}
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

// take gives a signal to the line that it is for. An offer opens one.
func (b *switchboard) take(r route, signal string) {
	l := b.byRoute(r)
	if l == nil && rtc.IsOffer(signal) {
		// A peer has one call under way at a time. Each way in has a limit of its
		// own, so that strangers keep no member out.
		b.hangUp(b.all(func(l *line) bool {
			return r.hub == nil && !l.seated && l.route == route{via: r.via, far: r.far, call: l.route.call}
		})...)
		limit := maxStrangers
		if r.hub == nil {
			limit = wire.MaxMembers
		}
		if len(b.all(func(l *line) bool { return !l.seated && l.route.hub == r.hub && l.route.via == r.via })) >= limit {
			return
		}
		l = b.add(r)
	}
	if l != nil {
		b.mesh.Signal(l.id, signal)
	}
}

// signal sends one of a line's signals along its route.
func (b *switchboard) signal(s outgoingSignal, self wire.Member) {
	switch l := b.byID(s.line); {
	case l == nil:
	case l.route.hub != nil:
		l.route.hub.Send(l.route.peer, s.text)
	default:
		if via := b.to(l.route.via, time.Now()); via != nil {
			b.send(via, message{kind: signalKind, passed: passedSignal{self, l.route.far, l.route.call, s.text}})
		}
	}
}

func (b *switchboard) send(l *line, m message) { b.mesh.SendMessage(l.id, m.encode()) }

// refuse tells the far end why its line is closed, which it then is.
func (b *switchboard) refuse(l *line, reason error) {
	if l.closeAt.IsZero() {
		b.send(l, message{kind: refusalKind, text: reason.Error()})
		l.seated, l.closeAt = false, time.Now().Add(silentAfter)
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
