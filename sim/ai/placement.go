package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// siteFinder chooses where on the base's grid a building stands.
type siteFinder struct {
	*blackboard
	blacklist *blacklist
	grid      *baseGrid
	surveyed  bool // the grid knows of this thought's buildings
}

// find returns the best place for a building within so many cells of near.
// What may stand anywhere in the base goes further out once the base is full.
func (f *siteFinder) find(k *kind, near fixed.Vec, within int32) best[fixed.Vec] {
	if !f.surveyed {
		f.surveyed = true
		copy(f.grid.taken, f.grid.unfit)
		f.own.eachFootprint(f.grid.occupy)
	}
	if pick := f.search(k, near, within); pick.found() || within < buildRadius {
		return pick
	}
	return f.search(k, near, overflowRadius)
}

func (f *siteFinder) search(k *kind, near fixed.Vec, within int32) (pick best[fixed.Vec]) {
	g := f.grid
	at, travel := grid.CellAt(near), f.terrain.travel(near)
	blocks := square(at.X/g.pitch, at.Y/g.pitch, 1).Grow(within/g.pitch + 1)
	for c := range cellsIn(blocks.Intersect(grid.Rect{Max: cell(g.columns, g.rows)})) {
		block := c.Y*g.columns + c.X
		pos, free := g.place(block, k)
		way := distance(pos, near)
		if !free || way > within || !f.terrain.reachable(pos) {
			continue
		}
		if travel != unreachable {
			way = max(way, f.terrain.travel(pos)-travel-sectorSide) // it may lie beyond a cliff
		}
		depth := f.front.depth(pos)
		score := falloff(1, way+g.penalty(block, k)+depth/2, 100)
		if score > pick.score && f.suits(k, pos) && (within <= buildRadius || depth < 50 && f.intel.safeToReach(pos)) {
			pick.offer(pos, score)
		}
	}
	return pick
}

func (f *siteFinder) suits(k *kind, pos fixed.Vec) bool {
	return !f.blacklist.has(pos) && !f.intel.dangerous(pos) &&
		(k.role != experimental || f.terrain.admits(k.Size, pos)) && (!k.role.isSuperweapon() || f.front.sheltered(pos))
}

// slots is a set of the three by three slots of a block.
type slots uint16

// baseGrid is the layout of a base: square blocks between streets as wide as the widest unit.
// Buildings stand only on blocks, so none can wall a unit in. The grid depends
// on the map and the rules alone, so allies keep each other's streets clear.
type baseGrid struct {
	bounds        grid.Rect
	slot          int32 // cells; a block is three slots wide
	street        int32 // cells
	pitch         int32 // cells from one block to the next
	columns, rows int32
	margin        []int32 // by block: cells of open ground all round it, up to the street's width
	unfit         []slots // by block: bad ground and mass spots
	taken         []slots // by block: unfit, built on or planned; good for one thought
}

func newBaseGrid(s *situation) *baseGrid {
	t := s.terrain
	g := &baseGrid{bounds: t.Bounds(), slot: 2, street: 2}
	for k := range each(s.roster) {
		if k.IsBuilding() {
			g.slot = max(g.slot, (k.Size+2)/3)
		} else {
			g.street = max(g.street, k.Size)
		}
	}
	g.pitch = 3*g.slot + g.street
	g.columns, g.rows = t.Width/g.pitch+1, t.Height/g.pitch+1
	blocks := g.columns * g.rows
	g.unfit, g.taken = make([]slots, blocks), make([]slots, blocks)
	g.margin = make([]int32, blocks)
	for block := range blocks {
		for g.margin[block] < g.street && t.open(g.area(block).Grow(g.margin[block]+1)) {
			g.margin[block]++
		}
	}
	for c := range cellsIn(g.bounds) {
		if t.At(c) != grid.Ground {
			g.markCell(g.unfit, c)
		}
	}
	for _, spot := range t.Spots {
		g.mark(g.unfit, grid.Footprint(spot, grid.SpotSize).Grow(1))
	}
	return g
}

func (g *baseGrid) area(block int32) grid.Rect {
	return square(block%g.columns*g.pitch+g.street/2, block/g.columns*g.pitch+g.street/2, 3*g.slot)
}

func (g *baseGrid) markCell(set []slots, c grid.Cell) {
	x, y := c.X-g.street/2, c.Y-g.street/2
	column, row := x%g.pitch/g.slot, y%g.pitch/g.slot
	if x >= 0 && y >= 0 && column < 3 && row < 3 {
		set[y/g.pitch*g.columns+x/g.pitch] |= 1 << (row*3 + column)
	}
}

func (g *baseGrid) mark(set []slots, r grid.Rect) {
	r = r.Intersect(g.bounds)
	// No slot is missed by steps of a slot's width, if the last cell is visited too.
	for y := r.Min.Y; y < r.Max.Y+g.slot-1; y += g.slot {
		for x := r.Min.X; x < r.Max.X+g.slot-1; x += g.slot {
			g.markCell(set, cell(min(x, r.Max.X-1), min(y, r.Max.Y-1)))
		}
	}
}

// occupy marks the ground of a building. A person's factory may stand anywhere, so its exit is marked too.
func (g *baseGrid) occupy(k *kind, pos fixed.Vec) {
	r := grid.Footprint(pos, k.Size)
	if k.role == landFactory {
		r.Max.Y += g.street
	}
	g.mark(g.taken, r)
}

// place returns where on a block a building can stand.
func (g *baseGrid) place(block int32, k *kind) (fixed.Vec, bool) {
	needsExit := k.role == landFactory || k.role == experimental
	if g.margin[block] < 1 || needsExit && g.margin[block] < 2 {
		return fixed.Vec{}, false
	}
	span := (k.Size + g.slot - 1) / g.slot
	columns, rows := 4-span, 4-span
	if span == 1 {
		rows = 2 // a ring of small buildings would shut in whatever stood in its middle
	}
	line := slots(1)<<span - 1
	shape := (line | line<<3 | line<<6) & (1<<(3*span) - 1)
	for c := range cellsIn(grid.Rect{Max: cell(columns, rows)}) {
		if g.taken[block]&(shape<<(c.Y*3+c.X)) == 0 {
			corner := g.area(block).Min
			return square(corner.X+c.X*g.slot, corner.Y+c.Y*g.slot, k.Size).Centre(), true
		}
	}
	return fixed.Vec{}, false
}

// penalty returns the cells of detour that are worth it to avoid a block.
func (g *baseGrid) penalty(block int32, k *kind) int32 {
	penalty := (g.street - g.margin[block]) * 5
	if k.Size <= g.slot && g.taken[block] == 0 {
		penalty += 6 // keep whole blocks for what needs them
	}
	return penalty
}
