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
	Heart fixed.Vec // of its part nearest to its middle, which in a bent column may be empty ground
}

// Crowds sums up what cannot be counted from afar. Things are together if they stand in squares that touch.
// One value serves one of its methods, and remembers the answer for a tick. The zero value is ready.
type Crowds struct {
	tick    fixed.Tick
	seat    order.Seat
	side    fixed.Dist // of the squares
	found   []Crowd
	squares squares
	members []*bucket // of the crowd that is being gathered
}

// Armies returns each seat's crowds of fighters, with their numbers, the largest first.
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

// Salvage returns the fields of wrecks, with their mass, the richest first.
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
	h.join(heap{1, amount, int64(pos.X), int64(pos.Y)})
}

func (c *Crowds) finish(least int) {
	for i := range c.squares.buckets {
		start := &c.squares.buckets[i]
		if start.taken {
			continue
		}
		if all := c.gather(start); all.total >= least {
			c.found = append(c.found, Crowd{start.owner, all.total, c.heart(all.middle())})
		}
	}
	slices.SortStableFunc(c.found, func(a, b Crowd) int { return b.Total - a.Total })
}

// gather takes all buckets that are connected to one as the members, and returns their sum.
func (c *Crowds) gather(start *bucket) (all heap) {
	c.members, start.taken = append(c.members[:0], start), true
	for i := 0; i < len(c.members); i++ {
		h := c.members[i]
		all.join(h.heap)
		for y := h.y - 1; y <= h.y+1; y++ {
			for x := h.x - 1; x <= h.x+1; x++ {
				if next := c.squares.find(square{x, y, h.owner}); next != nil && !next.taken {
					c.members, next.taken = append(c.members, next), true
				}
			}
		}
	}
	return all
}

// heart returns the middle itself if that is among the members, since it moves smoothly, or else the nearest member's.
func (c *Crowds) heart(middle fixed.Vec) fixed.Vec {
	nearest := c.members[0].middle()
	for _, h := range c.members {
		at := h.middle()
		if at.Within(middle, c.side) {
			return middle
		}
		if at.Sub(middle).LenSquared() < nearest.Sub(middle).LenSquared() {
			nearest = at
		}
	}
	return nearest
}

// heap is a sum of things.
type heap struct {
	things, total int
	sumX, sumY    int64
}

func (h *heap) join(o heap) {
	*h = heap{h.things + o.things, h.total + o.total, h.sumX + o.sumX, h.sumY + o.sumY}
}

func (h *heap) middle() fixed.Vec {
	return fixed.Vec{X: fixed.Dist(h.sumX / int64(h.things)), Y: fixed.Dist(h.sumY / int64(h.things))}
}

type square struct {
	x, y  fixed.Dist
	owner order.Seat
}

// bucket is the things in a square.
type bucket struct {
	square
	heap
	taken bool // into a crowd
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
