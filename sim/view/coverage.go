package view

import "github.com/ackack-rts/ackack/sim/fixed"

// TileBits shifts a distance to whole tiles.
const TileBits = fixed.CellBits + 1

// Tile is the side of the squares in which sight and radar are kept: two cells.
const Tile fixed.Dist = 1 << TileBits

// Coverage is the part of the map that a team sees, or has on radar.
type Coverage struct {
	Width, Height int32    // tiles
	Bits          []uint64 // row by row, each row starting a new word, lowest bit first
}

// Stride returns the number of words in a row.
func (c *Coverage) Stride() int32 { return (c.Width + 63) >> 6 }

// Tile reports whether the tile (x, y) is covered. None beyond the edge is.
func (c *Coverage) Tile(x, y int32) bool {
	return uint32(x) < uint32(c.Width) && uint32(y) < uint32(c.Height) &&
		c.Bits[y*c.Stride()+x>>6]>>(x&63)&1 != 0
}

// Covers reports whether p is covered.
func (c *Coverage) Covers(p fixed.Vec) bool {
	return c.Tile(int32(p.X>>TileBits), int32(p.Y>>TileBits))
}
