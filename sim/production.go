package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Limits of a building's queue.
const (
	maxBatches = 64
	maxBatch   = 999
)

// enqueue adds to a building's queue whatever it can make once the upgrades already in it are done.
func (w *World) enqueue(u *unit, t rules.TypeID, count int32) {
	if !u.def.IsBuilding() || !w.rules.Has(t) {
		return
	}
	def := u.def
	for _, b := range u.batches {
		if b.Type == def.Upgrade {
			def = w.rules.Type(b.Type)
		}
	}
	count = min(count, maxBatch)
	switch last := len(u.batches) - 1; {
	case t != def.Upgrade && !slices.Contains(def.Builds, t):
	case last >= 0 && u.batches[last].Type == t:
		u.batches[last].Count = min(u.batches[last].Count+count, maxBatch)
	case len(u.batches) == maxBatches:
	case t == def.Upgrade:
		u.batches = append(u.batches, view.Batch{Type: t, Count: 1})
	default:
		u.batches = append(u.batches, view.Batch{Type: t, Count: count})
	}
}

// dequeue takes units of a type out of a queue, from its end, and with an upgrade all that needs it.
func (w *World) dequeue(u *unit, t rules.TypeID, count int32) {
	for i := len(u.batches) - 1; i >= 0; i-- {
		if b := &u.batches[i]; b.Type == t {
			taken := min(count, b.Count)
			b.Count, count = b.Count-taken, count-taken
		}
	}
	if len(u.batches) > 0 && u.batches[0].Count == 0 {
		w.refundOutput(u)
	}
	wanted := u.batches
	u.batches = nil
	for _, b := range wanted {
		if b.Count > 0 {
			w.enqueue(u, b.Type, b.Count)
		}
	}
}

// cancel gives up an unfinished unit, or a finished one's queue, and returns the mass spent.
func (w *World) cancel(u *unit) {
	if len(u.batches) > 0 {
		w.refundOutput(u)
		u.batches = nil
	}
	if !u.finished() {
		w.seats[u.owner].refund(u.massInside())
		u.cancelled = true
	}
}

func (w *World) refundOutput(u *unit) {
	w.seats[u.owner].refund(paidFor(w.rules.Type(u.batches[0].Type), u.labour.output).Mass)
	u.labour.output, u.labour.shutIn = 0, 0
}

// produce works on the first entry of a building's queue, and delivers it when it is done.
func (w *World) produce(u *unit) {
	if len(u.batches) == 0 || u.switches.Has(order.Paused) {
		return
	}
	t := u.batches[0].Type
	if t != u.def.Upgrade && w.atLimit(u.owner) {
		w.alert(limitReached, u)
		return
	}
	if u.labour.output == w.rules.Type(t).Work && !w.deliver(u, t) {
		return
	}
	if len(u.batches) > 0 {
		w.employ(u, producing, u)
	}
}

// deliver takes what is finished off a building's queue, unless that is a unit with no way out.
func (w *World) deliver(u *unit, t rules.TypeID) (delivered bool) {
	upgrades := t == u.def.Upgrade
	if !upgrades && !w.release(u, t) {
		return false
	}
	u.labour.output, u.labour.shutIn = 0, 0
	u.batches[0].Count--
	if u.batches[0].Count == 0 {
		u.batches = slices.Delete(u.batches, 0, 1)
	}
	switch {
	case upgrades:
		w.upgrade(u)
	case u.switches.Has(order.Repeating):
		w.enqueue(u, t, 1)
	}
	return true
}

// upgrade turns a building into its better self, as damaged as it was.
func (w *World) upgrade(u *unit) {
	old := u.def
	u.typ, u.def = old.Upgrade, w.rules.Type(old.Upgrade)
	u.health = max(u.def.Health-(old.Health-u.health), 1)
	u.shield.strength = min(u.shield.strength, u.def.Shield.Strength)
	u.labour.repaired = 0
	clear(u.guns[max(len(u.def.Weapons), 1):])
	w.report(view.Completed, u)
}

// rally hands a factory's orders to a unit that it made. Without any, the unit makes room for the next.
func (w *World) rally(made, factory *unit) {
	made.doctrine = factory.doctrine
	if !factory.idle() {
		w.give(made, factory.task, true)
	}
	for _, t := range factory.queue {
		if t.home && t.pos == factory.defaultRally() && made.rollingOut() {
			t.pos = w.rallyBeyond(made, factory)
		}
		w.give(made, t, true)
	}
	switch {
	case !made.idle():
	case made.rollingOut():
		w.give(made, task{kind: order.Move, pos: made.course.end}, true) // and from there on; see emerge
	default:
		w.give(made, task{kind: order.Move, pos: w.terrain.Clamp(factory.defaultRally())}, true)
	}
}
