package control

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	plans "github.com/ackack-rts/ackack/sim/production"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Strip is what the selected buildings are to make. If one of them has
// a queue, it has that entry by entry. If several have, it has their sums.
type Strip struct {
	Buildings, Busy int // selected ones that can have a queue, and that have one
	Entries         []Entry
}

// EntryKey names an entry of the strip from frame to frame.
type EntryKey struct {
	Type rules.TypeID
	Role view.Role
	// The rest is zero for a sum, which is of all entries of the type and the role.
	Building order.UnitID
	ID       order.BatchID
}

// Entry is a tile of the strip.
type Entry struct {
	EntryKey
	Count    int32
	InHand   int        // how many buildings have it first
	Progress view.Share // of the unit that is nearest to done

	places, batches int // their sum and number, for the mean place in the queues
}

func (k EntryKey) covers(u *view.Unit, b *view.Batch) bool {
	if k.Building != 0 {
		return u.ID == k.Building && b.ID == k.ID
	}
	return b.Type == k.Type && b.Role == k.Role
}

// queueSummary answers what the HUD asks about the selected buildings in every frame. It holds for a revision.
type queueSummary struct {
	Strip
	revision int
	queued   [rules.MaxTypes + 1]int32

	// The lowest upgrades: that a building has, that one would begin or queue next, and of one that has none queued.
	firstUpgrade, nextUpgrade, freshUpgrade rules.TypeID
	lastUpgrade                             rules.TypeID // the highest that is queued
	upgradable                              int          // buildings that have none queued, and could
}

// Strip is good until the next input or frame.
func (p *production) Strip() Strip { return p.summarise().Strip }

// Queued returns how many of a type the player has ordered from the selected buildings.
func (p *production) Queued(kind rules.TypeID) int32 { return p.summarise().queued[kind] }

func (p *production) summarise() *queueSummary {
	sum := &p.queues
	if sum.revision == p.known.revision {
		return sum
	}
	*sum = queueSummary{Strip: Strip{Entries: sum.Entries[:0]}, revision: p.known.revision}
	var busy []*view.Unit
	for u, t := range p.selection.commanded() {
		if !t.IsFactory() && t.Upgrade == rules.NoType {
			continue
		}
		sum.Buildings++
		p.noteUpgrades(u, t)
		if u.Queue.From < u.Queue.To {
			busy = append(busy, u)
		}
	}
	sum.Busy = len(busy)
	for _, u := range busy {
		for place, b := range p.known.frame.QueueOf(u) {
			sum.add(u, place, &b, b.Progress(p.known.rules))
		}
	}
	if sum.Busy > 1 {
		slices.SortFunc(sum.Entries, bySoonest)
	}
	return sum
}

func (p *production) noteUpgrades(u *view.Unit, t *rules.Unit) {
	sum, plan := &p.queues, p.known.planOf(u)
	tier := func(id rules.TypeID) uint8 { return p.known.rules.Type(id).Tier }
	lower := func(lowest *rules.TypeID, id rules.TypeID) {
		if id != rules.NoType && (*lowest == rules.NoType || tier(id) < tier(*lowest)) {
			*lowest = id
		}
	}
	lower(&sum.firstUpgrade, t.Upgrade)
	lower(&sum.nextUpgrade, p.known.dueUpgrade(u))
	if t.Upgrade != rules.NoType && plan.Final() == t {
		lower(&sum.freshUpgrade, t.Upgrade)
		sum.upgradable++
	}
	for _, b := range plan.Batches {
		if b.Type != t.Upgrade {
			continue
		}
		t = p.known.rules.Type(b.Type)
		if sum.lastUpgrade == rules.NoType || t.Tier > tier(sum.lastUpgrade) {
			sum.lastUpgrade = b.Type
		}
	}
}

func (sum *queueSummary) add(u *view.Unit, place int, b *view.Batch, progress view.Share) {
	key, i := EntryKey{Type: b.Type, Role: b.Role}, -1
	if sum.Busy == 1 {
		key.Building, key.ID = u.ID, b.ID
	} else {
		i = sum.Index(key)
	}
	if i < 0 {
		i, sum.Entries = len(sum.Entries), append(sum.Entries, Entry{EntryKey: key})
	}
	e := &sum.Entries[i]
	e.Count += b.Count
	e.Progress = max(e.Progress, progress)
	e.places += place
	e.batches++
	if place == 0 && b.Role != view.AwaitsTurn {
		e.InHand++
	}
	if b.Role != view.ForQuota {
		sum.queued[b.Type] += b.Count
	}
}

// Index returns the place of an entry, or -1.
func (s Strip) Index(key EntryKey) int {
	return slices.IndexFunc(s.Entries, func(e Entry) bool { return e.EntryKey == key })
}

// soonness orders the roles among sums whose places are alike.
var soonness = [view.Roles]int{view.Once: 0, view.HasTurn: 1, view.Planned: 2, view.ForQuota: 3, view.AwaitsTurn: 4}

func bySoonest(a, b Entry) int {
	return cmp.Or(
		cmp.Compare(a.places*b.batches, b.places*a.batches),
		cmp.Compare(soonness[a.Role], soonness[b.Role]),
		cmp.Compare(a.Type, b.Type),
	)
}

// entryEdit is the part of a command that differs from building to building. Without a batch there is nothing to do.
type entryEdit struct {
	batch, before order.BatchID
	count         int32
}

// edit sends a command about each building's own entries. Those for which it is the same share one.
func (p *production) edit(command order.Command, editOf func(*view.Unit, []view.Batch) entryEdit) {
	var commands []order.Command
	index := map[entryEdit]int{}
	for u := range p.selection.commanded() {
		e := editOf(u, p.known.frame.QueueOf(u))
		if e.batch == (order.BatchID{}) {
			continue
		}
		i, known := index[e]
		if !known {
			command.Batch, command.Before = e.batch, e.before
			command.Count = e.count
			i, commands = len(commands), append(commands, command)
			index[e] = i
		}
		commands[i].Units = append(commands[i].Units, u.ID)
	}
	for _, c := range commands {
		p.out.send(c)
	}
}

// Resize adds a unit to an entry, or takes one off; for a sum, in each building. Shift makes it five.
func (p *production) Resize(key EntryKey, add bool) {
	p.resizeLast(key, p.step(add))
}

// resizeLast takes off no more units than the player sees, since those of another order may join them meanwhile.
func (p *production) resizeLast(key EntryKey, by int32) {
	p.edit(order.Command{Kind: order.ResizeBatch}, func(u *view.Unit, queue []view.Batch) entryEdit {
		place := -1
		for i := range queue {
			if key.covers(u, &queue[i]) {
				place = i
			}
		}
		if u.ID == key.Building {
			plan := p.known.planOf(u)
			place = plan.Find(key.ID) // which may have gone round its loop since
		}
		if place < 0 {
			return entryEdit{}
		}
		return entryEdit{batch: queue[place].ID, count: max(by, -queue[place].Count)}
	})
}

// Remove takes a whole entry off.
func (p *production) Remove(key EntryKey) {
	p.resizeLast(key, -plans.MaxCount)
	for range plans.MaxBatches { // a sum may stand for several entries of one queue
		if key.Building != 0 || p.Strip().Index(key) < 0 {
			return
		}
		p.resizeLast(key, -plans.MaxCount)
	}
}

// Reorder moves an entry to before the one at a place in the strip, or to the end.
func (p *production) Reorder(key EntryKey, place int) {
	strip := p.Strip()
	from := strip.Index(key)
	if from < 0 || strip.Busy == 1 && (place == from || place == from+1) {
		return
	}
	command := order.Command{Kind: order.MoveBatch}
	var later []Entry
	if place == 0 {
		command.Insert = order.First
	} else {
		later = strip.Entries[min(place, len(strip.Entries)):]
	}
	p.edit(command, func(u *view.Unit, queue []view.Batch) (edit entryEdit) {
		for i := range queue {
			b := &queue[i]
			if key.covers(u, b) {
				edit.batch = cmp.Or(edit.batch, b.ID)
			} else if slices.ContainsFunc(later, func(e Entry) bool { return e.covers(u, b) }) {
				edit.before = cmp.Or(edit.before, b.ID)
			}
		}
		return edit
	})
}

// OnlyBuildings reports whether some that can have a queue are selected, and nothing that moves.
func (p *production) OnlyBuildings() bool { return p.MayQueue() && !p.selection.some(isMobile) }

// skipInHand gives up the unit or upgrade that each selected building is working on.
func (p *production) skipInHand() {
	if !slices.ContainsFunc(p.Strip().Entries, func(e Entry) bool { return e.InHand > 0 }) {
		p.out.refuse("factories.nothing_in_hand")
		return
	}
	p.edit(order.Command{Kind: order.SkipBatch}, func(_ *view.Unit, queue []view.Batch) (edit entryEdit) {
		if b := plans.InHand(queue); b != nil {
			edit.batch = b.ID
		}
		return edit
	})
}
