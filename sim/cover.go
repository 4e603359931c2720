package sim

import (
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

// knowledge is what a team covers now. It is drawn afresh from the units in
// each tick, so there is nothing in it to store or to get out of step.
type knowledge struct {
	sight, radar         view.Coverage
	baseSight, baseRadar baseCoverage
}

// baseCoverage is what a team's buildings cover. It is drawn again only if their circles differ from last time's.
type baseCoverage struct {
	view.Coverage
	wanted, drawn []circle
}

// sightPerHeight is how many cells farther a unit sees for each cell that its ground is high.
const sightPerHeight = 2

func (w *World) cover() {
	middle := w.terrain.Bounds().Centre()
	for _, b := range w.buildings.bodies {
		u := &w.units[b.slot]
		k := &w.knowledge[u.team.first()]
		// On the edge between two tiles it counts for the inner, or it would see farther to the south-east.
		pos := grid.OffEdge(b.pos, middle)
		k.baseSight.wanted = append(k.baseSight.wanted, w.circleAt(pos, w.sightOf(u)))
		if w.hasRadar(u) {
			k.baseRadar.wanted = append(k.baseRadar.wanted, w.circleAt(pos, u.def.Radar))
		}
	}
	for t := w.teamsInMatch(); t != 0; t = t.rest() {
		k := &w.knowledge[t.first()]
		w.startFrom(&k.sight, &k.baseSight)
		w.startFrom(&k.radar, &k.baseRadar)
		if w.options.NoFog {
			coverAll(&k.sight)
		}
	}
	w.coverBy(&w.land)
	w.coverBy(&w.air)

	clear(w.sighted.teams)
	clear(w.scanned.teams)
	for t := w.teamsInMatch(); t != 0; t = t.rest() {
		w.sighted.mark(only(t.first()), &w.knowledge[t.first()].sight)
		w.scanned.mark(only(t.first()), &w.knowledge[t.first()].radar)
	}
}

// startFrom sets a coverage to what the buildings cover.
func (w *World) startFrom(c *view.Coverage, base *baseCoverage) {
	if base.Bits == nil {
		base.Width, base.Height = w.land.width, w.land.height
		base.Bits = make([]uint64, base.Stride()*base.Height)
	}
	if !slices.Equal(base.wanted, base.drawn) {
		clear(base.Bits)
		for _, next := range base.wanted {
			w.circles.stamp(&base.Coverage, next)
		}
	}
	base.wanted, base.drawn = base.drawn[:0], base.wanted
	*c = view.Coverage{Width: base.Width, Height: base.Height, Bits: append(c.Bits[:0], base.Bits...)}
}

// coverBy adds what mobile units cover. They come tile by tile, so the circles of a rank merge into one stroke.
func (w *World) coverBy(x *index) {
	var stroke circle
	var on *view.Coverage
	for _, b := range x.bodies {
		u := &w.units[b.slot]
		k := &w.knowledge[b.team.first()]
		if next := w.circleAt(b.pos, w.sightOf(u)); on != &k.sight || !stroke.absorb(next) {
			if on != nil {
				w.circles.stamp(on, stroke)
			}
			on, stroke = &k.sight, next
		}
		if w.hasRadar(u) {
			w.circles.stamp(&k.radar, w.circleAt(b.pos, u.def.Radar))
		}
	}
	if on != nil {
		w.circles.stamp(on, stroke)
	}
}

func (w *World) circleAt(p fixed.Vec, radius fixed.Dist) circle {
	tile := w.land.cellOf(p)
	return circle{tile.X, tile.X, tile.Y, int32(radius >> fixed.CellBits)}
}

func coverAll(c *view.Coverage) {
	for i := range c.Bits {
		c.Bits[i] = ^uint64(0)
	}
}

func (w *World) sightOf(u *unit) fixed.Dist {
	switch {
	case !u.finished():
		return u.def.Radius + fixed.Cell
	case u.def.Flies():
		return u.def.Sight
	case u.def.IsBuilding():
		return u.def.Sight + u.z*sightPerHeight
	default:
		// Whatever the rules say, it sees what it touches. Otherwise it could push at a building for ever.
		return max(u.def.Sight+u.z*sightPerHeight, fixed.Dist(u.def.Size+1)*fixed.Cell)
	}
}

// circle is centred on a tile, or drawn out along a row from one tile to another.
type circle struct {
	west, east, y int32
	radius        int32 // cells
}

// absorb makes c cover the next circle to the east as well, if it can do so exactly.
func (c *circle) absorb(next circle) bool {
	if next.y == c.y && next.radius == c.radius && next.west <= c.east+1 {
		c.east = next.east
		return true
	}
	return next.y == c.y && next.radius < c.radius && next.east <= c.east
}

// circles holds, for each radius in cells, how many tiles a circle reaches sideways in each of its rows.
type circles [][]int32

func (c *circles) rows(radius int32) []int32 {
	for r := int64(len(*c)); r <= int64(radius); r++ {
		// A cell more than the radius makes up for where in their tiles the two units stand.
		var rows []int32
		for y := int64(0); y <= r+1; y += 2 {
			rows = append(rows, int32(fixed.Sqrt((r+1)*(r+2)-y*y)/2))
		}
		*c = append(*c, rows)
	}
	return (*c)[radius]
}

// stamp covers a circle of tiles, one column of words at a time.
func (c *circles) stamp(on *view.Coverage, shape circle) {
	rows, stride := c.rows(shape.radius), on.Stride()
	for column := max(shape.west-rows[0], 0) >> 6; column <= min(shape.east+rows[0], on.Width-1)>>6; column++ {
		west, east := shape.west-column<<6, column<<6+63-shape.east
		above := int(shape.y*stride + column)
		below := above
		for _, half := range rows {
			tiles := ^uint64(0) << uint32(max(west-half, 0)) & (^uint64(0) >> uint32(max(east-half, 0)))
			if uint(above) < uint(len(on.Bits)) {
				on.Bits[above] |= tiles
			}
			if uint(below) < uint(len(on.Bits)) {
				on.Bits[below] |= tiles
			}
			above, below = above-int(stride), below+int(stride)
		}
	}
}

// sectorBits shifts tiles to sectors. A sector is as wide as a byte of a [view.Coverage].
const sectorBits = 3

// sectors has a set of teams for each square of 8×8 tiles. Most of a large map is
// one team's or nobody's, and a glance here saves asking after each of the others.
type sectors struct {
	stride int32
	teams  []teams
}

func newSectors(m *grid.Map) sectors {
	stride := (m.Width + 127) / 128 * (64 >> sectorBits)
	return sectors{stride, make([]teams, stride*((m.Height+15)/16))}
}

func (s *sectors) of(tile grid.Cell) int32 { return tile.Y>>sectorBits*s.stride + tile.X>>sectorBits }

// within returns the teams of all sectors between two tiles.
func (s *sectors) within(low, high grid.Cell) (found teams) {
	for y := low.Y >> sectorBits; y <= high.Y>>sectorBits; y++ {
		for _, t := range s.teams[y*s.stride+low.X>>sectorBits : y*s.stride+high.X>>sectorBits+1] {
			found |= t
		}
	}
	return found
}

// mark adds a team to each sector of which it covers any part.
func (s *sectors) mark(team teams, c *view.Coverage) {
	stride := c.Stride()
	for top := int32(0); top < c.Height; top += 1 << sectorBits {
		band := c.Bits[top*stride : min(top+1<<sectorBits, c.Height)*stride]
		for column := range stride {
			var covered uint64
			for i := int(column); i < len(band); i += int(stride) {
				covered |= band[i]
			}
			for covered != 0 {
				x := int32(bits.TrailingZeros64(covered)) &^ 7
				s.teams[s.of(grid.Cell{X: column<<6 + x, Y: top})] |= team
				covered &^= 0xff << x
			}
		}
	}
}
