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

// plane is a bit per cell, set where a unit may be. It has an empty row above
// and below, and an empty bit after each row, so that scans stop by themselves.
type plane struct {
	width, height, stride int32
	words                 []uint64
}

func newPlane(width, height int32) plane {
	stride := width>>6 + 1
	return plane{width, height, stride, make([]uint64, stride*(height+2))}
}

func (p *plane) row(y int32) []uint64 { return p.words[(y+1)*p.stride : (y+2)*p.stride] }

func (p *plane) free(x, y int32) bool {
	return uint32(x) < uint32(p.width) && uint32(y) < uint32(p.height) &&
		p.words[(y+1)*p.stride+x>>6]>>(x&63)&1 != 0
}

func (p *plane) set(x, y int32, free bool) {
	word := &p.row(y)[x>>6]
	*word &^= 1 << (x & 63)
	if free {
		*word |= 1 << (x & 63)
	}
}

// spanFree reports whether the cells first to last of row y are all free.
func (p *plane) spanFree(y, first, last int32) bool {
	if first < 0 || last >= p.width || uint32(y) >= uint32(p.height) {
		return false
	}
	row := p.words[(y+1)*p.stride:]
	mask := ^uint64(0) << (first & 63)
	for i := first >> 6; i < last>>6; i++ {
		if row[i]&mask != mask {
			return false
		}
		mask = ^uint64(0)
	}
	mask &= ^uint64(0) >> (63 - last&63)
	return row[last>>6]&mask == mask
}

// next returns the first cell of row y, from x on, that is free or blocked as
// asked, and the width if there is none.
func (p *plane) next(x, y int32, free bool) int32 {
	row := p.row(y)
	mask := ^uint64(0) << (x & 63)
	for i := x >> 6; i < p.stride; i++ {
		word := row[i]
		if !free {
			word = ^word
		}
		word &= mask
		if word != 0 {
			return i<<6 + int32(bits.TrailingZeros64(word))
		}
		mask = ^uint64(0)
	}
	return p.width
}

// scanForward runs along row y from x, 64 cells at a time, to the first cell
// that is blocked or has a wall ending beside it.
func (p *plane) scanForward(x, y int32) int32 {
	above, row, below := p.row(y-1), p.row(y), p.row(y+1)
	mask := ^uint64(1) << (x & 63)
	var aboveCarry, belowCarry uint64
	for i := x >> 6; ; i++ {
		a, b := above[i], below[i]
		if stops := (^row[i] | a&^(a<<1|aboveCarry) | b&^(b<<1|belowCarry)) & mask; stops != 0 {
			return i<<6 + int32(bits.TrailingZeros64(stops))
		}
		aboveCarry, belowCarry = a>>63, b>>63
		mask = ^uint64(0)
	}
}

// scanBack is scanForward the other way. It returns -1 at the edge.
func (p *plane) scanBack(x, y int32) int32 {
	above, row, below := p.row(y-1), p.row(y), p.row(y+1)
	mask := uint64(1)<<(x&63) - 1
	var aboveCarry, belowCarry uint64
	for i := x >> 6; i >= 0; i-- {
		a, b := above[i], below[i]
		if stops := (^row[i] | a&^(a>>1|aboveCarry) | b&^(b>>1|belowCarry)) & mask; stops != 0 {
			return i<<6 + int32(bits.Len64(stops)) - 1
		}
		aboveCarry, belowCarry = a<<63, b<<63
		mask = ^uint64(0)
	}
	return -1
}

// jump runs along row y from x in direction dir, and returns the first cell
// where a shortest route might turn or end. A dead end has none.
func (p *plane) jump(x, y, dir, goalX, goalY int32) (stop int32, found bool) {
	if dir > 0 {
		stop = p.scanForward(x, y)
	} else {
		stop = p.scanBack(x, y)
	}
	if y == goalY && (goalX-x)*dir > 0 && (stop-goalX)*dir > 0 {
		return goalX, true
	}
	return stop, p.free(stop, y)
}
