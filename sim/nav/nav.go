// Package nav tells where units that drive fit, and how they get from place to place.
//
// Each pair of a width and a set of terrain has a configuration [Space], in which
// obstacles are grown by that width, so that every unit can be treated as a small
// square. Routes are found by jump point search over its bits, and then
// straightened to any angle by string pulling.
//
// Every answer, and its cost in steps, depends only on the map and on the
// buildings that stand now, never on what was asked before. A Grid built anew
// for a restored world therefore behaves like the one that it replaces.
package nav

import (
	"math/bits"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Grid is a map with the buildings that stand on it.
type Grid struct {
	terrain  *grid.Map
	families []family // the first is for grid.Land
	search   search
}

// family is the spaces of one set of terrain, for units 1, 2 and 4 cells wide.
type family struct {
	terrain grid.TerrainSet
	spaces  [3]Space
}

// Space is the grid as units of one width and terrain meet it. A cell is free in it
// if a unit fits on the square of that width which has the cell at its north-west.
type Space struct {
	width   int32
	shift   fixed.Vec // from a unit's centre to the centre of that cell
	rows    plane
	columns plane // rows, transposed
	regions regions
	search  *search
}

// New returns the grid of a map without buildings, for units that drive over [grid.Land] or one of the other sets.
func New(m *grid.Map, others ...grid.TerrainSet) *Grid {
	g := &Grid{terrain: m}
	for _, terrain := range append([]grid.TerrainSet{grid.Land}, others...) {
		if g.Space(terrain, 1) == nil {
			g.addFamily(terrain)
		}
	}
	g.Unblock(m.Bounds())
	return g
}

func (g *Grid) addFamily(terrain grid.TerrainSet) {
	f := family{terrain: terrain}
	for i := range f.spaces {
		width := int32(1) << i
		back := -fixed.Dist(width-1) * fixed.Cell / 2
		f.spaces[i] = Space{
			width:   width,
			shift:   fixed.Vec{X: back, Y: back},
			rows:    newPlane(g.terrain.Width, g.terrain.Height),
			columns: newPlane(g.terrain.Height, g.terrain.Width),
			search:  &g.search,
		}
	}
	g.families = append(g.families, f)
}

// Space returns the space of units 1, 2 or 4 cells wide, or nil if the grid was not made for their terrain.
func (g *Grid) Space(terrain grid.TerrainSet, width int32) *Space {
	for i := range g.families {
		if f := &g.families[i]; f.terrain == terrain {
			return &f.spaces[bits.TrailingZeros32(uint32(width))]
		}
	}
	return nil
}

// Block closes the cells of a building.
func (g *Grid) Block(r grid.Rect) { g.change(r, false) }

// Unblock gives cells back to their terrain.
func (g *Grid) Unblock(r grid.Rect) { g.change(r, true) }

// Open reports whether r is all land, with no building on it.
func (g *Grid) Open(r grid.Rect) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if !g.Space(grid.Land, 1).rows.spanFree(y, r.Min.X, r.Max.X-1) {
			return false
		}
	}
	return true
}

func (g *Grid) change(r grid.Rect, open bool) {
	for i := range g.families {
		f := &g.families[i]
		f.fill(r, func(x, y int32) bool { return open && f.terrain.Has(g.terrain.At(grid.Cell{X: x, Y: y})) })
	}
}

func (f *family) fill(r grid.Rect, isFree func(x, y int32) bool) {
	f.spaces[0].fill(r, isFree)
	// A square is free where its four quarters are.
	for i := 1; i < len(f.spaces); i++ {
		half := &f.spaces[i-1]
		r.Min = grid.Cell{X: r.Min.X - half.width, Y: r.Min.Y - half.width}
		f.spaces[i].fill(r, func(x, y int32) bool {
			return half.rows.free(x, y) && half.rows.free(x+half.width, y) &&
				half.rows.free(x, y+half.width) && half.rows.free(x+half.width, y+half.width)
		})
	}
}

func (sp *Space) fill(r grid.Rect, isFree func(x, y int32) bool) {
	r = r.Intersect(grid.Rect{Max: grid.Cell{X: sp.rows.width, Y: sp.rows.height}})
	anyFree := false
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			free := isFree(x, y)
			sp.rows.set(x, y, free)
			sp.columns.set(y, x, free)
			anyFree = anyFree || free
		}
	}
	sp.regions.current = sp.regions.current && !anyFree && sp.rows.connectedAround(r)
	if sp.regions.current {
		sp.regions.cut(r)
	}
}

// cellOf returns the space's cell for a unit centred on p.
func (sp *Space) cellOf(p fixed.Vec) grid.Cell { return grid.CellAt(p.Add(sp.shift)) }

// placeOf returns the centre of a unit that stands squarely on the space's cell c.
func (sp *Space) placeOf(c grid.Cell) fixed.Vec { return c.Centre().Sub(sp.shift) }
