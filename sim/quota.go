package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/production"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// stock is how one seat stands with one type, in this tick.
type stock struct {
	alive    int32
	inHand   int32 // of factories that are at work
	forQuota int32 // of those
	spare    *unit // the factory that has done least on one that its quota does not need, if the others are made
}

// census has the stocks by seat and type. If any factory has a quota, it is taken while the income is collected.
type census [order.MaxSeats][rules.MaxTypes + 1]stock

// keepQuotas has factories make what their seats lack.
func (w *World) keepQuotas() {
	for _, slot := range w.keepers {
		w.findSpare(&w.units[slot])
	}
	for _, slot := range w.keepers {
		w.keepQuota(&w.units[slot])
	}
}

// countStock adds an active unit to the census.
func (w *World) countStock(u *unit) {
	w.census[u.owner][u.typ].alive++
	if !u.def.IsBuilding() {
		return
	}
	if b := u.making(); b != nil {
		w.census[u.owner][b.Type].count(b, 1)
	}
}

func (s *stock) count(inHand *view.Batch, n int32) {
	s.inHand += n
	if inHand.Role == view.ForQuota {
		s.forQuota += n
	}
}

// findSpare leaves out what is in hand by direct order. That keeps a quota from beginning a unit, but to end one for
// it too would waste the energy in unit after unit, beside a loop that makes the same type.
func (w *World) findSpare(u *unit) {
	b := u.making()
	if b == nil || b.Role != view.ForQuota {
		return
	}
	s := &w.census[u.owner][b.Type]
	if s.alive+s.forQuota > production.Want(u.quotas, b.Type) && (s.spare == nil || b.Done < s.spare.batches[0].Done) {
		s.spare = u
	}
}

func (w *World) keepQuota(u *unit) {
	p, stocks := w.planOf(u), &w.census[u.owner]
	switch b := p.ForQuota(); {
	case b == nil && p.FreeForQuota():
		t := scarcest(u, stocks)
		if t == rules.NoType {
			return
		}
		p.AddForQuota(t)
		if first := &p.Batches[0]; first.Role == view.ForQuota {
			stocks[t].count(first, 1)
		}
	case b == nil:
		return
	case stocks[b.Type].spare == u:
		stocks[b.Type].count(b, -1)
		p.DropForQuota()
	case b != u.making() && b.Done == 0 && stocks[b.Type].expected() >= production.Want(u.quotas, b.Type):
		p.DropForQuota()
	}
	w.adopt(u, &p)
}

func (s *stock) expected() int32 { return s.alive + s.inHand }

// scarcest returns the type that a factory can make whose quota is least filled, or NoType if all are.
func scarcest(u *unit, stocks *[rules.MaxTypes + 1]stock) rules.TypeID {
	best, bestHave := view.Quota{Want: 1}, int32(1)
	for _, q := range u.quotas {
		have := stocks[q.Type].expected()
		if have*best.Want < bestHave*q.Want && slices.Contains(u.def.Builds, q.Type) {
			best, bestHave = q, have
		}
	}
	return best.Type
}
