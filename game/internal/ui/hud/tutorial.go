package hud

import (
	"time"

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
	t.frame, t.now, t.has = f, now, t.has.survey(t.rules, f)
	t.still += now.Elapsed
	for i := range f.Units {
		if u := &f.Units[i]; u.Type == t.rules.Commander && !f.Friendly(u.Owner) {
			if u.Health < t.enemyHealth {
				t.still = 0
			}
			t.found, t.enemy, t.enemyHealth = true, u.Pos, u.Health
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
	asked := now.Aim == h.Order || now.Aim == order.Build && now.Ghost == h.Build
	switch {
	case h.Step <= cameraLessons:
	case now.Paused && (t.working || h.Stuck):
		*h = bare
		h.Text = Words("The match is paused, so nothing gets done. ", now.click(), " Resume at the top.")
	case h.Stuck && now.Aim != order.None && !asked:
		*h = bare
		h.Text = Words("Another order still waits for its target. ",
			now.Say("Press Esc", "Tap the map with two fingers"), " to put it away.")
	}
	if h.Stuck {
		h.Text = Words("Stuck? ", h.Text)
	}
}

func (t *Tutorial) stuck() bool { return !t.working && t.still >= Patience }

// tell gives an instruction, or to a player who is stuck a more exact one.
func (t *Tutorial) tell(h *Hint, usual, exact string) {
	h.Text = usual
	if t.stuck() {
		h.Text = exact
	}
}

// Step returns the number of the lesson that the player is at, from 1.
func (t *Tutorial) Step() int { return t.step + 1 }

// GoTo takes the tutorial up again at a step.
func (t *Tutorial) GoTo(step int) { t.step = max(0, min(step, len(t.lessons))-1) }

// Skip goes on to the next lesson, if there is one.
func (t *Tutorial) Skip() { t.step, t.began, t.still = min(t.step+1, len(t.lessons)-1), t.now, 0 }
