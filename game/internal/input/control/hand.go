package control

import (
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// hand answers the dozens of questions that the HUD asks in every frame, without
// a walk through thousands of units for each. It holds until the frame or the selection changes.
type hand struct {
	fresh    bool
	revision int
	// examples are the commanded units, less those that are like the one of their type before them.
	examples                     []*view.Unit
	menu                         []rules.TypeID
	idleEngineers, idleFactories []order.UnitID
}

// plain reports whether only type, flags, switches, health and place set a unit apart from others.
func plain(u *view.Unit, t *rules.Unit) bool {
	return u.Built == view.Full && u.Countdown == 0 && u.Queue.From == u.Queue.To && !t.IsBuilder()
}

func (c *Controller) held() *hand {
	if h := &c.hand; !h.fresh {
		h.fresh, h.revision = true, h.revision+1
		c.findExamples()
		c.findMenu()
		c.findIdle()
	}
	return &c.hand
}

func (c *Controller) findExamples() {
	h := &c.hand
	h.examples = h.examples[:0]
	var last [rules.MaxTypes + 1]*view.Unit // that was plain
	for u, t := range c.commanded() {
		if plain(u, t) {
			if last[u.Type] != nil && last[u.Type].Flags == u.Flags && last[u.Type].Switches == u.Switches {
				continue
			}
			last[u.Type] = u
		}
		h.examples = append(h.examples, u)
	}
}

func (c *Controller) findMenu() {
	h := &c.hand
	h.menu = h.menu[:0]
	var seen [rules.MaxTypes + 1]bool
	builders := c.some(isBuilder)
	for u, t := range c.examples() {
		if seen[u.Type] || t.IsBuilder() != builders {
			continue
		}
		seen[u.Type] = true
		for _, kind := range t.Builds {
			if !slices.Contains(h.menu, kind) {
				h.menu = append(h.menu, kind)
			}
		}
	}
}

func (c *Controller) findIdle() {
	h, f := &c.hand, c.frame
	h.idleEngineers, h.idleFactories = h.idleEngineers[:0], h.idleFactories[:0]
	for i := range f.Units {
		u := &f.Units[i]
		if u.Owner != f.Seat || u.Built < view.Full {
			continue
		}
		switch t := c.rules.Type(u.Type); {
		case t.IsBuilder() && u.Type != c.rules.Commander && len(f.OrdersOf(u)) == 0:
			h.idleEngineers = append(h.idleEngineers, u.ID)
		case t.IsFactory() && len(f.QueueOf(u)) == 0:
			h.idleFactories = append(h.idleFactories, u.ID)
		}
	}
}

// examples yields every commanded unit that is not [plain], and some of each type and flags that are.
func (c *Controller) examples() iter.Seq2[*view.Unit, *rules.Unit] {
	return func(yield func(*view.Unit, *rules.Unit) bool) {
		for _, u := range c.held().examples {
			if !yield(u, c.rules.Type(u.Type)) {
				return
			}
		}
	}
}

// some reports whether any commanded unit passes a test, which must not tell [plain] ones apart but by type and flags.
func (c *Controller) some(passes test) bool {
	for u, t := range c.examples() {
		if passes(u, t) {
			return true
		}
	}
	return false
}

// Revision is above 0, and changes whenever the frame or the selection has.
func (c *Controller) Revision() int { return c.held().revision }

// Idle returns the engineers that have nothing to do. It is good until the next input or frame.
func (c *Controller) Idle() []order.UnitID { return c.held().idleEngineers }

// IdleFactories does the same for the factories that have nothing in their queues.
func (c *Controller) IdleFactories() []order.UnitID { return c.held().idleFactories }

// Maker returns the first selected building that has a queue, or nil.
func (c *Controller) Maker() *view.Unit {
	for u := range c.examples() {
		if len(c.frame.QueueOf(u)) > 0 {
			return u
		}
	}
	return nil
}
