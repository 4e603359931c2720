package hud

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// prospect is how sure a unit or building is to come about.
type prospect uint8

const (
	abandoned prospect = iota // begun, and in no builder's orders
	queued                    // a builder has other orders first
	current                   // a builder is at it, or on its way there
	finished
)

// holding is something that a seat has, or has ordered.
type holding struct {
	kind     *rules.Unit
	pos      fixed.Vec
	prospect prospect
}

type holdings []holding

// category picks unit types.
type category func(*rules.Unit) bool

func isExtractor(t *rules.Unit) bool { return t.OnSpot }
func isGenerator(t *rules.Unit) bool { return t.IsBuilding() && t.Makes.Energy > 0 }
func isBuilding(t *rules.Unit) bool  { return t.IsBuilding() }
func isFighter(t *rules.Unit) bool   { return t.Armed() && !t.IsBuilding() && !t.IsBuilder() }

// survey lists the holdings of a frame's seat, in the memory of h.
func (h holdings) survey(r *rules.Rules, f *view.Frame) holdings {
	h = h[:0]
	for u := range own(f) {
		has := holding{r.Type(u.Type), u.Pos, finished}
		if u.Built < view.Full {
			has.prospect = abandoned
		}
		h = append(h, has)
	}
	for u := range own(f) {
		if r.Type(u.Type).IsBuilder() && !u.Switches.Has(order.Paused) {
			h = h.addPlans(r, f, u)
		}
	}
	return h
}

// addPlans notes what a builder's orders will get built.
func (h holdings) addPlans(r *rules.Rules, f *view.Frame, builder *view.Unit) holdings {
	if builder.Flags&view.Building != 0 {
		h.promote(builder.WorkAt, current)
	}
	turn := current
	for _, o := range f.OrdersOf(builder) {
		switch {
		case o.Kind == order.Build && !h.promote(o.Pos, turn):
			h = append(h, holding{r.Type(o.Type), o.Pos, turn})
		case (o.Kind == order.Repair || o.Kind == order.Guard) && o.Target != 0:
			h.promote(o.Pos, turn)
		}
		if endless(o) {
			break
		}
		turn = queued
	}
	return h
}

// endless reports whether an order never makes way for the next.
func endless(o view.Order) bool {
	return o.Kind == order.Guard || o.Kind == order.Patrol || o.Kind == order.Attack && o.Target == 0
}

// promote raises the prospect of the building at a place, and reports whether there is one.
func (h holdings) promote(pos fixed.Vec, to prospect) bool {
	i := h.buildingAt(pos)
	if i >= 0 {
		h[i].prospect = max(h[i].prospect, to)
	}
	return i >= 0
}

func (h holdings) buildingAt(pos fixed.Vec) int {
	return slices.IndexFunc(h, func(has holding) bool { return has.pos == pos && isBuilding(has.kind) })
}

// count returns how many of a category have at least a prospect.
func (h holdings) count(is category, least prospect) (n int) {
	for _, has := range h {
		if has.prospect >= least && is(has.kind) {
			n++
		}
	}
	return n
}

// first returns one of a category that has just that prospect, or nil.
func (h holdings) first(is category, p prospect) *holding {
	for i := range h {
		if h[i].prospect == p && is(h[i].kind) {
			return &h[i]
		}
	}
	return nil
}

// own yields the units of a frame's seat.
func own(f *view.Frame) iter.Seq[*view.Unit] {
	return func(yield func(*view.Unit) bool) {
		for i := range f.Units {
			if u := &f.Units[i]; u.Owner == f.Seat && !yield(u) {
				return
			}
		}
	}
}

func firstBuilt(r *rules.Rules, is category) rules.TypeID {
	for _, id := range r.Type(r.Commander).Builds {
		if is(r.Type(id)) {
			return id
		}
	}
	return rules.NoType
}
