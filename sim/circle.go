package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// circle is centred on a tile, or drawn out along a row from one tile to another.
type circle struct {
	west, east, y int32
	radius        int32 // cells
}

// absorb makes c cover the next circle to the east as well, if it can do so exactly.
func (c *circle) absorb(next circle) bool {
	if next.y == c.y && next.radius == c.radius && next.west <= c.east+1 {
		c.east = next.east
		return true
	}
	return next.y == c.y && next.radius < c.radius && next.east <= c.east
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
func (c *circles) stamp(on *view.Coverage, shape circle) {
	rows, stride := c.rows(shape.radius), on.Stride()
	for column := max(shape.west-rows[0], 0) >> 6; column <= min(shape.east+rows[0], on.Width-1)>>6; column++ {
		west, east := shape.west-column<<6, column<<6+63-shape.east
		above := int(shape.y*stride + column)
		below := above
		for _, half := range rows {
			tiles := ^uint64(0) << uint32(max(west-half, 0)) & (^uint64(0) >> uint32(max(east-half, 0)))
			if uint(above) < uint(len(on.Bits)) {
				on.Bits[above] |= tiles
			}
			if uint(below) < uint(len(on.Bits)) {
				on.Bits[below] |= tiles
			}
			above, below = above-int(stride), below+int(stride)
		}
	}
}
