package client

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/scene"
	"github.com/ackack-rts/ackack/sim/view"
)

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
	// Seat is the one played here, or view.Everyone for one who only watches.
	Seat    order.Seat
	Phase   Phase
	Tick    fixed.Tick
	Outcome view.Outcome
	Speed   setup.Speed
	SpeedBy order.Seat // who set it last

	Presence
	Watchers
	// MaySeeAll says that a live match would do a [Watch], since lifting the fog here can help nobody.
	MaySeeAll bool

	Paused   bool
	PausedBy order.Seat // who paused or resumed last

	// Waiting are the seats that have held the match up for a second or more.
	Waiting    []order.Seat
	WaitingFor time.Duration
	// Left are the seats whose players have quit, and so resigned.
	Left []order.Seat

	Desync  Desync
	Reports Reports

	// Chat is the latest chat and pings that are meant for this player, the oldest first.
	Chat []ChatLine
	// Drawings are the team's lines on the map, the oldest first.
	Drawings []Drawing

	// Err is why the match has Failed, or why a replay stopped short.
	Err msg.Message
	// Notice is the latest news that no other field shows: that somebody has
	// saved, or a fault that the match survived, such as a malformed packet.
	Notice msg.Message

	// Recorded says that the match so far is in its file, or on its way there.
	Recorded bool
	// Origin is [record.Record.Origin] for its record and its saves, in Unix seconds.
	Origin int64

	// Verdicts tell how the expectations of a scene came out, once it is over.
	Verdicts []scene.Verdict

	Replay Replay
	// Times are those of the last whole second, while [TimeTicks] is on.
	Times TickTimes
	// Result is zero until the match is Done.
	Result Result
}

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

// TickTimes is where the time of some ticks went.
type TickTimes struct {
	Ticks int
	Whole Cost
	// Stages are the parts of a tick, in their order.
	Stages []StageCost
}

// StageCost is that of one stage. The one without a name is all else that a tick needs.
type StageCost struct {
	Name string
	Cost
}

// Cost is the time that some ticks, or a stage of them, took on the clock.
type Cost struct{ Sum, Worst time.Duration }

// Add counts one more.
func (c *Cost) Add(d time.Duration) { c.Sum, c.Worst = c.Sum+d, max(c.Worst, d) }

// ChatLine is a speech that this peer's player is meant to hear.
type ChatLine struct {
	Speech
	Number int // counts from 1
	From   order.Seat
	// Message, unless zero, stands for the Text in a line that the game has worded.
	Message msg.Message
	// Gift says that the Message is about what From gives this player.
	Gift bool
	// Aside says that From sees through the fog, so that only others who do have heard it.
	Aside bool
}
