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

// Menu returns all that the selected builders can build or, with none selected, all that the factories can.
// It is good until the next input or frame.
func (c *Controller) Menu() []rules.TypeID { return c.held().menu }

// Pages returns the page that the build grid shows, from 0, and how many it has.
func (c *Controller) Pages() (page, pages int) {
	pages = max(1, (len(c.Menu())+GridSize-1)/GridSize)
	return c.page % pages, pages
}

// TurnPage shows the build grid's next page.
func (c *Controller) TurnPage() { c.page++ }

// Grid returns the tiles of the build grid, in the order of [GridKeys].
func (c *Controller) Grid() []rules.TypeID {
	page, _ := c.Pages()
	rest := c.Menu()[page*GridSize:]
	return rest[:min(len(rest), GridSize)]
}

// Choose is a press of a tile of the build grid. For builders it picks up the
// ghost. For factories it adds to their queues, or takes off them.
func (c *Controller) Choose(kind rules.TypeID, add bool) {
	if !c.some(isBuilder) {
		c.Produce(kind, add)
	} else if add {
		c.aim, c.drag = aim{kind: order.Build, build: kind}, drag{}
	}
}

// Produce adds a unit to the queue of each selected factory that makes it, or takes one off. Shift makes it five.
func (c *Controller) Produce(kind rules.TypeID, add bool) {
	command := order.Command{Kind: order.Produce, Type: kind, Count: 1}
	if c.queues() {
		command.Count = shiftCount
	}
	command.Units = c.those(func(u *view.Unit, t *rules.Unit) bool {
		if !add {
			return c.queued(u, kind) > 0
		}
		return t.IsFactory() && slices.Contains(t.Builds, kind)
	})
	if !add {
		command.Count = -command.Count
	}
	c.send(command)
}

func (c *Controller) queued(u *view.Unit, kind rules.TypeID) int32 {
	var count int32
	for _, batch := range c.frame.QueueOf(u) {
		if batch.Type == kind {
			count += batch.Count
		}
	}
	return count
}

// Queued returns how many of a type the selected buildings have in their queues.
func (c *Controller) Queued(kind rules.TypeID) int32 {
	var count int32
	for u := range c.examples() {
		count += c.queued(u, kind)
	}
	return count
}

// NextUpgrade returns the lowest upgrade that a selected building has, or NoType.
func (c *Controller) NextUpgrade() rules.TypeID {
	next := rules.NoType
	for _, t := range c.examples() {
		if t.Upgrade != rules.NoType && (next == rules.NoType || c.rules.Type(t.Upgrade).Tier < c.rules.Type(next).Tier) {
			next = t.Upgrade
		}
	}
	return next
}

// Upgrade queues the [Controller.NextUpgrade] in the selected buildings that have it, or takes it back.
func (c *Controller) Upgrade(start bool) {
	next := c.NextUpgrade()
	if next == rules.NoType {
		return
	}
	if !start {
		c.Produce(next, false)
		return
	}
	c.send(order.Command{Kind: order.Produce, Type: next, Count: 1, Units: c.those(func(u *view.Unit, t *rules.Unit) bool {
		return t.Upgrade == next && c.queued(u, next) == 0
	})})
}

// Power returns the build power that would work on one unit of a type: all selected
// builders together, or else the best selected building that makes it.
func (c *Controller) Power(kind rules.TypeID) rules.Work {
	var together, best rules.Work
	for _, t := range c.examples() {
		if t.IsBuilder() {
			together += t.BuildPower
		} else if t.Upgrade == kind || slices.Contains(t.Builds, kind) {
			best = max(best, t.BuildPower)
		}
	}
	return cmp.Or(best, together)
}
