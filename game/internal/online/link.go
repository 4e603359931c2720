package online

import (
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
