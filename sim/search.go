package sim

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// stretch returns the bodies of row y from the first tile with a wanted team to the last, of the tiles west to east.
func (x *index) stretch(y, west, east int32, wanted teams) []body {
	first, last := int32(-1), int32(0)
	for column := west >> 6; column <= east>>6; column++ {
		word := y*x.stride + column
		inRange := ^uint64(0) << uint32(max(west-column<<6, 0)) & (^uint64(0) >> uint32(max(column<<6+63-east, 0)))
		if tiles := x.words[word].of(wanted) & inRange; tiles != 0 {
			last = word<<6 + int32(bits.Len64(tiles)) - 1
			if first < 0 {
				first = word<<6 + int32(bits.TrailingZeros64(tiles))
			}
		}
	}
	if first < 0 {
		return nil
	}
	return x.bodies[x.buckets[first].start:x.buckets[last].end]
}

// box returns the corner tiles of all that can be within reach of p, and whether a wanted team may be among them.
func (x *index) box(p fixed.Vec, reach fixed.Dist, wanted teams) (low, high grid.Cell, occupied bool) {
	if x.teams&wanted == 0 {
		return low, high, false
	}
	corner := fixed.Vec{X: reach + x.widest, Y: reach + x.widest}
	low, high = x.cellOf(p.Sub(corner)), x.cellOf(p.Add(corner))
	return low, high, x.sectors.within(low, high)&wanted != 0
}

// gather appends the bodies of the wanted teams whose edge is within reach of p.
func (x *index) gather(found []body, p fixed.Vec, reach fixed.Dist, wanted teams) []body {
	low, high, occupied := x.box(p, reach, wanted)
	for y := low.Y; occupied && y <= high.Y; y++ {
		if row := x.stretch(y, low.X, high.X, wanted); len(row) > 0 {
			found = appendWithin(found, row, p, reach, wanted)
		}
	}
	return found
}

// appendWithin copies every body, and keeps it by counting it. Whether one is in
// reach is a coin toss to the processor, and this way it need not guess.
func appendWithin(found, row []body, p fixed.Vec, reach fixed.Dist, wanted teams) []body {
	n := len(found)
	found = slices.Grow(found, len(row))[:n+len(row)]
	for _, unit := range row {
		found[n] = unit
		spare := (reach + fixed.Dist(unit.radius)).Squared() - p.Sub(unit.pos).LenSquared()
		unwanted := int64(unit.team&wanted) - 1
		n += int((spare|unwanted)>>63) + 1 // 0 if either is negative
	}
	return found[:n]
}

// near returns the units of some teams and layers whose edge is within reach of
// p. The next call overwrites them.
func (w *World) near(p fixed.Vec, reach fixed.Dist, wanted teams, layers rules.Layers) []body {
	w.found = w.found[:0]
	var searched rules.Layers
	for _, x := range w.indexes {
		if x.layers&layers != 0 {
			w.found = x.gather(w.found, p, reach, wanted)
			searched |= x.layers
		}
	}
	if searched&^layers != 0 {
		w.found = slices.DeleteFunc(w.found, func(b body) bool { return b.layer&layers == 0 })
	}
	return w.found
}

// outwards yields the bodies that gather would, the nearest rows first. It leaves
// out those whose squared distance is above *bound, which the caller lowers as it goes.
func (x *index) outwards(p fixed.Vec, reach fixed.Dist, wanted teams, bound *int64) iter.Seq[*body] {
	return func(yield func(*body) bool) {
		low, high, occupied := x.box(p, reach, wanted)
		middle := x.cellOf(p).Y
		for turn := int32(0); occupied && turn <= 2*max(middle-low.Y, high.Y-middle); turn++ {
			y := middle + (turn>>1 ^ -(turn & 1)) // 0, -1, 1, -2, ...
			if y < low.Y || y > high.Y {
				continue
			}
			spare := min(*bound, (reach+x.widest).Squared()) - x.gapToRow(p, y).Squared()
			if spare < 0 || len(x.stretch(y, low.X, high.X, wanted)) == 0 {
				continue
			}
			chord := fixed.Vec{X: fixed.Dist(fixed.Sqrt(spare))}
			row := x.stretch(y, x.cellOf(p.Sub(chord)).X, x.cellOf(p.Add(chord)).X, wanted)
			for i := range row {
				b := &row[i]
				distance := b.pos.Sub(p).LenSquared()
				if distance <= *bound && b.team&wanted != 0 && distance <= (reach+fixed.Dist(b.radius)).Squared() && !yield(b) {
					return
				}
			}
		}
	}
}

// gapToRow returns how far p is at least from all bodies in a row. The outer rows reach beyond the map.
func (x *index) gapToRow(p fixed.Vec, y int32) fixed.Dist {
	switch own := x.cellOf(p).Y; {
	case y < own:
		return p.Y - fixed.Dist(y+1)*view.Tile
	case y > own:
		return fixed.Dist(y)*view.Tile - p.Y
	default:
		return 0
	}
}
