package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// noticeAfter is how long a wait lasts before it is worth telling the player.
const noticeAfter = time.Second

// Phase is how far a match has come. The last two are final.
type Phase uint8

// The phases.
const (
	Starting Phase = iota // not all peers are there yet
	Playing               // paused, recovering from a desync, or neither
	Over                  // decided, or at its tick limit; all peers confirmed the last tick
	Failed                // the match cannot go on; see Status.Err
)

// Status is what a player should know about the match, beyond the world itself.
type Status struct {
	Phase   Phase
	Tick    fixed.Tick
	Outcome view.Outcome
	Speed   Speed
	SpeedBy order.Seat // who set it last

	Presence
	Gallery

	Paused   bool
	PausedBy order.Seat // who paused or resumed last

	// Waiting are the seats that have held the match up for a second or more.
	Waiting    []order.Seat
	WaitingFor time.Duration
	// Left are the seats whose players have quit, and so resigned.
	Left []order.Seat

	// Desync is nil unless the match is recovering from one.
	Desync *Desync
	// Incidents are the reports that have come of its desyncs. While it is Gathering, more are due.
	Incidents []*desync.Incident
	Gathering bool

	// Heard is the latest chat and pings that are meant for this player, the oldest first.
	Heard []Message

	Err error
	// Notice is the latest news that no other field shows: that somebody has
	// saved, or a fault that the match survived, such as a malformed packet.
	Notice string
}

// Status describes the match as it stands.
func (c *Core) Status(now time.Duration) Status {
	g := c.game
	s := Status{
		Phase: c.phase, Tick: c.Tick(), Outcome: g.World.Outcome(), Speed: g.speed, SpeedBy: g.speedBy,
		Paused: g.paused, PausedBy: g.pausedBy, Left: seatsOf(g.left),
		Desync: c.describeRecovery(), Incidents: c.evidence.incidents, Gathering: c.gathering(),
		Heard: c.talk.heard, Err: c.err, Notice: c.notice,
	}
	if c.shared {
		c.describePresence(now, &s)
		c.describeGallery(now, &s)
	}
	return s
}

// Notify sets the status's notice, until there is other news.
func (c *Core) Notify(notice string) { c.notice = notice }

// Result sums a match up.
type Result struct {
	Ticks fixed.Tick
	// Checksum is of the world at the last tick, without the computers' minds.
	Checksum codec.Checksum
	// Winners is empty if the match is drawn or undecided.
	Winners []order.Seat

	// Drops and Rejoins count, for all seats, since the match began.
	Drops, Rejoins int
	// So do Desyncs and Recoveries. Recovery is the time that the longest took here.
	Desyncs, Recoveries int
	Recovery            time.Duration
	// Ignored counts what came from other peers and could not be honest.
	Ignored int
	// Stalled is the time spent waiting for other peers after the start.
	Stalled time.Duration
	// CommandP95 is the time from giving a command to its running that 95% of
	// this peer's commands stayed within.
	CommandP95 time.Duration
	// SentPerSecond is the bytes of packets, to all peers together.
	SentPerSecond int
}

// Result sums the match up as it stands. It takes a snapshot, so it is not cheap.
func (c *Core) Result() Result {
	var snapshot codec.Snapshot
	c.game.World.Capture(&snapshot)
	r := Result{
		Ticks: c.Tick(), Checksum: snapshot.Sum(),
		Drops: int(c.drops), Rejoins: int(c.rejoins), Ignored: c.ignored,
		Desyncs: int(c.vote.Desyncs), Recoveries: int(c.vote.Recoveries), Recovery: c.meter.recovery,
		Stalled: c.stalled(), CommandP95: c.meter.percentile(95), SentPerSecond: c.meter.rate(),
	}
	r.Winners = c.config.Setup.winners(c.game.World.Outcome())
	return r
}

func (c *Core) stalled() time.Duration {
	if c.session == nil {
		return c.meter.stalled
	}
	return c.meter.stalled + c.session.Stalled()
}
