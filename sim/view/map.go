package view

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// TileBits shifts a distance to whole tiles.
const TileBits = fixed.CellBits + 1

// Tile is the side of the squares in which sight and radar are kept: two cells.
const Tile fixed.Dist = 1 << TileBits

// Coverage is the part of the map that a team sees, or has on radar.
type Coverage struct {
	Width, Height int32    // tiles
	Bits          []uint64 // row by row, each row starting a new word, lowest bit first
}

// Stride returns the number of words in a row.
func (c *Coverage) Stride() int32 { return (c.Width + 63) >> 6 }

// Tile reports whether the tile (x, y) is covered. None beyond the edge is.
func (c *Coverage) Tile(x, y int32) bool {
	return uint32(x) < uint32(c.Width) && uint32(y) < uint32(c.Height) &&
		c.Bits[y*c.Stride()+x>>6]>>(x&63)&1 != 0
}

// Covers reports whether p is covered.
func (c *Coverage) Covers(p fixed.Vec) bool {
	return c.Tile(int32(p.X>>TileBits), int32(p.Y>>TileBits))
}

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
