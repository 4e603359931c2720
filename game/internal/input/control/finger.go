package control

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// A finger has no buttons, no Shift and no place while it is in the air. So it does not
// go through [Controller.Update], but says in whole gestures what it wants.

// Latches stand in for Shift. They are two, so that a queue left on never mixes selections.
type Latches struct {
	// Queue puts orders after those given, and makes a factory's one five. Another selection ends it.
	Queue bool
	// Add makes the selection grow. An order ends it.
	Add bool
}

// Latches returns the switches themselves.
func (c *Controller) Latches() *Latches { return &c.latches }

func (c *Controller) queues() bool { return c.in.Shift || c.latches.Queue }
func (c *Controller) adds() bool   { return c.in.Shift || c.latches.Add }

// Commands reports whether any of the player's own units is selected.
func (c *Controller) Commands() bool { return c.some(anyUnit) }

// Hostile reports whether a unit, blip or ghost is an enemy's.
func (c *Controller) Hostile(id order.UnitID) bool { return c.target(id).enemy }

// Lift takes the place of Update in a frame, and tells what the window shows.
func (c *Controller) Lift(screen Area) {
	c.in.Screen, c.in.Pointer.Covered = screen, true
}

// Deselect empties the selection.
func (c *Controller) Deselect() {
	c.Disarm()
	c.replace(nil)
	c.latches = Latches{}
}

// Tap selects the player's own units, and gives the obvious order about all else. Where no order is
// obvious it is a left click. With an order aimed it is [Controller.Direct].
func (c *Controller) Tap(p Pointer) {
	kind, _ := c.obvious(p)
	u := c.frame.Unit(p.Unit)
	if c.aim == (aim{}) && (kind == order.None || u != nil && u.Owner == c.frame.Seat) {
		c.click(p.Unit)
	} else {
		c.Direct(p)
	}
}

// Direct gives the aimed order, or else the obvious one: also about the player's own units.
func (c *Controller) Direct(p Pointer) {
	c.Sketch(p, p)
	c.drag.right = c.aim.kind == order.None
	c.Commit()
}

// Sketch shows what a drag would do: a box, or the aimed order's line, row or circle. It stays until
// the next one, [Controller.Commit], [Controller.Erase], or until something else is aimed.
func (c *Controller) Sketch(from, to Pointer) {
	c.in.Pointer, c.drag = to, drag{active: true, from: from}
	c.drag.moved = !to.At.Within(from.At, c.slop()*to.Point)
}

// Erase drops the sketch, and keeps the aim.
func (c *Controller) Erase() { c.drag = drag{} }

// Commit carries the sketch out. A building that does not fit stays, to be moved.
func (c *Controller) Commit() {
	switch {
	case !c.drag.active:
	case c.aim.ping:
		c.out.Ping, c.out.PingAt, c.aim.ping = true, c.field.Clamp(c.drag.from.At), false
	case c.aim.kind == order.Build && c.objection() != "":
		c.fire()
		return
	default:
		c.release()
	}
	c.Erase()
}

// Draft returns the buildings of the sketch, if it is of any.
func (c *Controller) Draft() []Site {
	if !c.drag.active || c.aim.kind != order.Build {
		return nil
	}
	return c.sites(c.aim.build)
}

// OnDraft reports whether a place is on a building of the draft, or within reach of its middle.
func (c *Controller) OnDraft(p fixed.Vec, reach fixed.Dist) bool {
	return slices.ContainsFunc(c.Draft(), func(s Site) bool {
		return Area{s.Pos, s.Pos}.touches(p, max(reach, fixed.Dist(c.rules.Type(s.Type).Size)*fixed.Cell/2))
	})
}

// Orders returns the commands that the selection takes, first those that it is given most. So that none changes its
// place, it has also those that come and go with a queue or the end of a construction: ask [Controller.Can].
func (c *Controller) Orders() []order.Kind {
	var first []order.Kind
	switch {
	case c.some(isFighter):
		first = []order.Kind{order.AttackMove, order.Stop, order.Move, order.Patrol}
	case c.some(isBuilder):
		first = []order.Kind{order.Stop, order.Guard, order.Reclaim, order.Repair}
	default:
		first = []order.Kind{order.Repeat, order.Pause, order.Cancel}
	}
	for _, command := range commands.All {
		if command.Kind != order.Cancel && !slices.Contains(first, command.Kind) {
			first = append(first, command.Kind)
		}
	}
	if !slices.Contains(first, order.Cancel) {
		first = append(first, order.Cancel)
	}
	hasBuilding := c.some(func(u *view.Unit, t *rules.Unit) bool { return !isMobile(u, t) })
	return slices.DeleteFunc(first, func(kind order.Kind) bool {
		keepsPlace := kind == order.SelfDestruct || kind == order.Cancel && hasBuilding
		return !keepsPlace && !c.Can(kind)
	})
}

// MayQueue reports whether any selected building has a queue, or can be given one.
func (c *Controller) MayQueue() bool { return c.Can(order.Repeat) || c.NextUpgrade() != rules.NoType }
