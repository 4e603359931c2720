// Package orderqueue has the rules of a unit's queue of orders: where a new order goes, and what an edit does.
//
// The simulation applies them to its tasks and the interface's forecast to a frame's orders, so the two agree.
// A queue is a slice with the current order first. An edit names its order by id, and changes no other: in a queue
// that lacks the order by now it does nothing.
//
// Two sorts of entry are not simply orders. An errand has no id: the unit gave it to itself, to step off a site
// or to make room at a factory's door. Errands come first, and any edit ends them. And a target that the unit
// has picked from an area stands before that area, with the same id.
package orderqueue

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// MaxWaiting limits the orders behind a unit's current one.
const MaxWaiting = 255

// Entry is an order as the simulation or a frame holds it.
type Entry interface{ Shown() view.Order }

// errands returns how many there are.
func errands[T Entry](queue []T) (n int) {
	for n < len(queue) && queue[n].Shown().ID == 0 {
		n++
	}
	return n
}

// Current returns the id of the order that a unit is at, or 0.
func Current[T Entry](queue []T) order.ID {
	if n := errands(queue); n < len(queue) {
		return queue[n].Shown().ID
	}
	return 0
}

// span returns the entries of an order. The last of them is the order itself.
func span[T Entry](queue []T, id order.ID) (from, to int) {
	from = errands(queue)
	for from < len(queue) && queue[from].Shown().ID != id {
		from++
	}
	to = from
	for to < len(queue) && queue[to].Shown().ID == id {
		to++
	}
	return from, to
}

// Index returns where an order is in a queue, or -1.
func Index[T Entry](queue []T, id order.ID) int {
	if from, to := span(queue, id); from < to {
		return to - 1
	}
	return -1
}

// Replace puts some entries in the place of an order, or with none removes it.
func Replace[T Entry](queue []T, id order.ID, with ...T) []T {
	from, to := span(queue, id)
	if from == to {
		return queue
	}
	ended := errands(queue)
	return slices.Delete(slices.Replace(queue, from, to, with...), 0, ended)
}

// Skip ends an order if it is the current one. A patrol's point goes to the end, and so stays in the loop.
func Skip[T Entry](queue []T, id order.ID) []T {
	if id == 0 || Current(queue) != id {
		return queue
	}
	skipped := queue[Index(queue, id)]
	queue = Replace(queue, id)
	if isPatrol(skipped) && len(queue) > 0 {
		queue = append(queue, skipped)
	}
	return queue
}

func isPatrol[T Entry](e T) bool { return e.Shown().Kind == order.Patrol }

// Movable reports whether an order is about a place, which can be changed: not about a unit,
// a wreck, or a building that is begun.
func Movable(o view.Order) bool {
	switch targets := o.Kind.Spec().Targets; {
	case targets.Has(order.Formation) || o.Radius > 0:
		return true
	default:
		return o.Target == 0 && targets.Has(order.Site|order.Ground)
	}
}

// Centroid is the middle of the places that a group's members have in one order. That is where its handle
// shows, and what a move of the order brings to the new place.
type Centroid struct{ x, y, count int64 }

// Add counts a place.
func (c *Centroid) Add(p fixed.Vec) {
	c.x += int64(p.X)
	c.y += int64(p.Y)
	c.count++
}

// Pos returns the middle of those counted.
func (c Centroid) Pos() fixed.Vec {
	count := max(c.count, 1)
	return fixed.Vec{X: fixed.Dist(c.x / count), Y: fixed.Dist(c.y / count)}
}
