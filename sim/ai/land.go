package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// A sector is the square of cells in which a mind reckons threats and prizes.
const (
	sectorSide = 8
	maxSectors = (grid.MaxSide / sectorSide) * (grid.MaxSide / sectorSide)
)

type (
	sectorID int32
	patchID  int32
)

const noPatch patchID = -1

// patch is a piece of a sector within which land units can drive. A sector that a cliff cuts has two.
type patch struct {
	centre fixed.Vec // of one of its cells
	sector sectorID
	links  []link
}

type link struct {
	to     patchID
	sector sectorID // of that patch
	length int32    // cells
	roomy  bool     // an army need not file through
}

// land is the map as a coarse graph: enough to weigh routes. The simulation does the driving.
type land struct {
	*grid.Map
	columns, rows int32
	patches       []patch
	firstPatch    []patchID // by sector
	patchOfCell   []uint8   // counted from 1 within the sector; 0 where nothing drives
	fromHome      routes    // the shortest
	highways      routes    // from home, for an army
	home          fixed.Vec
	widest        []int32 // by patch: the widest unit that can get there from home
}

func newLand(m *grid.Map, home fixed.Vec) *land {
	l := &land{Map: m, home: home, patchOfCell: make([]uint8, len(m.Terrain)),
		columns: (m.Width + sectorSide - 1) / sectorSide, rows: (m.Height + sectorSide - 1) / sectorSide}
	for s := range sectorID(l.sectors()) {
		l.firstPatch = append(l.firstPatch, patchID(len(l.patches)))
		l.cutSector(s)
	}
	room := newClearance(m)
	l.joinSides(room)
	l.joinDiagonals(room)
	l.measureWidths(room)
	l.fromHome.search(l, home, 0)
	l.highways.search(l, home, maxSqueeze)
	return l
}

func (l *land) sectors() int32 { return l.columns * l.rows }

func (l *land) sectorAt(p fixed.Vec) sectorID {
	c := grid.CellAt(l.Clamp(p))
	return sectorID(c.Y/sectorSide*l.columns + c.X/sectorSide)
}

func (l *land) cellsOf(s sectorID) grid.Rect {
	x, y := int32(s)%l.columns*sectorSide, int32(s)/l.columns*sectorSide
	return grid.Rect{Min: grid.Cell{X: x, Y: y}, Max: grid.Cell{X: min(x+sectorSide, l.Width), Y: min(y+sectorSide, l.Height)}}
}

func neighbours(c grid.Cell) [4]grid.Cell {
	return [...]grid.Cell{{X: c.X + 1, Y: c.Y}, {X: c.X - 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}, {X: c.X, Y: c.Y - 1}}
}

// flood visits start, and then every cell that enter accepts and that adjoins a visited one.
// It returns them all. Enter must accept no cell twice.
func flood(queue []grid.Cell, start grid.Cell, enter func(grid.Cell) bool) []grid.Cell {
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

func (l *land) cutSector(s sectorID) {
	area, count := l.cellsOf(s), uint8(1)
	enter := func(c grid.Cell) bool {
		if c.X < area.Min.X || c.X >= area.Max.X || c.Y < area.Min.Y || c.Y >= area.Max.Y ||
			l.patchOfCell[l.Index(c)] != 0 || !l.At(c).Passable() {
			return false
		}
		l.patchOfCell[l.Index(c)] = count
		return true
	}
	var room [sectorSide * sectorSide]grid.Cell
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if found := flood(room[:], grid.Cell{X: x, Y: y}, enter); len(found) > 0 {
				l.patches = append(l.patches, patch{centre: middleOf(found), sector: s})
				count++
			}
		}
	}
}

// middleOf returns the centre of the cell that is nearest to the mean of them all.
func middleOf(area []grid.Cell) fixed.Vec {
	var sum fixed.Vec
	for _, c := range area {
		sum = sum.Add(c.Centre())
	}
	mean := sum.Scale(1, int64(len(area)))
	var nearest best[fixed.Vec]
	for _, c := range area {
		nearest.offer(c.Centre(), 1<<40-c.Centre().Sub(mean).LenSquared())
	}
	return nearest.choice
}

// join links the patches of two cells. One roomy crossing makes the link so.
func (l *land) join(from, to grid.Cell, room clearance) {
	a, b := l.patchOf(from), l.patchOf(to)
	if a == noPatch || b == noPatch {
		return
	}
	for _, ends := range [...][2]patchID{{a, b}, {b, a}} {
		near, far := &l.patches[ends[0]], &l.patches[ends[1]]
		i := slices.IndexFunc(near.links, func(k link) bool { return k.to == ends[1] })
		if i < 0 {
			length := int32(near.centre.Sub(far.centre).Len()/fixed.Cell) + 1
			i, near.links = len(near.links), append(near.links, link{to: ends[1], sector: far.sector, length: length})
		}
		near.links[i].roomy = near.links[i].roomy || room.roomy(from) && room.roomy(to)
	}
}

func (l *land) joinSides(room clearance) {
	for y := range l.Height {
		for x := range l.Width {
			if x%sectorSide == 0 {
				l.join(grid.Cell{X: x - 1, Y: y}, grid.Cell{X: x, Y: y}, room)
			}
			if y%sectorSide == 0 {
				l.join(grid.Cell{X: x, Y: y - 1}, grid.Cell{X: x, Y: y}, room)
			}
		}
	}
}

// joinDiagonals links across the open corners of sectors, without which routes would be staircases.
func (l *land) joinDiagonals(room clearance) {
	for y := int32(sectorSide); y < l.Height; y += sectorSide {
		for x := int32(sectorSide); x < l.Width; x += sectorSide {
			if l.open(square(x-1, y-1, 2)) {
				l.join(grid.Cell{X: x - 1, Y: y - 1}, grid.Cell{X: x, Y: y}, room)
				l.join(grid.Cell{X: x, Y: y - 1}, grid.Cell{X: x - 1, Y: y}, room)
			}
		}
	}
}

func (l *land) patchOf(c grid.Cell) patchID {
	if !l.Contains(c) || l.patchOfCell[l.Index(c)] == 0 {
		return noPatch
	}
	return l.firstPatch[c.Y/sectorSide*l.columns+c.X/sectorSide] + patchID(l.patchOfCell[l.Index(c)]) - 1
}

// patchAt returns the patch at p, or one right beside it, or noPatch.
func (l *land) patchAt(p fixed.Vec) patchID {
	c := grid.CellAt(p)
	if found := l.patchOf(c); found != noPatch {
		return found
	}
	for _, beside := range neighbours(c) {
		if found := l.patchOf(beside); found != noPatch {
			return found
		}
	}
	return noPatch
}

// walk returns the cells that a land unit drives from home to p, or unreachable.
func (l *land) walk(p fixed.Vec) int32 { return l.fromHome.costTo(l.patchAt(p)) }

// open reports whether land units can drive over all of r.
func (l *land) open(r grid.Rect) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if !l.At(grid.Cell{X: x, Y: y}).Passable() {
				return false
			}
		}
	}
	return true
}
