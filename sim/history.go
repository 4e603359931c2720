package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// A seat's history starts with a sample every firstInterval. When it is full,
// every other sample goes and the interval doubles, so its size is bounded.
const (
	firstInterval = 10 * fixed.Second
	maxSamples    = 128
)

// sampleHistory samples each seat's fortunes, for the graphs at the end of a match.
func (w *World) sampleHistory() {
	if w.tick%w.interval != 0 || w.outcome.Over {
		return
	}
	for i := range w.seats {
		s := &w.seats[i]
		sample := view.Sample{Earned: s.score.Earned, Army: w.army(order.Seat(i)), MassKilled: s.score.MassKilled}
		s.history = append(s.history, sample)
	}
	if len(w.seats[0].history) < maxSamples {
		return
	}
	w.interval *= 2
	for i := range w.seats {
		s := &w.seats[i]
		for k := range maxSamples / 2 {
			s.history[k] = s.history[2*k+1]
		}
		s.history = s.history[:maxSamples/2]
	}
}

// army returns the mass of a seat's mobile fighters.
func (w *World) army(seat order.Seat) (mass rules.Amount) {
	for i := range w.units {
		u := &w.units[i]
		if u.owner == seat && u.finished() && u.kind.Armed() && !u.kind.IsBuilding() && u.id != w.seats[seat].commander {
			mass += u.kind.Cost.Mass
		}
	}
	return mass
}
