package hud

import (
	"fmt"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// What the tutorial asks for.
const (
	lessonPan        = 8 * fixed.Cell
	lessonZoom       = 1.6 // times out or in
	closeZoom        = 14  // points to a cell, from which a base can be worked on
	lessonExtractors = 3
	lessonArmy       = 30 // tanks: twenty are too few for a commander
)

// Gaze is where the player looks, and what is selected.
type Gaze struct {
	Centre   fixed.Vec
	Zoom     float64 // points to a cell
	Selected []order.UnitID
}

// Tutorial leads through a whole match against a commander who stands still. Each
// lesson waits until the player has done it, in whatever way and however late.
type Tutorial struct {
	Device Device

	rules   *rules.Rules
	field   *grid.Map
	lessons []lesson
	step    int

	frame  *view.Frame
	gaze   Gaze
	has    holdings
	panned fixed.Dist
	zoom   float64 // as the lesson began
	found  bool
	enemy  fixed.Vec // where its commander landed, or was seen last
}

// lesson words its hint, and reports whether it is done.
type lesson func(*Hint) bool

// NewTutorial returns the first lesson of a match with the built-in rules, in which the player has the first seat.
func NewTutorial(r *rules.Rules, m *grid.Map) *Tutorial {
	t := &Tutorial{rules: r, field: m, enemy: m.Starts[1]}
	t.lessons = []lesson{
		t.pan, t.zoomOut, t.comeBack, t.claimMass, t.makeEnergy, t.buildFactory,
		t.trainEngineer, t.expand, t.trainScout, t.scout, t.raiseArmy, t.attack,
	}
	return t
}

// Next returns the lesson that the player is at. The last ends with the match.
func (t *Tutorial) Next(f *view.Frame, gaze Gaze) Hint {
	if t.frame == nil {
		t.zoom = gaze.Zoom
	} else if gaze.Zoom == t.gaze.Zoom { // zooming shifts the centre too
		t.panned = min(t.panned+gaze.Centre.Sub(t.gaze.Centre).Len(), lessonPan)
	}
	t.frame, t.gaze, t.has = f, gaze, survey(t.rules, f)
	for i := range f.Units {
		if u := &f.Units[i]; u.Type == t.rules.Commander && !f.Friendly(u.Owner) {
			t.found, t.enemy = true, u.Pos
		}
	}
	for {
		hint := Hint{Step: t.step + 1, Steps: len(t.lessons)}
		if !t.lessons[t.step](&hint) {
			return hint
		}
		t.Skip()
	}
}

// Step returns the number of the lesson that the player is at, from 1.
func (t *Tutorial) Step() int { return t.step + 1 }

// GoTo takes the tutorial up again at a step.
func (t *Tutorial) GoTo(step int) { t.step = max(0, min(step, len(t.lessons))-1) }

// Skip goes on to the next lesson, if there is one.
func (t *Tutorial) Skip() { t.step, t.zoom = min(t.step+1, len(t.lessons)-1), t.gaze.Zoom }

func (t *Tutorial) pan(h *Hint) bool {
	h.Title = "Look around"
	h.Text = "The machine in the middle is your commander, and the red ring is the reach of its gun. Nobody will attack you here, so take your time.\n" +
		t.Device.Say("Move the view: hold an arrow key, or drag with the middle button.", "Drag the map to move the view.")
	return t.panned >= lessonPan
}

func (t *Tutorial) zoomOut(h *Hint) bool {
	h.Title = "Zoom"
	h.Text = t.Device.Say("Turn the wheel", "Pinch") + " to zoom out, as far as the whole map. Dark ground is what none of your units can see."
	return t.gaze.Zoom*lessonZoom <= t.zoom || t.gaze.Zoom >= t.zoom*lessonZoom
}

func (t *Tutorial) comeBack(h *Hint) bool {
	h.Title, h.Commander = "Come back", true
	h.Text = t.Device.click() + " " + t.star() + ". It selects your commander and takes you there."
	commander := t.selected(t.is(t.rules.Commander))
	return commander != nil && t.gaze.Zoom >= closeZoom && commander.Pos.Within(t.gaze.Centre, 2*lessonPan)
}

func (t *Tutorial) claimMass(h *Hint) bool {
	h.Title = "Claim mass"
	h.Text = "Everything is built from mass. " + t.Device.Say("Right-click the marked spot to build an extractor on it. Hold Shift to queue two more.",
		"Tap the marked spot to build an extractor on it. Turn on Queue below, and tap two more.")
	h.Goal = progress("Extractors", t.has.ready.extractors, lessonExtractors)
	if t.has.extractors >= lessonExtractors {
		h.Text = "The commander works through its queue. The gauge at the top shows your mass, and how fast it comes in."
	} else if t.holdsBuilder(h) {
		t.markSpot(h)
	}
	return t.has.ready.extractors >= lessonExtractors
}

func (t *Tutorial) makeEnergy(h *Hint) bool {
	h.Title = "Make energy"
	h.Text = "Building takes energy too. " + t.Device.Say("Click the generator in the grid below, then open ground. A drag places a row.",
		"Tap the generator below, then open ground, then Build. For a row, hold and drag.")
	h.Goal = progress("Generators", t.has.ready.generators, wantedGenerators)
	if t.has.generators >= wantedGenerators {
		h.Text = "Building pays as it goes. If mass or energy runs out, nothing is lost: all work only slows down."
	} else if t.holdsBuilder(h) {
		h.Build = firstBuilt(t.rules, isGenerator)
	}
	return t.has.ready.generators >= wantedGenerators
}

func (t *Tutorial) buildFactory(h *Hint) bool {
	factory := t.rules.Find("land_factory")
	h.Title = "Build a factory"
	h.Text = "Place a land factory in the same way. Units leave it to the south, so keep that side clear."
	if t.owned(t.is(factory)) != nil {
		h.Text = "While it rises, " + t.Device.Say("point at", "rest a finger on") + " the tiles below. Each tells what it costs and what it is for."
	} else if t.holdsBuilder(h) {
		h.Build = factory
	}
	return t.owned(t.makes(t.rules.Find("engineer"))) != nil
}

func (t *Tutorial) trainEngineer(h *Hint) bool {
	h.Title = "Train an engineer"
	return t.train(h, "engineer", t.Device.click()+" the engineer in the grid. It builds all that the commander does.")
}

func (t *Tutorial) expand(h *Hint) bool {
	h.Title = "Expand"
	h.Text = "Whoever holds more spots builds the larger army. " + t.Device.Say("Click the engineer, then right-click another spot.", "Tap the engineer, then another spot.")
	h.Goal = progress("Extractors", t.has.ready.extractors, lessonExtractors+1)
	if t.has.extractors > lessonExtractors {
		h.Text = "It is on its way. The spanner " + t.Device.Say("above", "under") + " the minimap counts your idle engineers."
	} else if engineer := t.owned(t.is(t.rules.Find("engineer"))); engineer != nil && t.selected(isBuilder) == nil {
		h.mark(engineer.Pos)
	} else {
		t.markSpot(h)
	}
	return t.has.ready.extractors > lessonExtractors
}

func (t *Tutorial) trainScout(h *Hint) bool {
	h.Title = "Train a scout"
	return t.train(h, "raider", t.Device.click()+" the raider in the grid. It is fast and cheap, which makes it a good scout.") || t.found
}

func (t *Tutorial) scout(h *Hint) bool {
	h.Title = "Find the enemy"
	h.Text = t.Device.Say("Click the raider, then right-click the mark on the minimap.", "Tap the raider, then hold the mark on the minimap and let go.") +
		" While it drives, queue tanks in the factory."
	h.mark(t.enemy)
	if t.has.army == 0 {
		t.train(h, "raider", "You have no scout left. "+t.Device.click()+" the raider in the grid for another.")
	}
	return t.found
}

func (t *Tutorial) raiseArmy(h *Hint) bool {
	h.Title, h.Goal = "Raise an army", progress("Army", t.has.army, lessonArmy)
	if t.orderTanks(h, t.Device.Say("Shift-click the tank six times, for five each.", "Turn on Five, and tap the tank six times.")) {
		h.Text = "Their commander stands where your scout went, and it takes an army to beat it.\n" + h.Text
	} else {
		h.Text, h.Commander = "Mass that is not spent is wasted. Select the commander and "+t.Device.Say("right-click the factory", "hold the factory")+
			", so that it helps, or build a second one.\nThe menu can also speed the whole game up.", true
	}
	return t.has.army >= lessonArmy
}

func (t *Tutorial) attack(h *Hint) bool {
	h.Title = "Win"
	if t.selected(func(_ *view.Unit, kind *rules.Unit) bool { return isFighter(kind) }) != nil { // a factory has the tile too, for its rally point
		h.Order = order.AttackMove
	}
	h.Text = t.Device.Say("Drag a box around your army, click Advance below,", "Hold, then drag a box around your army. Tap Advance,") +
		" then the mark on the minimap. Keep your own commander away: theirs explodes."
	h.mark(t.enemy)
	if !t.has.advancing && t.has.army < lessonArmy/2 {
		h.Order, h.Goal = order.None, progress("Army", t.has.army, lessonArmy/2)
		if !t.orderTanks(h, "Too few are left, but their commander stays hurt. "+t.Device.Say("Shift-click", "Tap")+" the tank for more.") {
			h.Text = "More tanks are on their way. Send them together."
		}
	}
	return false
}

// orderTanks reports whether the queues lack tanks for a whole army, and if so leads to them.
func (t *Tutorial) orderTanks(h *Hint, how string) bool {
	tank := t.rules.Find("tank")
	lacking := t.has.army+t.queued(tank) < lessonArmy
	if lacking {
		t.produce(h, tank, how)
	}
	return lacking
}

// train leads to one unit of a type, and reports whether the player has it.
func (t *Tutorial) train(h *Hint, key, how string) bool {
	kind := t.rules.Find(key)
	if t.queued(kind) > 0 {
		h.Text = "The factory is at work. Its queue stands above the grid, and a " + t.Device.Say("right click", "tap") + " there takes a unit off it."
	} else {
		t.produce(h, kind, how)
	}
	return t.owned(t.is(kind)) != nil
}

func (t *Tutorial) produce(h *Hint, kind rules.TypeID, how string) {
	switch factory := t.owned(t.makes(kind)); {
	case factory == nil:
		h.Text, h.Build = "You need a land factory for that. Build one with the commander.", t.rules.Find("land_factory")
	case t.selected(t.makes(kind)) == nil:
		h.Text = t.Device.click() + " your factory. " + how
		h.mark(factory.Pos)
	default:
		h.Text, h.Build = how, kind
	}
}

// holdsBuilder reports whether a builder is selected, and otherwise leads to one.
func (t *Tutorial) holdsBuilder(h *Hint) bool {
	if t.selected(isBuilder) != nil {
		return true
	}
	h.Text, h.Commander = "First select your commander: "+t.Device.Say("click", "tap")+" it, or "+t.star()+".", true
	return false
}

func (t *Tutorial) star() string {
	return "the star " + t.Device.Say("above", "under") + " the minimap"
}

// markSpot marks the mass spot nearest to home that has no extractor, built or ordered. Of those about as near, it takes one in view.
func (t *Tutorial) markSpot(h *Hint) {
	f, home, taken := t.frame, t.field.Starts[0], map[fixed.Vec]bool{}
	for i := range f.Units {
		taken[f.Units[i].Pos] = true
		for _, o := range f.OrdersOf(&f.Units[i]) {
			taken[o.Pos] = taken[o.Pos] || o.Kind == order.Build
		}
	}
	away := func(spot fixed.Vec) fixed.Dist { return spot.Sub(home).Len() + spot.Sub(t.gaze.Centre).Len()/2 }
	for _, spot := range t.field.Spots {
		if !taken[spot] && (!h.Marked || away(spot) < away(h.Mark)) {
			h.mark(spot)
		}
	}
}

func progress(what string, have, want int) string {
	return fmt.Sprintf("%s: %d of %d", what, min(have, want), want)
}

type test func(*view.Unit, *rules.Unit) bool

func isBuilder(_ *view.Unit, t *rules.Unit) bool { return t.IsBuilder() }

func (*Tutorial) is(kind rules.TypeID) test {
	return func(u *view.Unit, _ *rules.Unit) bool { return u.Type == kind }
}

func (*Tutorial) makes(kind rules.TypeID) test {
	return func(u *view.Unit, t *rules.Unit) bool { return u.Built == view.Full && slices.Contains(t.Builds, kind) }
}

// owned returns a unit of the player's that passes a test, or nil.
func (t *Tutorial) owned(passes test) *view.Unit {
	for i := range t.frame.Units {
		if u := &t.frame.Units[i]; u.Owner == t.frame.Seat && passes(u, t.rules.Type(u.Type)) {
			return u
		}
	}
	return nil
}

func (t *Tutorial) selected(passes test) *view.Unit {
	return t.owned(func(u *view.Unit, kind *rules.Unit) bool {
		return passes(u, kind) && slices.Contains(t.gaze.Selected, u.ID)
	})
}

func (t *Tutorial) queued(kind rules.TypeID) (count int) {
	for i := range t.frame.Units {
		for _, batch := range t.frame.QueueOf(&t.frame.Units[i]) {
			if batch.Type == kind {
				count += int(batch.Count)
			}
		}
	}
	return count
}
