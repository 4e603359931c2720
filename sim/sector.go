package sim

import (
	"math/bits"

	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

// sectorBits shifts tiles to sectors. A sector is as wide as a byte of a [view.Coverage].
const sectorBits = 3

// sectors has a set of teams for each square of 8×8 tiles. Most of a large map is
// one team's or nobody's, and a glance here saves asking after each of the others.
type sectors struct {
	stride int32
	teams  []teams
}

func newSectors(m *grid.Map) sectors {
	stride := (m.Width + 127) / 128 * (64 >> sectorBits)
	return sectors{stride, make([]teams, stride*((m.Height+15)/16))}
}

func (s *sectors) of(tile grid.Cell) int32 { return tile.Y>>sectorBits*s.stride + tile.X>>sectorBits }

// within returns the teams of all sectors between two tiles.
func (s *sectors) within(low, high grid.Cell) (found teams) {
	for y := low.Y >> sectorBits; y <= high.Y>>sectorBits; y++ {
		for _, t := range s.teams[y*s.stride+low.X>>sectorBits : y*s.stride+high.X>>sectorBits+1] {
			found |= t
		}
	}
	return found
}

// mark adds a team to each sector of which it covers any part.
func (s *sectors) mark(team teams, c *view.Coverage) {
	stride := c.Stride()
	for top := int32(0); top < c.Height; top += 1 << sectorBits {
		band := c.Bits[top*stride : min(top+1<<sectorBits, c.Height)*stride]
		for column := range stride {
			var covered uint64
			for i := int(column); i < len(band); i += int(stride) {
				covered |= band[i]
			}
			for covered != 0 {
				x := int32(bits.TrailingZeros64(covered)) &^ 7
				s.teams[s.of(grid.Cell{X: column<<6 + x, Y: top})] |= team
				covered &^= 0xff << x
			}
		}
	}
}
