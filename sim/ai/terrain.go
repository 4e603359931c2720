package ai

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

const (
	sectorSide = 8 // cells. A sector is the square by which a mind measures threats and sight.
	maxSectors = (grid.MaxSide / sectorSide) * (grid.MaxSide / sectorSide)
	widestUnit = 4 // cells. Anything narrower is a choke point for an army.

	noRegion    regionID = -1
	unreachable          = 1 << 24 // the cost of a place to which there is no route, and the penalty that bars one

	// No step of a route costs as much as there are buckets: no link is longer than the diagonal of two sectors.
	maxThreatPenalty = 4
	maxChokePenalty  = 36
	buckets          = 64
)

type (
	sectorID int32
	regionID int32
)

// region is a connected piece of a sector within which land units can drive. A sector that a cliff cuts has two.
type region struct {
	centre fixed.Vec // of one of its cells
	sector sectorID
	widest int32 // cells of the widest unit that can get there from home
	links  []link
}

type link struct {
	to     regionID
	sector sectorID // of that region
	length int32    // cells
	wide   bool     // it is no choke point
}

// terrain is the map as a coarse graph: enough to compare routes. The simulation does the driving.
type terrain struct {
	*grid.Map
	columns, rows int32 // of sectors
	regions       []region
	firstRegion   []regionID // by sector
	regionOfCell  []uint8    // counted from 1 within the sector; 0 where nothing drives
	fromHome      routes     // the shortest
	armyRoutes    routes     // from home, avoiding choke points
}

func newTerrain(m *grid.Map, home fixed.Vec) *terrain {
	t := &terrain{Map: m, regionOfCell: make([]uint8, len(m.Terrain))}
	t.columns, t.rows = (m.Width+sectorSide-1)/sectorSide, (m.Height+sectorSide-1)/sectorSide
	for s := range sectorID(t.sectors()) {
		t.findRegions(s)
	}
	t.linkRegions()
	t.measureWidths(home)
	t.fromHome.search(t, home, 0)
	t.armyRoutes.search(t, home, maxChokePenalty)
	return t
}

func (t *terrain) sectors() int32 { return t.columns * t.rows }

func (t *terrain) sectorAt(p fixed.Vec) sectorID {
	c := grid.CellAt(t.Clamp(p))
	return sectorID(c.Y/sectorSide*t.columns + c.X/sectorSide)
}

func (t *terrain) sectorArea(s sectorID) grid.Rect {
	return square(int32(s)%t.columns*sectorSide, int32(s)/t.columns*sectorSide, sectorSide).Intersect(t.Bounds())
}

func cell(x, y int32) grid.Cell { return grid.Cell{X: x, Y: y} }

func square(x, y, side int32) grid.Rect { return grid.Rect{Min: cell(x, y), Max: cell(x+side, y+side)} }

func contains(r grid.Rect, c grid.Cell) bool { return r.Overlaps(square(c.X, c.Y, 1)) }

func neighbours(c grid.Cell) [4]grid.Cell {
	return [...]grid.Cell{cell(c.X+1, c.Y), cell(c.X-1, c.Y), cell(c.X, c.Y+1), cell(c.X, c.Y-1)}
}

func cellsIn(r grid.Rect) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(cell(x, y)) {
					return
				}
			}
		}
	}
}

// floodFill visits start, and then every cell that enter accepts and that adjoins a visited one.
// It returns them all, in the memory of queue. Enter must accept no cell twice.
func floodFill(queue []grid.Cell, start grid.Cell, enter func(grid.Cell) bool) []grid.Cell {
	queue = queue[:0]
	if enter(start) {
		queue = append(queue, start)
	}
	for i := 0; i < len(queue); i++ {
		for _, next := range neighbours(queue[i]) {
			if enter(next) {
				queue = append(queue, next)
			}
		}
	}
	return queue
}

func (t *terrain) findRegions(s sectorID) {
	t.firstRegion = append(t.firstRegion, regionID(len(t.regions)))
	area := t.sectorArea(s)
	number := uint8(1)
	enter := func(c grid.Cell) bool {
		if !contains(area, c) || t.regionOfCell[t.Index(c)] != 0 || !t.At(c).Passable() {
			return false
		}
		t.regionOfCell[t.Index(c)] = number
		return true
	}
	var queue [sectorSide * sectorSide]grid.Cell
	for c := range cellsIn(area) {
		if found := floodFill(queue[:], c, enter); len(found) > 0 {
			centre := medoid(found, func(c grid.Cell) (fixed.Vec, int32) { return c.Centre(), 1 })
			t.regions = append(t.regions, region{centre: centre, sector: s})
			number++
		}
	}
}

func (t *terrain) linkRegions() {
	for c := range cellsIn(t.Bounds()) {
		if c.X%sectorSide == 0 {
			t.link(cell(c.X-1, c.Y), c)
		}
		if c.Y%sectorSide == 0 {
			t.link(cell(c.X, c.Y-1), c)
		}
	}
	// Without links across the open corners of sectors, routes would be staircases.
	for s := range sectorID(t.sectors()) {
		if c := t.sectorArea(s).Min; c.X > 0 && c.Y > 0 && t.open(square(c.X-1, c.Y-1, 2)) {
			t.link(cell(c.X-1, c.Y-1), c)
			t.link(cell(c.X, c.Y-1), cell(c.X-1, c.Y))
		}
	}
}

// link joins the regions of two cells, both ways. One wide crossing makes the link wide.
func (t *terrain) link(from, to grid.Cell) {
	a, b := t.regionOf(from), t.regionOf(to)
	if a == noRegion || b == noRegion {
		return
	}
	for _, ends := range [...][2]regionID{{a, b}, {b, a}} {
		near, far := &t.regions[ends[0]], &t.regions[ends[1]]
		i := slices.IndexFunc(near.links, func(l link) bool { return l.to == ends[1] })
		if i < 0 {
			i = len(near.links)
			length := int32(near.centre.Sub(far.centre).Len()/fixed.Cell) + 1
			near.links = append(near.links, link{to: ends[1], sector: far.sector, length: length})
		}
		near.links[i].wide = near.links[i].wide || t.wide(from) && t.wide(to)
	}
}

// measureWidths finds how far from home units of two and of four cells get.
func (t *terrain) measureWidths(home fixed.Vec) {
	var queue []grid.Cell
	reached := make([]uint8, len(t.Terrain)) // by cell: the last width that had its north-west corner there
	for width := int32(2); width <= widestUnit; width *= 2 {
		queue = floodFill(queue, grid.Footprint(home, width).Min, func(c grid.Cell) bool {
			if !t.Contains(c) || reached[t.Index(c)] == uint8(width) || !t.open(square(c.X, c.Y, width)) {
				return false
			}
			reached[t.Index(c)] = uint8(width)
			t.regions[t.regionOf(cell(c.X+width/2, c.Y+width/2))].widest = width
			return true
		})
	}
}

func (t *terrain) regionOf(c grid.Cell) regionID {
	if !t.Contains(c) || t.regionOfCell[t.Index(c)] == 0 {
		return noRegion
	}
	return t.firstRegion[c.Y/sectorSide*t.columns+c.X/sectorSide] + regionID(t.regionOfCell[t.Index(c)]) - 1
}

// regionAt returns the region at p, or one right beside it, or noRegion.
func (t *terrain) regionAt(p fixed.Vec) regionID {
	c := grid.CellAt(p)
	found := t.regionOf(c)
	for i := 0; found == noRegion && i < 4; i++ {
		found = t.regionOf(neighbours(c)[i])
	}
	return found
}

// travel returns the cells that a land unit drives from home to p, or unreachable.
func (t *terrain) travel(p fixed.Vec) int32 { return t.fromHome.costTo(p) }

func (t *terrain) reachable(p fixed.Vec) bool { return t.travel(p) != unreachable }

// admits reports whether a unit of this width can drive from home to p.
func (t *terrain) admits(width int32, p fixed.Vec) bool {
	return t.reachable(p) && width <= max(t.regions[t.regionAt(p)].widest, 1)
}

func (t *terrain) open(r grid.Rect) bool {
	open := r.Intersect(t.Bounds()) == r
	for y := r.Min.Y; open && y < r.Max.Y; y++ {
		open = all(t.Terrain[y*t.Width:][r.Min.X:r.Max.X], grid.Terrain.Passable)
	}
	return open
}

// wide reports whether the widest unit can stand on a cell.
func (t *terrain) wide(c grid.Cell) bool { return t.open(grid.Footprint(c.Corner(), widestUnit)) }

// routes holds the cheapest routes from one region, as far as they have been searched.
// The search is Dijkstra's, with a ring of buckets for a queue, since all steps are short.
type routes struct {
	terrain      *terrain
	cost         []int32    // by region: cells and penalties
	previous     []regionID // by region
	open         [buckets][]regionID
	waiting      int32 // in open
	settled      int32 // all that costs less is final
	chokePenalty int32 // for each narrow link
}

// search finds all routes from a place, whatever the danger.
func (r *routes) search(t *terrain, from fixed.Vec, chokePenalty int32) {
	r.begin(t, from, chokePenalty)
	r.extend(unreachable, func(sectorID) int32 { return 0 })
}

func (r *routes) begin(t *terrain, from fixed.Vec, chokePenalty int32) {
	*r = routes{terrain: t, chokePenalty: chokePenalty, cost: r.cost, previous: r.previous, open: r.open}
	r.cost = filled(r.cost, len(t.regions), unreachable)
	r.previous = filled(r.previous, len(t.regions), noRegion)
	for i := range r.open {
		r.open[i] = r.open[i][:0]
	}
	if start := t.regionAt(from); start != noRegion {
		r.push(start, noRegion, 0)
	}
}

func (r *routes) push(to, from regionID, cost int32) {
	r.cost[to], r.previous[to] = cost, from
	r.open[cost%buckets] = append(r.open[cost%buckets], to)
	r.waiting++
}

// extend searches on, up to a cost. The penalty for entering a sector is in cells.
func (r *routes) extend(limit int32, penalty func(sectorID) int32) {
	for ; r.waiting > 0 && r.settled < limit; r.settled++ {
		bucket := &r.open[r.settled%buckets]
		for _, at := range *bucket {
			if r.cost[at] != r.settled {
				continue
			}
			for _, l := range r.terrain.regions[at].links {
				total := r.settled + l.length
				if !l.wide {
					total += r.chokePenalty
				}
				if total >= r.cost[l.to] {
					continue
				}
				total += penalty(l.sector)
				if total < r.cost[l.to] {
					r.push(l.to, at, total)
				}
			}
		}
		r.waiting -= int32(len(*bucket))
		*bucket = (*bucket)[:0]
	}
}

func (r *routes) costTo(p fixed.Vec) int32 {
	if at := r.terrain.regionAt(p); at != noRegion {
		return r.cost[at]
	}
	return unreachable
}

// along returns the place on the route to goal that costs at most so much to reach.
func (r *routes) along(goal fixed.Vec, cost int32) fixed.Vec {
	if whole := r.costTo(goal); whole <= cost || whole == unreachable {
		return goal
	}
	// Never the start itself, or a high penalty would leave a squad standing.
	at := r.terrain.regionAt(goal)
	for r.cost[at] > cost && r.previous[at] != noRegion && r.previous[r.previous[at]] != noRegion {
		at = r.previous[at]
	}
	return r.terrain.regions[at].centre
}

func cells(n int32) fixed.Dist { return fixed.Dist(n) * fixed.Cell }

// distance returns the cells between two places in a straight line, to within 4%, without taking a root.
func distance(a, b fixed.Vec) int32 {
	x, y := fixed.Abs(int32(a.X-b.X)), fixed.Abs(int32(a.Y-b.Y))
	return (max(x, y)*123 + min(x, y)*51) >> (7 + fixed.CellBits)
}

// toward and awayFrom return the place d from p, on the line through another.
func toward(p, goal fixed.Vec, d fixed.Dist) fixed.Vec    { return p.Add(goal.Sub(p).WithLen(d)) }
func awayFrom(p, other fixed.Vec, d fixed.Dist) fixed.Vec { return p.Add(p.Sub(other).WithLen(d)) }

// medoid returns the place of the item that is nearest to the weighted mean of them all.
func medoid[T any](items []T, measure func(T) (place fixed.Vec, weight int32)) fixed.Vec {
	var x, y, total int64
	for _, item := range items {
		p, weight := measure(item)
		x, y = x+int64(weight)*int64(p.X), y+int64(weight)*int64(p.Y)
		total += int64(weight)
	}
	mean := fixed.Vec{X: fixed.Dist(x / max(total, 1)), Y: fixed.Dist(y / max(total, 1))}
	var nearest best[fixed.Vec]
	for _, item := range items {
		p, _ := measure(item)
		nearest.offer(p, 1<<50-p.Sub(mean).LenSquared())
	}
	return nearest.choice
}
