package hud

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Hint is a newcomer's next step, or a piece of advice. The zero value is none.
type Hint struct {
	Step, Steps int // both 0 for advice
	Title, Text string
	Goal        string // how far the step has come, if that can be counted
	// Marked says that it is about the place Mark, and Commander about the tile that finds that.
	Marked, Commander bool
	Mark              fixed.Vec
	// Build is the tile of the build grid that the step is about, if any.
	Build rules.TypeID
	// Order is the tile of the orders that it is about, if any.
	Order order.Kind
}

func (h *Hint) mark(at fixed.Vec) { h.Marked, h.Mark = true, at }

// Hints leads through the first minutes of a match. A step is done when the
// world shows it, in whatever way the player got there. The zero value is ready.
type Hints struct {
	Device Device
	step   int
}

// holdings is what a seat has, or has ordered, as far as the hints care.
type holdings struct {
	tally
	ready       tally // without what is unfinished or only ordered
	idleFactory *view.Unit
	advancing   bool
}

func isFighter(t *rules.Unit) bool { return t.Armed() && t.Class != rules.Building && !t.IsBuilder() }

type tally struct{ extractors, generators, factories, army int }

const (
	wantedExtractors = 2
	wantedGenerators = 2
	wantedArmy       = 5
)

// Next returns the first step that is not done, or false after the last.
func (h *Hints) Next(r *rules.Rules, f *view.Frame) (Hint, bool) {
	const steps = 5
	if h.step == steps || f.Seat == view.Everyone {
		return Hint{}, false
	}
	has := survey(r, f)
	done := [steps]bool{
		has.extractors >= wantedExtractors, has.generators >= wantedGenerators, has.factories > 0,
		has.army >= wantedArmy, has.advancing,
	}
	for h.step < steps && done[h.step] {
		h.step++
	}
	hint := Hint{Step: h.step + 1, Steps: steps}
	switch h.step {
	case 0:
		hint.Title, hint.Build = "Claim mass", firstBuilt(r, isExtractor)
		hint.Text = h.Device.Say("With the commander selected, right-click a mass spot to build an extractor. Hold Shift to queue the other spots.",
			"With the commander selected, tap a mass spot to build an extractor. Turn on Queue below, and tap the other spots.")
	case 1:
		hint.Title, hint.Build = "Make energy", firstBuilt(r, isGenerator)
		hint.Text = h.Device.Say("Pick the generator in the grid below. Hold Shift and click open ground twice, to queue two.",
			"With Queue on, tap the generator below. Then tap open ground, and the generator that shows there. Build two.")
	case 2:
		hint.Title, hint.Build = "Build a factory", firstBuilt(r, (*rules.Unit).IsFactory)
		hint.Text = "Queue a factory in the same way. Building pays as it goes, so watch the gauges at the top."
	case 3:
		hint.Title, hint.Build = "Raise an army", r.Find("tank")
		hint.Text = h.Device.Say("Click the factory and Shift-click a tank to order five. Engineers claim more mass spots.",
			"Tap the factory, turn on Five, and tap a tank. Engineers claim more mass spots.")
		if has.ready.factories == 0 {
			hint.Text = Words("The commander is working through its queue. Meanwhile ", h.Device.Say("turn the wheel", "pinch"), " to see the whole map.")
		}
	case 4:
		hint.Title, hint.Order = "Attack", order.AttackMove
		hint.Text = h.Device.Say("Drag a box around your army, click Advance below, and then towards the enemy. Destroy their commander to win.",
			"Hold, then drag a box around your army. Tap Advance, and then towards the enemy. Destroy their commander to win.")
	}
	return hint, h.step < steps
}

func isExtractor(t *rules.Unit) bool { return t.OnSpot }
func isGenerator(t *rules.Unit) bool { return t.Class == rules.Building && t.Makes.Energy > 0 }

func firstBuilt(r *rules.Rules, is func(*rules.Unit) bool) rules.TypeID {
	for _, id := range r.Type(r.Commander).Builds {
		if is(r.Type(id)) {
			return id
		}
	}
	return rules.NoType
}

func survey(r *rules.Rules, f *view.Frame) holdings {
	var has holdings
	for i := range f.Units {
		u := &f.Units[i]
		if u.Owner != f.Seat {
			continue
		}
		t := r.Type(u.Type)
		has.count(t)
		if u.Built == view.Full {
			has.ready.count(t)
			if t.IsFactory() && len(f.QueueOf(u)) == 0 {
				has.idleFactory = u
			}
		}
		for n, o := range f.OrdersOf(u) {
			if o.Kind == order.Build && (n > 0 || u.Flags&view.Building == 0) {
				has.count(r.Type(o.Type))
			}
			has.advancing = has.advancing || o.Kind == order.AttackMove || o.Kind == order.Attack
		}
	}
	return has
}

func (h *tally) count(t *rules.Unit) {
	switch {
	case isExtractor(t):
		h.extractors++
	case isGenerator(t):
		h.generators++
	case t.IsFactory():
		h.factories++
	case isFighter(t):
		h.army++
	}
}
