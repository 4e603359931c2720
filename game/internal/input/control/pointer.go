package control

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// How far the pointer must travel, in points, to make a click a drag. A hurried
// order often slips a little, and must not become a line for that.
const (
	boxSlop   = 5
	rowSlop   = 7 // from afar a whole row is shorter than orderSlop
	orderSlop = 22
)

// drag is a button that is down. A click acts on what was under the pointer at the press.
type drag struct {
	active, right, moved bool
	from                 Pointer
}

func (c *Controller) point() {
	in, d := &c.in, &c.drag
	if in.Right.Pressed && (c.aim != aim{} || d.active && !d.right) {
		c.Disarm()
		return
	}
	if !d.active && !in.Pointer.Covered && (in.Left.Pressed || in.Right.Pressed) {
		*d = drag{active: true, right: !in.Left.Pressed, from: in.Pointer}
	}
	if !d.active {
		return
	}
	button := in.Left
	if d.right {
		button = in.Right
	}
	d.moved = d.moved || !in.Pointer.At.Within(d.from.At, c.slop()*in.Pointer.Point)
	if button.Released {
		c.release()
	}
	if button.Released || !button.Down {
		*d = drag{}
	}
}

func (c *Controller) slop() fixed.Dist {
	switch {
	case c.aim.kind == order.None && !c.drag.right:
		return boxSlop
	case c.aim.kind == order.Build && !c.rules.Type(c.aim.build).OnSpot:
		return rowSlop
	}
	return orderSlop
}

func (c *Controller) release() {
	d := c.drag
	switch {
	case c.aim.kind != order.None:
		if c.fire() {
			c.aim.queued = true
			if !c.queues() {
				c.aim = aim{}
			}
		}
	case d.right && d.moved:
		c.march(order.Move)
	case d.right:
		c.obey(d.from)
	case d.moved:
		c.box(between(d.from.At, c.in.Pointer.At))
	default:
		c.click(d.from.Unit)
	}
}

// span returns where the gesture starts and ends on the map. Without a drag both are one place.
func (c *Controller) span() (from, to fixed.Vec) {
	from = c.field.Clamp(c.subject().At)
	if c.drag.moved {
		return from, c.field.Clamp(c.in.Pointer.At)
	}
	return from, from
}

// subject returns what a click is, or would be, about.
func (c *Controller) subject() Pointer {
	if c.drag.active {
		return c.drag.from
	}
	return c.in.Pointer
}

// Box returns the fixed corner of the selection box, if one is being dragged.
func (c *Controller) Box() (fixed.Vec, bool) {
	return c.drag.from.At, c.drag.moved && !c.drag.right && c.aim.kind == order.None
}

// Dragging reports whether a button that went down on the map is still down.
func (c *Controller) Dragging() bool { return c.drag.active }

// Cursor tells what a click would do: with an order aimed the left one, and otherwise the right one.
// If it would be refused, why says so.
func (c *Controller) Cursor() (kind order.Kind, why string) {
	switch {
	case c.in.Pointer.Covered && !c.drag.active, c.aim.ping:
		return order.None, ""
	case c.aim.kind != order.None:
		return c.aim.kind, lang.Text(c.objection())
	case c.drag.moved:
		return order.None, ""
	}
	kind, _ = c.obvious(c.subject())
	return kind, ""
}
