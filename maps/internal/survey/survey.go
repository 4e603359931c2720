// Package survey measures how far land units drive on a map.
//
// It uses integers and treats all directions alike, so a symmetric map gets
// exactly symmetric answers, on every platform.
package survey

import (
	"math"
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Unreachable is the length of the way to a place that cannot be reached.
const Unreachable fixed.Dist = math.MaxInt32

// The lengths of moves. Units drive at any angle, and with the knight's move a
// way on the grid is at most 3% longer than theirs.
const (
	straight = 17
	diagonal = 24
	knight   = 38
)

// border is the blocked cells around the map, which spare every test of bounds.
const border = 2

// A move ends a step away, and passes over two other cells.
type move struct{ step, length, overA, overB int32 }

// Ground is a map as a unit one cell wide meets it.
type Ground struct {
	stride int32
	moves  [16]move
	open   []uint16 // for each cell, a bit for each move that it allows
}

// New prepares a map for measuring.
func New(m *grid.Map) *Ground {
	stride := m.Width + 2*border
	g := &Ground{stride: stride, open: make([]uint16, stride*(m.Height+2*border))}
	free := make([]bool, len(g.open))
	for i, t := range m.Terrain {
		free[g.index(grid.Cell{X: int32(i) % m.Width, Y: int32(i) / m.Width})] = t.Passable()
	}
	for quarter, ahead := range [4]int32{1, stride, -1, -stride} {
		right := [4]int32{stride, -1, -stride, 1}[quarter]
		copy(g.moves[4*quarter:], []move{
			{ahead, straight, 0, 0}, {ahead + right, diagonal, ahead, right},
			{2*ahead + right, knight, ahead, ahead + right}, {2*ahead - right, knight, ahead, ahead - right},
		})
	}
	for i := range int32(len(free)) {
		for n := 0; free[i] && n < len(g.moves); n++ {
			if m := &g.moves[n]; free[i+m.step] && free[i+m.overA] && free[i+m.overB] {
				g.open[i] |= 1 << n
			}
		}
	}
	return g
}

// Stepwise returns the ground without the knight's move, as a search from cell
// to cell in eight directions meets it.
func (g *Ground) Stepwise() *Ground {
	stepwise := *g
	stepwise.open = make([]uint16, len(g.open))
	for i, open := range g.open {
		stepwise.open[i] = open & 0x3333
	}
	return &stepwise
}

func (g *Ground) index(c grid.Cell) int32 { return (c.Y+border)*g.stride + c.X + border }

// touching returns the cells that p lies in or on the edge of. A place on a
// corner thus belongs to no side of it.
func (g *Ground) touching(p fixed.Vec) [4]int32 {
	low, high := grid.CellAt(p.Sub(fixed.Vec{X: 1, Y: 1})), grid.CellAt(p)
	across := high.X - low.X
	return [4]int32{g.index(low), g.index(high), g.index(high) - across, g.index(low) + across}
}

// Distances holds the length of the shortest way from one place to every cell.
type Distances struct {
	ground  *Ground
	lengths []int32
}

// From measures the ways from a place on the map, by Dijkstra's method with a bucket for each length.
func (g *Ground) From(p fixed.Vec) Distances {
	lengths := slices.Repeat([]int32{math.MaxInt32}, len(g.open))
	var buckets [64][]int32
	for _, i := range g.touching(p) {
		lengths[i] = 0
		buckets[0] = append(buckets[0], i)
	}
	for length, waiting := int32(0), len(buckets[0]); waiting > 0; length++ {
		bucket := &buckets[length&63]
		for _, i := range *bucket {
			if lengths[i] != length {
				continue
			}
			for open := g.open[i]; open != 0; open &= open - 1 {
				move := g.moves[bits.TrailingZeros16(open)&15]
				if next, sum := i+move.step, length+move.length; sum < lengths[next] {
					lengths[next] = sum
					buckets[sum&63] = append(buckets[sum&63], next)
					waiting++
				}
			}
		}
		waiting -= len(*bucket)
		*bucket = (*bucket)[:0]
	}
	return Distances{g, lengths}
}

// To returns the length of the way to a place on the map, or Unreachable.
func (w Distances) To(p fixed.Vec) fixed.Dist {
	length := int32(math.MaxInt32)
	for _, i := range w.ground.touching(p) {
		length = min(length, w.lengths[i])
	}
	if length == math.MaxInt32 {
		return Unreachable
	}
	return fixed.Dist(int64(length) * int64(fixed.Cell) / straight)
}
