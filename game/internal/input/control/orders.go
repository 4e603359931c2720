package control

import (
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// confirmTime is how long the question about destroying the commander stands.
const confirmTime = 3 * time.Second

// travels reports whether orders to go somewhere mean anything to a unit. To a factory they are its rally point.
func travels(_ *view.Unit, t *rules.Unit) bool {
	return order.Travellers.Includes(order.Subject{Type: t})
}

// heeds returns the test for the units to which a kind of command applies.
func heeds(kind order.Kind) test {
	audience := kind.Spec().Heeds
	return func(u *view.Unit, t *rules.Unit) bool {
		return audience.Includes(order.Subject{Type: t, Finished: u.Built == view.Full, Busy: u.Queue.From < u.Queue.To})
	}
}

// Can reports whether any selected unit takes a kind of command.
func (c *Controller) Can(kind order.Kind) bool { return c.some(heeds(kind)) }

// On reports whether a switch is on for all the selected units that have it.
// A self-destruct is on if any unit counts down, so that the next press is a rescue.
func (c *Controller) On(kind order.Kind) bool {
	if kind == order.SelfDestruct {
		return c.some(func(u *view.Unit, _ *rules.Unit) bool { return u.Countdown > 0 })
	}
	one, able := kind.Spec().Switch, heeds(kind)
	isOff := func(u *view.Unit, t *rules.Unit) bool { return able(u, t) && !u.Switches.Has(one) }
	return c.some(able) && !c.some(isOff)
}

// Order is a press of a command's key or tile. It flips a switch, gives a command
// that needs no target, or starts aiming one that does.
func (c *Controller) Order(kind order.Kind) {
	isCommander := func(u *view.Unit, _ *rules.Unit) bool { return u.Type == c.rules.Commander }
	switch {
	case !c.Can(kind):
		c.refuse(c.inability(kind))
	case kind.IsOrder():
		c.aim, c.drag = aim{kind: kind}, drag{}
	case kind == order.SelfDestruct && !c.On(kind) && c.some(isCommander) && !c.repeated(KeyOf(kind), 0, confirmTime):
		c.refuse(c.commanderWarning())
	default:
		c.Disarm()
		c.send(order.Command{Kind: kind, Units: c.those(heeds(kind)), On: kind.Spec().Switch != 0 && !c.On(kind)})
	}
}

func (c *Controller) commanderWarning() msg.Code {
	if c.frame.Annihilation {
		return "refusal.commander_is_unique"
	}
	return "refusal.commander_ends_match"
}

// inability says why no selected unit takes a kind of command.
func (c *Controller) inability(kind order.Kind) msg.Code {
	if !c.some(anyUnit) {
		return "refusal.no_selection"
	}
	switch kind.Spec().Heeds {
	case order.Armed:
		return "refusal.unarmed"
	case order.Builders:
		return "refusal.no_builder"
	case order.Workers:
		return "refusal.no_worker"
	case order.Factories:
		return "refusal.no_factory"
	case order.Unfinished:
		return "refusal.all_finished"
	case order.Finished:
		return "refusal.unfinished"
	default:
		return "refusal.cannot_move"
	}
}

// give sends an order, queued if Shift is down, and marks where it leads.
func (c *Controller) give(command order.Command) {
	if len(command.Units) > 0 {
		command.Queue = c.queues()
		c.send(command)
		c.mark(command.Kind, command.Pos)
	}
}

// march sends the selection to the gesture's place, or spreads it along the gesture's line.
func (c *Controller) march(kind order.Kind) {
	from, to := c.span()
	command := order.Command{Kind: kind, Units: c.those(heeds(kind)), Pos: to}
	if c.drag.moved && len(command.Units) > 1 {
		command.Line, command.Pos, command.End = true, from, to
		c.mark(kind, to)
	}
	c.give(command)
}

// target is a unit, blip or ghost that an order can name.
type target struct {
	id     order.UnitID
	pos    fixed.Vec
	layer  rules.Layers
	enemy  bool
	friend *view.Unit
}

func (c *Controller) target(id order.UnitID) target {
	if id == 0 {
		return target{}
	}
	if u := c.frame.Unit(id); u != nil {
		if c.frame.Friendly(u.Owner) {
			return target{id: id, pos: u.Pos, friend: u}
		}
		return target{id: id, pos: u.Pos, layer: c.rules.Type(u.Type).Layer, enemy: true}
	}
	for _, blip := range c.frame.Blips {
		if blip.ID == id {
			return target{id: id, pos: blip.Pos, layer: blip.Layer, enemy: true}
		}
	}
	for _, ghost := range c.frame.Ghosts {
		if ghost.ID == id {
			return target{id: id, pos: ghost.Pos, layer: c.rules.Type(ghost.Type).Layer, enemy: true}
		}
	}
	return target{}
}

func hits(layer rules.Layers) test {
	return func(_ *view.Unit, t *rules.Unit) bool { return t.Hits(layer) }
}

func (c *Controller) needsRepair(u *view.Unit) bool {
	return u != nil && (u.Built < view.Full || u.Health < c.rules.Type(u.Type).Health)
}

// obvious returns what a right click means, and for Build what to build.
func (c *Controller) obvious(p Pointer) (order.Kind, rules.TypeID) {
	t := c.target(p.Unit)
	other := t.friend != nil && !c.isSelected(t.id)
	onlyBuilders := c.some(isBuilder) && !c.some(isFighter)
	switch {
	case t.enemy && c.some(hits(t.layer)):
		return order.Attack, 0
	case !c.some(travels):
		return order.None, 0
	case other && c.some(isBuilder) && c.needsRepair(t.friend):
		return order.Repair, 0
	case other && c.some(isMobile) && (onlyBuilders || !c.rules.Type(t.friend.Type).IsBuilding()):
		return order.Guard, 0
	case other && !c.some(isMobile) && c.rules.Type(t.friend.Type).IsFactory(): // so that new engineers assist it
		return order.Guard, 0
	case onlyBuilders && (t.id == 0 || t.friend != nil && !other): // a builder may stand on the very spot
		if extractor := c.extractorFor(p.At); extractor != rules.NoType {
			return order.Build, extractor
		}
		if p.Wreck != 0 {
			return order.Reclaim, 0
		}
	}
	return order.Move, 0
}

// obey carries out a right click.
func (c *Controller) obey(p Pointer) {
	switch kind, build := c.obvious(p); kind {
	case order.None:
		if c.some(anyUnit) {
			c.refuse(c.inability(order.Move))
		}
	case order.Move:
		c.march(kind)
	case order.Build:
		c.build(build)
	default:
		c.direct(kind, p)
	}
}

// direct gives an order about one unit or wreck. Fighters that cannot take part come along all the same.
func (c *Controller) direct(kind order.Kind, p Pointer) {
	t := c.target(p.Unit)
	able, along := heeds(kind), order.Guard
	command := order.Command{Kind: kind, Target: t.id, Pos: t.pos}
	switch targets := kind.Spec().Targets; {
	case targets.Has(order.Enemy):
		able, along = hits(t.layer), order.AttackMove
	case targets.Has(order.Wreck):
		command, along = order.Command{Kind: kind, Wreck: p.Wreck, Pos: c.field.Clamp(p.At)}, order.Move
	}
	command.Units = c.those(func(u *view.Unit, kind *rules.Unit) bool { return able(u, kind) && u.ID != command.Target })
	c.give(command)

	escort := order.Command{Kind: along, Pos: command.Pos, Queue: c.queues()}
	if along == order.Guard {
		escort.Target = t.id
	}
	escort.Units = c.those(func(u *view.Unit, kind *rules.Unit) bool { return !able(u, kind) && isFighter(u, kind) })
	c.send(escort)
}

// objection returns why the aimed order cannot be given as things stand, or "".
func (c *Controller) objection() msg.Code {
	p, kind := c.subject(), c.aim.kind
	targets := kind.Spec().Targets
	switch t := c.target(p.Unit); {
	case targets.Has(order.Site):
		return c.objectionToSites(c.aim.build)
	case targets.Has(order.Enemy) && t.enemy && !c.some(hits(t.layer)):
		return "objection.cannot_hit"
	case targets.Has(order.Ground) && !t.enemy && !c.some(hits(rules.Surface)):
		return "objection.needs_aircraft"
	case targets == order.Friend && (t.friend == nil || len(c.selected) == 1 && c.selected[0] == t.id):
		return "objection.needs_friend"
	case kind == order.Repair && !c.drag.moved && !c.needsRepair(t.friend):
		return "objection.needs_damage"
	case targets.Has(order.Wreck) && !c.drag.moved && p.Wreck == 0:
		return "objection.needs_wreck"
	}
	return ""
}

// fire gives the aimed order, and reports whether it could.
func (c *Controller) fire() bool {
	if why := c.objection(); why != "" {
		c.refuse("refusal.objection", msg.Part("Objection", why.Message()))
		return false
	}
	kind, p := c.aim.kind, c.subject()
	from, to := c.span()
	targets := kind.Spec().Targets
	switch t := c.target(p.Unit); {
	case targets.Has(order.Site):
		c.build(c.aim.build)
	case kind == order.AttackMove && !c.drag.moved && t.enemy && c.some(hits(t.layer)):
		c.direct(order.Attack, p)
	case targets.Has(order.Formation):
		c.march(kind)
	case targets.Has(order.Ground) && !t.enemy:
		c.give(order.Command{Kind: kind, Units: c.those(hits(rules.Surface)), Pos: from})
	case c.drag.moved && targets.Has(order.Area):
		c.give(order.Command{Kind: kind, Units: c.those(heeds(kind)), Pos: from, Radius: max(to.Sub(from).Len(), fixed.Cell)})
	default:
		c.direct(kind, p)
	}
	return true
}
