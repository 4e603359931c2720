package hud

import (
	"slices"
	"strings"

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
	// Stuck says that the step has not come on for a while, and the text spells it out.
	Stuck bool
	// Spots says that it is about the mass spots around the start, which it must not hide.
	Spots bool
	// Marked says that it is about the place Mark.
	Marked bool
	Mark   fixed.Vec
	// Commander and Army say that it is about the tile that finds that.
	Commander, Army bool
	// Build is the tile of the build grid that the step is about, if any.
	Build rules.TypeID
	// Order is the tile of the orders that it is about, if any.
	Order order.Kind
}

func (h *Hint) mark(at fixed.Vec) { h.Marked, h.Mark = true, at }

// finish leads to a building that was left unfinished. A builder that is busy must not leave its own for it.
func (h *Hint) finish(c Controls, site *holding, busy bool) {
	h.mark(site.pos)
	name := strings.ToLower(site.kind.Name)
	h.Text = Words("A new order replaces the old, so the marked ", name, " was left unfinished. ")
	if busy {
		h.Text = Words(h.Text, c.queuing(), " and ", c.secondClick(), " the ", name, ", to finish it next.")
	} else {
		h.Text = Words(h.Text, "To finish it, ", c.secondClick(), " it.")
	}
}

// Hints leads through the first minutes of a match. A step is done when the
// world shows it, in whatever way the player got there. The zero value is ready.
type Hints struct {
	Controls Controls
	step     int
	has      holdings
}

const (
	wantedExtractors = 2
	wantedGenerators = 2
	wantedArmy       = 5
)

// Next returns the first step that is not done, or false after the last.
func (h *Hints) Next(r *rules.Rules, f *view.Frame) (Hint, bool) {
	const steps, factoryStep, armyStep = 5, 2, 3
	if h.step == steps || f.Seat == view.Everyone {
		return Hint{}, false
	}
	h.has = h.has.survey(r, f)
	done := [steps]bool{
		h.has.count(isExtractor, queued) >= wantedExtractors,
		h.has.count(isGenerator, queued) >= wantedGenerators,
		h.has.count((*rules.Unit).IsFactory, queued) > 0,
		h.has.count(isFighter, finished) >= wantedArmy,
		attacking(f),
	}
	for h.step < steps && done[h.step] {
		h.step++
	}
	shown := h.step
	if shown == armyStep && !done[factoryStep] { // its order was replaced
		shown = factoryStep
	}
	hint := Hint{Step: shown + 1, Steps: steps}
	h.word(&hint, r, f)
	if site := h.has.first(isBuilding, abandoned); site != nil && shown <= armyStep {
		hint.Build = rules.NoType
		hint.finish(h.Controls, site, h.has.first(isBuilding, current) != nil)
	}
	return hint, h.step < steps
}

func (h *Hints) word(hint *Hint, r *rules.Rules, f *view.Frame) {
	switch c := h.Controls; hint.Step {
	case 1:
		hint.Title, hint.Build, hint.Spots = "Claim mass", firstBuilt(r, isExtractor), true
		hint.Text = Words("With the commander selected, ", c.Say("right-click", "tap"), " a mass spot to build an extractor. ",
			c.queuing(), c.Say(" to queue", ", and tap"), " the other spots.")
	case 2:
		hint.Title, hint.Build = "Make energy", firstBuilt(r, isGenerator)
		hint.Text = c.Say(Words("Pick the generator in the grid below. ", c.queuing(), " and click open ground twice, to queue two."),
			"With Queue on, tap the generator below. Then tap open ground, and the generator that shows there. Build two.")
	case 3:
		hint.Title, hint.Build = "Build a factory", firstBuilt(r, (*rules.Unit).IsFactory)
		hint.Text = "Queue a factory in the same way. Building pays as it goes, so watch the gauges at the top."
	case 4:
		hint.Title, hint.Build = "Raise an army", r.Find("tank")
		hint.Text = Words(c.click(), " the factory. ", c.inFives(), " a tank to order five. Engineers claim more mass spots.")
		if h.has.count((*rules.Unit).IsFactory, finished) == 0 {
			hint.Text = Words("The commander is working through its queue. Meanwhile ", c.zooming(), " to see the whole map.")
		}
	case 5:
		hint.Title, hint.Order = "Attack", order.AttackMove
		aim := "their commander"
		if f.Annihilation {
			aim = "all their units and buildings"
		}
		hint.Text = Words(c.Say("Drag a box around your army, click Advance below,", "Hold, then drag a box around your army. Tap Advance,"),
			" and then towards the enemy. Destroy ", aim, " to win.")
	}
}

func attacking(f *view.Frame) bool {
	for u := range own(f) {
		if slices.ContainsFunc(f.OrdersOf(u), func(o view.Order) bool { return o.Kind == order.AttackMove || o.Kind == order.Attack }) {
			return true
		}
	}
	return false
}
