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

// silentAfter is how long a link may carry nothing and still count as working.
const silentAfter = 2 * time.Second

// route is the way that a link's signals take.
type route struct {
	// At a signalling endpoint, the remote peer has a number.
	conn *signaling.Conn
	peer wire.Peer

	// Without one, the peer via relays them to the peer to.
	via, to wire.Key
	call    uint32 // tells the caller's attempts apart
}

// link is one WebRTC link, and what is known of its remote end. Until that has
// said hello, the link speaks for nobody, whoever the route says it is.
type link struct {
	id      wire.Peer // in the mesh
	route   route
	origin  string // the remote IP address, if it called at this peer's own endpoint
	heard   time.Time
	closeAt time.Time // zero unless it is being closed

	stage    rtc.State
	movedAt  time.Time     // when its set-up last got on
	lastStep time.Duration // how long that step took

	called          bool       // by this side
	callee          wire.Key   // whom it was called to reach
	entry           bool       // it leads to whoever lets this peer in
	offer           string     // this side's, until it has been challenged
	challenge       *challenge // until the caller has met it
	reportedBlocked bool
	saidHello       bool

	remote *hello // once it has been verified
	// confirmed says that a packet has come, so each end has had the other's hello.
	confirmed bool
	// admitted says that the remote peer has been let into this peer's lobby.
	admitted bool
	// seated says that the remote peer is in the running match, as member: a seat's
	// number, or above those a spectator's.
	seated bool
	member wire.Member
	// hears are the seats that the remote peer hears.
	hears wire.Set
	// relayed counts its relayed signals since this peer's last heartbeat.
	relayed int
}

func (l *link) fresh(now time.Time) bool   { return now.Sub(l.heard) < silentAfter }
func (l *link) working(now time.Time) bool { return l.confirmed && l.fresh(now) }
func (l *link) closing() bool              { return !l.closeAt.IsZero() }
func (l *link) leadsTo(key wire.Key) bool  { return l.remote != nil && l.remote.key == key }
func (l *link) toPlayer() bool             { return l.seated && l.member < wire.FirstSpectator }
func (l *link) toSpectator() bool          { return l.seated && l.member >= wire.FirstSpectator }

// advance notes a step of the link's set-up.
func (l *link) advance(now time.Time) {
	l.lastStep = now.Sub(l.movedAt)
	l.movedAt = now
}

const (
	sweepEvery = 250 * time.Millisecond
	// A heartbeat is a packet of one byte: the seats that its sender hears.
	heartbeatSize  = 1
	heartbeatEvery = 500 * time.Millisecond
	// spectatorTimeout is how long a silent spectator keeps its place.
	spectatorTimeout = 30 * time.Second
	// maxLinksPerPeer allows for both ends calling at once, twice.
	maxLinksPerPeer = 4
)

// upkeep sends heartbeats, and closes the links and signalling connections that are of no more use.
type upkeep struct {
	*node
	sweptAt, beatAt time.Time
	lastBeat        byte
}

// sweep has heartbeats go to those in the match, or with inLobby to all who have said hello.
func (u *upkeep) sweep(now time.Time, inLobby bool) {
	asleep := now.Sub(u.sweptAt) - sweepEvery
	u.sweptAt = now
	for _, l := range u.links.list {
		if asleep > silentAfter/2 { // the silence was this peer's own
			l.heard = l.heard.Add(min(asleep, max(0, now.Sub(l.heard))))
			l.movedAt = l.movedAt.Add(min(asleep, max(0, now.Sub(l.movedAt))))
		}
		if stage := u.links.mesh.State(l.id); stage > l.stage {
			l.stage = stage
			l.advance(now)
		}
	}
	u.prune(now)
	u.heartbeat(now, inLobby)
}

// heartbeat goes at every sweep in a lobby, where little else shows that a link works.
func (u *upkeep) heartbeat(now time.Time, inLobby bool) {
	beat := byte(u.links.present(now))
	if u.game.started && beat == u.lastBeat && now.Sub(u.beatAt) < heartbeatEvery {
		return
	}
	u.lastBeat, u.beatAt = beat, now
	for _, l := range u.links.list {
		l.relayed = 0
		if l.seated || inLobby && l.remote != nil && !l.closing() {
			u.links.mesh.SendPacket(l.id, []byte{beat})
		}
	}
}

func (u *upkeep) prune(now time.Time) {
	u.links.hangUpAll(func(l *link) bool { return u.useless(l, now) })
	for _, conn := range slices.Clone(u.links.conns) {
		// In a lobby, the connection of a link that works tells the host when this program ends.
		needed := u.links.find(func(l *link) bool { return l.route.conn == conn && !l.seated }) != nil
		lastToServer := !u.game.started && u.endpoint.inRoom() && len(u.links.conns) == 1
		if !needed && !lastToServer && conn != u.endpoint.conn() {
			u.links.detach(conn)
		}
	}
}

func (u *upkeep) useless(l *link, now time.Time) bool {
	switch {
	case l.closing():
		return now.After(l.closeAt)
	case !l.seated && (u.game.started || !l.confirmed):
		return l.timedOut(now)
	}
	samePeer := func(other *link) bool { return other.seated == l.seated && other.leadsTo(l.remote.key) }
	if u.links.best(samePeer) == l {
		return l.toSpectator() && now.Sub(l.heard) > spectatorTimeout
	}
	return !l.fresh(now) || slices.Index(u.links.all(samePeer), l) >= maxLinksPerPeer
}
