package nav

import (
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/grid"
)

// plane is a bit per cell, set where a unit may be. It has an empty row above
// and below, and an empty bit after each row, so that scans stop by themselves.
type plane struct {
	width, height, stride int32
	words                 []uint64
}

func newPlane(width, height int32) plane {
	stride := width>>6 + 1
	return plane{width, height, stride, make([]uint64, stride*(height+2))}
}

func (p *plane) row(y int32) []uint64 { return p.words[(y+1)*p.stride : (y+2)*p.stride] }

func (p *plane) free(x, y int32) bool {
	return uint32(x) < uint32(p.width) && uint32(y) < uint32(p.height) &&
		p.words[(y+1)*p.stride+x>>6]>>(x&63)&1 != 0
}

func (p *plane) set(x, y int32, free bool) {
	word := &p.row(y)[x>>6]
	*word &^= 1 << (x & 63)
	if free {
		*word |= 1 << (x & 63)
	}
}

// erode works out the cells r anew from half, the plane of units that are half as wide, which is that many cells.
// A square is free where its four quarters are.
func (p *plane) erode(half *plane, cells int32, r grid.Rect) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, upper, lower := p.row(y), half.row(y), half.row(min(y+cells, p.height))
		for i := r.Min.X >> 6; i <= (r.Max.X-1)>>6; i++ {
			both, beyond := upper[i]&lower[i], uint64(0)
			if i+1 < p.stride {
				beyond = upper[i+1] & lower[i+1]
			}
			row[i] = both & (both>>cells | beyond<<(64-cells))
		}
	}
}

func (p *plane) clone() plane { return plane{p.width, p.height, p.stride, slices.Clone(p.words)} }

// spanFree reports whether the cells first to last of row y are all free.
func (p *plane) spanFree(y, first, last int32) bool {
	if first < 0 || last >= p.width || uint32(y) >= uint32(p.height) {
		return false
	}
	row := p.words[(y+1)*p.stride:]
	mask := ^uint64(0) << (first & 63)
	for i := first >> 6; i < last>>6; i++ {
		if row[i]&mask != mask {
			return false
		}
		mask = ^uint64(0)
	}
	mask &= ^uint64(0) >> (63 - last&63)
	return row[last>>6]&mask == mask
}

// scanForward runs along row y from x, 64 cells at a time, to the first cell
// that is blocked or has a wall ending beside it.
func (p *plane) scanForward(x, y int32) int32 {
	above, row, below := p.row(y-1), p.row(y), p.row(y+1)
	mask := ^uint64(1) << (x & 63)
	var aboveCarry, belowCarry uint64
	for i := x >> 6; ; i++ {
		a, b := above[i], below[i]
		if stops := (^row[i] | a&^(a<<1|aboveCarry) | b&^(b<<1|belowCarry)) & mask; stops != 0 {
			return i<<6 + int32(bits.TrailingZeros64(stops))
		}
		aboveCarry, belowCarry = a>>63, b>>63
		mask = ^uint64(0)
	}
}

// scanBack is scanForward the other way. It returns -1 at the edge.
func (p *plane) scanBack(x, y int32) int32 {
	above, row, below := p.row(y-1), p.row(y), p.row(y+1)
	mask := uint64(1)<<(x&63) - 1
	var aboveCarry, belowCarry uint64
	for i := x >> 6; i >= 0; i-- {
		a, b := above[i], below[i]
		if stops := (^row[i] | a&^(a>>1|aboveCarry) | b&^(b>>1|belowCarry)) & mask; stops != 0 {
			return i<<6 + int32(bits.Len64(stops)) - 1
		}
		aboveCarry, belowCarry = a<<63, b<<63
		mask = ^uint64(0)
	}
	return -1
}

// jump runs along row y from x in direction dir, and returns the first cell
// where a shortest route might turn or end. A dead end has none.
func (p *plane) jump(x, y, dir, goalX, goalY int32) (stop int32, found bool) {
	if dir > 0 {
		stop = p.scanForward(x, y)
	} else {
		stop = p.scanBack(x, y)
	}
	if y == goalY && (goalX-x)*dir > 0 && (stop-goalX)*dir > 0 {
		return goalX, true
	}
	return stop, p.free(stop, y)
}
