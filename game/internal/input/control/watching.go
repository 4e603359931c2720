package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Watches reports whether the player has no units to command, and so may select anyone's, to read about them.
func (k *knowledge) Watches() bool {
	f := k.frame
	if f.Seat == view.Everyone {
		return true
	}
	for seat, p := range f.Players {
		if !p.Defeated && f.MayCommand(order.Seat(seat)) {
			return false
		}
	}
	return true
}

// pickable returns the units that pass a test, of those that one gesture may select together: the commandable
// ones, or for a watcher those of the team that has the most.
func (k *knowledge) pickable(passes test) []order.UnitID {
	if !k.Watches() {
		return k.commandable(passes)
	}
	var byTeam [order.MaxSeats][]order.UnitID
	for i := range k.frame.Units {
		if u := &k.frame.Units[i]; passes(u, k.rules.Type(u.Type)) {
			team := k.frame.Players[u.Owner].Team
			byTeam[team] = append(byTeam[team], u.ID)
		}
	}
	return slices.MaxFunc(byTeam[:], func(a, b []order.UnitID) int { return len(a) - len(b) })
}

// picked returns the selected units that pass a test, of those that a further gesture builds on:
// the commanded ones, or for a watcher all.
func (s *selection) picked(passes test) (ids []order.UnitID) {
	if !s.known.Watches() {
		return s.those(passes)
	}
	for u := range s.known.frame.UnitsOf(s.ids) {
		if passes(u, s.known.rules.Type(u.Type)) {
			ids = append(ids, u.ID)
		}
	}
	return ids
}
