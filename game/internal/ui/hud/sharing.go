package hud

import (
	"time"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// sharing is with whom the player shares control, and who does with the player.
type sharing struct {
	seat            order.Seat // the player's
	helpers, helped order.Seats
}

// tellOfSharing announces each change to both sides. What stands when a match is opened counts as one.
func (a *Alerts) tellOfSharing(f *view.Frame, now time.Duration) {
	if f.Seat != a.sharing.seat { // the viewer shows another player's frames
		a.sharing = sharing{seat: f.Seat}
	}
	tell := func(known *order.Seats, seat order.Seat, on bool, begun, ended msg.Code) {
		switch {
		case known.Has(seat) == on:
		case on:
			a.announce(seat, begun, now)
		default:
			a.announce(seat, ended, now)
		}
		known.Set(seat, on)
	}
	for seat := range order.Seat(len(f.Players)) {
		if f.Seat != view.Everyone && seat != f.Seat {
			tell(&a.sharing.helpers, seat, f.Players[f.Seat].Helpers.Has(seat), "sharing.given", "sharing.taken_back")
			tell(&a.sharing.helped, seat, f.MayCommand(seat), "sharing.received", "sharing.lost")
		}
	}
}
