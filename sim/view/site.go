package view

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Site tells where a building of type t would stand if ordered at p, and what,
// as far as the frame knows, keeps it from standing there. Units do not: they step aside.
func (f *Frame) Site(r *rules.Rules, m *grid.Map, t rules.TypeID, p fixed.Vec) (fixed.Vec, grid.Obstacle) {
	kind := r.Type(t)
	site := grid.Footprint(p, kind.Size)
	if obstacle := m.Site(site, kind.OnSpot); obstacle != grid.NoObstacle {
		return site.Centre(), obstacle
	}
	inTheWay := func(other rules.TypeID, pos fixed.Vec, built Share) bool {
		o := r.Type(other)
		return (o.IsBuilding() || built < Full) && grid.Footprint(pos, o.Size).Overlaps(site)
	}
	for i := range f.Units {
		if inTheWay(f.Units[i].Type, f.Units[i].Pos, f.Units[i].Built) {
			return site.Centre(), grid.Occupied
		}
	}
	for _, ghost := range f.Ghosts {
		if inTheWay(ghost.Type, ghost.Pos, ghost.Built) {
			return site.Centre(), grid.Occupied
		}
	}
	return site.Centre(), grid.NoObstacle
}
