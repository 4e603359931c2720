package match

import (
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/recovery"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// agreed is what the turns have decided besides the game. Like the game it is
// equal on every peer, and a peer that joins is sent it.
type agreed struct {
	turn    wire.Turn // the last that has run
	epoch   lockstep.Epoch
	inboxes [wire.MaxMembers]inbox
	ledger  ledger
	vote    recovery.Vote
	// shunned are members that a vote has put out of the game.
	shunned  wire.Set
	audience audience

	drops, rejoins int32
}

func (a *agreed) walk(w *codec.Walker) {
	wire.WalkTurn(w, "turn", &a.turn)
	a.epoch.Walk(w)
	for m := range a.inboxes {
		codec.Bytes(w, "partial", &a.inboxes[m].partial, maxAction+wire.MaxPayload)
	}
	a.audience.walk(w)
	a.ledger.walk(w)
	a.vote.Walk(w)
	codec.Int(w, "shunned", &a.shunned)
	codec.Int(w, "drops", &a.drops)
	codec.Int(w, "rejoins", &a.rejoins)
}

// apply performs an action that is about the match's people, and not its game.
func (a *agreed) apply(m wire.Member, act *action) {
	switch act.kind {
	case recoveryAction:
		a.vote.Hear(m, act.word)
	case botAction:
		a.audience.bots = a.audience.bots.Without(m)
		if act.bot {
			a.audience.bots = a.audience.bots.With(m)
		}
	case callersAction:
		a.audience.callers[m] = act.spectators
	case admitAction:
		for _, s := range act.spectators {
			a.audience.rule(m, s, act.welcome)
		}
	}
}

// run performs one agreed turn, and keeps it for followers.
func (c *Core) run(now time.Duration, turn *lockstep.Turn) {
	if c.witness != nil {
		c.witness(&c.epoch, turn)
	}
	c.turn = turn.Number
	c.perform(now, turn)
	if c.shared {
		c.keep(now, keptTurn{*turn, c.donor.newest})
	}
}

// perform steps the world once or not at all: turns keep flowing through a pause
// and after a desync, so members can still speak.
func (c *Core) perform(now time.Duration, turn *lockstep.Turn) {
	if c.phase == client.Starting {
		c.phase = client.Playing
		c.meter.start(now)
	}
	if turn.Reconfig != nil {
		c.enact(turn.Reconfig)
		return
	}

	staying := turn.Members &^ c.shunned
	for m := range staying.All() {
		if c.read(now, m, turn.Bundles[m]); turn.Bundles[m].Quit {
			staying = staying.Without(m)
		}
	}
	if c.phase == client.Playing && c.shared {
		c.compare(now, staying)
	}
	if c.session != nil && turn.Bundles[c.self].Quit {
		c.endRecord()
	}

	switch {
	case c.phase != client.Playing || c.recovering() || c.ledger.astray && c.session == nil:
	case c.shared && c.Tick()-c.ledger.first >= maxUnconfirmed:
		// The world waits until they report, or are dropped.
		for m := range c.ledger.missing(staying).All() {
			c.accuse(now, m, lockstep.FalseChecksums)
		}
	case c.game.ended():
		c.game.idle()
		c.conclude(now)
	case !c.game.paused:
		c.step(now)
	}
}

// conclude ends a match that has had its last tick, once all have confirmed that.
func (c *Core) conclude(now time.Duration) {
	if !c.shared || c.ledger.first > c.Tick() {
		c.phase, c.lastTurn = client.Over, c.turn
		c.quitBy(now + longLinger)
	}
}

// read takes in one member's bundle.
func (c *Core) read(now time.Duration, m wire.Member, b wire.Bundle) {
	reported, actions, err := c.inboxes[m].read(b.Payload)
	if err != nil {
		c.ignore(now, m, "a bundle", err)
	}
	for _, a := range actions {
		switch {
		case a.kind == saveAction:
			c.saveRan(m)
		case a.kind == commandAction && m == c.self && len(c.outbox.given) > 0:
			c.meter.ran(now - c.outbox.given[0])
			c.outbox.given = c.outbox.given[1:]
		}
		c.listen(now, m, &a)
		c.apply(m, &a)
		c.game.apply(order.Seat(m), a)
	}
	if c.phase == client.Playing && !c.recovering() {
		if err := c.ledger.report(m, reported); err != nil {
			c.ignore(now, m, "a bundle", err)
			c.accuse(now, m, lockstep.FalseChecksums)
		}
	}
	if b.Quit {
		c.dismiss(m, true)
	}
}

func (c *Core) dismiss(m wire.Member, quit bool) {
	c.game.leave(m, quit)
	c.vote.Leave(m)
	c.inboxes[m], c.strikes[m], c.audience.callers[m] = inbox{}, 0, nil
	if c.phase == client.Playing {
		c.ledger.forget(m)
	}
}

// enact performs the turn that changes the members. Those who quit have already
// gone, with their last bundles.
func (c *Core) enact(d *lockstep.Reconfig) {
	before := c.epoch.Members
	c.epoch = c.epoch.After(d)
	if c.shunned &= c.epoch.Members; d.Quit != 0 {
		return
	}
	dropped := before &^ c.epoch.Members
	for m := range dropped.All() {
		c.dismiss(m, false)
		c.drops++
	}
	if names := c.config.Setup.Names; dropped&d.Bar != 0 {
		c.notice = fmt.Sprintf("dropped %s, whose game %v", names(seatsOf(dropped&d.Bar)), d.Offence)
	}
	for m := range (c.epoch.Members &^ before).All() {
		c.game.admit(m)
		c.ledger.since[m] = c.Tick() + 1
		c.rejoins++
	}
}

func (c *Core) step(now time.Duration) {
	turn := c.game.step()
	c.talk.overhear(c.Tick(), turn.Commands[turn.Given:])
	c.journal.stepped(c.game, turn.Commands)
	if c.shared {
		c.archive.add(turn.Commands)
	}
	if c.Tick() == c.config.InjectDesync {
		c.game.World.Corrupt()
	}
	c.checksum(turn)
	c.bot.think(now, c.Period(), &c.game.Game)
}

// checksum reports the newest tick to the others. Alone, nobody would compare.
func (c *Core) checksum(turn play.Turn) {
	if !c.shared {
		return
	}
	var ours sums
	ours.world, ours.minds = c.ledger.trail.Keep(&c.game.Game, turn)
	c.donor.newest, c.donor.size = mark{c.Tick(), ours.world}, c.ledger.trail.Size()
	if c.session != nil {
		c.outbox.sums, c.outbox.tick = append(c.outbox.sums, ours), c.Tick()
	} else {
		c.joiner.follower.passed(c.donor.newest)
	}
}

// InjectDesync is [Config.InjectDesync], for a match that is under way.
func (c *Core) InjectDesync(tick fixed.Tick) { c.config.InjectDesync = tick }
