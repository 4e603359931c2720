// Package nav tells where units that drive fit, and how they get from place to place.
//
// Each pair of a width and a set of terrain has a configuration [Space], in which
// obstacles are grown by that width, so that every unit can be treated as a small
// square. Routes are found by jump point search over its bits, and then
// straightened to any angle by string pulling. A [Planner] bounds the work:
// it finds a long and winding way a stretch at a time, on a coarse graph of sectors.
//
// Every answer, and its cost in steps, depends only on the map and on the
// buildings that stand now, never on what was asked before. A Grid built anew
// for a restored world therefore behaves like the one that it replaces.
package nav

import (
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Grid is a map with the buildings that stand on it, or that somebody believes to.
type Grid struct {
	terrain  *grid.Map
	bare     *Grid    // without buildings
	families []family // the first is for grid.Land
	covers   []uint8  // by cell, how many buildings: what is remembered may overlap what stands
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
	changes uint32 // counts them, so that a [Planner] can tell when its work is outdated
	bare    *Space
	search  *search
}

// New returns the grid of a map without buildings, for units that drive over [grid.Land] or one of the other sets.
func New(m *grid.Map, others ...grid.TerrainSet) *Grid {
	bare, shared := &Grid{terrain: m}, newSearch(m)
	bare.bare = bare
	for _, terrain := range append([]grid.TerrainSet{grid.Land}, others...) {
		if bare.Space(terrain, 1) == nil {
			bare.families = append(bare.families, newFamily(m, terrain, shared))
		}
	}
	for i := range bare.families {
		for k := range bare.families[i].spaces {
			sp := &bare.families[i].spaces[k]
			sp.bare = sp
			sp.regions = newRegions(&sp.rows)
		}
	}
	return bare.Blank()
}

func newFamily(m *grid.Map, terrain grid.TerrainSet, shared *search) family {
	f := family{terrain: terrain}
	for i := range f.spaces {
		width := int32(1) << i
		back := -fixed.Dist(width-1) * fixed.Cell / 2
		f.spaces[i] = Space{
			width:   width,
			shift:   fixed.Vec{X: back, Y: back},
			rows:    newPlane(m.Width, m.Height),
			columns: newPlane(m.Height, m.Width),
			search:  shared,
		}
	}
	for y := range m.Height {
		for x, ground := range m.Terrain[y*m.Width : (y+1)*m.Width] {
			f.spaces[0].set(int32(x), y, terrain.Has(ground))
		}
	}
	f.widen(m.Bounds())
	return f
}

// Blank returns another grid of the same map, without buildings.
// The two share what they can, so they must not be used concurrently.
func (g *Grid) Blank() *Grid {
	blank := &Grid{terrain: g.terrain, bare: g.bare, families: slices.Clone(g.bare.families)}
	for i := range blank.families {
		for k := range blank.families[i].spaces {
			sp := &blank.families[i].spaces[k]
			sp.rows, sp.columns = sp.rows.clone(), sp.columns.clone()
			sp.regions = sp.regions.clone()
		}
	}
	blank.covers = make([]uint8, len(g.terrain.Terrain))
	return blank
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

// Bare returns the space as it would be without any building.
func (sp *Space) Bare() *Space { return sp.bare }

// Block adds a building. It reports whether any of its cells had none.
func (g *Grid) Block(r grid.Rect) (changed bool) { return g.change(r, 1) }

// Unblock takes away a building that was added. It reports whether any of its cells is left without one.
func (g *Grid) Unblock(r grid.Rect) (changed bool) { return g.change(r, -1) }

// Open reports whether r is all land, with no building on it.
func (g *Grid) Open(r grid.Rect) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if !g.Space(grid.Land, 1).rows.spanFree(y, r.Min.X, r.Max.X-1) {
			return false
		}
	}
	return true
}

func (g *Grid) change(r grid.Rect, buildings int8) (changed bool) {
	r = r.Intersect(g.terrain.Bounds())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			cell := y*g.terrain.Width + x
			wasOpen := g.covers[cell] == 0
			g.covers[cell] += uint8(buildings)
			open := g.covers[cell] == 0
			if open == wasOpen {
				continue
			}
			changed = true
			for i := range g.families {
				f := &g.families[i]
				f.spaces[0].set(x, y, open && f.terrain.Has(g.terrain.Terrain[cell]))
			}
		}
	}
	if changed {
		for i := range g.families {
			g.families[i].update(r)
		}
	}
	return changed
}

// update follows a change to the cells r of the narrowest space.
func (f *family) update(r grid.Rect) {
	f.widen(r)
	for i := range f.spaces {
		sp := &f.spaces[i]
		sp.changes++
		sp.regions.outdate(sp.touching(r))
	}
}

// widen works out the wider spaces from the narrowest, around the cells r.
func (f *family) widen(r grid.Rect) {
	for i := 1; i < len(f.spaces); i++ {
		sp, half := &f.spaces[i], &f.spaces[i-1]
		cells := sp.touching(r)
		sp.rows.erode(&half.rows, half.width, cells)
		sp.columns.erode(&half.columns, half.width, grid.Rect{Min: transpose(cells.Min), Max: transpose(cells.Max)})
	}
}

func transpose(c grid.Cell) grid.Cell { return grid.Cell{X: c.Y, Y: c.X} }

// touching returns the space's cells whose squares overlap r.
func (sp *Space) touching(r grid.Rect) grid.Rect {
	r.Min = grid.Cell{X: max(r.Min.X-sp.width+1, 0), Y: max(r.Min.Y-sp.width+1, 0)}
	return r
}

func (sp *Space) set(x, y int32, free bool) {
	sp.rows.set(x, y, free)
	sp.columns.set(y, x, free)
}

// cellOf returns the space's cell for a unit centred on p.
func (sp *Space) cellOf(p fixed.Vec) grid.Cell { return grid.CellAt(p.Add(sp.shift)) }

// placeOf returns the centre of a unit that stands squarely on the space's cell c.
func (sp *Space) placeOf(c grid.Cell) fixed.Vec { return c.Centre().Sub(sp.shift) }
