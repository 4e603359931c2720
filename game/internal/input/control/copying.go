package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	plans "github.com/ackack-rts/ackack/sim/production"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// objectionToModel returns why the selected factories cannot copy what is pointed at, or "".
func (p *production) objectionToModel(t target) msg.Code {
	if t.friend == nil || !p.known.rules.Type(t.friend.Type).IsFactory() || !p.selection.some(p.copierOf(t.id)) {
		return "factories.needs_model"
	}
	return ""
}

func (p *production) copierOf(model order.UnitID) test {
	heeds := p.known.heeds(order.CopyFactory)
	return func(u *view.Unit, t *rules.Unit) bool { return heeds(u, t) && u.ID != model }
}

// copyFactory has the selected factories work as a model does, and tells what any of them had to leave out.
func (p *production) copyFactory(model target) {
	copiers := p.selection.those(p.copierOf(model.id))
	var wanted []rules.TypeID
	plan := p.known.planOf(model.friend)
	for place, b := range plan.Batches {
		if !plan.IsUpgrade(place) && b.Role != view.ForQuota {
			wanted = append(wanted, b.Type)
		}
	}
	for _, q := range plan.Quotas {
		wanted = append(wanted, q.Type)
	}
	p.out.send(order.Command{Kind: order.CopyFactory, Units: copiers, Target: model.id})
	p.out.mark(order.CopyFactory, model.pos)

	slices.Sort(wanted)
	var leftOut []string
	for _, kind := range slices.Compact(wanted) {
		if p.anyLacks(copiers, kind) {
			leftOut = append(leftOut, p.known.rules.Type(kind).Name)
		}
	}
	const mostNames = 3
	switch count := msg.Count(len(copiers)); {
	case len(leftOut) == 0:
		p.out.tell("factories.copied", count)
	case len(leftOut) <= mostNames:
		p.out.tell("factories.copied_without", msg.List("Names", leftOut))
	default:
		p.out.tell("factories.copied_without_many", msg.Count(len(leftOut)))
	}
}

func (p *production) anyLacks(factories []order.UnitID, kind rules.TypeID) bool {
	for u := range p.known.frame.UnitsOf(factories) {
		if p.known.queued(u, kind) == 0 && plans.Want(p.known.frame.QuotasOf(u), kind) == 0 {
			return true
		}
	}
	return false
}
