package hud

import (
	"cmp"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Patience is how long a lesson may stand still before the player counts as stuck.
const Patience = 25 * time.Second

// Situation is what the tutorial knows of the player, besides the frame.
type Situation struct {
	Controls
	Elapsed time.Duration // since the last one, in which the player could act

	Centre    fixed.Vec
	Low, High fixed.Vec // the corners of what the window shows
	Zoom      float64   // points to a cell

	Selected []order.UnitID
	Aim      order.Kind   // the order that waits for a target, if any
	Ghost    rules.TypeID // what that is to build

	Paused        bool
	ShortOfEnergy bool
}

func (s *Situation) shows(p fixed.Vec) bool {
	return p.X >= s.Low.X && p.Y >= s.Low.Y && p.X <= s.High.X && p.Y <= s.High.Y
}

// Tutorial leads through a whole match against a commander who stands still. Each
// lesson waits until the player has done it, in whatever way and however late.
//
// A lesson keeps no list of what was done: it looks at the world, and names the next thing to do
// from there. So it leads out of any mistake. If that brings nothing for [Patience], it spells it out.
type Tutorial struct {
	rules   *rules.Rules
	field   *grid.Map
	lessons []lesson
	step    int

	frame *view.Frame
	now   Situation
	has   holdings

	still   time.Duration // for which the lesson has not come on
	working bool          // in this frame, the player's units are at what the lesson asks for

	panned fixed.Dist
	began  Situation // as the lesson did

	found       bool
	enemy       fixed.Vec // where its commander landed, or was seen last
	enemyHealth int32
}

// lesson words its hint, and reports whether it is done.
type lesson func(*Hint) bool

// NewTutorial returns the first lesson of a match with the built-in rules, in which the player has the first seat.
func NewTutorial(r *rules.Rules, m *grid.Map) *Tutorial {
	t := &Tutorial{rules: r, field: m, enemy: m.Starts[1]}
	t.lessons = []lesson{
		t.pan, t.zoom, t.comeBack, t.claimMass, t.makeEnergy, t.buildFactory,
		t.trainEngineer, t.expand, t.trainScout, t.scout, t.raiseArmy, t.attack,
	}
	return t
}

// Next returns the lesson that the player is at. The last ends with the match.
func (t *Tutorial) Next(f *view.Frame, now Situation) Hint {
	t.observe(f, now)
	for {
		hint := Hint{Step: t.step + 1, Steps: len(t.lessons)}
		t.working = false
		if !t.lessons[t.step](&hint) {
			t.unblock(&hint)
			return hint
		}
		t.Skip()
	}
}

func (t *Tutorial) observe(f *view.Frame, now Situation) {
	if t.frame == nil {
		t.began = now
	} else if now.Zoom == t.now.Zoom { // zooming shifts the centre too
		t.panned = min(t.panned+now.Centre.Sub(t.now.Centre).Len(), lessonPan)
	}
	t.frame, t.now = f, now
	t.has = t.has.survey(t.rules, f)
	t.still += now.Elapsed
	for i := range f.Units {
		if u := &f.Units[i]; u.Type == t.rules.Commander && !f.Friendly(u.Owner) {
			if u.Health < t.enemyHealth {
				t.still = 0
			}
			t.found = true
			t.enemy, t.enemyHealth = u.Pos, u.Health
		}
	}
}

// unblock puts first what keeps any lesson from being done.
func (t *Tutorial) unblock(h *Hint) {
	const cameraLessons = 3
	now := &t.now
	if t.working && !now.Paused {
		t.still = 0
	}
	h.Stuck = t.still >= Patience
	bare := Hint{Step: h.Step, Steps: h.Steps, Title: h.Title, Goal: h.Goal, Stuck: h.Stuck}
	asked := now.Aim == h.Action.Row().Kind || now.Aim == order.Build && now.Ghost == h.Build
	switch {
	case h.Step <= cameraLessons:
	case now.Paused && (t.working || h.Stuck):
		*h = bare
		h.Text = now.say("lesson.paused", "lesson.paused_touch")
	case h.Stuck && now.Aim != order.None && !asked:
		*h = bare
		h.Text = now.say("lesson.aiming", "lesson.aiming_touch")
	}
	if h.Stuck {
		h.Text = Sentences(lang.Text("lesson.stuck"), h.Text)
	}
}

func (t *Tutorial) stuck() bool { return !t.working && t.still >= Patience }

// tell gives an instruction, or to a player who is stuck a more exact one.
func (t *Tutorial) tell(usual, exact string) string {
	if t.stuck() {
		return exact
	}
	return usual
}

// Step returns the number of the lesson that the player is at, from 1.
func (t *Tutorial) Step() int { return t.step + 1 }

// GoTo takes the tutorial up again at a step.
func (t *Tutorial) GoTo(step int) { t.step = max(0, min(step, len(t.lessons))-1) }

// Skip goes on to the next lesson, if there is one.
func (t *Tutorial) Skip() {
	t.step = min(t.step+1, len(t.lessons)-1)
	t.began, t.still = t.now, 0
}

// The lessons share these ways to lead to a building or a unit, from whatever state the player has got into.

// project is so many buildings of a category.
type project struct {
	is   category
	want int
	by   *view.Unit // the builder to lead to, if not the commander
	// why comes before the first instruction, and meanwhile is said once all are ordered.
	why, meanwhile string
}

// build leads to a project, and reports whether it stands.
func (t *Tutorial) build(h *Hint, p project) bool {
	busy := t.has.first(p.is, current) != nil
	t.working = t.working || busy
	halted := owned(t.frame, func(u *view.Unit) bool {
		return t.builds(u) && u.Switches.Has(order.Paused) && len(t.frame.OrdersOf(u)) > 0
	})
	switch site := t.has.first(p.is, abandoned); {
	case t.has.count(p.is, queued) >= p.want && !t.stuck():
		h.Text = p.meanwhile
	case halted != nil:
		t.resume(h, halted)
	case len(t.now.Selected) == 0 || t.countSelected(t.builds) < len(t.now.Selected):
		t.leadToBuilder(h, p) // among other units, a builder may only move
	case site != nil:
		h.finish(t.now.Controls, site, busy)
		h.Text = t.tell(h.Text, t.now.say("guidance.finish_exact", "guidance.finish_exact_touch"))
	case t.rules.Type(firstBuilt(t.rules, p.is)).OnSpot:
		t.leadToSpot(h, p, busy)
	default:
		t.leadToGround(h, p, busy)
	}
	return t.has.count(p.is, finished) >= p.want
}

func (t *Tutorial) leadToBuilder(h *Hint, p project) {
	if p.by != nil && !t.stuck() {
		h.Text = Sentences(p.why, t.now.say("guidance.engineer", "guidance.engineer_touch"))
		h.mark(p.by.Pos)
		return
	}
	h.Action = actions.Commander
	usual := Sentences(p.why, t.now.say("guidance.commander", "guidance.commander_touch"))
	h.Text = t.tell(usual, t.now.say("guidance.commander_exact", "guidance.commander_exact_touch"))
}

func (t *Tutorial) leadToSpot(h *Hint, p project, busy bool) {
	t.markSpot(h)
	usual := Sentences(p.why, t.now.say("guidance.spot", "guidance.spot_touch"))
	h.Text = t.tell(usual, t.now.say("guidance.spot_exact", "guidance.spot_exact_touch"))
	if busy {
		h.Text = t.now.say("guidance.next_spot", "guidance.next_spot_touch", t.now.key())
	}
}

func (t *Tutorial) leadToGround(h *Hint, p project, busy bool) {
	h.Build = firstBuilt(t.rules, p.is)
	name := unitName(t.rules.Type(h.Build))
	usual := Sentences(p.why, t.now.say("guidance.place", "guidance.place_touch", name))
	h.Text = t.tell(usual, t.now.say("guidance.place_exact", "guidance.place_exact_touch"))
	if busy {
		h.Text = t.now.say("guidance.place_next", "guidance.place_next_touch", name, t.now.key())
	}
}

// markSpot marks the mass spot nearest to home that has no extractor, built or ordered.
// Of those about as near, it takes one in view.
func (t *Tutorial) markSpot(h *Hint) {
	away := func(spot fixed.Vec) fixed.Dist {
		return spot.Sub(t.field.Starts[0]).Len() + spot.Sub(t.now.Centre).Len()/2
	}
	for _, spot := range t.field.Spots {
		i := t.has.buildingAt(spot)
		free := i < 0 || t.has[i].progress == queued && t.stuck() // ordering it anew puts it first
		if free && (!h.Marked || away(spot) < away(h.Mark)) {
			h.mark(spot)
		}
	}
}

// train leads to one unit of a type, and reports whether the player has it.
func (t *Tutorial) train(h *Hint, key, how string) bool {
	kind := t.rules.Find(key)
	if t.supply(h, kind, 1, how) {
		h.Text = t.now.say("guidance.training", "guidance.training_touch")
	}
	return owned(t.frame, t.is(kind)) != nil
}

// supply leads to so many more units of a type. It reports whether there is nothing to do but wait for them.
func (t *Tutorial) supply(h *Hint, kind rules.TypeID, count int, how string) (waiting bool) {
	now, f := &t.now, t.frame
	makes := func(u *view.Unit) bool {
		return u.Built == view.Full && slices.Contains(t.rules.Type(u.Type).Builds, kind)
	}
	hasQueued := func(u *view.Unit) bool { return makes(u) && inQueue(f, u, kind) > 0 }
	halted := owned(t.frame, func(u *view.Unit) bool { return hasQueued(u) && u.Switches.Has(order.Paused) })
	working := func(u *view.Unit) bool {
		return hasQueued(u) && !u.Switches.Has(order.Paused) && f.QueueOf(u)[0].Type == kind
	}
	t.working = owned(t.frame, working) != nil
	for u := range own(f) {
		if makes(u) {
			count -= inQueue(f, u, kind)
		}
	}
	switch {
	case owned(f, makes) == nil:
		t.build(h, t.factory(lang.Text("guidance.no_factory")))
	case halted != nil:
		t.resume(h, halted)
	case t.stuck() && owned(f, hasQueued) != nil:
		if t.leadTo(h, owned(f, hasQueued), lang.Text("guidance.queue_blocked")) {
			h.Text, h.Action = Sentences(h.Text, now.say("guidance.cancel", "guidance.cancel_touch")), actions.Of(order.Cancel)
		}
	case count > 0:
		if t.leadTo(h, cmp.Or(t.selected(makes), owned(f, makes)), "") {
			h.Build = kind
			h.Text = t.tell(how, now.say("guidance.train_exact", "guidance.train_exact_touch"))
		}
	case now.ShortOfEnergy:
		t.build(h, project{
			is: isGenerator, want: t.has.count(isGenerator, finished) + 1,
			why: lang.Text("guidance.no_energy"), meanwhile: lang.Text("guidance.energy_coming"),
		})
	default:
		return true
	}
	return false
}

func inQueue(f *view.Frame, u *view.Unit, kind rules.TypeID) (count int) {
	for _, batch := range f.QueueOf(u) {
		if batch.Type == kind {
			count += int(batch.Count)
		}
	}
	return count
}

// resume leads to a unit whose work is paused.
func (t *Tutorial) resume(h *Hint, u *view.Unit) {
	if t.leadTo(h, u, lang.Text("guidance.paused")) {
		h.Action = actions.Of(order.Pause)
		h.Text = Sentences(h.Text, t.now.say("guidance.resume", "guidance.resume_touch"))
	}
}

// leadTo reports whether the console shows a unit, and otherwise asks to select it. Either text has the reason.
func (t *Tutorial) leadTo(h *Hint, u *view.Unit, reason string) bool {
	// A builder's grid takes the place of a factory's.
	if slices.Contains(t.now.Selected, u.ID) && (t.builds(u) || t.selected(t.builds) == nil) {
		h.Text = reason
		return true
	}
	name := unitName(t.rules.Type(u.Type))
	h.mark(u.Pos)
	usual := Sentences(t.now.say("guidance.select", "guidance.select_touch", name), reason)
	h.Text = t.tell(usual, Sentences(reason, t.now.say("guidance.select_exact", "guidance.select_exact_touch", name)))
	return false
}

func (*Tutorial) is(kind rules.TypeID) filter {
	return func(u *view.Unit) bool { return u.Type == kind }
}

func (t *Tutorial) builds(u *view.Unit) bool { return t.rules.Type(u.Type).IsBuilder() }

func (t *Tutorial) selected(passes filter) *view.Unit {
	return owned(t.frame, func(u *view.Unit) bool { return passes(u) && slices.Contains(t.now.Selected, u.ID) })
}

func (t *Tutorial) countSelected(passes filter) (n int) {
	for u := range t.frame.UnitsOf(t.now.Selected) {
		if u.Owner == t.frame.Seat && passes(u) {
			n++
		}
	}
	return n
}
