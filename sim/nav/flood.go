package nav

import (
	"math/bits"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Flood tells where a unit could get to if one more building stood in a space.
// It fills 64 cells at a time, and only as far as a question needs. The zero value is ready for [Flood.Start].
type Flood struct {
	space  *Space
	from   fixed.Vec
	closed grid.Rect // the space's cells that the building takes
	parts  bool      // whether that may part a region
	filled []uint64  // laid out as the space's rows
	cells  int32     // in filled
	words  []int32   // of filled, each time that one grew
	spread int       // how many of those have flowed on
}

// Start begins a flood at a place, with a building on a site. The site may be empty.
func (f *Flood) Start(sp *Space, from fixed.Vec, site grid.Rect) {
	for _, word := range f.words {
		f.filled[word] = 0
	}
	if len(f.filled) != len(sp.rows.words) {
		f.filled = make([]uint64, len(sp.rows.words))
	}
	*f = Flood{space: sp, from: from, filled: f.filled, words: f.words[:0]}
	if site != (grid.Rect{}) {
		f.closed, f.parts = sp.touching(site), sp.MayPart(site)
	}
	if word, bit := f.bitOf(from); bit != 0 {
		f.fill(word, bit)
	}
}

// Room returns how many cells the flood covers, or limit if those are more.
func (f *Flood) Room(limit int32) int32 {
	for f.cells < limit && f.spread < len(f.words) {
		f.flow()
	}
	return min(f.cells, limit)
}

// Reaches reports whether the flood gets to p. To find that it does not may take filling all the rest.
func (f *Flood) Reaches(p fixed.Vec) bool {
	if _, bit := f.bitOf(p); bit == 0 || !f.space.Connected(f.from, p) {
		return false
	}
	for !f.Reached(p) && f.spread < len(f.words) {
		f.flow()
	}
	return f.Reached(p)
}

// Reached reports whether the flood is already known to get to p.
func (f *Flood) Reached(p fixed.Vec) bool {
	word, bit := f.bitOf(p)
	if f.parts {
		return f.filled[word]&bit != 0
	}
	return bit != 0 && f.cells > 0 && f.space.Connected(f.from, p)
}

// bitOf returns the bit of a place, or none if that is not free.
func (f *Flood) bitOf(p fixed.Vec) (word int32, bit uint64) {
	c, rows := f.space.cellOf(p), &f.space.rows
	if !rows.free(c.X, c.Y) || f.closed.Contains(c) {
		return 0, 0
	}
	return (c.Y+1)*rows.stride + c.X>>6, 1 << (c.X & 63)
}

func (f *Flood) flow() {
	word, stride := f.words[f.spread], f.space.rows.stride
	f.spread++
	filled := f.filled[word]
	f.fill(word-stride, filled)
	f.fill(word+stride, filled)
	f.fill(word-1, filled<<63)
	f.fill(word+1, filled>>63)
}

// fill covers the runs of free cells in a word that hold one of the seeds.
func (f *Flood) fill(word int32, seeds uint64) {
	rows := &f.space.rows
	free := rows.words[word] &^ f.filled[word]
	if seeds&free == 0 {
		return
	}
	if y := word/rows.stride - 1; y >= f.closed.Min.Y && y < f.closed.Max.Y {
		from := func(x int32) uint64 { return ^uint64(0) << max(x-word%rows.stride<<6, 0) }
		free &^= from(f.closed.Min.X) &^ from(f.closed.Max.X)
	}
	if seeds &= free; seeds == 0 {
		return
	}
	runs := carry(seeds, free) | bits.Reverse64(carry(bits.Reverse64(seeds), bits.Reverse64(free)))
	f.filled[word] |= runs
	f.cells += int32(bits.OnesCount64(runs))
	f.words = append(f.words, word)
}

// carry extends seeds upwards through their runs of free bits, as an addition's carry goes.
func carry(seeds, free uint64) uint64 { return (free+seeds^free)&free | seeds }

// MayPart reports whether a building on a site could part a region. It cannot if the free cells round it hang together.
func (sp *Space) MayPart(site grid.Rect) bool {
	r := sp.touching(site)
	c, changes := grid.Cell{X: r.Min.X - 1, Y: r.Min.Y - 1}, 0
	width, height := r.Max.X-c.X, r.Max.Y-c.Y
	sides := [...]struct{ dx, dy, steps int32 }{{1, 0, width}, {0, 1, height}, {-1, 0, width}, {0, -1, height}}
	for _, side := range sides {
		for range side.steps {
			next := grid.Cell{X: c.X + side.dx, Y: c.Y + side.dy}
			if sp.rows.free(c.X, c.Y) != sp.rows.free(next.X, next.Y) {
				changes++
			}
			c = next
		}
	}
	return changes > 2
}
