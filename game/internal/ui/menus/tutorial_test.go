package menus

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestTheTutorialWaitsAndIsWonByDoingWhatItSays(t *testing.T) {
	dir := t.TempDir()
	u := newUser(t, launch.Options{DataDir: dir})
	u.Read("New here?")
	u.Click("Tutorial")
	b, left, right := u.battle(), &u.In.Left, &u.In.Right
	b.View.Match.Send(client.SetSpeed(5000))
	lesson := func(title string) {
		t.Helper()
		u.Await(title, func() bool { return b.Hint.Title == title })
		u.CheckLayout(title)
	}
	marked := func(button *widget.Button) {
		u.Click("Show me")
		u.Tap(button, b.OnScreen(b.Hint.Mark))
	}
	beckoned := func() { u.Click("build " + b.Setup.Rules.Type(b.Hint.Build).Key) }
	onMinimap := func() widget.Point { return kit.OnPicture(b.MinimapArea(), b.Setup.Map, b.Hint.Mark) }
	home := b.Setup.Map.Starts[0]

	u.Await("five idle minutes", func() bool { return b.Frame().Tick > 300*fixed.Second })
	lesson("Look around")
	u.Await("a pan", func() bool { u.In.Held = []ebiten.Key{ebiten.KeyArrowDown}; return b.Hint.Step > 1 })
	lesson("Zoom")
	u.Point(u.UI.Window().Middle())
	u.Await("a zoom", func() bool { u.In.Wheel = -1; return b.Hint.Step > 2 })
	u.Await("the way back", func() bool { u.In.Wheel = 1; return b.View.Camera.View().Zoom() > 20 })
	u.Click("Commander")

	lesson("Claim mass")
	u.In.Shift = true
	for range 3 {
		marked(right)
	}
	lesson("Make energy")
	beckoned()
	u.TapAt(b.Board, left, home.Add(fixed.Vec{Y: -4 * fixed.Cell}))
	u.TapAt(b.Board, left, home.Add(fixed.Vec{X: 3 * fixed.Cell, Y: -4 * fixed.Cell}))
	u.In.Shift = false
	lesson("Build a factory")
	beckoned()
	u.TapAt(b.Board, left, home.Add(fixed.Vec{X: 8 * fixed.Cell}))

	lesson("Train an engineer")
	marked(left)
	beckoned()
	lesson("Expand")
	parked := func(key string) func() bool {
		return func() bool {
			unit := apptest.Find(b.Board, key)
			return unit.Flags&view.RollingOut == 0 && len(b.Frame().OrdersOf(unit)) == 0
		}
	}
	u.Await("the engineer", parked("engineer"))
	marked(left)
	marked(right)
	lesson("Train a scout")
	marked(left)
	beckoned()
	lesson("Find the enemy")
	u.Await("the raider", parked("raider"))
	marked(left)
	b.View.Match.Send(client.SetSpeed(1500)) // so that a busy machine drops no frame with the enemy in it
	u.Tap(right, onMinimap())

	lesson("Raise an army")
	b.View.Match.Send(client.SetSpeed(5000))
	marked(left)
	u.In.Shift = true
	for b.Hint.Build != 0 {
		beckoned()
	}
	u.In.Shift = false
	lesson("Win")
	if b.Hint.Action.Row().Kind != order.None {
		t.Error("the factory's order is marked")
	}
	u.Click("Army")
	u.Await("the army's order to be marked", func() bool { return b.Hint.Action == actions.Of(order.AttackMove) })
	u.Click("Attack-move")
	u.Tap(left, onMinimap())
	u.Read("Victory")
	if built := b.Frame().Players[1].Score.Built; built != 1 {
		t.Errorf("the target built %d things", built)
	}
	u.CheckLayout("the graduation")
	u.Click("Play an easy skirmish")
	u.Read("easy")
	if again := newUser(t, launch.Options{DataDir: dir}); again.Shows("New here?") || !again.Shows("Tutorial") {
		t.Errorf("the next start says %q", again.UI.Texts())
	}
}

func TestATutorialThatIsLeftGoesOnAtItsLesson(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Click("Tutorial")
	b := u.battle()
	u.Await("a second", func() bool { return b.Frame().Tick > fixed.Second })
	u.Click("Skip", "Skip", "Menu", "Leave the match", "Leave")
	<-b.View.Match.Done()
	u.Show(&title{Menus: u.Menus})
	u.Read("The tutorial, at lesson 4")
	u.Click("Continue", "Resume")
	u.Read("Claim mass")
	b = u.battle()
	b.View.Match.Send(client.SetSpeed(5000))
	u.Await("a minute", func() bool { return b.Frame().Tick > 60*fixed.Second })
	b.View.Match.Send(client.Give{Kind: order.Resign})
	u.Read("Defeat")
	if built := b.Frame().Players[1].Score.Built; built != 1 {
		t.Errorf("the target built %d things", built)
	}
}

func TestTheCameraLessonsCanBeDoneFromAfarAndWithATrackpad(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Settings.ScrollPans = true
	u.Click("Tutorial")
	b := u.battle()
	u.Point(u.UI.Window().Middle())
	scroll := func(notches float64, until string) {
		t.Helper()
		u.Await(until, func() bool {
			u.In.Control, u.In.Wheel = true, notches
			return u.Shows(until)
		})
		u.In.Control, u.In.Wheel = false, 0
	}
	scroll(-1, "hold Ctrl and scroll to zoom in")
	scroll(1, "swipe with two fingers")
	u.Await("a closer view", func() bool { u.In.Control, u.In.Wheel = true, 1; return b.View.Camera.View().Zoom() > 10 })
	u.In.Control, u.In.Wheel = false, 0
	u.Await("a pan", func() bool { u.In.Swipe = widget.Point{X: 20}; return b.Hint.Step > 1 })
	u.Read("hold Ctrl and scroll")
	scroll(-1, "Come back")
}

func TestTheTutorialLeadsOnAPlayerWhoPlacesBuildingsOneByOne(t *testing.T) {
	u := newUser(t, launch.Options{})
	u.Click("Tutorial")
	b := u.battle()
	u.Click("Skip", "Skip")
	markedSpot := func() {
		u.Click("Show me")
		u.Tap(&u.In.Right, b.OnScreen(b.Hint.Mark))
	}
	u.Read("Claim mass")
	markedSpot()
	u.Await("a site", func() bool { return apptest.Find(b.Board, "extractor") != nil })
	markedSpot()
	u.Read("was left unfinished")
	u.CheckLayout("the abandoned site")
	b.View.Match.Send(client.SetSpeed(2000))
	u.Await("the next lesson", func() bool {
		if idle := len(b.Control.Frame().Orders) == 0; idle && b.Hint.Marked {
			markedSpot()
		}
		return b.Hint.Title == "Make energy"
	})
	u.Idle(hud.Patience + time.Second)
	u.Read("Stuck? Click the flashing tile")
	u.CheckLayout("the word to one who is stuck")
}
