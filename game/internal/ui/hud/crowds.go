package hud

import (
	"math/bits"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// The least that is worth a number.
const (
	leastArmy    = 5
	leastSalvage = 100 // mass
)

// Crowd is things that stand together.
type Crowd struct {
	Owner order.Seat
	Total int
	Head  fixed.Vec // the top of its thickest part: the middle of a bent column may be empty ground
}

// Crowds sums up what cannot be counted from afar. Things are together if they stand in squares that touch.
// One value serves one of its methods, and remembers the answer for a tick. The zero value is ready.
type Crowds struct {
	tick    fixed.Tick
	seat    order.Seat
	side    fixed.Dist // of the squares
	found   []Crowd
	squares squares
	toVisit []*bucket
}

// Armies returns each seat's crowds of fighters, with their numbers.
func (c *Crowds) Armies(r *rules.Rules, f *view.Frame, side fixed.Dist) []Crowd {
	if c.begin(f, side, len(f.Units)) {
		for i := range f.Units {
			u := &f.Units[i]
			if isFighter(r.Type(u.Type)) && u.Built == view.Full {
				c.add(u.Owner, u.Pos, 1)
			}
		}
		c.finish(leastArmy)
	}
	return c.found
}

// Salvage returns the fields of wrecks, with their mass.
func (c *Crowds) Salvage(f *view.Frame, side fixed.Dist) []Crowd {
	if c.begin(f, side, len(f.Wrecks)) {
		for i := range f.Wrecks {
			c.add(0, f.Wrecks[i].Pos, int(f.Wrecks[i].Mass/rules.Whole))
		}
		c.finish(leastSalvage)
	}
	return c.found
}

// begin reports whether the last answer is out of date, and if so makes room for so many things.
func (c *Crowds) begin(f *view.Frame, side fixed.Dist, things int) bool {
	if f.Tick == c.tick && f.Seat == c.seat && side == c.side {
		return false
	}
	c.tick, c.seat = f.Tick, f.Seat
	c.side, c.found = side, c.found[:0]
	c.squares.reset(things)
	return true
}

func (c *Crowds) add(owner order.Seat, pos fixed.Vec, amount int) {
	h := c.squares.open(square{pos.X / c.side, pos.Y / c.side, owner})
	if h.things == 0 || pos.Y < h.north {
		h.north = pos.Y
	}
	h.things++
	h.total += amount
	h.sumX += int64(pos.X)
}

func (c *Crowds) finish(least int) {
	for i := range c.squares.buckets {
		if total, h := c.gather(&c.squares.buckets[i]); total >= least {
			c.found = append(c.found, Crowd{h.owner, total, fixed.Vec{X: fixed.Dist(h.sumX / int64(h.things)), Y: h.north}})
		}
	}
}

// gather takes all buckets that are connected to one, and returns their total and the fullest.
func (c *Crowds) gather(start *bucket) (total int, fullest *bucket) {
	for c.toVisit, fullest = append(c.toVisit[:0], start), start; len(c.toVisit) > 0; {
		h := c.toVisit[len(c.toVisit)-1]
		c.toVisit = c.toVisit[:len(c.toVisit)-1]
		if h.taken {
			continue
		}
		h.taken = true
		total += h.total
		if h.total > fullest.total {
			fullest = h
		}
		for y := h.y - 1; y <= h.y+1; y++ {
			for x := h.x - 1; x <= h.x+1; x++ {
				if next := c.squares.find(square{x, y, h.owner}); next != nil && !next.taken {
					c.toVisit = append(c.toVisit, next)
				}
			}
		}
	}
	return total, fullest
}

type square struct {
	x, y  fixed.Dist
	owner order.Seat
}

// bucket is the things in a square.
type bucket struct {
	square
	north         fixed.Dist
	things, total int
	sumX          int64
	taken         bool // into a crowd
}

// squares is a hash table of buckets. Thousands are looked up within one frame, for which a map is too slow.
type squares struct {
	buckets []bucket // in the order of their first things
	slots   []int32  // a bucket's index plus one, or 0; at most half are used
	shift   int      // from a hash to a slot
}

// reset empties the table, and makes room for so many buckets.
func (s *squares) reset(most int) {
	width := bits.Len(uint(2 * most))
	s.buckets, s.slots = s.buckets[:0], slices.Grow(s.slots[:0], 1<<width)[:1<<width]
	s.shift = 32 - width
	clear(s.slots)
}

// slot returns where a square's bucket is noted, or is to be.
func (s *squares) slot(at square) *int32 {
	const golden = 0x9e3779b9 // spreads neighbouring numbers evenly
	hash := (uint32(at.x) + uint32(at.y)*1021 + uint32(at.owner)<<20) * golden
	for i := int(hash >> s.shift); ; i = (i + 1) & (len(s.slots) - 1) {
		if n := s.slots[i]; n == 0 || s.buckets[n-1].square == at {
			return &s.slots[i]
		}
	}
}

// find returns a square's bucket, or nil.
func (s *squares) find(at square) *bucket {
	if n := *s.slot(at); n != 0 {
		return &s.buckets[n-1]
	}
	return nil
}

// open returns a square's bucket, which may be new. It is good until the next call.
func (s *squares) open(at square) *bucket {
	slot := s.slot(at)
	if *slot == 0 {
		s.buckets = append(s.buckets, bucket{square: at})
		*slot = int32(len(s.buckets))
	}
	return &s.buckets[*slot-1]
}
