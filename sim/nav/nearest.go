package nav

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// anyDistance is farther than any two places are apart.
const anyDistance = 16 * grid.MaxSide * fixed.Cell

// Reachable returns goal if a unit at from can get there, and otherwise the nearest place that it can get to.
func (sp *Space) Reachable(from, goal fixed.Vec) fixed.Vec {
	place, _ := sp.ReachableWithin(from, goal, anyDistance)
	return place
}

// ReachableWithin is like [Space.Reachable], but looks no farther than radius from the goal.
func (sp *Space) ReachableWithin(from, goal fixed.Vec, radius fixed.Dist) (place fixed.Vec, found bool) {
	return sp.nearest(sp.regionAt(sp.cellOf(from)), from, goal, radius)
}

// NearestFit returns the place nearest to p where a unit fits. If there is none, it returns p.
func (sp *Space) NearestFit(p fixed.Vec) fixed.Vec {
	middle := grid.Cell{X: sp.rows.width, Y: sp.rows.height}.Corner().Scale(1, 2)
	place, _ := sp.nearest(anyRegion, middle, p, anyDistance)
	return place
}

// widestBuilding is how much farther a goal may be from one side of the building that it lies on than from another.
const widestBuilding = 6 * fixed.Cell

// Beside returns goal if a unit at from can get there, or else a place next to the buildings that goal lies on.
func (sp *Space) Beside(from, goal fixed.Vec) (place fixed.Vec, found bool) {
	nearest, _ := sp.nearest(anyRegion, from, goal, anyDistance)
	if sp.Connected(from, nearest) {
		return nearest, true
	}
	if nearest == goal {
		return goal, false
	}
	place, found = sp.ReachableWithin(from, goal, nearest.Sub(goal).Len()+widestBuilding)
	if !found || !sp.bare.Clear(place, goal) {
		return goal, false
	}
	for p := range along(goal, place) {
		if sp.Fits(p) {
			return place, sp.Connected(from, p)
		}
	}
	return place, true
}

// along yields places from a to b, both included, at most half a cell apart.
func along(a, b fixed.Vec) iter.Seq[fixed.Vec] {
	return func(yield func(fixed.Vec) bool) {
		line := b.Sub(a)
		steps := int64(line.Len()/(fixed.Cell/2)) + 1
		for i := range steps + 1 {
			if !yield(a.Add(line.Scale(i, steps))) {
				return
			}
		}
	}
}

// nearest looks through rings of sectors round p for the nearest place of a region. It returns p if there is none.
// Of equally near places it takes the one on the side of from.
func (sp *Space) nearest(region int32, from, p fixed.Vec, radius fixed.Dist) (place fixed.Vec, found bool) {
	if sp.holds(region, p) {
		return p, true
	}
	r := sp.labels()
	best := nearestCell{from: from.Add(sp.shift), to: p.Add(sp.shift), distance: radius.Squared()}
	goal := sp.cellOf(p)
	x, y := fixed.Clamp(goal.X>>sectorBits, 0, r.across-1), fixed.Clamp(goal.Y>>sectorBits, 0, r.down-1)
	for ring := range max(r.across, r.down) {
		if ring > 0 && (fixed.Dist(ring-1)*sectorSide*fixed.Cell).Squared() > best.distance {
			break
		}
		for row := max(y-ring, 0); row <= min(y+ring, r.down-1); row++ {
			stride := int32(1)
			if fixed.Abs(row-y) < ring {
				stride = 2 * ring
			}
			for column := x - ring; column <= min(x+ring, r.across-1); column += stride {
				if column >= 0 {
					best.search(r, grid.Cell{X: column << sectorBits, Y: row << sectorBits}, region)
				}
			}
		}
	}
	if !best.found {
		return p, false
	}
	return sp.placeOf(best.cell), true
}

// nearestCell is the cell nearest to a place, of those that were offered.
type nearestCell struct {
	from, to fixed.Vec
	cell     grid.Cell
	distance int64 // squared
	found    bool
}

// search offers the cells of a region in the sector with a corner.
func (n *nearestCell) search(r *regions, corner grid.Cell, region int32) {
	square := grid.Rect{Min: corner, Max: grid.Cell{X: corner.X + sectorSide, Y: corner.Y + sectorSide}}
	if square.Nearest(n.to).Sub(n.to).LenSquared() > n.distance {
		return
	}
	i := r.sectorAt(corner)
	regionOf := r.regionOf[r.firstPart[i]:r.firstPart[i+1]]
	if region != anyRegion && !slices.Contains(regionOf, region) {
		return
	}
	goal := grid.CellAt(grid.OffEdge(n.to, n.from))
	searchRow := func(y int32) (inReach bool) {
		cell := grid.Cell{Y: corner.Y + y}
		if y < 0 || y >= sectorSide || (cell.Centre().Y-n.to.Y).Squared() > n.distance {
			return false
		}
		for _, free := range r.sectors[i].row(y) {
			if region == anyRegion || regionOf[free.part] == region {
				cell.X = fixed.Clamp(goal.X, corner.X+int32(free.from), corner.X+int32(free.to)-1)
				n.offer(cell)
			}
		}
		return true
	}
	middle := fixed.Clamp(goal.Y-corner.Y, 0, sectorSide-1)
	for apart, more := int32(1), searchRow(middle); more; apart++ {
		above := searchRow(middle - apart)
		more = searchRow(middle+apart) || above
	}
}

func (n *nearestCell) offer(c grid.Cell) {
	distance := c.Centre().Sub(n.to).LenSquared()
	if distance < n.distance || distance == n.distance && n.found && n.prefers(c) {
		n.cell, n.distance = c, distance
		n.found = true
	}
}

// prefers breaks a tie without the compass: for the cell nearer to from, and then for that to the right.
func (n *nearestCell) prefers(c grid.Cell) bool {
	way, shift := n.to.Sub(n.from), c.Centre().Sub(n.cell.Centre())
	return way.Dot(shift) < 0 || way.Dot(shift) == 0 && way.Cross(shift) > 0
}
