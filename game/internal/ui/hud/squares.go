package hud

import (
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

type square struct {
	x, y  fixed.Dist
	owner order.Seat
}

// heap is the things in a square.
type heap struct {
	square
	north         fixed.Dist
	things, total int
	sumX          int64
	taken         bool // into a crowd
}

// squares is a hash table of heaps. Thousands are looked up within one frame, for which a map is too slow.
type squares struct {
	heaps []heap  // in the order of their first things
	slots []int32 // a heap's index plus one, or 0; at most half are used
	shift int     // from a hash to a slot
}

// reset empties the table, and makes room for so many heaps.
func (s *squares) reset(most int) {
	width := bits.Len(uint(2 * most))
	s.heaps, s.slots, s.shift = s.heaps[:0], slices.Grow(s.slots[:0], 1<<width)[:1<<width], 32-width
	clear(s.slots)
}

// slot returns where a square's heap is noted, or is to be.
func (s *squares) slot(at square) *int32 {
	const golden = 0x9e3779b9 // spreads neighbouring numbers evenly
	for i := int((uint32(at.x) + uint32(at.y)*1021 + uint32(at.owner)<<20) * golden >> s.shift); ; i = (i + 1) & (len(s.slots) - 1) {
		if n := s.slots[i]; n == 0 || s.heaps[n-1].square == at {
			return &s.slots[i]
		}
	}
}

// find returns a square's heap, or nil.
func (s *squares) find(at square) *heap {
	if n := *s.slot(at); n != 0 {
		return &s.heaps[n-1]
	}
	return nil
}

// open returns a square's heap, which may be new. It is good until the next call.
func (s *squares) open(at square) *heap {
	slot := s.slot(at)
	if *slot == 0 {
		s.heaps = append(s.heaps, heap{square: at})
		*slot = int32(len(s.heaps))
	}
	return &s.heaps[*slot-1]
}
