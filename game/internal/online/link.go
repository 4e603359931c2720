package online

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/net/rtc"
	"github.com/ackack-rts/ackack/net/signaling"
	"github.com/ackack-rts/ackack/net/wire"
)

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
	// admitted says that the remote peer has passed the gate of this peer's lobby.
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
	u.beat(now, inLobby)
}

// beat goes at every sweep in a lobby, where little else shows that a link works.
func (u *upkeep) beat(now time.Time, inLobby bool) {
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
