package nav

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// regions labels the connected areas of a space, so that no search is ever started that cannot succeed.
// It joins up the parts of the sectors, when it is next asked after a change.
type regions struct {
	across, down int32     // sectors
	sectors      []*sector // row by row; those of the bare space, until a building touches them
	stale        []bool    // by sector
	pending      []int32   // the sectors that are stale
	spare        *sector
	joins        uint32  // how often the parts were numbered
	firstPart    []int32 // for each sector and one more: parts are numbered through the whole space
	regionOf     []int32 // by part: the first part of its region
}

// anyRegion stands for all regions, and for the region of a blocked cell.
const anyRegion = -1

func newRegions(p *plane) regions {
	r := regions{across: (p.width + sectorSide - 1) >> sectorBits, down: (p.height + sectorSide - 1) >> sectorBits}
	sectors := make([]sector, r.across*r.down)
	for i := range sectors {
		sectors[i].label(p, r.corner(int32(i)))
		r.sectors = append(r.sectors, &sectors[i])
	}
	r.join()
	return r
}

func (r *regions) clone() regions {
	return regions{
		across: r.across, down: r.down, sectors: slices.Clone(r.sectors), stale: make([]bool, len(r.sectors)),
		firstPart: slices.Clone(r.firstPart), regionOf: slices.Clone(r.regionOf),
	}
}

func (r *regions) sectorAt(c grid.Cell) int32 { return c.Y>>sectorBits*r.across + c.X>>sectorBits }

func (r *regions) corner(sector int32) grid.Cell {
	return grid.Cell{X: sector % r.across << sectorBits, Y: sector / r.across << sectorBits}
}

// neighbour returns the sector beyond a side of the one at (x, y), counted in sectors.
func (r *regions) neighbour(x, y int32, s side) (sector int32, exists bool) {
	step := [...]grid.Cell{north: {Y: -1}, west: {X: -1}, south: {Y: 1}, east: {X: 1}}[s]
	x, y = x+step.X, y+step.Y
	return y*r.across + x, uint32(x) < uint32(r.across) && uint32(y) < uint32(r.down)
}

func (r *regions) outdate(changed grid.Rect) {
	for y := changed.Min.Y >> sectorBits; y <= (changed.Max.Y-1)>>sectorBits; y++ {
		for x := changed.Min.X >> sectorBits; x <= (changed.Max.X-1)>>sectorBits; x++ {
			if i := y*r.across + x; !r.stale[i] {
				r.stale[i] = true
				r.pending = append(r.pending, i)
			}
		}
	}
}

// labels returns the space's regions, up to date.
func (sp *Space) labels() *regions {
	if len(sp.regions.pending) > 0 {
		sp.relabel()
	}
	return &sp.regions
}

func (sp *Space) relabel() {
	r, relinked := &sp.regions, false
	for _, i := range r.pending {
		old, fresh := r.sectors[i], r.spare
		if fresh == nil {
			fresh = &sector{runs: make([]run, 0, len(old.runs)+sectorSide/2)}
		}
		fresh.label(&sp.rows, r.corner(i))
		relinked = relinked || !fresh.linksLike(old)
		r.sectors[i], r.spare = fresh, old
		if old == sp.bare.regions.sectors[i] {
			r.spare = nil
		}
		r.stale[i] = false
	}
	r.pending = r.pending[:0]
	if relinked {
		r.join()
	}
}

// join numbers the parts, and unites those that meet at the border of two sectors.
func (r *regions) join() {
	r.joins++
	r.firstPart, r.regionOf = r.firstPart[:0], r.regionOf[:0]
	for i, s := range r.sectors {
		first := int32(len(r.regionOf))
		r.firstPart = append(r.firstPart, first)
		for part := range s.parts {
			r.regionOf = append(r.regionOf, first+part)
		}
		for _, border := range [...]side{north, west} {
			other, exists := r.neighbour(int32(i)%r.across, int32(i)/r.across, border)
			if !exists {
				continue
			}
			for here, there := range touchingRuns(s.sides[border], r.sectors[other].sides[border.opposite()]) {
				a, b := r.root(first+int32(here.part)), r.root(r.firstPart[other]+int32(there.part))
				r.regionOf[max(a, b)] = min(a, b)
			}
		}
	}
	r.firstPart = append(r.firstPart, int32(len(r.regionOf)))
	for i, earlier := range r.regionOf {
		r.regionOf[i] = r.regionOf[earlier]
	}
}

func (r *regions) root(part int32) int32 {
	for r.regionOf[part] != part {
		r.regionOf[part] = r.regionOf[r.regionOf[part]]
		part = r.regionOf[part]
	}
	return part
}

// partAt returns the part that a free cell belongs to.
func (r *regions) partAt(c grid.Cell) int32 {
	i := r.sectorAt(c)
	row := r.sectors[i].row(c.Y % sectorSide)
	for int32(row[0].to) <= c.X%sectorSide {
		row = row[1:]
	}
	return r.firstPart[i] + int32(row[0].part)
}

func (sp *Space) regionAt(c grid.Cell) int32 {
	if !sp.rows.free(c.X, c.Y) {
		return anyRegion
	}
	r := sp.labels()
	return r.regionOf[r.partAt(c)]
}

// holds reports whether a unit fits at p, and is then in a region.
func (sp *Space) holds(region int32, p fixed.Vec) bool {
	return sp.Fits(p) && (region == anyRegion || sp.regionAt(sp.cellOf(p)) == region)
}

// Connected reports whether a unit at from can get to goal, and fits there.
func (sp *Space) Connected(from, goal fixed.Vec) bool {
	return sp.holds(sp.regionAt(sp.cellOf(from)), goal)
}
