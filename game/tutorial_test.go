package game

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestTheTutorialWaitsAndIsWonByDoingWhatItSays(t *testing.T) {
	dir := t.TempDir()
	u := newUser(t, cli.Launch{DataDir: dir})
	u.read("New here?")
	u.click("Tutorial")
	b, left, right := u.battle(), &u.in.Left, &u.in.Right
	b.view.runner.SetSpeed(5000)
	lesson := func(title string) {
		t.Helper()
		u.await(title, func() bool { return b.hint.Title == title })
		u.checkLayout(title)
	}
	marked := func(button *widget.Button) {
		u.click("Show me")
		u.tap(button, b.onScreen(b.hint.Mark))
	}
	beckoned := func() { u.click("build " + b.config.Setup.Rules.Type(b.hint.Build).Key) }
	onMinimap := func() widget.Point { return onPicture(b.minimap.area, b.config.Setup.Map, b.hint.Mark) }
	home := b.config.Setup.Map.Starts[0]

	u.await("five idle minutes", func() bool { return b.frame().Tick > 300*fixed.Second })
	lesson("Look around")
	u.await("a pan", func() bool { u.in.Held = []ebiten.Key{ebiten.KeyArrowDown}; return b.hint.Step > 1 })
	lesson("Zoom")
	u.point(u.ui.Window().Middle())
	u.await("a zoom", func() bool { u.in.Wheel = -1; return b.hint.Step > 2 })
	u.await("the way back", func() bool { u.in.Wheel = 1; return b.view.camera.View().Zoom() > 20 })
	u.click("Commander")

	lesson("Claim mass")
	u.in.Shift = true
	for range 3 {
		marked(right)
	}
	lesson("Make energy")
	beckoned()
	u.tapAt(b, left, home.Add(fixed.Vec{Y: -4 * fixed.Cell}))
	u.tapAt(b, left, home.Add(fixed.Vec{X: 3 * fixed.Cell, Y: -4 * fixed.Cell}))
	u.in.Shift = false
	lesson("Build a factory")
	beckoned()
	u.tapAt(b, left, home.Add(fixed.Vec{X: 8 * fixed.Cell}))

	lesson("Train an engineer")
	marked(left)
	beckoned()
	lesson("Expand")
	parked := func(key string) func() bool {
		return func() bool {
			return b.find(key).Flags&view.RollingOut == 0 && len(b.frame().OrdersOf(b.find(key))) == 0
		}
	}
	u.await("the engineer", parked("engineer"))
	marked(left)
	marked(right)
	lesson("Train a scout")
	marked(left)
	beckoned()
	lesson("Find the enemy")
	u.await("the raider", parked("raider"))
	u.tapAt(b, left, b.find("raider").Pos)
	b.view.runner.SetSpeed(1500) // so that a busy machine drops no frame with the enemy in it
	u.tap(right, onMinimap())

	lesson("Raise an army")
	b.view.runner.SetSpeed(5000)
	marked(left)
	u.in.Shift = true
	for b.hint.Build != 0 {
		beckoned()
	}
	u.in.Shift = false
	lesson("Win")
	u.click("Army", "Attack-move")
	u.tap(left, onMinimap())
	u.read("Victory")
	if built := b.ending.scores[1].Score.Built; built != 0 {
		t.Errorf("the target built %d things", built)
	}
	u.checkLayout("the graduation")
	u.click("Play an easy skirmish")
	u.read("easy")
	if again := newUser(t, cli.Launch{DataDir: dir}); again.shows("New here?") || !again.shows("Tutorial") {
		t.Errorf("the next start says %q", again.ui.Texts())
	}
}

func TestATutorialThatIsLeftGoesOnAtItsLesson(t *testing.T) {
	u := newUser(t, cli.Launch{})
	u.click("Tutorial")
	b := u.battle()
	u.await("a second", func() bool { return b.frame().Tick > fixed.Second })
	u.click("Skip", "Skip", "Menu", "Leave the match", "Leave")
	<-b.view.runner.Done()
	u.show(&title{})
	u.read("The tutorial, at lesson 4")
	u.click("Continue", "Resume")
	u.read("Claim mass")
	b = u.battle()
	b.view.runner.SetSpeed(5000)
	u.await("a minute", func() bool { return b.frame().Tick > 60*fixed.Second })
	b.give(order.Command{Kind: order.Resign})
	u.read("Defeat")
	if built := b.ending.scores[1].Score.Built; built != 0 {
		t.Errorf("the target built %d things", built)
	}
}
