package hud

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func allControls() []Controls {
	return []Controls{{}, {Device: Fingers}, {ScrollPans: true, Pan: "I J K L"}, {Queue: "Space"}}
}

// learn has the pupil do each lesson by what it says, after a prelude.
func (p *pupil) learn(forgetful bool, prelude func()) {
	for !p.frame.Outcome.Over {
		step := p.hint.Step
		prelude()
		p.until("next lesson", 30*time.Minute, func() bool { return p.hint.Step > step }, func() { p.obey(forgetful) })
	}
	if p.frame.Outcome != (view.Outcome{Over: true}) {
		p.Errorf("the match ended with %+v, at %+v", p.frame.Outcome, p.hint)
	}
}

func TestAPupilWhoNeverQueuesWinsTheTutorial(t *testing.T) {
	for _, controls := range allControls() {
		newPupil(t, 1, controls).learn(true, func() {})
	}
}

func TestAPupilWhoDoesAsToldIsNeverCalledStuck(t *testing.T) {
	p := newPupil(t, 1, Controls{})
	p.wait(time.Second)
	p.camera.Pan(300, 0)
	p.until("victory", 15*time.Minute, func() bool { return false }, func() {
		p.obey(false)
		if p.hint.Stuck {
			t.Fatalf("at %v: %+v", p.now, p.hint)
		}
	})
}

func TestEveryLessonNoticesAPupilWhoDoesNothing(t *testing.T) {
	p, noticed := newPupil(t, 1, Controls{}), 0
	p.learn(false, func() {
		usual := p.hint
		p.wait(Patience + time.Second)
		if p.hint.Step == usual.Step && p.hint.Stuck && p.hint.Text != "Stuck? "+usual.Text {
			noticed++
		}
	})
	if noticed != p.hint.Steps {
		t.Errorf("%d of %d lessons had more to say", noticed, p.hint.Steps)
	}
}

// In each lesson the pupil makes mistakes, and may then sit and wait.
// The lesson must end by itself or speak up, and lead on.
func TestAClumsyPupilIsLedOutOfEveryMistake(t *testing.T) {
	seeds := uint64(12)
	if os.Getenv("ACKACK_LONG") != "" {
		seeds = 400
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			p := newPupil(t, seed, allControls()[seed%4])
			p.learn(seed%3 == 0, func() {
				step := p.hint.Step
				for range p.IntN(8) {
					if p.IntN(3) == 0 {
						p.obey(true)
					} else {
						p.blunder()
					}
					p.wait(time.Duration(1+p.IntN(60)) * tickTime)
				}
				if p.IntN(2) == 0 {
					answered := func() bool { return p.hint.Stuck || p.hint.Step > step }
					p.until("word to a pupil who is stuck", 20*time.Minute, answered, func() {})
				}
			})
		})
	}
}

func TestAHintLeadsBackToAnAbandonedSite(t *testing.T) {
	p := newPupil(t, 1, Controls{})
	var hints Hints
	p.tutorial.GoTo(4)
	p.wait(tickTime)
	site := p.hint.Mark
	p.obey(true)
	p.until("site", time.Minute, func() bool { return len(p.frame.Units) > 1 }, func() {})
	if len(p.frame.Units) != 2 || p.frame.Units[1].Built == view.Full {
		t.Fatalf("the units are %+v", p.frame.Units)
	}
	p.obey(true)
	p.wait(tickTime)
	if hint, _ := hints.Next(p.rules, &p.frame); hint.Step != 1 || !hint.Marked || hint.Mark != site {
		t.Errorf("the hint is %+v", hint)
	}
}

func TestOrdersBehindAnEndlessOneAreNotUnderWay(t *testing.T) {
	p := newPupil(t, 1, Controls{})
	p.tutorial.GoTo(6)
	p.hand.Order(order.Patrol)
	p.click(p.field.Starts[0].Add(fixed.Vec{X: 5 * fixed.Cell}), false, false)
	for len(p.hand.Frame().Orders) < 2 {
		p.pick(p.rules.Find("land_factory"), true)
	}
	p.wait(time.Second)
	if p.hint.Build != p.rules.Find("land_factory") {
		t.Errorf("the hint is %+v", p.hint)
	}
}

func TestInAnnihilationNoHintSaysThatTheCommanderDecides(t *testing.T) {
	p := newPupil(t, 1, Controls{})
	goals := map[bool]string{false: "their commander to win", true: "all their units and buildings to win"}
	for annihilation, want := range goals {
		hints := Hints{step: 4}
		p.frame.Annihilation = annihilation
		p.hint, _ = hints.Next(p.rules, &p.frame)
		if !p.reads(want) {
			t.Errorf("%q lacks %q", p.hint.Text, want)
		}
	}
}
