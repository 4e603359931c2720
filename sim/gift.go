package sim

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// canGive reports whether one seat may give something to another.
func (w *World) canGive(from, to order.Seat) bool {
	return int(to) < len(w.seats) && to != from && !w.seats[to].defeated && w.seats[to].team == w.seats[from].team
}

// giveUnit hands a unit to an ally, without its orders. A commander is its owner's life, and stays.
func (w *World) giveUnit(u *unit, to order.Seat) {
	if !w.canGive(u.owner, to) || u.id == w.seats[u.owner].commander || u.fuse > 0 {
		return
	}
	if w.atLimit(to) {
		w.alert(limitReached, u)
		return
	}
	giver := &w.seats[u.owner]
	giver.units--
	if u.finished() {
		giver.score.Built--
		w.seats[to].score.Built++
		giver.kept = giver.kept.Add(u.kind.Stores) // a store goes empty, and what it held stays
	}
	u.owner = to
	u.queue = u.queue[:0]
	u.begin(task{})
	w.register(u)
}

// giveResources moves as much of an amount as the giver has, and the ally can store.
func (w *World) giveResources(from, to order.Seat, amount rules.Resources) {
	if !w.canGive(from, to) {
		return
	}
	giver, taker := &w.seats[from].economy, &w.seats[to].economy
	room := taker.Capacity.Sub(taker.Stored)
	amount.Mass = max(min(amount.Mass, giver.Stored.Mass, room.Mass), 0)
	amount.Energy = max(min(amount.Energy, giver.Stored.Energy, room.Energy), 0)
	giver.Stored = giver.Stored.Sub(amount)
	taker.Stored = taker.Stored.Add(amount)
}
