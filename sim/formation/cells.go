package formation

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	pageBits = 4
	pageSide = 1 << pageBits
)

// cells holds a number for each cell of a map. Its memory follows the area that is used.
type cells struct {
	stride int32
	pages  []*[pageSide * pageSide]int32
}

func newCells(m *grid.Map) cells {
	stride := m.Width>>pageBits + 1
	return cells{stride, make([]*[pageSide * pageSide]int32, stride*(m.Height>>pageBits+1))}
}

// at returns the number of a cell of the map.
func (s cells) at(c grid.Cell) *int32 {
	page := &s.pages[c.Y>>pageBits*s.stride+c.X>>pageBits]
	if *page == nil {
		*page = new([pageSide * pageSide]int32)
	}
	return &(*page)[c.Y%pageSide*pageSide+c.X%pageSide]
}

// discs is a set of round bodies, listed under each cell that they touch.
type discs struct {
	terrain   *grid.Map
	newest    cells // the number of a cell's newest entry, from 1
	entries   []disc
	forgotten int32 // entries up to this number do not count
}

type disc struct {
	centre fixed.Vec
	radius fixed.Dist
	older  int32
}

func newDiscs(m *grid.Map) discs { return discs{terrain: m, newest: newCells(m)} }

func (d *discs) box(p fixed.Vec, radius fixed.Dist) (low, high grid.Cell) {
	corner := fixed.Vec{X: radius, Y: radius}
	return grid.CellAt(d.terrain.Clamp(p.Sub(corner))), grid.CellAt(d.terrain.Clamp(p.Add(corner)))
}

func (d *discs) add(p fixed.Vec, radius fixed.Dist) {
	low, high := d.box(p, radius)
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			newest := d.newest.at(grid.Cell{X: x, Y: y})
			d.entries = append(d.entries, disc{p, radius, *newest})
			*newest = int32(len(d.entries))
		}
	}
}

func (d *discs) overlap(p fixed.Vec, radius fixed.Dist) bool {
	low, high := d.box(p, radius)
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			for n := *d.newest.at(grid.Cell{X: x, Y: y}); n > d.forgotten; n = d.entries[n-1].older {
				if e := &d.entries[n-1]; p.Sub(e.centre).LenSquared() < (radius + e.radius).Squared() {
					return true
				}
			}
		}
	}
	return false
}

func (d *discs) clear() { d.forgotten = int32(len(d.entries)) }

// flood is a breadth-first search over the cells where a type can stand, which goes only as far as it is asked.
type flood struct {
	ground   Ground
	typ      *rules.Unit
	steps    cells       // from a start, plus 1; 0 if it is not reached yet, and -1 if it is closed
	reached  []grid.Cell // the nearest first
	expanded int
}

// start adds a place to search from.
func (f *flood) start(p fixed.Vec) {
	c := grid.CellAt(f.ground.Map.Clamp(p))
	if steps := f.steps.at(c); *steps == 0 {
		*steps = 1
		f.reached = append(f.reached, c)
	}
}

// expand searches on from one more cell, unless all that are left are limit steps or more from a start.
func (f *flood) expand(limit int32) bool {
	if f.expanded == len(f.reached) {
		return false
	}
	c := f.reached[f.expanded]
	steps := *f.steps.at(c)
	if steps > limit {
		return false
	}
	f.expanded++
	for _, step := range [...]grid.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
		next := grid.Cell{X: c.X + step.X, Y: c.Y + step.Y}
		if !f.ground.Map.Contains(next) || *f.steps.at(next) != 0 {
			continue
		}
		*f.steps.at(next) = -1
		if f.ground.holds(f.typ, next.Centre()) {
			*f.steps.at(next) = steps + 1
			f.reached = append(f.reached, next)
		}
	}
	return true
}

// direct reports whether a place on the map, at a distance from the starts, is reached without a long way round.
func (f *flood) direct(p fixed.Vec, distance fixed.Dist) bool {
	const detour = 8 // cells, as round a factory
	limit, steps := int32(distance*3/2/fixed.Cell)+detour, f.steps.at(grid.CellAt(p))
	for *steps == 0 && f.expand(limit) {
		continue
	}
	return *steps > 0 && *steps <= limit+1
}
