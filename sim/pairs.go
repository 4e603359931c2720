package sim

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// pairs yields the slots of any two bodies on the map with no more than gap between their edges, once.
//
// It sweeps each row from west to east, with a window on the row below. That
// tests a quarter of the bodies that a search round each would.
func (x *index) pairs(gap fixed.Dist, scratch *[]body) iter.Seq2[int32, int32] {
	return func(yield func(a, b int32) bool) {
		// Two bodies up to this radius meet only within a row, or from one to the next.
		narrow := min(x.widest, (view.Tile-gap)/2)
		for row, rest := firstRow(x.bodies); len(row) > 0; {
			next, after := firstRow(rest)
			below := next
			for i := range row {
				a, found := &row[i], (*scratch)[:0]
				reach := fixed.Dist(a.radius) + gap
				if fixed.Dist(a.radius) > narrow {
					found = x.lesser(found, a, reach)
				} else {
					found = appendNarrow(found, row[i+1:], a.pos, reach, narrow)
					if a.pos.Y&(view.Tile-1)+reach+narrow >= view.Tile {
						for len(below) > 0 && below[0].pos.X < a.pos.X-2*narrow-gap {
							below = below[1:]
						}
						found = appendNarrow(found, below, a.pos, reach, narrow)
					}
				}
				*scratch = found
				for k := range found {
					if !yield(a.slot, found[k].slot) {
						return
					}
				}
			}
			row, rest = next, after
		}
	}
}

// firstRow splits off the bodies that are in the same row of tiles as the first.
func firstRow(bodies []body) (row, rest []body) {
	n := 0
	for n < len(bodies) && bodies[n].pos.Y>>view.TileBits == bodies[0].pos.Y>>view.TileBits {
		n++
	}
	return bodies[:n], bodies[n:]
}

// lesser appends the bodies within reach of a that it comes before, by size and then by slot.
func (x *index) lesser(found []body, a *body, reach fixed.Dist) []body {
	return slices.DeleteFunc(x.gather(found, a.pos, reach, allTeams), func(b body) bool {
		return b.radius > a.radius || b.radius == a.radius && b.slot <= a.slot
	})
}

// appendNarrow is appendWithin for the bodies up to a radius. It stops where the row leaves their reach.
func appendNarrow(found, row []body, p fixed.Vec, reach, narrow fixed.Dist) []body {
	n, east := len(found), p.X+reach+narrow
	found = slices.Grow(found, len(row))[:n+len(row)]
	for i := 0; i < len(row) && row[i].pos.X <= east; i++ {
		b := &row[i]
		found[n].slot = b.slot
		spare := (reach + fixed.Dist(b.radius)).Squared() - p.Sub(b.pos).LenSquared()
		n += int((spare|int64(narrow-fixed.Dist(b.radius)))>>63) + 1
	}
	return found[:n]
}
