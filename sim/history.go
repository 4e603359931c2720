package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// A seat's history starts with a sample every firstInterval. When it is full,
// every other sample goes and the interval doubles, so its size is bounded.
const (
	firstInterval = 10 * fixed.Second
	maxSamples    = 128
)

// chronicle samples each seat's fortunes, for the graphs at the end of a match.
func (w *World) chronicle() {
	if w.tick%w.interval != 0 || w.outcome.Over {
		return
	}
	for i := range w.seats {
		s := &w.seats[i]
		s.history = append(s.history, view.Sample{Earned: s.score.Earned, MassKilled: s.score.MassKilled})
	}
	for i := range w.units {
		if u := &w.units[i]; u.finished() && u.kind.Armed() && u.kind.Speed > 0 && u.id != w.seats[u.owner].commander {
			history := w.seats[u.owner].history
			history[len(history)-1].Army += u.kind.Cost.Mass
		}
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
