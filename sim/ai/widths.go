package ai

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// broad is the cells of the widest unit. An army has to file through anything narrower.
const broad = 4

// admits reports whether a unit of this width can drive from home to p.
func (l *land) admits(width int32, p fixed.Vec) bool {
	at := l.patchAt(p)
	return l.fromHome.costTo(at) != unreachable && width <= max(l.widest[at], 1)
}

// clearance holds, by cell, the side of the largest open square that has its north-west corner there, up to broad.
type clearance struct {
	*grid.Map
	sides []uint8
}

func newClearance(m *grid.Map) clearance {
	c := clearance{m, make([]uint8, len(m.Terrain))}
	for y := m.Height - 1; y >= 0; y-- {
		for x := m.Width - 1; x >= 0; x-- {
			if i := y*m.Width + x; m.Terrain[i].Passable() {
				c.sides[i] = min(c.side(x+1, y), c.side(x, y+1), c.side(x+1, y+1), broad-1) + 1
			}
		}
	}
	return c
}

func (c clearance) side(x, y int32) uint8 {
	if at := (grid.Cell{X: x, Y: y}); c.Contains(at) {
		return c.sides[c.Index(at)]
	}
	return 0
}

// roomy reports whether the widest unit can stand on a cell.
func (c clearance) roomy(at grid.Cell) bool { return c.side(at.X-broad/2, at.Y-broad/2) == broad }

// measureWidths finds how far from home units of two and of four cells get.
func (l *land) measureWidths(room clearance) {
	l.widest = make([]int32, len(l.patches))
	var queue []grid.Cell
	tried := make([]uint8, len(l.Terrain))
	for width := uint8(2); width <= broad; width *= 2 {
		side := int32(width)
		queue = flood(queue, grid.Footprint(l.home, side).Min, func(c grid.Cell) bool {
			if room.side(c.X, c.Y) < width || tried[l.Index(c)] == width {
				return false
			}
			tried[l.Index(c)] = width
			l.widest[l.patchOf(grid.Cell{X: c.X + side/2, Y: c.Y + side/2})] = side
			return true
		})
	}
}
