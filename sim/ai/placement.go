package ai

import (
	"slices"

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
	for c := range cellsIn(g.blocksIn(square(at.X, at.Y, 1).Grow(within + 1))) {
		block := g.block(c)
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

// door returns the side for a factory's door. The simulation would settle a tie by the compass.
func (f *siteFinder) door(k *kind, pos fixed.Vec) grid.Side {
	if !k.IsFactory() {
		return grid.AnySide
	}
	return f.frame.OpenSide(f.rules, f.terrain.Map, grid.Footprint(pos, k.Size))
}

// slots is a set of the three by three slots of a block.
type slots uint16

// ring reports whether the slots would shut in whatever stood in the block's middle.
func (s slots) ring() bool {
	const middle, around = 0b000_010_000, 0b010_101_010
	return s&(middle|around) == around
}

// baseGrid is the layout of a base: square blocks between streets as wide as the widest unit.
// Buildings stand only on blocks, so none can wall a unit in. The grid depends on the map and
// the rules alone, and is the same in every orientation, so allies keep each other's streets clear.
type baseGrid struct {
	slot          int32   // cells; a block is three slots wide
	street        int32   // cells
	columns, rows []int32 // the cells at which blocks begin
	margin        []int32 // by block: cells of open ground all round it, up to the street's width
	unfit         []slots // by block: bad ground and mass spots
	taken         []slots // by block: unfit, built on or planned; good for one thought
}

func newBaseGrid(s *situation) *baseGrid {
	t := s.terrain
	g := &baseGrid{slot: 2, street: 2}
	for k := range each(s.roster) {
		if k.IsBuilding() {
			g.slot = max(g.slot, (k.Size+2)/3)
		} else {
			g.street = max(g.street, k.Size)
		}
	}
	g.columns, g.rows = g.layOut(t.Width), g.layOut(t.Height)
	blocks := len(g.columns) * len(g.rows)
	g.unfit, g.taken = make([]slots, blocks), make([]slots, blocks)
	g.margin = make([]int32, blocks)
	for block := range int32(blocks) {
		area := g.area(block)
		for g.margin[block] < g.street && t.open(area.Grow(g.margin[block]+1)) {
			g.margin[block]++
		}
		for c := range cellsIn(area) {
			if t.At(c) != grid.Ground {
				g.unfit[block] |= g.slotAt(area, c)
			}
		}
	}
	for _, spot := range t.Spots {
		g.mark(g.unfit, grid.Footprint(spot, grid.SpotSize).Grow(1))
	}
	return g
}

// layOut returns where the blocks begin along a side of the map. They are laid from a street in its middle outwards.
func (g *baseGrid) layOut(length int32) (starts []int32) {
	side := 3 * g.slot
	for start := (length + g.street + 1) / 2; start+side <= length; start += side + g.street {
		starts = append(starts, start, length-start-side)
	}
	slices.Sort(starts)
	return starts
}

// block returns the number of the block in a column and row.
func (g *baseGrid) block(c grid.Cell) int32 { return c.Y*int32(len(g.columns)) + c.X }

func (g *baseGrid) area(block int32) grid.Rect {
	return square(g.columns[int(block)%len(g.columns)], g.rows[int(block)/len(g.columns)], 3*g.slot)
}

// blocksIn returns the columns and rows of the blocks that overlap r.
func (g *baseGrid) blocksIn(r grid.Rect) grid.Rect {
	firstFrom := func(x, y int32) grid.Cell {
		column, _ := slices.BinarySearch(g.columns, x)
		row, _ := slices.BinarySearch(g.rows, y)
		return cell(int32(column), int32(row))
	}
	back := 3*g.slot - 1
	return grid.Rect{Min: firstFrom(r.Min.X-back, r.Min.Y-back), Max: firstFrom(r.Max.X, r.Max.Y)}
}

// slotAt returns the slot that holds a cell of a block's area.
func (g *baseGrid) slotAt(area grid.Rect, c grid.Cell) slots {
	return 1 << ((c.Y-area.Min.Y)/g.slot*3 + (c.X-area.Min.X)/g.slot)
}

func (g *baseGrid) mark(set []slots, r grid.Rect) {
	for at := range cellsIn(g.blocksIn(r)) {
		block := g.block(at)
		area := g.area(block)
		for c := range cellsIn(r.Intersect(area)) {
			set[block] |= g.slotAt(area, c)
		}
	}
}

// occupy marks the ground of a building. A person's factory may stand
// anywhere, and have its door turned to any side, so a street is kept clear all round it.
func (g *baseGrid) occupy(k *kind, pos fixed.Vec) {
	r := grid.Footprint(pos, k.Size)
	if k.role == landFactory {
		r = r.Grow(g.street)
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
		rows = 2 // so that the middle slot stays open to the street until it is built on
	}
	line := slots(1)<<span - 1
	shape := (line | line<<3 | line<<6) & (1<<(3*span) - 1)
	for c := range cellsIn(grid.Rect{Max: cell(columns, rows)}) {
		if wanted := shape << (c.Y*3 + c.X); g.taken[block]&wanted == 0 && !(g.taken[block] | wanted).ring() {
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
