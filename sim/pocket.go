package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
)

// This file chooses the side of a building on which a unit is not walled in.

// openRoom is how many connected cells count as the open. Anything less is a pocket.
const openRoom = 1024

// foothold is a place where a unit can stand against a building.
type foothold struct {
	pos  fixed.Vec
	cost int64 // of two that lead equally far, the cheaper is taken
}

// lastResort is added to the cost of a foothold to put it behind those of a better sort.
const lastResort = 1 << 48

// footholdsRound returns the places along the sides of a square site, half a cell apart, where
// a unit of a width fits. They go so far beyond its corners. The next call overwrites them.
func (w *World) footholdsRound(site grid.Rect, space *nav.Space, width, overhang int32) []foothold {
	size := site.Max.X - site.Min.X
	farthest := max(size-width, 0) + 2*overhang
	w.footholds = w.footholds[:0]
	for side := grid.South; side <= grid.East; side++ {
		middle, along := middleOfSide(site, side, width), side.Outwards().Vec(fixed.Cell/2).Right()
		for i := -farthest; i <= farthest; i++ {
			if p := middle.Add(along.Scale(int64(i), 1)); space.Fits(p) {
				w.footholds = append(w.footholds, foothold{pos: p})
			}
		}
	}
	return w.footholds
}

// middleOfSide returns where a unit of a width stands against the middle of a side of a square site.
func middleOfSide(site grid.Rect, side grid.Side, width int32) fixed.Vec {
	return site.Centre().Add(side.Outwards().Vec(fixed.Dist(site.Max.X-site.Min.X+width) * fixed.Cell / 2))
}

// breakTie compares two equally good places without regard to the compass: the one nearer
// to the middle of the map comes first, and then the one to the left, as seen from there.
func (w *World) breakTie(a, b fixed.Vec) int {
	middle := w.terrain.Bounds().Centre()
	a, b = a.Sub(middle), b.Sub(middle)
	return cmp.Or(cmp.Compare(a.LenSquared(), b.LenSquared()), cmp.Compare(0, a.Cross(b)))
}

// destination is where a unit is bound. It is zero for nowhere.
type destination struct {
	pos fixed.Vec
	// sent says that the unit was told to go to that very place, so it may as well be in a pocket.
	// Work in a pocket is no reason to be shut in.
	sent bool
}

// destinationOf returns where a task takes a unit that drives in a space.
func destinationOf(t *task, space *nav.Space) destination {
	if t.kind == order.None {
		return destination{}
	}
	pos := space.NearestFit(t.pos)
	return destination{pos, t.kind.Spec().Targets.Has(order.Formation) && pos.Within(t.pos, 2*space.Clearance())}
}

// prospect is what a place offers a unit.
type prospect struct {
	room  int32 // cells, up to openRoom
	leads bool  // to its destination
	sent  bool  // and it was told to go there
}

// rank is higher for the better prospect.
func (p prospect) rank() int32 {
	switch {
	case p.sent:
		return math.MaxInt32
	case p.leads:
		return 2*p.room + 1
	default:
		return 2 * p.room
	}
}

// prospectOf returns what a place would offer with a building on a site, which may be empty. It leaves w.flood there.
func (w *World) prospectOf(p fixed.Vec, space *nav.Space, site grid.Rect, to destination) prospect {
	w.flood.Start(space, p, site)
	leads := to != destination{} && w.flood.Reaches(to.pos)
	return prospect{w.flood.Room(openRoom), leads, leads && to.sent}
}

// ideal reports whether no place could offer more.
func (p prospect) ideal(to destination) bool {
	return p.sent || p.room == openRoom && (p.leads || to == destination{})
}

// bestFoothold returns the cheapest of the footholds with the best prospect, which is zero if there are none.
func (w *World) bestFoothold(
	footholds []foothold, space *nav.Space, site grid.Rect, to destination,
) (place fixed.Vec, best prospect) {
	slices.SortStableFunc(footholds, func(a, b foothold) int {
		if a.cost != b.cost {
			return cmp.Compare(a.cost, b.cost)
		}
		return w.breakTie(a.pos, b.pos)
	})
	for len(footholds) > 0 && !best.ideal(to) {
		if p := w.prospectOf(footholds[0].pos, space, site, to); p.rank() > best.rank() {
			place, best = footholds[0].pos, p
		}
		footholds = slices.DeleteFunc(footholds[1:], func(f foothold) bool { return w.flood.Reached(f.pos) })
	}
	return place, best
}

// clearOf returns a place up to a distance out from a foothold at a site, in plain view of it.
// Where the way straight out is short, it is to one side.
func (w *World) clearOf(site grid.Rect, space *nav.Space, from fixed.Vec, distance fixed.Dist) fixed.Vec {
	out := from.Sub(site.Nearest(from)).Angle()
	best, farthest := from, fixed.Dist(0)
	for turn := fixed.Angle(0); turn <= fixed.Quarter; turn += fixed.Quarter / 2 {
		ways := [...]fixed.Vec{from.Add((out + turn).Vec(distance)), from.Add((out - turn).Vec(distance))}
		if w.breakTie(ways[1], ways[0]) < 0 {
			ways[0], ways[1] = ways[1], ways[0]
		}
		for _, way := range ways {
			p := space.InView(from, from, way)
			if gained := p.Sub(from).Len(); gained > farthest+fixed.Cell/4 {
				best, farthest = p, gained
			}
		}
	}
	return best
}
