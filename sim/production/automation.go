package production

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file is a building's side of what its seat does unasked: quotas, and upgrades in turn.

// Want returns the quota for a type, or 0.
func Want(quotas []view.Quota, t rules.TypeID) int32 {
	if i, found := slices.BinarySearchFunc(quotas, t, compareQuota); found {
		return quotas[i].Want
	}
	return 0
}

func compareQuota(q view.Quota, t rules.TypeID) int { return cmp.Compare(q.Type, t) }

// setQuota ends all quotas if it is given no type.
func (p *Plan) setQuota(t rules.TypeID, want int32) {
	switch i, found := slices.BinarySearchFunc(p.Quotas, t, compareQuota); {
	case t == rules.NoType:
		p.Quotas = p.Quotas[:0]
	case found && want <= 0:
		p.Quotas = slices.Delete(p.Quotas, i, i+1)
	case found:
		p.Quotas[i].Want = min(want, MaxCount)
	case want > 0:
		p.Quotas = slices.Insert(p.Quotas, i, view.Quota{Type: t, Want: min(want, MaxCount)})
	}
	if b := p.ForQuota(); b != nil && Want(p.Quotas, b.Type) == 0 {
		b.Count = 0
	}
}

// ForQuota returns the one entry that a quota may have in a queue, or nil.
func (p *Plan) ForQuota() *view.Batch {
	if i := p.placeOfRole(view.ForQuota); i >= 0 {
		return &p.Batches[i]
	}
	return nil
}

// FreeForQuota reports whether a quota may add a unit. A loop never ends, so that takes one in each round.
func (p *Plan) FreeForQuota() bool {
	return InHand(p.Batches) == nil && len(p.Batches) < MaxBatches ||
		p.Repeats && p.ForQuota() == nil && len(p.Batches) < MaxPlanned
}

// AddForQuota puts a unit behind all that the player has ordered.
func (p *Plan) AddForQuota(t rules.TypeID) {
	p.Batches = append(p.Batches, view.Batch{ID: p.name(order.BatchID{}), Type: t, Role: view.ForQuota, Count: 1})
	p.tidy()
}

// DropForQuota takes that unit off again. There must be one.
func (p *Plan) DropForQuota() {
	p.ForQuota().Count = 0
	p.tidy()
}

// deferQuota lets all that the player has ordered go before a quota's unit.
func (p *Plan) deferQuota() {
	if i := p.placeOfRole(view.ForQuota); i >= 0 {
		p.shift(i, len(p.Batches)-1)
	}
}

// InTurn reports whether an entry is an upgrade that has its seat's turn, or waits for that.
func InTurn(b *view.Batch) bool { return b.Role == view.AwaitsTurn || b.Role == view.HasTurn }

// NextInTurn returns the first such entry of a queue, or nil.
func NextInTurn(batches []view.Batch) *view.Batch {
	for i := range batches {
		if InTurn(&batches[i]) {
			return &batches[i]
		}
	}
	return nil
}

// ReadyForTurn reports whether an upgrade waits with nothing before it but a loop, or a quota's unit.
// A factory that has other orders to finish lets the turn go by, so that it holds up nobody.
func (p *Plan) ReadyForTurn() bool {
	building := p.Type
	for i := range p.Batches {
		switch b := &p.Batches[i]; {
		case b.Role == view.AwaitsTurn:
			return true
		case b.Role == view.ForQuota:
		case b.Role != view.Planned || b.Type == building.Upgrade || !p.Repeats:
			return false
		}
	}
	return false
}

// TakeTurn ends the wait. The building must be ready.
func (p *Plan) TakeTurn() {
	p.Batches[p.placeOfRole(view.AwaitsTurn)].Role = view.HasTurn
	p.deferQuota()
	p.tidy()
}
