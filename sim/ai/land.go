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
}

// land is the map as a coarse graph: enough to weigh routes. The simulation does the driving.
type land struct {
	*grid.Map
	columns, rows int32
	patches       []patch
	firstPatch    []patchID // by sector
	patchOfCell   []uint8   // counted from 1 within the sector; 0 where nothing drives
	fromHome      routes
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
	for y := range m.Height {
		for x := range m.Width {
			if x%sectorSide == 0 {
				l.join(l.patchOf(grid.Cell{X: x - 1, Y: y}), l.patchOf(grid.Cell{X: x, Y: y}))
			}
			if y%sectorSide == 0 {
				l.join(l.patchOf(grid.Cell{X: x, Y: y - 1}), l.patchOf(grid.Cell{X: x, Y: y}))
			}
		}
	}
	l.joinDiagonals()
	l.fromHome.begin(l, l.patchAt(home))
	l.fromHome.extend(l, unreachable, noToll)
	l.measureWidths()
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

func (l *land) linked(a, b patchID) bool {
	return slices.ContainsFunc(l.patches[a].links, func(k link) bool { return k.to == b })
}

func (l *land) join(a, b patchID) {
	if a == noPatch || b == noPatch || l.linked(a, b) {
		return
	}
	length := int32(l.patches[a].centre.Sub(l.patches[b].centre).Len()/fixed.Cell) + 1
	l.patches[a].links = append(l.patches[a].links, link{b, l.patches[b].sector, length})
	l.patches[b].links = append(l.patches[b].links, link{a, l.patches[a].sector, length})
}

// joinDiagonals links across the open corners of sectors, without which routes would be staircases.
func (l *land) joinDiagonals() {
	for y := int32(sectorSide); y < l.Height; y += sectorSide {
		for x := int32(sectorSide); x < l.Width; x += sectorSide {
			nw, ne := l.patchOf(grid.Cell{X: x - 1, Y: y - 1}), l.patchOf(grid.Cell{X: x, Y: y - 1})
			sw, se := l.patchOf(grid.Cell{X: x - 1, Y: y}), l.patchOf(grid.Cell{X: x, Y: y})
			if min(nw, ne, sw, se) != noPatch {
				l.join(nw, se)
				l.join(ne, sw)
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

// admits reports whether a unit of this width can drive from home to p.
func (l *land) admits(width int32, p fixed.Vec) bool {
	at := l.patchAt(p)
	return l.fromHome.costTo(at) != unreachable && width <= max(l.widest[at], 1)
}

// measureWidths finds how far from home units of two and of four cells get.
func (l *land) measureWidths() {
	const widest = 4
	// By cell: the side of the largest open square that has its north-west corner there.
	room := make([]uint8, len(l.Terrain))
	roomAt := func(x, y int32) uint8 {
		if c := (grid.Cell{X: x, Y: y}); l.Contains(c) {
			return room[l.Index(c)]
		}
		return 0
	}
	for y := l.Height - 1; y >= 0; y-- {
		for x := l.Width - 1; x >= 0; x-- {
			if i := y*l.Width + x; l.Terrain[i].Passable() {
				room[i] = min(roomAt(x+1, y), roomAt(x, y+1), roomAt(x+1, y+1), widest-1) + 1
			}
		}
	}
	l.widest = make([]int32, len(l.patches))
	var queue []grid.Cell
	tried := make([]uint8, len(l.Terrain))
	for width := uint8(2); width <= widest; width *= 2 {
		side := int32(width)
		queue = flood(queue, grid.Footprint(l.home, side).Min, func(c grid.Cell) bool {
			if roomAt(c.X, c.Y) < width || tried[l.Index(c)] == width {
				return false
			}
			tried[l.Index(c)] = width
			l.widest[l.patchOf(grid.Cell{X: c.X + side/2, Y: c.Y + side/2})] = side
			return true
		})
	}
}
