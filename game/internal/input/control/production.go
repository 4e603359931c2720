package control

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// shiftCount is how many units a press with Shift adds to a queue, or takes off it.
const shiftCount = 5

// GridSize is how many things the build grid shows at once.
const GridSize = 13

// production is the build grid, and the queues of the selected buildings.
type production struct {
	*shared

	page int
}

// Pages returns the page that the build grid shows, from 0, and how many it has.
func (p *production) Pages() (page, pages int) {
	pages = max(1, (len(p.selection.Menu())+GridSize-1)/GridSize)
	return p.page % pages, pages
}

// TurnPage shows the build grid's next page.
func (p *production) TurnPage() { p.page++ }

// Grid returns the tiles of the build grid, in the order of [actions.BuildTile].
func (p *production) Grid() []rules.TypeID {
	page, _ := p.Pages()
	rest := p.selection.Menu()[page*GridSize:]
	return rest[:min(len(rest), GridSize)]
}

// Choose is a press of a tile of the build grid. For builders it picks up the
// ghost. For factories it adds to their queues, or takes off them.
func (p *production) Choose(kind rules.TypeID, add bool) {
	if !p.selection.some(isBuilder) {
		p.Produce(kind, add)
	} else if add {
		p.gesture.arm(aim{kind: order.Build, build: kind})
	}
}

// Produce adds a unit to the queue of each selected factory that makes it, or takes one off. Shift makes it five.
func (p *production) Produce(kind rules.TypeID, add bool) {
	command := order.Command{Kind: order.Produce, Type: kind, Count: 1}
	if p.input.queues() {
		command.Count = shiftCount
	}
	able := func(_ *view.Unit, t *rules.Unit) bool { return t.IsFactory() && slices.Contains(t.Builds, kind) }
	if !add {
		able = func(u *view.Unit, _ *rules.Unit) bool { return p.known.queued(u, kind) > 0 }
		command.Count = -command.Count
	}
	command.Units = p.selection.those(able)
	p.out.send(command)
}

// Queued returns how many of a type the selected buildings have in their queues.
func (p *production) Queued(kind rules.TypeID) int32 {
	var count int32
	for u := range p.selection.examples() {
		count += p.known.queued(u, kind)
	}
	return count
}

// MayQueue reports whether any selected building has a queue, or can be given one.
func (p *production) MayQueue() bool {
	return p.selection.Can(order.Repeat) || p.NextUpgrade() != rules.NoType
}

// NextUpgrade returns the lowest upgrade that a selected building has, or NoType.
func (p *production) NextUpgrade() rules.TypeID {
	next := rules.NoType
	tier := func(id rules.TypeID) uint8 { return p.known.rules.Type(id).Tier }
	for _, t := range p.selection.examples() {
		if t.Upgrade != rules.NoType && (next == rules.NoType || tier(t.Upgrade) < tier(next)) {
			next = t.Upgrade
		}
	}
	return next
}

// Upgrade queues the [Controller.NextUpgrade] in the selected buildings that have it, or takes it back.
func (p *production) Upgrade(start bool) {
	next := p.NextUpgrade()
	if next == rules.NoType {
		return
	}
	if !start {
		p.Produce(next, false)
		return
	}
	ready := func(u *view.Unit, t *rules.Unit) bool { return t.Upgrade == next && p.known.queued(u, next) == 0 }
	p.out.send(order.Command{Kind: order.Produce, Type: next, Count: 1, Units: p.selection.those(ready)})
}

// Power returns the build power that would work on one unit of a type: all selected
// builders together, or else the best selected building that makes it.
func (p *production) Power(kind rules.TypeID) rules.Work {
	var together, best rules.Work
	for _, t := range p.selection.examples() {
		if t.IsBuilder() {
			together += t.BuildPower
		} else if t.Upgrade == kind || slices.Contains(t.Builds, kind) {
			best = max(best, t.BuildPower)
		}
	}
	return cmp.Or(best, together)
}
