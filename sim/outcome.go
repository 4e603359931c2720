package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func (w *World) offerDraw(by order.Seat, on bool) {
	w.seats[by].offersDraw = on
	w.seats[by].acceptsDraw = false
}

// answerDraw accepts the offers that stand, or declines them. A draw needs everyone, so one refusal ends them all.
func (w *World) answerDraw(by order.Seat, accept bool) {
	switch {
	case w.seats[by].offersDraw || !w.drawOffered():
	case accept:
		w.seats[by].acceptsDraw = true
	default:
		for i := range w.seats {
			w.offerDraw(order.Seat(i), false)
		}
		w.events = append(w.events, view.Event{Kind: view.DrawDeclined, Owner: by})
	}
}

func (w *World) drawOffered() bool {
	return slices.ContainsFunc(w.seats, func(s seat) bool { return s.offersDraw && !s.defeated })
}

// expireAnswers lets no acceptance outlive the offers, or it could be taken up when the match stands otherwise.
func (w *World) expireAnswers() {
	if w.drawOffered() {
		return
	}
	for i := range w.seats {
		w.seats[i].acceptsDraw = false
	}
}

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
