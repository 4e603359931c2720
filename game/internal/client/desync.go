package client

import (
	"time"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// VoteTime is how long the vote after a desync waits for the silent.
const VoteTime = 20 * time.Second

// Desync describes the recovery from one. It is zero while the worlds agree.
type Desync struct {
	// Tick is the first whose checksums differ. The world stops a few ticks later.
	Tick fixed.Tick
	// MindsOnly says that the worlds were still equal at that tick, and only
	// the computer players' thoughts differed.
	MindsOnly bool

	Round   uint32
	Step    VoteStep
	Setback Setback
	// Awaited are the seats that have yet to vote, or to load the Master.
	Awaited []order.Seat

	// Copies are what there is to vote for, the largest group's first. There are
	// none while they are being claimed.
	Copies []Copy
	// Recommended and Master, which is known once it is being loaded, are among them or -1.
	Recommended, Master int
	// Tied says that the recommendation was drawn by lot.
	Tied      bool
	Countdown time.Duration
	// Progress is how much of the Master has come here, from 0 to 1.
	Progress float32

	Suspects []Suspect
	// Majority is how many votes it takes to go on without a suspect. In a Duel
	// there can be none, nor can anyone tell whose game is at fault.
	Majority int
	Duel     bool
}

// Copy is one of the worlds that the players have.
type Copy struct {
	Claim           Claim
	Holders, Voters []order.Seat
}

// Suspect is a player whose game keeps falling out of step.
type Suspect struct {
	Seat    order.Seat
	Times   int
	Against []order.Seat
}

// Active reports whether a recovery is under way.
func (d Desync) Active() bool { return d.Step != Idle }

// VoteStep is how far a round has come.
type VoteStep uint8

// The steps, in order.
const (
	Idle VoteStep = iota // the worlds agree
	Claiming
	Voting
	Loading
)

// Claim names a copy of the match. Two peers may have stopped at different
// ticks, if the match was decided in only one's world.
type Claim struct {
	Tick fixed.Tick
	Sum  codec.Checksum
}

// Walk writes or reads the claim.
func (c *Claim) Walk(w *codec.Walker) {
	codec.Int(w, "tick", &c.Tick)
	codec.Int(w, "sum", &c.Sum)
}

// Setback is why a round came to nothing.
type Setback uint8

// The setbacks.
const (
	NoSetback Setback = iota
	Lost              // all who had the winner have gone
	Unusable          // half or more could not load it, so it is struck off
	Straggled         // fewer could not
)

// Reports tells of the players' reports of the match's desyncs. They come as a [File].
type Reports struct {
	// Gathering says that more are due.
	Gathering bool
	// Tick is that of the latest desync whose reports differ, and Finding what differs, once that is known.
	Tick    fixed.Tick
	Finding msg.Message
}
