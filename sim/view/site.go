package view

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Footprints yields the cells of the buildings that the frame knows, and of the units that are being built in the open.
func (f *Frame) Footprints(r *rules.Rules) iter.Seq[grid.Rect] {
	return func(yield func(grid.Rect) bool) {
		offer := func(kind rules.TypeID, pos fixed.Vec, built Share) bool {
			t := r.Type(kind)
			return !t.IsBuilding() && built == Full || yield(grid.Footprint(pos, t.Size))
		}
		for i := range f.Units {
			if !offer(f.Units[i].Type, f.Units[i].Pos, f.Units[i].Built) {
				return
			}
		}
		for _, ghost := range f.Ghosts {
			if !offer(ghost.Type, ghost.Pos, ghost.Built) {
				return
			}
		}
	}
}

// Site tells where a building of type t would stand if ordered at p, and what,
// as far as the frame knows, keeps it from standing there. Units do not: they step aside.
func (f *Frame) Site(r *rules.Rules, m *grid.Map, t rules.TypeID, p fixed.Vec) (fixed.Vec, grid.Obstacle) {
	kind := r.Type(t)
	site := grid.Footprint(p, kind.Size)
	if obstacle := m.Site(site, kind.OnSpot); obstacle != grid.NoObstacle {
		return site.Centre(), obstacle
	}
	for other := range f.Footprints(r) {
		if other.Overlaps(site) {
			return site.Centre(), grid.Occupied
		}
	}
	return site.Centre(), grid.NoObstacle
}

// OpenSide returns where a factory on a site gets its door, unless its order names a side.
func (f *Frame) OpenSide(r *rules.Rules, m *grid.Map, site grid.Rect) grid.Side {
	var taken []grid.Rect
	around := site.Grow(grid.Forecourt)
	for other := range f.Footprints(r) {
		if other.Overlaps(around) {
			taken = append(taken, other)
		}
	}
	return m.OpenSide(site, func(c grid.Cell) bool {
		return slices.ContainsFunc(taken, func(other grid.Rect) bool { return other.Contains(c) })
	})
}
