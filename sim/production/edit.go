package production

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Edits reports whether a kind of command is one for [Plan.Apply].
func Edits(kind order.Kind) bool {
	switch kind {
	case order.Produce, order.ResizeBatch, order.MoveBatch, order.SkipBatch, order.SetQuota, order.Cancel:
		return true
	default:
		return false
	}
}

// Apply runs a command. An upgrade that it queues in turn gets that number.
func (p *Plan) Apply(c *order.Command, turn uint32) {
	switch c.Kind {
	case order.Produce:
		p.produce(c, turn)
	case order.ResizeBatch:
		p.resize(p.Find(c.Batch), c.Count)
	case order.MoveBatch:
		p.move(c)
	case order.SkipBatch:
		p.skip(c.Batch)
	case order.SetQuota:
		p.setQuota(c.Type, c.Count)
	case order.Cancel:
		p.Quotas = p.Quotas[:0]
		for i := range p.Batches {
			p.Batches[i].Count = 0
		}
	default:
	}
	p.tidy()
}

func (p *Plan) produce(c *order.Command, turn uint32) {
	b := view.Batch{ID: c.Batch, Type: c.Type, Count: min(c.Count, MaxCount)}
	first, queued := c.Insert != order.Last, p.placeOfType(c.Type)
	switch {
	case c.Count <= 0:
		p.takeOff(c.Type, -max(c.Count, -MaxCount*MaxBatches))
	case queued >= 0 && p.IsUpgrade(queued):
		if !c.InTurn && (first || p.Batches[queued].Role == view.AwaitsTurn) {
			p.hasten(queued, 0)
		}
	case !p.Takes(c.Type):
	case c.Type == p.Final().Upgrade:
		b.Count = 1
		if c.InTurn {
			b.Role, b.Turn = view.AwaitsTurn, turn
		}
		p.add(b, first && !c.InTurn)
	default:
		if first {
			b.Role = view.Once
		}
		p.add(b, first)
	}
}

// add puts what a player has ordered at one end of the queue, if there is room.
func (p *Plan) add(b view.Batch, first bool) {
	limit, before := MaxPlanned, len(p.Batches)
	if first {
		limit = maxUrgent
	}
	if before >= limit {
		p.addToFull(&b, first)
		return
	}
	b.ID = p.name(b.ID)
	p.Batches = append(p.Batches, b)
	if first {
		p.shift(before, 0)
	} else {
		p.deferQuota()
	}
}

func (p *Plan) addToFull(b *view.Batch, first bool) {
	end := len(p.Batches) - 1
	if first {
		end = 0
	}
	merge(&p.Batches[end], b)
}

// takeOff takes units of a type out of the queue, from its end. What a quota has added is not the player's to take.
func (p *Plan) takeOff(t rules.TypeID, count int32) {
	for i := len(p.Batches) - 1; i >= 0; i-- {
		if b := &p.Batches[i]; b.Type == t && b.Role != view.ForQuota {
			taken := min(count, b.Count)
			b.Count, count = b.Count-taken, count-taken
		}
	}
}

// resize changes the count of the entry at a place, if there is one. The unit in hand is the last to go.
// To take off a quota's unit ends that quota here, or the unit would be back in the next tick.
func (p *Plan) resize(place int, by int32) {
	if place < 0 {
		return
	}
	b := &p.Batches[place]
	switch by = max(-MaxCount, min(by, MaxCount)); {
	case b.Role == view.ForQuota && by < 0:
		b.Count = 0
		p.setQuota(b.Type, 0)
	case by < 0 || b.Role != view.ForQuota && !p.IsUpgrade(place):
		b.Count = max(0, min(b.Count+by, MaxCount))
	}
}

// move does nothing if either of its entries is gone, since it can then not be told what the player would want.
func (p *Plan) move(c *order.Command) {
	from, to := p.Find(c.Batch), len(p.Batches)
	switch {
	case c.Insert != order.Last:
		to = 0
	case c.Before != order.BatchID{}:
		to = p.Find(c.Before)
	}
	switch {
	case from < 0 || to < 0:
	case to > from:
		p.shift(from, to-1)
	case to < from || to == 0:
		p.hasten(from, to)
	}
}

// hasten moves an entry forwards. That is a direct order, so an upgrade waits for no turn after it.
func (p *Plan) hasten(from, to int) {
	if b := &p.Batches[from]; b.Role == view.AwaitsTurn {
		b.Role, b.Turn = view.Planned, 0
	}
	p.shift(from, to)
}

// skip gives up the unit or upgrade in hand, if that is still of the entry. A loop keeps the unit.
func (p *Plan) skip(id order.BatchID) {
	if p.place(id) != 0 {
		return
	}
	skipped, upgrade := p.Batches[0], p.IsUpgrade(0)
	p.refund(&p.Batches[0])
	p.resize(0, -1)
	if !upgrade {
		p.repeat(skipped)
	}
}

// Deliver takes the unit or upgrade in hand off the queue, since it is finished.
func (p *Plan) Deliver() {
	made := p.Batches[0]
	p.Batches[0].Count--
	p.Batches[0].Done = 0
	if made.Type == p.Type.Upgrade {
		p.Type = p.Rules.Type(made.Type)
	} else {
		p.repeat(made)
	}
	p.tidy()
}

// repeat takes one unit of the first entry back in at the end, if it belongs to the loop.
func (p *Plan) repeat(b view.Batch) {
	if !p.Repeats || b.Role != view.Planned {
		return
	}
	b.Count, b.Done = 1, 0
	for p.place(b.ID) >= 0 {
		b.ID.Lap++
	}
	p.Batches = slices.DeleteFunc(p.Batches, func(b view.Batch) bool { return b.Count == 0 })
	if len(p.Batches) < MaxBatches {
		p.Batches = append(p.Batches, b)
	} else {
		p.addToFull(&b, false)
	}
}

// Copy takes over all of a model's queue and quotas that the building can make. It keeps its own upgrades,
// and finishes the units that it has begun. An upgrade that the model has in turn gets that number.
func (p *Plan) Copy(model *Plan, turn uint32) {
	building, kept := p.Type, p.Batches[:0]
	for _, b := range p.Batches {
		switch {
		case b.Type == building.Upgrade:
			building = p.after(building, &b)
		case b.Done > 0:
			b.Role, b.Count = view.Once, 1
		default:
			continue
		}
		kept = append(kept, b)
	}
	p.Batches = kept
	for _, b := range model.Batches {
		if b.Role != view.ForQuota && p.Takes(b.Type) && len(p.Batches) < maxUrgent {
			p.copyBatch(b, turn)
		}
	}
	p.Quotas = append(p.Quotas[:0], model.Quotas...)
	p.tidy()
}

func (p *Plan) copyBatch(b view.Batch, turn uint32) {
	b.Done = 0
	if InTurn(&b) {
		b.Role, b.Turn = view.AwaitsTurn, turn
	}
	// A begun unit that the model makes too counts as one of those.
	if begun := p.placeOfType(b.Type); begun >= 0 && p.Batches[begun].Done > 0 && p.Batches[begun].Role == view.Once {
		b.Done = p.Batches[begun].Done
		p.Batches = slices.Delete(p.Batches, begun, begun+1)
	}
	if b.ID.Author == 0 { // the model's own count, in which this building may have named another entry
		b.ID = order.BatchID{}
	}
	b.ID = p.name(b.ID)
	p.Batches = append(p.Batches, b)
}
