package sim

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/production"
	"github.com/ackack-rts/ackack/sim/view"
)

// planOf returns a building's queue and quotas, to be changed and then handed to adopt.
func (w *World) planOf(u *unit) production.Plan {
	return production.Plan{
		Rules: w.rules, Type: w.rules.Type(u.typ), Repeats: u.switches.Has(order.Repeating),
		Batches: u.batches, Quotas: u.quotas, Serial: u.labour.lastBatch,
	}
}

func (w *World) adopt(u *unit, p *production.Plan) {
	u.batches, u.quotas = p.Batches, p.Quotas
	u.labour.lastBatch = p.Serial
	w.seats[u.owner].refund(p.Refund)
}

// making returns the entry that a building works on unless it is paused, or nil.
func (u *unit) making() *view.Batch {
	if u.switches.Has(order.Paused) {
		return nil
	}
	return production.InHand(u.batches)
}

// editPlan runs a command on a building's queue or quotas.
func (w *World) editPlan(u *unit, c *order.Command) {
	if !u.def.IsBuilding() {
		return
	}
	p := w.planOf(u)
	p.Apply(c, w.seats[u.owner].turns)
	w.adopt(u, &p)
	if len(u.batches) == 0 || u.batches[0].Done == 0 {
		u.labour.shutIn = 0
	}
}

// cancel gives up an unfinished unit, or a finished one's queue and quotas, and returns the mass spent.
func (w *World) cancel(u *unit, c *order.Command) {
	w.editPlan(u, c)
	if !u.finished() {
		w.seats[u.owner].refund(u.massInside())
		u.cancelled = true
	}
}

// copyFactory makes a factory work as a friendly one does.
func (w *World) copyFactory(u, model *unit) {
	if model == nil || model == u || model.team != u.team || !model.def.IsFactory() {
		return
	}
	u.switches.CopyFrom(model.switches)
	u.doctrine = model.doctrine
	w.copyRally(u, model)
	p, theirs := w.planOf(u), w.planOf(model)
	p.Copy(&theirs, w.seats[u.owner].turns)
	w.adopt(u, &p)
}

// runBuilding is a finished building's part of runTasks. It also lists it for planProduction.
func (w *World) runBuilding(u *unit) {
	if u.def.IsFactory() {
		w.followRally(u)
	}
	w.produce(u)
	w.queueForTurn(u)
	if len(u.quotas) > 0 && !u.switches.Has(order.Paused) {
		w.keepers = append(w.keepers, u.id.Slot())
	}
}

// planProduction does what a seat decides for all its buildings together. They begin on it in the next tick.
func (w *World) planProduction() {
	w.passTurns()
	w.keepQuotas()
	w.turns, w.keepers = [order.MaxSeats]turn{}, w.keepers[:0]
}

// produce works on the first entry of a building's queue, and delivers it when it is done.
func (w *World) produce(u *unit) {
	b := u.making()
	if b == nil {
		return
	}
	if b.Type != u.def.Upgrade && w.atLimit(u.owner) {
		w.alert(limitReached, u)
		return
	}
	if b.Done == w.rules.Type(b.Type).Work && !w.deliver(u) {
		return
	}
	if u.making() != nil {
		w.employ(u, producing, u)
	}
}

// deliver takes what is finished off a building's queue, unless that is a unit with no way out.
func (w *World) deliver(u *unit) (delivered bool) {
	t := u.batches[0].Type
	upgrades := t == u.def.Upgrade
	if !upgrades && !w.release(u, t) {
		return false
	}
	u.labour.shutIn = 0
	p := w.planOf(u)
	p.Deliver()
	w.adopt(u, &p)
	if upgrades {
		w.upgrade(u)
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
