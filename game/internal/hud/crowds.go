package hud

import (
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
	squares map[square]heap
	inOrder []square
	toVisit []square
}

type square struct {
	x, y  fixed.Dist
	owner order.Seat
}

type heap struct {
	things, total int
	sumX          int64
	north         fixed.Dist
}

func (h heap) with(o heap) heap {
	if h.things == 0 {
		return o
	}
	return heap{h.things + o.things, h.total + o.total, h.sumX + o.sumX, min(h.north, o.north)}
}

// Armies returns each seat's crowds of fighters, with their numbers.
func (c *Crowds) Armies(r *rules.Rules, f *view.Frame, side fixed.Dist) []Crowd {
	if c.begin(f, side) {
		for i := range f.Units {
			u := &f.Units[i]
			if t := r.Type(u.Type); t.Armed() && t.Class != rules.Building && !t.IsBuilder() && u.Built == view.Full {
				c.add(u.Owner, u.Pos, 1)
			}
		}
		c.finish(leastArmy)
	}
	return c.found
}

// Salvage returns the fields of wrecks, with their mass.
func (c *Crowds) Salvage(f *view.Frame, side fixed.Dist) []Crowd {
	if c.begin(f, side) {
		for i := range f.Wrecks {
			c.add(0, f.Wrecks[i].Pos, int(f.Wrecks[i].Mass/rules.Whole))
		}
		c.finish(leastSalvage)
	}
	return c.found
}

// begin reports whether the last answer is out of date.
func (c *Crowds) begin(f *view.Frame, side fixed.Dist) bool {
	if f.Tick == c.tick && f.Seat == c.seat && side == c.side {
		return false
	}
	if c.squares == nil {
		c.squares = map[square]heap{}
	}
	c.tick, c.seat, c.side, c.found, c.inOrder = f.Tick, f.Seat, side, c.found[:0], c.inOrder[:0]
	return true
}

func (c *Crowds) add(owner order.Seat, pos fixed.Vec, amount int) {
	at := square{pos.X / c.side, pos.Y / c.side, owner}
	before := c.squares[at]
	if c.squares[at] = before.with(heap{1, amount, int64(pos.X), pos.Y}); before.things == 0 {
		c.inOrder = append(c.inOrder, at)
	}
}

func (c *Crowds) finish(least int) {
	for _, start := range c.inOrder {
		if total, h := c.gather(start); total >= least {
			c.found = append(c.found, Crowd{start.owner, total, fixed.Vec{X: fixed.Dist(h.sumX / int64(h.things)), Y: h.north}})
		}
	}
}

// gather takes out all squares that hang together with one, and returns their total and the fullest.
func (c *Crowds) gather(start square) (total int, fullest heap) {
	for c.toVisit = append(c.toVisit[:0], start); len(c.toVisit) > 0; {
		at := c.toVisit[len(c.toVisit)-1]
		c.toVisit = c.toVisit[:len(c.toVisit)-1]
		if h, there := c.squares[at]; there {
			if total += h.total; h.total > fullest.total {
				fullest = h
			}
			delete(c.squares, at)
			for i := range fixed.Dist(9) {
				c.toVisit = append(c.toVisit, square{at.x + i%3 - 1, at.y + i/3 - 1, at.owner})
			}
		}
	}
	return total, fullest
}
