package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// maxHandles limits the different orders of a selection that can be edited.
	maxHandles = 1024
	// waypointsUpTo is how many waypoints show without Shift. More would be in the way of selection boxes.
	waypointsUpTo = 32
)

// handle is one order of the selection, however many units have it. Its Pos is the middle of their places.
type handle struct {
	view.Order
	movable bool
	queued  bool      // some unit has other orders too
	grip    fixed.Vec // where it shows: beside a target, since a click on that is for the target

	places orderqueue.Centroid
	// Its legs come from the units that are at it, from the order before it, and from the end of its loop.
	starts          orderqueue.Centroid
	before, loopEnd order.ID
}

func (h *handle) isSite() bool { return h.Kind == order.Build && h.movable }

func (h *handle) isCurrent() bool { return h.starts != orderqueue.Centroid{} }

// handles are those of the selection. They hold for a revision.
type handles struct {
	revision  int
	list      []handle
	index     map[order.ID]int // into list
	waypoints int              // all but the sites
	// longest is the most orders that a unit has, and longestOwn the same without factories' rally routes.
	longest, longestOwn int
}

// handles is asked in every drawn frame, and gathers them only for a new frame or selection.
func (s *selection) handles() *handles {
	hs := &s.gathered
	if hs.revision == s.known.revision {
		return hs
	}
	if hs.index == nil {
		hs.index = map[order.ID]int{}
	}
	clear(hs.index)
	*hs = handles{revision: s.known.revision, list: hs.list[:0], index: hs.index}
	for u, t := range s.commanded() {
		count := hs.addQueue(s.known.frame.OrdersOf(u), u.Pos)
		hs.longest = max(hs.longest, count)
		if !t.IsFactory() {
			hs.longestOwn = max(hs.longestOwn, count)
		}
	}
	for i := range hs.list {
		h := &hs.list[i]
		h.Pos = h.places.Pos()
		h.grip = h.Pos
		if !h.isSite() {
			hs.waypoints++
		}
	}
	for i := range hs.list {
		if h := &hs.list[i]; !h.movable {
			h.grip = hs.beside(h, s.known)
		}
	}
	return hs
}

// addQueue returns how many orders it has.
func (hs *handles) addQueue(orders []view.Order, start fixed.Vec) (count int) {
	var before, loop *handle
	hs.list = slices.Grow(hs.list, len(orders)) // which keeps those two valid
	for i, o := range orders {
		if o.ID == 0 || i+1 < len(orders) && orders[i+1].ID == o.ID { // an errand, or a target from an area
			continue
		}
		count++
		h := hs.of(o)
		if h == nil {
			continue
		}
		h.places.Add(o.Pos)
		if o.Target != 0 { // one builder may have begun what others have yet to
			h.movable = h.movable && orderqueue.Movable(o)
		}
		if before == nil {
			h.starts.Add(start)
		} else {
			h.before = before.ID
			h.queued, before.queued = true, true
		}
		if loop == nil && o.Kind == order.Patrol {
			loop = h
		}
		before = h
	}
	if loop != nil && loop != before {
		loop.loopEnd = before.ID
	}
	return count
}

// of returns an order's handle, which it adds if there is room.
func (hs *handles) of(o view.Order) *handle {
	if h := hs.find(o.ID); h != nil || len(hs.list) == maxHandles {
		return h
	}
	hs.index[o.ID] = len(hs.list)
	hs.list = append(hs.list, handle{Order: o, movable: orderqueue.Movable(o)})
	return &hs.list[len(hs.list)-1]
}

func (hs *handles) find(id order.ID) *handle {
	if i, known := hs.index[id]; known {
		return &hs.list[i]
	}
	return nil
}

// beside returns a place on an order's leg, just clear of its target.
func (hs *handles) beside(h *handle, k *knowledge) fixed.Vec {
	from, radius := h.starts.Pos(), fixed.Cell
	if before := hs.find(h.before); before != nil {
		from = before.Pos
	}
	if target := k.frame.Unit(h.Target); target != nil {
		radius = k.rules.Type(target.Type).Radius
	}
	return h.Pos.Add(from.Sub(h.Pos).Angle().Vec(radius*3/2 + fixed.Cell))
}

// HasOrders reports whether any selected unit has one.
func (s *selection) HasOrders() bool { return s.handles().longest > 0 }

// HasQueues reports whether any selected unit, other than a factory, has an order waiting behind its current one.
func (s *selection) HasQueues() bool { return s.handles().longestOwn > 1 }

// MayInsert reports whether there is a queue to put orders into, or the player is about to make one.
func (e *editor) MayInsert() bool {
	longest, latches := e.selection.handles().longest, e.input.latches
	return longest > 1 || longest > 0 && latches.Queue || latches.Insert != order.Last
}
