// Package production is the logic of a building's queue and quotas.
//
// The simulation runs commands through it, and so does the interface's forecast, which therefore cannot differ.
// It trusts no command. An edit names its entry by an [order.BatchID], and touches no other, except that
// an upgrade takes with it whatever needs it.
package production

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Limits of a queue. One that is full still has room for a raid's anti-air, and for what comes round again.
const (
	MaxPlanned = 64 // entries, when one is added at the end
	maxUrgent  = MaxPlanned + 8
	MaxBatches = maxUrgent + 8
	MaxCount   = 999 // of an entry, or of a quota
)

// Plan is what one building is to make. Its methods change the lists in place.
type Plan struct {
	Rules   *rules.Rules
	Type    *rules.Unit
	Repeats bool
	Batches []view.Batch
	Quotas  []view.Quota // by rising type
	Serial  uint32       // of the last entry that the building named itself
	Refund  rules.Amount // the mass that was in the entries that have been dropped
}

// InHand returns the entry that is worked on, or nil.
func InHand(batches []view.Batch) *view.Batch {
	if len(batches) == 0 || batches[0].Role == view.AwaitsTurn {
		return nil
	}
	return &batches[0]
}

func makes(building *rules.Unit, t rules.TypeID) bool {
	return t != rules.NoType && (t == building.Upgrade || slices.Contains(building.Builds, t))
}

// after returns what a building is once it has made a batch.
func (p *Plan) after(building *rules.Unit, b *view.Batch) *rules.Unit {
	if b.Type == building.Upgrade {
		return p.Rules.Type(b.Type)
	}
	return building
}

// typeAt returns what the building will be when it comes to a place in its queue.
func (p *Plan) typeAt(place int) *rules.Unit {
	building := p.Type
	for i := range place {
		building = p.after(building, &p.Batches[i])
	}
	return building
}

// Final returns what the building will be once the upgrades in its queue are done.
func (p *Plan) Final() *rules.Unit { return p.typeAt(len(p.Batches)) }

// Takes reports whether a unit or an upgrade can be added to the queue, given room.
func (p *Plan) Takes(t rules.TypeID) bool { return p.Type.IsBuilding() && makes(p.Final(), t) }

// IsUpgrade reports whether the entry at a place is one.
func (p *Plan) IsUpgrade(place int) bool { return p.Batches[place].Type == p.typeAt(place).Upgrade }

// place returns that of the entry with just this id, or -1.
func (p *Plan) place(id order.BatchID) int {
	return slices.IndexFunc(p.Batches, func(b view.Batch) bool { return b.ID == id })
}

// Find returns the place of an entry, or -1. One that has been made since is followed round a repeating queue.
func (p *Plan) Find(id order.BatchID) int {
	if i := p.place(id); i >= 0 {
		return i
	}
	return slices.IndexFunc(p.Batches, func(b view.Batch) bool {
		return b.ID.Author == id.Author && b.ID.Serial == id.Serial && int16(b.ID.Lap-id.Lap) > 0
	})
}

func (p *Plan) placeOfType(t rules.TypeID) int {
	return slices.IndexFunc(p.Batches, func(b view.Batch) bool { return b.Type == t })
}

func (p *Plan) placeOfRole(role view.Role) int {
	return slices.IndexFunc(p.Batches, func(b view.Batch) bool { return b.Role == role })
}

// name returns the id that was asked for, or one of the building's own if that is none or taken.
func (p *Plan) name(id order.BatchID) order.BatchID {
	for id == (order.BatchID{}) || p.place(id) >= 0 {
		p.Serial++
		id = order.BatchID{Serial: p.Serial}
	}
	return id
}

// shift moves an entry towards a place, as far as all can still be made: no unit gets before the upgrade that it needs.
func (p *Plan) shift(from, to int) {
	for ; from > to && p.swap(from-1); from-- {
	}
	for ; from < to && p.swap(from); from++ {
	}
}

// swap exchanges an entry with the next, if both can then be made.
func (p *Plan) swap(place int) (swapped bool) {
	building, a, b := p.typeAt(place), &p.Batches[place], &p.Batches[place+1]
	if !makes(building, b.Type) || !makes(p.after(building, b), a.Type) {
		return false
	}
	*a, *b = *b, *a
	return true
}

// tidy restores, after any change, what [Plan.Valid] asks for and what the building counts on.
func (p *Plan) tidy() {
	p.dropImpossible()
	p.passWaiting()
	p.gatherWork()
	p.mergeNeighbours()
}

func (p *Plan) dropImpossible() {
	building, kept := p.Type, p.Batches[:0]
	for _, b := range p.Batches {
		if b.Count > 0 && makes(building, b.Type) {
			building = p.after(building, &b)
			kept = append(kept, b)
		} else {
			p.refund(&b)
		}
	}
	p.Batches = kept
	p.Quotas = slices.DeleteFunc(p.Quotas, func(q view.Quota) bool { return !slices.Contains(building.Builds, q.Type) })
}

func (p *Plan) refund(b *view.Batch) {
	p.Refund += p.Rules.Type(b.Type).PaidFor(b.Done).Mass
	b.Done = 0
}

// passWaiting lets all that can go before an upgrade that waits for its turn.
func (p *Plan) passWaiting() {
	waiting := p.placeOfRole(view.AwaitsTurn)
	if waiting < 0 {
		return
	}
	building := p.typeAt(waiting)
	for i := waiting + 1; i < len(p.Batches); i++ {
		if slices.Contains(building.Builds, p.Batches[i].Type) {
			p.shift(i, waiting)
			waiting = p.placeOfRole(view.AwaitsTurn)
		}
	}
}

// gatherWork hands a begun unit to the first entry of its type, so that no second one is begun beside it.
func (p *Plan) gatherWork() {
	for i := range p.Batches {
		b := &p.Batches[i]
		if b.Done == 0 {
			continue
		}
		if first := &p.Batches[p.placeOfType(b.Type)]; first.Done == 0 {
			first.Done, b.Done = b.Done, 0
		}
	}
}

func (p *Plan) mergeNeighbours() {
	kept := p.Batches[:0]
	for _, b := range p.Batches {
		if n := len(kept); n > 0 && merge(&kept[n-1], &b) {
			continue
		}
		kept = append(kept, b)
	}
	p.Batches = kept
}

func merge(into, b *view.Batch) (merged bool) {
	if into.Type != b.Type || into.Role != b.Role || b.Done > 0 || into.Count+b.Count > MaxCount {
		return false
	}
	into.Count += b.Count
	return true
}

// Valid checks a plan that was decoded.
func (p *Plan) Valid() bool {
	if !p.Type.IsBuilding() {
		return len(p.Batches) == 0 && len(p.Quotas) == 0
	}
	building := p.Type
	for i := range p.Batches {
		b := &p.Batches[i]
		if !makes(building, b.Type) || !p.validBatch(b, b.Type == building.Upgrade) || p.place(b.ID) != i {
			return false
		}
		building = p.after(building, b)
	}
	for i, q := range p.Quotas {
		sorted := i == 0 || p.Quotas[i-1].Type < q.Type
		if !sorted || q.Want < 1 || q.Want > MaxCount || !slices.Contains(building.Builds, q.Type) {
			return false
		}
	}
	return true
}

func (p *Plan) validBatch(b *view.Batch, upgrade bool) bool {
	switch {
	case b.ID == order.BatchID{} || b.Role >= view.Roles || b.Done < 0 || b.Done > p.Rules.Type(b.Type).Work:
		return false
	case upgrade:
		return b.Count == 1 && b.Role != view.ForQuota
	}
	return b.Count >= 1 && b.Count <= MaxCount && !InTurn(b)
}
