package hud

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Device is what the player has in hand. Hints and explanations are worded for it.
type Device uint8

// The devices.
const (
	Mouse Device = iota
	Fingers
)

func (d Device) say(mouse, touch msg.Code, args ...msg.Arg) string {
	if d == Fingers {
		return lang.Text(touch, args...)
	}
	return lang.Text(mouse, args...)
}

// Controls are the player's own, so that no hint teaches one that would not work.
type Controls struct {
	Device
	// Queue names the key that is held to queue, and Pan those that pan. "" is Shift, and the arrows.
	Queue, Pan string
	// ScrollPans says that scrolling pans, and zooms only with Ctrl.
	ScrollPans bool
}

// QueueKey returns the name of the key that is held to queue.
func (c Controls) QueueKey() string { return cmp.Or(c.Queue, lang.Text("hud.shift")) }

func (c Controls) key() msg.Arg { return msg.Text("Key", c.QueueKey()) }

// sayZoom picks a sentence by how the player zooms.
func (c Controls) sayZoom(wheel, ctrl, touch msg.Code) string {
	if c.ScrollPans {
		wheel = ctrl
	}
	return c.say(wheel, touch)
}

// Hint is a newcomer's next step, or a piece of advice. The zero value is none.
type Hint struct {
	Step, Steps int // both 0 for advice
	Title, Text string
	Goal        string // how far the step has come, if that can be counted
	// Stuck says that the step has not come on for a while, and the text spells it out.
	Stuck bool
	// Habit says that it brings one in, and will not come again.
	Habit bool
	// Spots says that it is about the mass spots around the start, which it must not hide.
	Spots bool
	// Marked says that it is about the place Mark.
	Marked bool
	Mark   fixed.Vec
	// Build is the tile of the build grid that the step is about, if any.
	Build rules.TypeID
	// Action is that of any other tile that it is about.
	Action actions.Action
}

func (h *Hint) mark(at fixed.Vec) { h.Marked, h.Mark = true, at }

// finish leads to a building that was left unfinished. A builder that is busy must not leave its own for it.
func (h *Hint) finish(c Controls, site *holding, busy bool) {
	h.mark(site.pos)
	h.Text = c.say("hint.finish", "hint.finish_touch", unitName(site.kind))
	if busy {
		h.Text = c.say("hint.finish_next", "hint.finish_next_touch", unitName(site.kind), c.key())
	}
}

func unitName(t *rules.Unit) msg.Arg { return msg.Text("Unit", t.Name) }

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
		hint.Title, hint.Text = lang.Text("hint.mass_title"), c.say("hint.mass", "hint.mass_touch", c.key())
		hint.Build, hint.Spots = firstBuilt(r, isExtractor), true
	case 2:
		hint.Title, hint.Text = lang.Text("hint.energy_title"), c.say("hint.energy", "hint.energy_touch", c.key())
		hint.Build = firstBuilt(r, isGenerator)
	case 3:
		hint.Title, hint.Text = lang.Text("hint.factory_title"), lang.Text("hint.factory")
		hint.Build = firstBuilt(r, (*rules.Unit).IsFactory)
	case 4:
		hint.Title, hint.Text = lang.Text("hint.army_title"), c.say("hint.army", "hint.army_touch", c.key())
		hint.Build = r.Find("tank")
		if h.has.count((*rules.Unit).IsFactory, finished) == 0 {
			hint.Text = c.sayZoom("hint.wait", "hint.wait_ctrl", "hint.wait_touch")
		}
	case 5:
		hint.Title, hint.Text = lang.Text("hint.attack_title"), c.say("hint.attack", "hint.attack_touch")
		hint.Action = actions.Of(order.AttackMove)
		if f.Annihilation {
			hint.Text = c.say("hint.annihilate", "hint.annihilate_touch")
		}
	}
}

func attacking(f *view.Frame) bool {
	attacks := func(o view.Order) bool { return o.Kind == order.AttackMove || o.Kind == order.Attack }
	return owned(f, func(u *view.Unit) bool { return slices.ContainsFunc(f.OrdersOf(u), attacks) }) != nil
}

// progress is how far a unit or building has come.
type progress uint8

const (
	abandoned progress = iota // begun, and in no builder's orders
	queued                    // a builder has other orders first
	current                   // a builder is at it, or on its way there
	finished
)

// holding is something that a seat has, or has ordered.
type holding struct {
	kind     *rules.Unit
	pos      fixed.Vec
	progress progress
}

type holdings []holding

// category picks unit types.
type category func(*rules.Unit) bool

func isExtractor(t *rules.Unit) bool { return t.OnSpot }
func isGenerator(t *rules.Unit) bool { return t.IsBuilding() && t.Makes.Energy > 0 }
func isBuilding(t *rules.Unit) bool  { return t.IsBuilding() }
func isFighter(t *rules.Unit) bool   { return t.Armed() && !t.IsBuilding() && !t.IsBuilder() }

// survey lists the holdings of a frame's seat, in the memory of h.
func (h holdings) survey(r *rules.Rules, f *view.Frame) holdings {
	h = h[:0]
	for u := range own(f) {
		has := holding{r.Type(u.Type), u.Pos, finished}
		if u.Built < view.Full {
			has.progress = abandoned
		}
		h = append(h, has)
	}
	for u := range own(f) {
		if r.Type(u.Type).IsBuilder() && !u.Switches.Has(order.Paused) {
			h = h.addPlans(r, f, u)
		}
	}
	return h
}

// addPlans notes what a builder's orders will get built.
func (h holdings) addPlans(r *rules.Rules, f *view.Frame, builder *view.Unit) holdings {
	if builder.Flags&view.Building != 0 {
		h.promote(builder.WorkAt, current)
	}
	turn := current
	for _, o := range f.OrdersOf(builder) {
		switch {
		case o.Kind == order.Build && !h.promote(o.Pos, turn):
			h = append(h, holding{r.Type(o.Type), o.Pos, turn})
		case (o.Kind == order.Repair || o.Kind == order.Guard) && o.Target != 0:
			h.promote(o.Pos, turn)
		}
		if endless(o) {
			break
		}
		turn = queued
	}
	return h
}

// endless reports whether an order never makes way for the next.
func endless(o view.Order) bool {
	return o.Kind == order.Guard || o.Kind == order.Patrol || o.Kind == order.Attack && o.Target == 0
}

// promote raises the progress of the building at a place, and reports whether there is one.
func (h holdings) promote(pos fixed.Vec, to progress) bool {
	i := h.buildingAt(pos)
	if i >= 0 {
		h[i].progress = max(h[i].progress, to)
	}
	return i >= 0
}

func (h holdings) buildingAt(pos fixed.Vec) int {
	return slices.IndexFunc(h, func(has holding) bool { return has.pos == pos && isBuilding(has.kind) })
}

// count returns how many of a category have come at least so far.
func (h holdings) count(is category, least progress) (n int) {
	for _, has := range h {
		if has.progress >= least && is(has.kind) {
			n++
		}
	}
	return n
}

// first returns one of a category that has come just so far, or nil.
func (h holdings) first(is category, p progress) *holding {
	for i := range h {
		if h[i].progress == p && is(h[i].kind) {
			return &h[i]
		}
	}
	return nil
}

// own yields the units of a frame's seat.
func own(f *view.Frame) iter.Seq[*view.Unit] {
	return func(yield func(*view.Unit) bool) {
		for i := range f.Units {
			if u := &f.Units[i]; u.Owner == f.Seat && !yield(u) {
				return
			}
		}
	}
}

func firstBuilt(r *rules.Rules, is category) rules.TypeID {
	for _, id := range r.Type(r.Commander).Builds {
		if is(r.Type(id)) {
			return id
		}
	}
	return rules.NoType
}

// filter picks units.
type filter func(*view.Unit) bool

// owned returns a unit of a frame's seat that passes a filter, or nil.
func owned(f *view.Frame, passes filter) *view.Unit {
	for u := range own(f) {
		if passes(u) {
			return u
		}
	}
	return nil
}
