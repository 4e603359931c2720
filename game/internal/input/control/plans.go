package control

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	plans "github.com/ackack-rts/ackack/sim/production"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file reads and foresees buildings' queues with the simulation's own logic.

// planOf returns a friendly building's plan. Its lists are the frame's, and must not be changed.
func (k *knowledge) planOf(u *view.Unit) plans.Plan {
	return plans.Plan{
		Rules: k.rules, Type: k.rules.Type(u.Type), Repeats: u.Switches.Has(order.Repeating),
		Batches: k.frame.QueueOf(u), Quotas: k.frame.QuotasOf(u),
	}
}

// finalType returns what a unit will be once the upgrades in its queue are done.
func (k *knowledge) finalType(u *view.Unit) *rules.Unit {
	plan := k.planOf(u)
	return plan.Final()
}

// dueUpgrade returns the upgrade that a building would begin or queue if it were told to, or NoType.
func (k *knowledge) dueUpgrade(u *view.Unit) rules.TypeID {
	if b := plans.NextInTurn(k.frame.QueueOf(u)); b != nil && b.Role == view.AwaitsTurn {
		return b.Type
	}
	return k.finalType(u).Upgrade
}

// queued returns how many of a type the player has ordered from a building.
func (k *knowledge) queued(u *view.Unit, kind rules.TypeID) (count int32) {
	for _, batch := range k.frame.QueueOf(u) {
		if batch.Type == kind && batch.Role != view.ForQuota {
			count += batch.Count
		}
	}
	return count
}

// foreseeProduction reports whether a command is one for buildings' plans or for priorities, and then foresees it.
func (fc *forecast) foreseeProduction(c *order.Command) bool {
	if !plans.Edits(c.Kind) && c.Kind != order.CopyFactory && c.Kind != order.SetPriority {
		return false
	}
	f, turn := fc.known.frame, uint32(1)
	if c.DrawsTurn() {
		for i := range f.Batches {
			turn = max(turn, f.Batches[i].Turn+1)
		}
	}
	model := f.Unit(c.Target)
	for u := range f.UnitsOf(c.Units) {
		switch {
		case c.Kind == order.SetPriority:
			u.Switches.SetPriority(c.Priority)
		case c.Kind != order.CopyFactory:
			fc.changePlan(u, func(plan *plans.Plan) { plan.Apply(c, turn) })
		case model != nil && model != u:
			u.Switches.CopyFrom(model.Switches)
			u.Doctrine, u.Orders = model.Doctrine, appendSpan(&f.Orders, f.OrdersOf(model))
			theirs := fc.known.planOf(model)
			fc.changePlan(u, func(plan *plans.Plan) { plan.Copy(&theirs, turn) })
		}
	}
	return true
}

func (fc *forecast) changePlan(u *view.Unit, change func(*plans.Plan)) {
	f, plan := fc.known.frame, fc.known.planOf(u)
	if len(f.Batches)+len(f.Quotas) >= maxForeseen {
		return
	}
	plan.Batches, plan.Quotas = slices.Clone(plan.Batches), slices.Clone(plan.Quotas)
	plan.Serial = math.MaxInt32 // the building's own count is not known, and a guess must name no real entry
	change(&plan)
	u.Queue, u.Quotas = appendSpan(&f.Batches, plan.Batches), appendSpan(&f.Quotas, plan.Quotas)
	u.Progress = 0
	if len(plan.Batches) > 0 {
		u.Progress = plan.Batches[0].Progress(plan.Rules)
	}
}

func appendSpan[T any](list *[]T, items []T) view.Span {
	from := int32(len(*list))
	*list = append(*list, items...)
	return view.Span{From: from, To: int32(len(*list))}
}
