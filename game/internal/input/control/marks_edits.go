package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Handle is where an order of the selection can be taken hold of.
type Handle struct {
	Kind    order.Kind
	Pos     fixed.Vec
	Movable bool
	Lit     bool // it is under the pointer, picked or carried
}

// carry is how far the drag in progress has taken an order.
type carry struct {
	order order.ID
	by    fixed.Vec
}

func (c carry) moved(o view.Order) fixed.Vec {
	if o.ID == c.order {
		return o.Pos.Add(c.by)
	}
	return o.Pos
}

// markCarried shows a building where it would come down, and returns the way that any order has come.
func (ov *overlay) markCarried(m *Marks) carry {
	h := ov.editor.carried()
	if h == nil {
		return carry{}
	}
	to, why := ov.editor.landing(h)
	if h.Kind == order.Build {
		m.Sites = append(m.Sites, Site{Type: h.Type, Pos: to, Door: ov.placement.doorOf(h.Type, to, h.Door), Objection: why})
		m.Ranges = append(m.Ranges, Range{Type: h.Type, Pos: to})
	}
	return carry{h.ID, to.Sub(h.Pos)}
}

// markHandles has one for each order. A planned building is its own handle, and shows one only when lit.
// Where the units' own lines do not show, routes has one line for all that share an order.
func (ov *overlay) markHandles(m *Marks, c carry, routes bool) {
	hs, g := ov.selection.handles(), ov.gesture
	var held order.ID
	if g.drag.active {
		if g.drag.carries || !g.drag.moved {
			held = g.drag.order
		}
	} else if h := ov.editor.hovered(); h != nil {
		held = h.ID
	}
	for i := range hs.list {
		h := &hs.list[i]
		if !ov.editor.shows(h) {
			continue
		}
		lit := h.ID == held || h.ID == g.picked
		if !h.isSite() || lit && h.ID != c.order { // a building that is carried has its preview
			m.Handles = append(m.Handles, Handle{h.Kind, h.grip.Add(c.moved(h.Order).Sub(h.Pos)), h.movable, lit})
		}
		if routes && len(hs.list) <= waypointsUpTo {
			markLegs(m, hs, h, c)
		}
	}
}

func markLegs(m *Marks, hs *handles, h *handle, c carry) {
	to := c.moved(h.Order)
	if h.isCurrent() {
		m.Lines = append(m.Lines, Line{Kind: h.Kind, From: h.starts.Pos(), To: to})
	}
	for _, id := range slices.Compact([]order.ID{h.before, h.loopEnd}) {
		if from := hs.find(id); from != nil {
			m.addLine(Line{Kind: h.Kind, From: c.moved(from.Order), To: to})
		}
	}
	m.addCircle(Circle{h.Kind, to, h.Radius})
}

// markDetour shows between which two orders a new one would go.
func (ov *overlay) markDetour(m *Marks, kind order.Kind, to fixed.Vec) {
	if ov.input.insertion() == order.Last || !kind.IsOrder() || ov.gesture.drag.moved {
		return
	}
	for u := range ov.selection.examples() {
		command := ov.out.queued(order.Command{Kind: kind, Units: []order.UnitID{u.ID}, Pos: to})
		orders := ov.known.frame.OrdersOf(u)
		if len(orders) == 0 {
			continue
		}
		for _, slot := range ov.known.slotsFor(&command) {
			m.Lines = append(m.Lines, Line{Kind: kind, From: slot.From, To: to})
			if slot.Index < len(orders) {
				m.Lines = append(m.Lines, Line{Kind: orders[slot.Index].Kind, From: to, To: orders[slot.Index].Pos})
			}
		}
		return
	}
}
