// Package formation gives each unit of an order its own place: in ranks behind a drawn line, or round a point.
//
// The simulation and the interface's preview both call it, so the preview shows the places that units get.
// The places depend only on the arguments, and not on the order of the members. They lie on the map and,
// as long as there is room, apart from each other and where their units fit.
package formation

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Gap is the distance between the edges of neighbours.
const Gap = fixed.Cell * 3 / 10

// Member is a unit of an order.
type Member struct {
	ID    order.UnitID
	Type  *rules.Unit
	From  fixed.Vec // where the order finds it
	Place fixed.Vec // the result
	Role  Role      // a result too

	precedence uint8      // of its type, from the front
	ahead      fixed.Dist // of its group's middle, at the start
	right      fixed.Dist // the same
}

func (m *Member) room() fixed.Dist { return 2*m.Type.Radius + Gap }

// Ground is a map as the team that gives an order knows it.
type Ground struct {
	Map *grid.Map
	// Fits reports whether a type that drives can stand at a place.
	Fits func(t *rules.Unit, p fixed.Vec) bool
}

func (g Ground) holds(t *rules.Unit, p fixed.Vec) bool {
	return p == g.Map.Clamp(p) && (!t.Drives() || g.Fits(t, p))
}

// The sorts of unit that form up apart. Ships cannot stand in one formation with what drives over ground.
const (
	onGround = iota
	offGround
	flying
	standing
)

func mediumOf(t *rules.Unit) int {
	switch {
	case t.IsBuilding():
		return standing
	case t.Flies():
		return flying
	case t.Terrain.Has(grid.Ground):
		return onGround
	default:
		return offGround
	}
}

// Groups reorders the members, and yields those that form up together:
// what drives over ground, what drives elsewhere, aircraft, and last buildings.
func Groups(members []Member) iter.Seq[[]Member] {
	return func(yield func([]Member) bool) {
		slices.SortFunc(members, func(a, b Member) int {
			return cmp.Or(cmp.Compare(mediumOf(a.Type), mediumOf(b.Type)), cmp.Compare(a.ID, b.ID))
		})
		runs(members, func(a, b *Member) bool { return mediumOf(a.Type) == mediumOf(b.Type) })(yield)
	}
}

// runs yields the stretches of members that are alike.
func runs(members []Member, alike func(a, b *Member) bool) iter.Seq[[]Member] {
	return func(yield func([]Member) bool) {
		for rest := members; len(rest) > 0; {
			n := 1
			for n < len(rest) && alike(&rest[0], &rest[n]) {
				n++
			}
			if !yield(rest[:n]) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Along gives all members of a command with a line their places. It reorders them.
func Along(members []Member, c *order.Command, g Ground) {
	for group := range Groups(members) {
		Behind(group, c, g)
	}
}

// Behind lays out one of the [Groups], with its front rank on a command's line and the other ranks on the side
// that it comes from. It reorders the members, and returns the way that the formation faces.
func Behind(group []Member, c *order.Command, g Ground) fixed.Angle {
	line, middle := lineOf(c, g.Map), Middle(group)
	centre := line.at(line.length() / 2)
	if group[0].Type.IsBuilding() {
		for i := range group {
			group[i].Place = centre
		}
		return 0
	}
	side := sideOf(group)
	if line.length() < fixed.Cell {
		line = across(centre, centre.Sub(middle).Angle(), blockWidth(side))
	}
	// A line that is far too short would make a file across the map.
	line = line.extended(side / 2).facingAwayFrom(middle)
	facing := line.facing(middle)
	sortByRole(group, middle, facing)
	newRanks(group, line, g).fill(group)
	return facing
}

// Around lays out one of the [Groups] round a goal, for a way that it leaves in one direction and ends in another.
// A group in good order keeps its shape, and any other forms ranks. It reorders the members.
func Around(group []Member, goal fixed.Vec, leaving, arriving fixed.Angle, g Ground) {
	if len(group) == 1 || group[0].Type.IsBuilding() {
		for i := range group {
			group[i].Place = goal
		}
		return
	}
	middle, side := Middle(group), sideOf(group)
	sortByRole(group, middle, leaving)
	width := blockWidth(side)
	front := goal.Add(arriving.Vec(depthOf(group, width) / 2))
	r := newRanks(group, across(front, arriving, width), g)
	r.centre, r.centred = goal, g.holds(r.near.typ, goal)
	if r.centred {
		r.near.start(goal)
	}
	if !inGoodOrder(group, side, goal.Sub(middle).Len()) || !r.keepShape(group, arriving) {
		r.fill(group)
	}
}

// blockWidth is that of a group for which nobody drew a line: a little broader than deep.
func blockWidth(side fixed.Dist) fixed.Dist { return max(side*5/4-fixed.Cell, side/2) }

// depthOf estimates the distance from the first to the last rank of a group that is sorted by role.
func depthOf(group []Member, width fixed.Dist) (depth fixed.Dist) {
	for role := range runs(group, sameRole) {
		var filled, least fixed.Dist
		for i := range role {
			room := role[i].room()
			if i == 0 || filled+room > width+least {
				depth += room
				filled, least = 0, room
			}
			filled += room
		}
	}
	return depth - group[0].room()
}

// inGoodOrder reports whether a group is compact but not squeezed, has its roles
// right, and is sent farther than into its own midst.
func inGoodOrder(group []Member, side, distance fixed.Dist) bool {
	var sum, farthest int64
	for i := range group {
		squared := group[i].ahead.Squared() + group[i].right.Squared()
		sum += squared / int64(len(group))
		farthest = max(farthest, squared)
	}
	// A square's mean squared radius is a sixth of its area.
	squeezed := sum < side.Squared()/12
	return farthest <= (side+2*fixed.Cell).Squared() && farthest < distance.Squared() && !squeezed && rolesAreRight(group)
}

// Middle returns the mean of the places that the members start from.
func Middle(group []Member) fixed.Vec {
	var x, y int64
	for i := range group {
		x += int64(group[i].From.X)
		y += int64(group[i].From.Y)
	}
	return fixed.Vec{X: fixed.Dist(x / int64(len(group))), Y: fixed.Dist(y / int64(len(group)))}
}

// sideOf returns the side of the square that a group would fill.
func sideOf(group []Member) fixed.Dist {
	var area int64
	for i := range group {
		area += group[i].room().Squared()
	}
	return fixed.Dist(fixed.Sqrt(area))
}
