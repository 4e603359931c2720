package match

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// VoteTime is how long the vote after a desync waits for the silent.
const VoteTime = recovery.VoteTurns * time.Second / time.Duration(fixed.Second)

// Desync describes a recovery that is under way.
type Desync struct {
	// Tick is the first whose checksums differ. The world stops a few ticks later.
	Tick fixed.Tick
	// MindsOnly says that the worlds were still equal at that tick, and only
	// the computer players' thoughts differed.
	MindsOnly bool

	Round   uint32
	Stage   recovery.Stage
	Setback recovery.Setback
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
	Claim           recovery.Claim
	Holders, Voters []order.Seat
}

// Suspect is a player whose game keeps falling out of step.
type Suspect struct {
	Seat    order.Seat
	Times   int
	Against []order.Seat
}

func (c *Core) describeRecovery() *Desync {
	if !c.recovering() || c.phase != Playing {
		return nil
	}
	v := &c.vote
	d := &Desync{
		Tick: v.Tick, MindsOnly: v.MindsOnly, Round: v.Round, Stage: v.Stage, Setback: v.Setback,
		Recommended: -1, Master: -1, Majority: v.Present().Len()/2 + 1, Duel: v.Present().Len() == 2,
	}
	for m := range v.Suspects().All() {
		d.Suspects = append(d.Suspects, Suspect{order.Seat(m), int(v.Strikes[m]), seatsOf(v.Against(m))})
	}
	if v.Stage == recovery.Claiming {
		return d
	}
	for _, side := range v.Copies() {
		d.Copies = append(d.Copies, Copy{side.Claim, seatsOf(side.Holders), seatsOf(side.Voters)})
	}
	index := func(claim recovery.Claim) int {
		return slices.IndexFunc(d.Copies, func(side Copy) bool { return side.Claim == claim })
	}
	switch m := &c.mender; {
	case v.Stage == recovery.Loading:
		d.Master, d.Awaited = index(v.Master), seatsOf(v.Present()&^v.Loaded)
		if m.find(v.Master) != nil {
			d.Progress = 1
		} else if m.download != nil {
			d.Progress = m.download.Progress()
		}
	case len(d.Copies) > 0:
		d.Recommended, d.Awaited = index(v.Recommended()), seatsOf(v.Present()&^v.Voted())
		d.Tied = len(d.Copies) > 1 && len(d.Copies[0].Holders) == len(d.Copies[1].Holders)
		d.Countdown = time.Duration(v.Left()) * NormalSpeed.Period()
	}
	return d
}

// describeDesync says in one line what differs, when, and who agrees with whom.
func (c *Core) describeDesync(groups []wire.Set) string {
	what := "worlds"
	if c.vote.MindsOnly {
		what = "computer players"
	}
	sides := make([]string, len(groups))
	for i, group := range groups {
		sides[i] = c.config.Setup.Names(seatsOf(group))
	}
	return fmt.Sprintf("desync at tick %d: the %s differ (%s)", c.vote.Tick, what, strings.Join(sides, " against "))
}
