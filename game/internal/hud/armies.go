package hud

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// leastArmy is the fewest fighters that are worth a number.
const leastArmy = 5

// Army is one seat's fighters that stand together.
type Army struct {
	Owner order.Seat
	Count int
	Head  fixed.Vec // above its middle, level with the northmost
}

// Armies counts crowds of fighters, whose icons hide each other from afar. The zero value is ready.
type Armies struct {
	tick    fixed.Tick
	seat    order.Seat
	reach   fixed.Dist
	found   []Army
	squares map[square]crowd
	inOrder []square
	toVisit []square
}

type square struct {
	x, y  fixed.Dist
	owner order.Seat
}

type crowd struct {
	count int
	sumX  int64
	north fixed.Dist
}

func (c crowd) with(o crowd) crowd {
	if c.count == 0 {
		return o
	}
	return crowd{c.count + o.count, c.sumX + o.sumX, min(c.north, o.north)}
}

// Of returns a frame's armies. Units are together if they stand in squares with sides of reach that touch.
func (a *Armies) Of(r *rules.Rules, f *view.Frame, reach fixed.Dist) []Army {
	if f.Tick == a.tick && f.Seat == a.seat && reach == a.reach {
		return a.found
	}
	if a.squares == nil {
		a.squares = map[square]crowd{}
	}
	a.tick, a.seat, a.reach, a.found, a.inOrder = f.Tick, f.Seat, reach, a.found[:0], a.inOrder[:0]
	for i := range f.Units {
		u := &f.Units[i]
		if t := r.Type(u.Type); t.Armed() && t.Class != rules.Building && !t.IsBuilder() && u.Built == view.Full {
			at := square{u.Pos.X / reach, u.Pos.Y / reach, u.Owner}
			before := a.squares[at]
			if a.squares[at] = before.with(crowd{1, int64(u.Pos.X), u.Pos.Y}); before.count == 0 {
				a.inOrder = append(a.inOrder, at)
			}
		}
	}
	for _, start := range a.inOrder {
		if c := a.gather(start); c.count >= leastArmy {
			a.found = append(a.found, Army{start.owner, c.count, fixed.Vec{X: fixed.Dist(c.sumX / int64(c.count)), Y: c.north}})
		}
	}
	return a.found
}

// gather takes out all squares that hang together with one.
func (a *Armies) gather(start square) (all crowd) {
	for a.toVisit = append(a.toVisit[:0], start); len(a.toVisit) > 0; {
		at := a.toVisit[len(a.toVisit)-1]
		a.toVisit = a.toVisit[:len(a.toVisit)-1]
		if c, there := a.squares[at]; there {
			all = all.with(c)
			delete(a.squares, at)
			for i := range fixed.Dist(9) {
				a.toVisit = append(a.toVisit, square{at.x + i%3 - 1, at.y + i/3 - 1, at.owner})
			}
		}
	}
	return all
}
