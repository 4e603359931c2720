// Package relief makes the heights of a map from the terraces that were painted
// on it, in Tiled or by the generator.
package relief

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	// maxStep is the largest painted difference between neighbours that is still a slope.
	maxStep = 12

	// rampPasses evens out a ramp of up to about 20 cells from foot to top.
	rampPasses   = 200
	maxRampCells = 1 << 17

	// hillPasses rounds off the terraces of painted heights.
	hillPasses = 6

	// fineBits is the precision kept below one level while smoothing.
	fineBits = 12
)

// Shape turns painted heights into a landscape: steps become cliffs, except
// on ramps, and all else becomes slopes. It uses integers, and treats all
// directions alike, so a symmetric painting gives an exactly symmetric map.
func Shape(m *grid.Map, ramps []bool) error {
	var rampCells, dryCells []grid.Cell
	heights := make([]int32, len(m.Levels))
	for y := range m.Height {
		for x := range m.Width {
			c := grid.Cell{X: x, Y: y}
			i := m.Index(c)
			heights[i] = int32(m.Levels[i]) << fineBits
			if ramps[i] {
				rampCells = append(rampCells, c)
			} else if atStep(m, c) {
				m.Terrain[i] = grid.Cliff
			}
			if m.Terrain[i] != grid.Water {
				dryCells = append(dryCells, c)
			}
		}
	}
	if len(rampCells) > maxRampCells {
		return msg.Error("maps.layer.ramps", msg.Int("Found", len(rampCells)), msg.Int("Max", maxRampCells))
	}
	smooth(m, heights, rampCells, rampPasses)
	smooth(m, heights, dryCells, hillPasses)
	for i, h := range heights {
		m.Levels[i] = grid.Level((h + 1<<(fineBits-1)) >> fineBits)
	}
	return nil
}

// atStep holds on both sides of a step, which makes cliffs two cells thick.
func atStep(m *grid.Map, c grid.Cell) bool {
	level := int32(m.Levels[m.Index(c)])
	around := grid.Rect{Min: c, Max: grid.Cell{X: c.X + 1, Y: c.Y + 1}}.Grow(1).Intersect(m.Bounds())
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for _, other := range m.Levels[y*m.Width+around.Min.X : y*m.Width+around.Max.X] {
			if fixed.Abs(int32(other)-level) > maxStep {
				return true
			}
		}
	}
	return false
}

// smooth moves each of the cells towards its four neighbours. A cliff follows
// both its sides, but neither side follows the cliff, so edges stay sharp.
func smooth(m *grid.Map, heights []int32, cells []grid.Cell, passes int) {
	next := make([]int32, len(cells))
	for range passes {
		for n, c := range cells {
			i := m.Index(c)
			own, cliff := heights[i], m.Terrain[i] == grid.Cliff
			towards := func(onMap bool, j int32) int32 {
				if onMap && (cliff || m.Terrain[j] != grid.Cliff) {
					return heights[j]
				}
				return own
			}
			next[n] = (own + towards(c.X > 0, i-1) + towards(c.X < m.Width-1, i+1) +
				towards(c.Y > 0, i-m.Width) + towards(c.Y < m.Height-1, i+m.Width)) / 5
		}
		for n, c := range cells {
			heights[m.Index(c)] = next[n]
		}
	}
}
