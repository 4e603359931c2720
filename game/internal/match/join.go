package match

import (
	"errors"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// ErrOnlyBots ends the match of a spectator who has no person to ask.
const ErrOnlyBots msg.Code = "match.only_bots"

// recallPast starts a restarted peer from the last snapshot in its own record,
// if that loads. Whether it is of this match shows when the ticks since have run.
func (c *Core) recallPast() {
	past := c.config.Past
	if past == nil || past.SimVersion != sim.Version {
		return
	}
	if state, err := past.Snapshots[len(past.Snapshots)-1].Load(); err == nil {
		if g, err := gameAt(c.Setup(), state.World); err == nil {
			c.game = g
		}
	}
}

// join is the part of a peer that is no member. It goes through the stages, and stays in the last until it has a seat.
func (c *Core) join(now time.Duration) {
	j := c.joiner
	j.keepTime(now)
	if err := c.hopeless(now); err != nil {
		c.fail(now, err)
		return
	}
	if c.config.Bot != 0 && j.idle() && j.stranded(now) {
		c.continueAlone(now)
		return
	}
	switch j.stage {
	case client.Searching:
		c.search(now)
	case client.Receiving:
		c.receiveParcel(now)
	case client.Simulating:
		c.simulate(now)
	case client.Entering:
		c.follow(now)
	}
	if c.session == nil && now >= j.hailAt {
		j.hailAt = now + hailEvery
		c.hail(now)
	}
}

// hopeless says why this peer will never get in, or is nil.
func (c *Core) hopeless(now time.Duration) error {
	j := c.joiner
	dismissing := j.sources.where(now, func(s *source) bool { return s.access == sentAway })
	switch {
	case !j.played && j.idle() && now-j.hopeAt >= hopelessAfter:
		return errors.New("none of the players answers")
	case !c.spectator():
		return nil
	case dismissing != 0 && j.arrived:
		return fmt.Errorf("%s has sent you away", c.name(j.sources[dismissing.First()].by))
	case dismissing != 0:
		return fmt.Errorf("%s does not let you watch", c.name(j.sources[dismissing.First()].by))
	case j.access(now) == declined:
		return ErrOnlyBots
	case j.asked >= askFor:
		return errors.New("no player has let you in")
	}
	return nil
}

func (c *Core) hail(now time.Duration) {
	j, name := c.joiner, c.config.Name
	h := hail{incarnation: j.incarnation, name: name[:min(len(name), setup.MaxName)], attempt: j.attempts, ticket: j.follower.ticket}
	if j.stage == client.Entering {
		h.next, j.follower.unacked = c.turn+wire.Turn(len(j.follower.turns))+1, 0
	}
	for m := range c.config.Setup.People().Without(c.self).All() {
		h.tag, h.feed = j.sources[m].tag, j.stage == client.Entering && m == j.donor
		c.router.Send(now, wire.Datagram{To: m, Data: wire.Encode(wire.KindHail, h.walk)})
	}
}

func (c *Core) receiveStanding(now time.Duration, from wire.Member, message []byte) error {
	var s standing
	if err := wire.Decode(message, s.walk); err != nil || c.joiner == nil || from >= wire.MaxMembers {
		return err
	}
	j := c.joiner
	j.sources[from].hear(now, s)
	j.hopeAt = now
	if j.stage == client.Entering && s.match == c.epoch.Match && s.newest != (mark{}) {
		j.follower.claim(from, s.newest)
	}
	return nil
}

// search picks a donor and a way, and asks for the parcel.
func (c *Core) search(now time.Duration) {
	j := c.joiner
	if !j.chooseDonor(now, c.config.Setup.People(), c.turn) {
		return
	}
	j.stage, j.chosen = client.Receiving, j.chooseWay(c.firstTick, c.Tick(), c.pacer.tickCost)
	j.wish = wish{snapshot: j.chosen == client.BySnapshot, since: c.Tick()}
	if j.chosen == client.ByReplay {
		j.wish.since = c.firstTick
	}
	j.download = c.exchange.Fetch(now, j.donor, parcelTopic, codec.Encode(nil, j.wish.walk))
}

func (c *Core) receiveParcel(now time.Duration) {
	j := c.joiner
	data, ended, err := j.download.Result()
	if err != nil {
		j.retry()
		return
	}
	if !ended {
		return
	}
	if j.parcel, err = openParcel(data, j.wish, c.Setup()); err == nil {
		var snapshot []byte // a replay starts from none
		switch j.chosen {
		case client.BySnapshot:
			snapshot, j.rate = j.parcel.world, max(j.download.Rate(), 1)
		case client.ByOwn:
			// A copy, so that the player is left with a whole game if this fails.
			var own codec.Snapshot
			c.game.World.Capture(&own)
			snapshot = own.Bytes
		}
		j.game, err = gameAt(c.Setup(), snapshot)
	}
	if err != nil {
		c.resync(now, err)
		return
	}
	j.stage, j.download = client.Simulating, nil
	if j.chosen != client.BySnapshot {
		j.rest = j.parcel.history
	}
}

// simulate runs one past tick. The computers' commands are among its own, so nobody thinks.
func (c *Core) simulate(now time.Duration) {
	j := c.joiner
	var err error
	if len(j.rest.sizes) == 0 {
		if err = j.parcel.furnish(j.game); err == nil {
			c.arrive(now)
		}
	} else if j.game.Waiting, err = j.rest.take(); err == nil {
		c.journal.stepped(j.game, j.game.step().Commands)
	}
	if err != nil {
		c.resync(now, err)
	}
}

// arrive makes the parcel this peer's match.
func (c *Core) arrive(now time.Duration) {
	j, p := c.joiner, c.joiner.parcel
	c.game, c.agreed, c.donor.backlog, c.mender = j.game, p.agreed, backlog{}, mender{}
	if j.chosen == client.BySnapshot {
		c.archive.restart(c.Tick())
		c.journal.replaced(c.game)
	} else {
		c.archive.extend(p.history)
	}
	if c.phase == client.Starting {
		c.meter.start(now)
	}
	if !j.arrived || j.chosen == client.BySnapshot {
		c.joinedBy = j.chosen
	}
	c.phase, j.way, j.arrived, j.doubtsOwn, j.hailAt = client.Playing, client.Quickest, true, false, now
	j.attempt = attempt{stage: client.Entering, donor: j.donor, feeders: wire.SetOf(j.donor), chosen: j.chosen, entered: c.turn, since: now, follower: follower{since: now}}
	// The ledger gets no state of this tick: a mind may have come or gone since the members' was taken.
	c.donor.newest, j.follower.marks = p.mark, []mark{p.mark}
	if c.recovering() {
		c.standStill(now)
	}
	if c.game.ended() {
		c.conclude(now)
	}
	c.takeSeat(now)
}

// resync has a follower, whose world is wrong, start over from a snapshot.
func (c *Core) resync(now time.Duration, why error) {
	j := c.joiner
	c.journal.retract()
	c.notice = fmt.Sprintf("catching up with %s failed: %v", c.name(j.donor), why)
	// Members who stand still may be in a desync that they have yet to find. That is one failure, however long it lasts.
	if j.stage != client.Entering || j.entered > j.rejected {
		j.rejects++
	}
	j.rejected = max(j.rejected, j.entered)
	if j.rejects == maxRejects {
		c.fail(now, errors.New(c.notice))
	}
	j.doubtsOwn, c.ledger.astray = true, false
	j.retry()
}

// continueAlone forks the match from the world that this peer has.
func (c *Core) continueAlone(now time.Duration) {
	incarnation := c.joiner.incarnation
	c.joiner.retry()
	d := &lockstep.Reconfig{Of: c.epoch.Tag(), Last: c.turn, Digest: incarnation}
	d.Change = lockstep.Change{Leave: c.epoch.Members.Without(c.self), Join: lockstep.JoinRequest{Seat: c.self, Incarnation: incarnation}, Fork: true}
	c.run(now, &lockstep.Turn{Number: c.turn + 1, Epoch: d.Of, Reconfig: d})
	c.journal.replaced(c.game)
	c.ledger.since[c.self] = c.Tick() + 1
	c.becomeMember(now)
}
