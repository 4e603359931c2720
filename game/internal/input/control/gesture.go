package control

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// aim is an order that waits for its target.
type aim struct {
	kind   order.Kind
	build  rules.TypeID
	ping   bool // instead of an order
	queued bool // one was given with Shift, so the aim ends when Shift does
}

// drag is a button that is down. A click acts on what was under the pointer at the press.
type drag struct {
	active, right, moved bool
	from                 Pointer
}

// How far the pointer must travel, in points, to make a click a drag. A hurried
// order often slips a little, and must not become a line for that.
const (
	boxSlop   = 5
	rowSlop   = 7 // from afar a whole row is shorter than orderSlop
	orderSlop = 22
)

// gesture is the order being aimed, and the drag in progress.
type gesture struct {
	known *knowledge
	input *inputState

	aim  aim
	drag drag
}

// Aim returns the order that waits for a target, if any, and for Build its type.
func (g *gesture) Aim() (order.Kind, rules.TypeID) { return g.aim.kind, g.aim.build }

func (g *gesture) arm(a aim) { g.aim, g.drag = a, drag{} }

// Disarm drops the order being aimed and any drag, and reports whether there was one.
func (g *gesture) Disarm() bool {
	busy := g.aim != aim{} || g.drag.active
	g.arm(aim{})
	return busy
}

func (g *gesture) slop() fixed.Dist {
	switch {
	case g.aim.kind == order.None && !g.drag.right:
		return boxSlop
	case g.aim.kind == order.Build && !g.known.rules.Type(g.aim.build).OnSpot:
		return rowSlop
	}
	return orderSlop
}

// span returns where the gesture starts and ends on the map. Without a drag both are one place.
func (g *gesture) span() (from, to fixed.Vec) {
	from = g.known.field.Clamp(g.subject().At)
	if g.drag.moved {
		return from, g.known.field.Clamp(g.input.Pointer.At)
	}
	return from, from
}

// subject returns what a click is, or would be, about.
func (g *gesture) subject() Pointer {
	if g.drag.active {
		return g.drag.from
	}
	return g.input.Pointer
}

// Box returns the fixed corner of the selection box, if one is being dragged.
func (g *gesture) Box() (fixed.Vec, bool) {
	return g.drag.from.At, g.drag.moved && !g.drag.right && g.aim.kind == order.None
}

// Dragging reports whether a button that went down on the map is still down.
func (g *gesture) Dragging() bool { return g.drag.active }

// Erase drops the sketch, and keeps the aim.
func (g *gesture) Erase() { g.drag = drag{} }

// AimPing makes the next click a ping.
func (g *gesture) AimPing() { g.arm(aim{ping: true}) }

// AimsPing reports whether a ping waits for its click.
func (g *gesture) AimsPing() bool { return g.aim.ping }
