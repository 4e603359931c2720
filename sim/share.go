package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
)

// A seat may share control with allies, its helpers. Its units stay its own in all else: it pays for
// their work, they count towards its limit, and they plan their routes from its budget.

// share lets an ally command a seat's units, or ends that. The ally may be out of the match.
func (w *World) share(owner, helper order.Seat, on bool) {
	if w.allied(owner, helper) {
		w.seats[owner].helpers.Set(helper, on)
	}
}

// allied reports whether another seat exists, and is on a seat's team.
func (w *World) allied(seat, other order.Seat) bool {
	return int(other) < len(w.seats) && other != seat && w.seats[other].team == w.seats[seat].team
}

// mayCommand reports whether a seat may give a kind of command to the units of an owner.
func (w *World) mayCommand(by, owner order.Seat, kind order.Kind) bool {
	s := &w.seats[owner]
	return !s.defeated && (by == owner || s.helpers.Has(by) && !kind.Spec().OwnerOnly)
}

// commanded returns those of a command's units that exist and take it from a seat, each once, by id.
func (w *World) commanded(by order.Seat, c *order.Command) []*unit {
	var obeys order.Seats
	for owner := range order.Seat(len(w.seats)) {
		obeys.Set(owner, w.mayCommand(by, owner, c.Kind))
	}
	ids := slices.Clone(c.Units)
	slices.Sort(ids)
	units := make([]*unit, 0, len(ids))
	for _, id := range slices.Compact(ids) {
		if u := w.unit(id); u != nil && obeys.Has(u.owner) && !u.cancelled {
			units = append(units, u)
		}
	}
	return units
}

// helpedByAlliesOnly reports whether no seat shares control with anyone but its allies.
func (w *World) helpedByAlliesOnly() bool {
	for owner := range order.Seat(len(w.seats)) {
		for helper := range order.Seat(order.MaxSeats) {
			if w.seats[owner].helpers.Has(helper) && !w.allied(owner, helper) {
				return false
			}
		}
	}
	return true
}
