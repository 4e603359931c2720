package match

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/play"
)

// run performs one agreed turn, and keeps it for followers.
func (c *Core) run(now time.Duration, turn *lockstep.Turn) {
	if c.OnTurn != nil {
		c.OnTurn(&c.epoch, turn)
	}
	c.turn = turn.Number
	c.begin(now)
	if turn.Reconfig != nil {
		c.reconfigure(turn.Reconfig)
	} else {
		c.perform(now, turn)
	}
	if c.shared {
		c.donor.keep(now, turn)
	}
}

// reconfigure performs a turn that changes the members.
func (c *Core) reconfigure(r *lockstep.Reconfig) {
	before := c.epoch.Members
	c.epoch = c.epoch.After(r)
	c.votedOut &= c.epoch.Members
	if r.Quit != 0 {
		return // those who quit have gone already, with their last bundles
	}
	dropped := before &^ c.epoch.Members
	for m := range dropped.All() {
		c.dismiss(m, false)
		c.drops++
	}
	if barred := dropped & r.Bar; barred != 0 {
		c.notice = r.Offence.Dropped(c.labels(barred)...)
	}
	for m := range (c.epoch.Members &^ before).All() {
		c.admit(m)
	}
}

// perform reads a turn's bundles, and steps the world once or not at all: turns keep
// flowing through a pause and after a desync, so members can still speak.
func (c *Core) perform(now time.Duration, turn *lockstep.Turn) {
	staying := turn.Members &^ c.votedOut
	for m := range staying.All() {
		c.read(now, m, turn.Bundles[m].Payload)
		if turn.Bundles[m].Quit {
			c.dismiss(m, true)
			staying = staying.Without(m)
		}
	}
	switch {
	case c.phase != client.Playing || !c.shared:
	case c.recovering():
		c.obey(now, c.vote.Turn(staying))
	default:
		c.compare(now, staying)
	}
	if c.member != nil && turn.Bundles[c.self].Quit {
		c.endRecord()
	}

	switch {
	case c.phase != client.Playing || c.recovering() || c.checksums.diverged && c.member == nil:
	case c.shared && c.Tick()-c.checksums.first >= maxUnconfirmed:
		// The world waits until they report, or are dropped.
		for m := range c.checksums.missing(staying).All() {
			c.accuse(now, m, lockstep.FalseChecksums)
		}
	case c.game.ended():
		c.game.idle()
		c.conclude(now)
	case !c.game.paused:
		c.step(now)
	}
}

// read takes in one member's actions and checksums.
func (c *Core) read(now time.Duration, m wire.Member, payload []byte) {
	reported, actions, err := c.inboxes[m].read(payload)
	if err != nil {
		c.ignore(now, m, "match.ignored_bundle", err)
	}
	for i := range actions {
		a := &actions[i]
		switch {
		case m != c.self && a.kind == saveAction:
			c.notice = msg.New("match.saved", c.name("Name", m), msg.Text("Time", record.Clock(c.Tick())))
		case m != c.self:
			c.chat.receive(now, m, a)
		case a.kind == saveAction && c.member != nil: // or else it is an earlier incarnation's
			c.journal.saveRan()
		case a.kind == commandAction:
			c.meter.commandRan(now)
		}
		c.apply(m, a)
	}
	if c.phase == client.Playing && !c.recovering() {
		if err := c.checksums.report(m, reported); err != nil {
			c.ignore(now, m, "match.ignored_bundle", err)
			c.accuse(now, m, lockstep.FalseChecksums)
		}
	}
}

func (c *Core) dismiss(m wire.Member, quit bool) {
	c.remove(m, quit)
	c.strikes[m] = 0
	if c.phase == client.Playing {
		c.checksums.forget(m)
	}
}

// step runs one tick, and tells each part of it.
func (c *Core) step(now time.Duration) {
	turn := c.game.step()
	c.chat.receiveComputers(turn.Commands[turn.Given:])
	c.journal.stepped(c.game, turn.Commands)
	if c.Tick() == c.config.InjectDesync {
		c.game.World.Corrupt()
	}
	if c.shared {
		c.donor.archive.Add(turn.Commands)
		c.checksum(turn)
	}
	if c.member != nil {
		c.member.bot.think(now, c.Period(), c.Game())
	}
}

// checksum sums the newest tick up: a member reports that, and a follower compares it.
func (c *Core) checksum(turn play.Turn) {
	var ours sums
	ours.world, ours.minds = c.checksums.trail.Keep(c.Game(), turn)
	c.donor.newest = tickSum{c.Tick(), ours.world}
	c.donor.worldSize = c.checksums.trail.Size()
	if c.member != nil {
		o := &c.member.outbox
		o.sums, o.tick = append(o.sums, ours), c.Tick()
	} else {
		c.follower.verifier.addOwn(c.donor.newest)
	}
}

// conclude ends a match that has had its last tick, once all have confirmed that.
func (c *Core) conclude(now time.Duration) {
	if !c.shared || c.checksums.first > c.Tick() {
		c.phase = client.Over
		c.donor.lastTurn = c.turn
		c.quitBy(now + longLinger)
	}
}

// compare begins a recovery if the members' checksums differ. Package recovery then decides whose copy goes on.
func (c *Core) compare(now time.Duration, staying wire.Set) {
	if groups := c.checksums.settle(staying, c.Tick()); groups != nil {
		c.vote.Begin(c.Setup().Seed, c.checksums.first, groups, c.checksums.worldsAgree())
		c.notice = c.recoverer.announce(groups)
		c.stopWorld(now)
	}
}

// stopWorld sets this peer's copy and its evidence aside, before a drop can add a mind to it.
func (c *Core) stopWorld(now time.Duration) {
	c.recoverer.start(now)
	c.journal.doubt(c.game)
	c.reports.open()
}

// obey carries out what a turn of a recovery has decided.
func (c *Core) obey(now time.Duration, verdict recovery.Verdict) {
	for m := range verdict.Expel.All() {
		// An honest peer now quits. Any other may go on sealing bundles, which nobody reads.
		c.votedOut = c.votedOut.With(m)
		c.dismiss(m, false)
		c.notice = msg.New("match.voted_out", c.name("Name", m))
	}
	switch {
	case verdict.Expel.Has(c.self) && c.member != nil:
		c.fail(now, msg.Error("match.expelled"))
	case verdict.GiveUp:
		c.fail(now, msg.Error("match.no_copy"))
	case verdict.Resume:
		c.resume(now)
	}
}

// resume has every peer load the master copy, even its holders: a world that is
// loaded has new caches, and the fault may have been in one of those.
func (c *Core) resume(now time.Duration) {
	master := c.recoverer.finish(now)
	if master == nil {
		// Nobody waits for a follower, and it is not to blame. It starts over.
		c.checksums.diverged = true
		if c.follower != nil {
			c.follower.rejects = 0
		}
		return
	}
	c.game.adopt(master)
	c.checksums.restart(c.Tick())
	c.donor.worldReplaced()
	c.journal.doubt(c.game)
	if c.follower != nil {
		c.follower.worldReplaced(now)
	}
	c.checksum(play.Turn{})
	c.notice = msg.New("match.back_in_sync_holders_gone")
	if holders := c.vote.Holders(c.vote.Master); holders != 0 {
		c.notice = msg.New("match.back_in_sync", msg.Part("Names", c.labels(holders)...))
	}
}
