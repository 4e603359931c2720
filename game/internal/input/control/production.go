package control

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// shiftCount is how many units a press with Shift adds to a queue, or takes off it.
const shiftCount = 5

// production is the build grid, and the queues and quotas of the selected buildings.
type production struct {
	*shared

	grid       buildGrid
	setsQuotas bool   // the grid's tiles do
	serial     uint32 // of the last entry that the player has named
	queues     queueSummary
	stocktake  stocktake
}

// reset forgets what holds for one selection only.
func (p *production) reset() { p.grid, p.setsQuotas = buildGrid{}, false }

// Choose is a press of a tile of the build grid. For builders it picks up the
// ghost. For factories it adds to their queues or their quota, or takes off them.
func (p *production) Choose(kind rules.TypeID, add bool) {
	switch {
	case kind == rules.NoType:
	case p.selection.some(isBuilder):
		if add {
			p.gesture.arm(aim{kind: order.Build, build: kind})
		}
	case p.setsQuotas && p.input.insertion() == order.Last:
		p.changeQuota(kind, p.step(add))
	default:
		p.Produce(kind, add)
	}
}

// step returns by how many units a press changes a count.
func (p *production) step(add bool) int32 {
	count := int32(1)
	if p.input.queues() {
		count = shiftCount
	}
	if !add {
		return -count
	}
	return count
}

// makes returns the test for the factories that make a type, or will once their queued upgrades are done.
func (p *production) makes(kind rules.TypeID) test {
	return func(u *view.Unit, t *rules.Unit) bool {
		return t.IsBuilding() && slices.Contains(p.known.finalType(u).Builds, kind)
	}
}

// Produce adds a unit to the queue of each selected factory that makes it, or takes one off.
// Shift makes it five, and Control puts them first.
func (p *production) Produce(kind rules.TypeID, add bool) {
	if !add {
		p.takeOff(kind, p.step(false))
		return
	}
	command := order.Command{Type: kind, Count: p.step(true), Units: p.selection.those(p.makes(kind))}
	had := p.Queued(kind)
	p.enqueue(command)
	if len(command.Units) > 0 && p.Queued(kind) == had {
		p.out.refuse("factories.queue_full")
	}
}

func (p *production) takeOff(kind rules.TypeID, count int32) {
	has := func(u *view.Unit, _ *rules.Unit) bool { return p.known.queued(u, kind) > 0 }
	p.out.send(order.Command{Kind: order.Produce, Type: kind, Count: count, Units: p.selection.those(has)})
}

// enqueue sends a command to produce, with a name for its entry and the place that the modifiers ask for.
func (p *production) enqueue(command order.Command) {
	author := uint8(p.known.frame.Seat) + 1
	for i := range p.known.frame.Batches { // a game that was loaded or rejoined has entries of the player's already
		if id := p.known.frame.Batches[i].ID; id.Author == author {
			p.serial = max(p.serial, id.Serial)
		}
	}
	p.serial++
	command.Kind, command.Batch = order.Produce, order.BatchID{Author: author, Serial: p.serial}
	if p.input.insertion() != order.Last {
		command.Insert = order.First
	}
	p.out.send(command)
}

// MayQueue reports whether any selected building has a queue, or can be given one.
func (p *production) MayQueue() bool {
	return p.summarise().Buildings > 0
}

// NextUpgrade returns what [Controller.Upgrade] would begin, or else take back, or NoType.
func (p *production) NextUpgrade() rules.TypeID {
	sum := p.summarise()
	return cmp.Or(sum.nextUpgrade, sum.lastUpgrade)
}

// Upgrading reports whether a selected building has an upgrade in its queue.
func (p *production) Upgrading() bool { return p.summarise().lastUpgrade != rules.NoType }

// Upgrade queues the lowest upgrade that a selected building lacks, and begins it in those where it waits for its turn.
// With Control it puts their first upgrade first. Or it takes back the highest that is queued.
func (p *production) Upgrade(start bool) {
	sum := p.summarise()
	next, due := sum.nextUpgrade, p.known.dueUpgrade
	if p.input.insertion() != order.Last {
		next, due = sum.firstUpgrade, func(u *view.Unit) rules.TypeID { return p.known.rules.Type(u.Type).Upgrade }
	}
	switch {
	case !start:
		p.takeOff(sum.lastUpgrade, -1)
	case next == rules.NoType:
	case p.doubled(next):
	default:
		ready := func(u *view.Unit, _ *rules.Unit) bool { return due(u) == next }
		p.enqueue(order.Command{Type: next, Count: 1, Units: p.selection.those(ready)})
	}
}

// doubled reports whether a press comes so soon after the last that it cannot mean the next tier, and its price.
func (p *production) doubled(next rules.TypeID) bool {
	again := p.input.repeated(actions.Upgrade, p.selection.ids[0], DoubleTime)
	return again && next != p.summarise().firstUpgrade
}

// UpgradeInTurn has the selected buildings with the lowest upgrade do that one after the other.
func (p *production) UpgradeInTurn() {
	next := p.summarise().freshUpgrade
	if next == rules.NoType {
		p.out.refuse("factories.nothing_to_upgrade")
		return
	}
	ready := func(u *view.Unit, t *rules.Unit) bool { return t.Upgrade == next && p.known.queued(u, next) == 0 }
	p.enqueue(order.Command{Type: next, Count: 1, InTurn: true, Units: p.selection.those(ready)})
}

// MayUpgradeInTurn reports whether that would make any building wait.
func (p *production) MayUpgradeInTurn() bool {
	sum := p.summarise()
	return sum.upgradable > 1 || sum.upgradable == 1 && p.takeStock().turns > 0
}

// Power returns the build power that would work on one unit of a type: all selected
// builders together, or else the best selected building that makes it.
func (p *production) Power(kind rules.TypeID) rules.Work {
	var together, best rules.Work
	makes := func(t *rules.Unit) bool { return t.Upgrade == kind || slices.Contains(t.Builds, kind) }
	for u, t := range p.selection.examples() {
		switch final := p.known.finalType(u); {
		case t.IsBuilder():
			together += t.BuildPower
		case makes(t):
			best = max(best, t.BuildPower)
		case makes(final):
			best = max(best, final.BuildPower)
		}
	}
	return cmp.Or(best, together)
}
