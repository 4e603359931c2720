package match

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/desync"
	"github.com/ackack-rts/ackack/game/internal/recovery"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
)

// After a desync the world stands still, and the turns decide whose copy of it
// goes on: see package recovery. This file is what the turns do about that, the
// same on every peer. What one member does to get there is in mender.go.

// replica is a world and its minds, as a peer had them when the world stopped.
// Commands that wait for the next tick are no part of it: they come from the turns.
type replica struct {
	claim recovery.Claim
	data  []byte
	// Once it has been loaded.
	world *sim.World
	minds []*ai.Mind
}

var (
	errNoCopy   = errors.New("the players' worlds differ, and none of them could be passed on")
	errExpelled = errors.New("this game fell out of step again and again, so the others voted to go on without it")
)

func (c *Core) recovering() bool { return c.vote.Stage != recovery.Idle }

// compare checks the checksums of a turn, or takes the recovery a turn further.
func (c *Core) compare(now time.Duration, staying wire.Set) {
	if c.recovering() {
		c.obey(now, c.vote.Turn(staying))
		return
	}
	if groups := c.ledger.settle(staying, c.Tick()); groups != nil {
		c.vote.Begin(c.config.Setup.Seed, c.ledger.first, groups, c.ledger.worldsAgree())
		c.notice = c.describeDesync(groups)
		c.standStill(now)
	}
}

// standStill sets this peer's copy aside, before a drop can add a mind to it.
func (c *Core) standStill(now time.Duration) {
	data := codec.Encode(nil, desync.Capture(c.game.world, c.game.minds).Walk)
	c.mender = mender{since: now, own: &replica{claim: recovery.Claim{Tick: c.Tick(), Sum: codec.Sum(data)}, data: data}}
	c.journal.doubt(c.game)
	c.openCase()
}

func (c *Core) obey(now time.Duration, verdict recovery.Verdict) {
	for m := range verdict.Expel.All() {
		// An honest peer now quits. Any other may go on sealing bundles, which nobody reads.
		c.shunned = c.shunned.With(m)
		c.dismiss(m, false)
		c.notice = fmt.Sprintf("voted to go on without %s; a computer plays on", c.name(m))
	}
	switch {
	case verdict.Expel.Has(c.self) && c.session != nil:
		c.fail(now, errExpelled)
	case verdict.GiveUp:
		c.fail(now, errNoCopy)
	case verdict.Resume:
		c.resume(now)
	}
}

// resume has every peer load the master, even its holders: a world that is
// loaded has new caches, and the fault may have been in one of those.
func (c *Core) resume(now time.Duration) {
	master, holders := c.mender.find(c.vote.Master), c.vote.Holders(c.vote.Master)
	c.meter.recovery = max(c.meter.recovery, now-c.mender.since)
	c.mender.stopFetching()
	c.mender = mender{}
	if master == nil || c.load(master) != nil {
		// Nobody waits for a follower, and it is not to blame. It starts over.
		if c.ledger.astray = true; c.joiner != nil {
			c.joiner.rejects = 0
		}
		return
	}
	c.game.adopt(master)
	c.ledger.restart(c.Tick())
	c.history = history{first: c.Tick()}
	c.journal.doubt(c.game)
	if j := c.joiner; j != nil {
		j.follower = feedee{turns: j.follower.turns, due: j.follower.due, since: now}
	}
	c.checksum(nil, 0)
	c.notice = "back in sync, with the world of " + cmp.Or(c.config.Setup.Names(seatsOf(holders)), "a player who has gone")
}

// load checks a copy as it would a file: it may be anybody's work.
func (c *Core) load(r *replica) error {
	if r.world != nil {
		return nil
	}
	var state desync.State
	if err := codec.Decode(r.data, state.Walk); err != nil {
		return err
	}
	world, minds, err := c.aboutMatch().Load(&state)
	if err != nil {
		return err
	}
	if tick := world.Tick(); tick != r.claim.Tick || tick < c.vote.Tick || tick-c.vote.Tick > maxUnconfirmed {
		return fmt.Errorf("it is of tick %d", tick)
	}
	for i, seat := range c.config.Setup.Seats {
		if seat.Computer && minds[i] == nil {
			return fmt.Errorf("it has no mind for %s", c.config.Setup.Name(order.Seat(i)))
		}
	}
	r.world, r.minds = world, minds
	return nil
}

// adopt takes a copy over. People may have gone and come since it was made.
func (g *game) adopt(r *replica) {
	g.world = r.world
	for i, mind := range g.minds {
		if mind == nil {
			continue
		}
		if g.minds[i] = r.minds[i]; g.minds[i] == nil {
			g.standIn(wire.Member(i))
		}
	}
}

// idle lets a tick pass in a world that is decided. If it is so here alone, the
// others have just used up their commands, and so must this peer.
func (g *game) idle() {
	if g.world.Outcome().Over && !g.paused {
		g.commands = nil
		clear(g.held[:])
	}
}
