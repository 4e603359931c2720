package nav

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// The costs of a step between cells. 99/70 is √2 to four places.
const (
	straightCost = 70
	diagonalCost = 99
)

// search is the memory of a best-first search over cells, kept for the next one.
type search struct {
	width      int32
	reversed   bool // cells are numbered from the south-east
	nodes      []node
	generation uint32 // nodes of other generations count as unvisited
	open       heap
	steps      int32
	bends      []fixed.Vec
}

type node struct {
	generation   uint32
	cost, parent int32
}

// entry is a cell, or a part of a sector, waiting to be looked at.
type entry struct{ estimate, cost, cell int32 }

// before is a total order: the best estimate, then the farthest along, then the cell.
func (a entry) before(b entry) bool {
	if a.estimate != b.estimate {
		return a.estimate < b.estimate
	}
	if a.cost != b.cost {
		return a.cost > b.cost
	}
	return a.cell < b.cell
}

func newSearch(m *grid.Map) *search {
	return &search{width: m.Width, nodes: make([]node, m.Width*m.Height)}
}

// begin starts a search at one cell. Cells are numbered from the side of the start, since
// their numbers break ties: a way and its twin on the other half of a symmetric map are then alike.
func (s *search) begin(start, goal grid.Cell) {
	s.reversed = start.Y > goal.Y || start.Y == goal.Y && start.X > goal.X
	s.generation++
	if s.generation == 0 {
		clear(s.nodes)
		s.generation = 1
	}
	s.open = s.open[:0]
	s.steps = 0
	s.offer(start, s.index(start), 0, 0)
}

func (s *search) index(c grid.Cell) int32 { return s.renumber(c.Y*s.width + c.X) }

func (s *search) cell(i int32) grid.Cell {
	i = s.renumber(i)
	return grid.Cell{X: i % s.width, Y: i / s.width}
}

func (s *search) renumber(i int32) int32 {
	if s.reversed {
		return int32(len(s.nodes)) - 1 - i
	}
	return i
}

// offer notes a way to c, unless one as short is known.
func (s *search) offer(c grid.Cell, parent, cost, remaining int32) {
	next := entry{cost + remaining, cost, s.index(c)}
	n := &s.nodes[next.cell]
	if n.generation == s.generation && n.cost <= cost {
		return
	}
	*n = node{s.generation, cost, parent}
	s.open.push(next)
}

// take returns the best entry that has not been bettered since it was offered.
func (s *search) take() (entry, bool) {
	for len(s.open) > 0 {
		s.steps += 4
		if best := s.open.pop(); s.nodes[best.cell].cost == best.cost {
			return best, true
		}
	}
	return entry{}, false
}

// heap is a binary heap, with the best entry first.
type heap []entry

func (h *heap) push(next entry) {
	*h = append(*h, next)
	entries, i := *h, len(*h)-1
	for ; i > 0 && next.before(entries[(i-1)/2]); i = (i - 1) / 2 {
		entries[i] = entries[(i-1)/2]
	}
	entries[i] = next
}

func (h *heap) pop() entry {
	entries, n := *h, len(*h)-1
	best, last, i := entries[0], entries[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && entries[child+1].before(entries[child]) {
			child++
		}
		if !entries[child].before(last) {
			break
		}
		entries[i] = entries[child]
		i = child
	}
	entries[i] = last
	*h = entries[:n]
	return best
}
