package formation

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// Refit is for one of the [Groups] whose places have been moved round a new goal. Those that can stand at theirs
// keep them, and the others get free ones close by. It reorders the members. If most of them have no
// room, the formation is not worth keeping: it then reports false, and leaves the places as they are.
func Refit(group []Member, goal fixed.Vec, facing fixed.Angle, g Ground) bool {
	sortByRole(group, Middle(group), facing)
	standing := slices.DeleteFunc(slices.Clone(group), func(m Member) bool { return !g.holds(m.Type, m.Place) })
	if 2*len(standing) <= len(group) {
		return false
	}
	centre := slices.MinFunc(standing, func(a, b Member) int {
		return cmp.Compare(a.Place.Sub(goal).LenSquared(), b.Place.Sub(goal).LenSquared())
	}).Place
	r := newRanks(group, across(centre, facing, blockWidth(sideOf(group))), g)
	r.centre, r.centred = centre, true
	r.near.start(centre)
	var left []*Member
	for i := range group {
		if m := &group[i]; r.free(m.Type, m.Place, 0) {
			r.give(m, m.Place)
		} else {
			left = append(left, m)
		}
	}
	r.overflow(left)
	return true
}
