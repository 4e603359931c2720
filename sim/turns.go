package sim

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/production"
	"github.com/ackack-rts/ackack/sim/view"
)

// turn is where a seat's upgrades in turn stand in this tick. It is found anew in each, so
// whatever ends an upgrade passes the turn on: its completion, a cancel, a death or a gift.
type turn struct {
	taken  bool
	next   *unit // or nil
	number uint32
}

// drawTurn gives the upgrades of a command a number behind all earlier ones, also in an ally's buildings.
func (w *World) drawTurn(by order.Seat, c *order.Command) {
	if !c.DrawsTurn() {
		return
	}
	for i := range w.seats {
		if s := &w.seats[i]; s.team == w.seats[by].team {
			s.turns++
		}
	}
}

// queueForTurn notes a building's claim. One that is paused keeps the turn if it has that, and else lets it go by.
func (w *World) queueForTurn(u *unit) {
	b, t := production.NextInTurn(u.batches), &w.turns[u.owner]
	switch {
	case b == nil:
	case b.Role == view.HasTurn:
		t.taken = true
	case u.switches.Has(order.Paused) || t.next != nil && t.number <= b.Turn:
	default:
		if p := w.planOf(u); p.ReadyForTurn() {
			t.next, t.number = u, b.Turn
		}
	}
}

func (w *World) passTurns() {
	for _, t := range &w.turns {
		if t.next != nil && !t.taken {
			p := w.planOf(t.next)
			p.TakeTurn()
			w.adopt(t.next, &p)
		}
	}
}
