package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

type circle struct {
	tile   grid.Cell
	team   teams
	radius int32 // cells
}

// circles holds, for each radius in cells, how many tiles a circle reaches sideways in each of its rows.
type circles [][]int32

func (c *circles) rows(radius int32) []int32 {
	for r := int64(len(*c)); r <= int64(radius); r++ {
		// A cell more than the radius makes up for where in their tiles the two units stand.
		var rows []int32
		for y := int64(0); y <= r+1; y += 2 {
			rows = append(rows, int32(fixed.Sqrt((r+1)*(r+2)-y*y)/2))
		}
		*c = append(*c, rows)
	}
	return (*c)[radius]
}

// stamp covers a circle of tiles, one column of words at a time.
func (c *circles) stamp(on *view.Coverage, tile grid.Cell, radius int32) {
	rows, stride := c.rows(radius), on.Stride()
	top, bottom := max(tile.Y-int32(len(rows)-1), 0), min(tile.Y+int32(len(rows)-1), on.Height-1)
	for column := max(tile.X-rows[0], 0) / 64; column <= min(tile.X+rows[0], on.Width-1)/64; column++ {
		x := tile.X - column*64
		for y := top; y <= bottom; y++ {
			half := rows[max(y-tile.Y, tile.Y-y)]
			on.Bits[y*stride+column] |= ^uint64(0) << uint32(max(x-half, 0)) & (^uint64(0) >> uint32(max(63-x-half, 0)))
		}
	}
}
