package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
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
