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
	squares squares
	toVisit []*heap
}

// Armies returns each seat's crowds of fighters, with their numbers.
func (c *Crowds) Armies(r *rules.Rules, f *view.Frame, side fixed.Dist) []Crowd {
	if c.begin(f, side, len(f.Units)) {
		for i := range f.Units {
			u := &f.Units[i]
			if t := r.Type(u.Type); t.Armed() && !t.IsBuilding() && !t.IsBuilder() && u.Built == view.Full {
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
	c.tick, c.seat, c.side, c.found = f.Tick, f.Seat, side, c.found[:0]
	c.squares.reset(things)
	return true
}

func (c *Crowds) add(owner order.Seat, pos fixed.Vec, amount int) {
	h := c.squares.open(square{pos.X / c.side, pos.Y / c.side, owner})
	if h.things == 0 || pos.Y < h.north {
		h.north = pos.Y
	}
	h.things, h.total, h.sumX = h.things+1, h.total+amount, h.sumX+int64(pos.X)
}

func (c *Crowds) finish(least int) {
	for i := range c.squares.heaps {
		if total, h := c.gather(&c.squares.heaps[i]); total >= least {
			c.found = append(c.found, Crowd{h.owner, total, fixed.Vec{X: fixed.Dist(h.sumX / int64(h.things)), Y: h.north}})
		}
	}
}

// gather takes all heaps that hang together with one, and returns their total and the fullest.
func (c *Crowds) gather(start *heap) (total int, fullest *heap) {
	for c.toVisit, fullest = append(c.toVisit[:0], start), start; len(c.toVisit) > 0; {
		h := c.toVisit[len(c.toVisit)-1]
		if c.toVisit = c.toVisit[:len(c.toVisit)-1]; h.taken {
			continue
		}
		if h.taken, total = true, total+h.total; h.total > fullest.total {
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
