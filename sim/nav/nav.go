// Package nav tells where land units fit and how they get from place to place.
//
// Each width of unit has a [Layer] in which obstacles are grown by that width,
// so that every unit can be treated as a small square. Routes are found by jump
// point search over the layer's bits, and then pulled taut to any angle.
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
	terrain *grid.Map
	layers  [3]Layer
	search  search
}

// Layer is the grid as units of one width meet it. A cell is free in it if a
// unit fits on the square of that width which has the cell at its north-west.
type Layer struct {
	width   int32
	shift   fixed.Vec // from a unit's centre to the centre of that cell
	rows    plane
	columns plane // rows, transposed
	regions regions
	search  *search
}

// New returns the grid of a map without buildings.
func New(m *grid.Map) *Grid {
	g := &Grid{terrain: m}
	for i := range g.layers {
		width := int32(1) << i
		back := -fixed.Dist(width-1) * fixed.Cell / 2
		g.layers[i] = Layer{
			width:   width,
			shift:   fixed.Vec{X: back, Y: back},
			rows:    newPlane(m.Width, m.Height),
			columns: newPlane(m.Height, m.Width),
			search:  &g.search,
		}
	}
	g.Unblock(m.Bounds())
	return g
}

// Layer returns the layer for units 1, 2 or 4 cells wide.
func (g *Grid) Layer(width int32) *Layer { return &g.layers[bits.TrailingZeros32(uint32(width))] }

// Block closes the cells of a building.
func (g *Grid) Block(r grid.Rect) { g.change(r, false) }

// Unblock gives cells back to their terrain.
func (g *Grid) Unblock(r grid.Rect) { g.change(r, true) }

// Open reports whether no cell of r is blocked.
func (g *Grid) Open(r grid.Rect) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		if !g.layers[0].rows.spanFree(y, r.Min.X, r.Max.X-1) {
			return false
		}
	}
	return true
}

func (g *Grid) change(r grid.Rect, open bool) {
	g.layers[0].fill(r, func(x, y int32) bool { return open && g.terrain.At(grid.Cell{X: x, Y: y}).Passable() })
	// A square is free where its four quarters are.
	for i := 1; i < len(g.layers); i++ {
		half := &g.layers[i-1]
		r.Min = grid.Cell{X: r.Min.X - half.width, Y: r.Min.Y - half.width}
		g.layers[i].fill(r, func(x, y int32) bool {
			return half.rows.free(x, y) && half.rows.free(x+half.width, y) &&
				half.rows.free(x, y+half.width) && half.rows.free(x+half.width, y+half.width)
		})
	}
}

func (l *Layer) fill(r grid.Rect, isFree func(x, y int32) bool) {
	r = r.Intersect(grid.Rect{Max: grid.Cell{X: l.rows.width, Y: l.rows.height}})
	anyFree := false
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			free := isFree(x, y)
			l.rows.set(x, y, free)
			l.columns.set(y, x, free)
			anyFree = anyFree || free
		}
	}
	if l.regions.current = l.regions.current && !anyFree && l.rows.leadsRound(r); l.regions.current {
		l.regions.cut(r)
	}
}

// cellOf returns the layer's cell for a unit centred on p.
func (l *Layer) cellOf(p fixed.Vec) grid.Cell { return grid.CellAt(p.Add(l.shift)) }

// placeOf returns the centre of a unit that stands squarely on the layer's cell c.
func (l *Layer) placeOf(c grid.Cell) fixed.Vec { return c.Centre().Sub(l.shift) }
