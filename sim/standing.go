package sim

import "github.com/ackack-rts/ackack/sim/order"

// Defeated reports whether a seat is out of the match. Every frame tells that too, at a far greater cost.
func (w *World) Defeated(seat order.Seat) bool { return w.seats[seat].defeated }
