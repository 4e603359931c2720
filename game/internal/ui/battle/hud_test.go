package battle

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestAQueueCountsInTheFrameOfTheClickAndNeverTwice(t *testing.T) {
	u, b := inTeams(t)
	u.Press(ebiten.KeyF9)
	u.Read("Paused")
	u.TapAt(b.Board, &u.In.Left, apptest.Find(b.Board, "land_factory").Pos)
	u.Point(u.Control("build tank").Rect.Middle())
	inputs := []widget.Input{{Left: widget.Button{Pressed: true, Released: true}}, {Pressed: []ebiten.Key{ebiten.KeyE}}}
	for i, in := range inputs {
		in.Now, in.Shift = u.In.Now, true
		in.X, in.Y = u.In.X, u.In.Y
		u.Frame(in)
		if want := fmt.Sprint("E Tank ×", 5*(i+1), " "); !u.Shows(want) {
			t.Errorf("want %q in %q", want, u.UI.Texts())
		}
	}
	u.Press(ebiten.KeyF9)
	u.Await("the commands' turn", func() bool {
		if got := b.Control.Queued(u.Launch.Rules.Find("tank")); got != 10 {
			t.Fatalf("the count went to %d", got)
		}
		return len(b.orders.unrun) == 0
	})
}

func TestAnAllyIsGivenUnitsAndMass(t *testing.T) {
	u, b := inTeams(t)
	tank := *apptest.Find(b.Board, "tank")
	u.TapAt(b.Board, &u.In.Left, tank.Pos)
	u.Press(ebiten.KeyF4, ebiten.KeyEnter)
	u.CheckLayout("the players")
	forEnemy := func(c widget.Control) bool { return strings.HasPrefix(c.Name(), "seat 2/") }
	if slices.ContainsFunc(u.UI.Controls(), forEnemy) {
		t.Error("an enemy can be given something")
	}
	u.Click("seat 3/Give units")
	u.Await("the tank's new owner", func() bool { return b.Frame().Unit(tank.ID).Owner == 2 })
	b.Send(client.SetSpeed(300))
	u.Await("a gift of mass", func() bool {
		u.Click("seat 3/Give mass") // refused until the ally has spent some
		own := b.Frame().Players[0].Economy
		return own.Stored.Mass < own.Capacity.Mass
	})
}

func TestTypingGivesNoOrdersAndPingsLandWhereTheyPoint(t *testing.T) {
	u, b := inTeams(t)
	u.Press(ebiten.KeyEnter, ebiten.KeyTab)
	u.In.Typed, u.In.Pressed = []rune("hold <b>%s"), []ebiten.Key{ebiten.KeyH}
	u.Step()
	u.Press(ebiten.KeyEnter)
	u.Read("Player 1 to team: hold <b>%s")
	u.Press(ebiten.KeyEnter, ebiten.KeyEscape)
	if b.Control.On(order.HoldFire) || b.dialog != noDialog || b.chat.typing {
		t.Error("the keys of the chat reached the match")
	}
	before := b.View.Camera.View()
	u.Click("Ping", "Minimap")
	u.Await("the ping", func() bool { return len(b.Beacons) == 1 })
	if at := b.Beacons[0].At; !at.Within(b.Setup.Map.Size().Scale(1, 2), fixed.Cell) || b.View.Camera.View() != before {
		t.Errorf("the ping is at %v, and the view %+v", at, b.View.Camera.View())
	}
}

func TestTheWheelZoomsAtThePointerAndTheMinimapIsDragged(t *testing.T) {
	u, b := inTeams(t)
	middle := b.Setup.Map.Size().Scale(1, 2)
	b.View.Camera.SetZoom(40)
	u.Click("Minimap")
	if at := b.View.Camera.View().Centre().Vec(); !at.Within(middle, fixed.Cell) {
		t.Errorf("a click on the minimap's middle looks at %v", at)
	}
	u.Point(widget.Point{X: 600, Y: 200})
	under := func() fixed.Vec { return b.View.Sight().Place(camera.Pixel{X: u.In.X, Y: u.In.Y}).Vec() }
	before := under()
	u.In.Wheel = 1
	for range 10 {
		u.Step()
	}
	if at, zoom := under(), b.View.Camera.View().Zoom(); zoom <= 40 || !at.Within(before, fixed.Cell/8) {
		t.Errorf("at zoom %v the pointer is on %v, not %v", zoom, at, before)
	}
	area := u.Control("Minimap").Rect
	u.Point(area.Middle())
	u.In.Left = widget.Button{Down: true, Pressed: true}
	u.Frame(u.In)
	u.In.Left.Pressed, u.In.Y = false, u.In.Y+area.H/4*u.UI.Pixels()
	u.Step()
	if at := b.View.Camera.View().Centre().Vec(); !at.Within(middle.Add(fixed.Vec{Y: 12 * fixed.Cell}), fixed.Cell) {
		t.Errorf("the drag ends at %v", at)
	}
}

func TestWastedMassIsExplainedUntilHintsAreTurnedOff(t *testing.T) {
	u, b := inTeams(t)
	u.Settings.Hints, u.Settings.Newcomer = true, false
	b.Send(client.SetSpeed(2000))
	u.Read("Mass is wasted")
	u.CheckLayout("advice")
	u.Click("Hide hints")
	if u.Shows("Mass is wasted") || apptest.New(t, u.Launch).Settings.Hints {
		t.Error("the advice stays")
	}
}

func TestARightClickOnATileTakesAUnitOffTheQueue(t *testing.T) {
	u, b := inTeams(t)
	u.Press(ebiten.KeyF9)
	u.Read("Paused")
	u.TapAt(b.Board, &u.In.Left, apptest.Find(b.Board, "land_factory").Pos)
	u.Click("build tank", "build tank", "build tank")
	for _, tile := range []string{"build tank", "queue 1"} {
		u.Tap(&u.In.Right, u.Control(tile).Rect.Middle())
	}
	u.Press(ebiten.KeyF9)
	u.Await("the commands' turn", func() bool { return len(b.orders.unrun) == 0 })
	if queue := b.Frame().QueueOf(apptest.Find(b.Board, "land_factory")); len(queue) != 1 || queue[0].Count != 1 {
		t.Errorf("the queue is %v", queue)
	}
}

func TestSpaceAndHomeGoCloseEvenFromTheWholeMap(t *testing.T) {
	u, b := inTeams(t)
	alarm := grid.Cell{X: 30, Y: 22}.Corner()
	b.Alerts.Add(hud.Alert{Text: "Alarm", At: u.Now, Placed: true, Pos: alarm})
	for key, want := range map[ebiten.Key]fixed.Vec{ebiten.KeySpace: alarm, ebiten.KeyHome: b.commander().Pos} {
		b.View.Camera.SetZoom(0)
		u.Press(key)
		v := b.View.Camera.View()
		if v.Zoom() < 16 || !u.UI.Window().Inset(0, board.ConsoleHeight).Contains(b.OnScreen(want)) {
			t.Errorf("%v shows %v at zoom %v", key, v.Centre(), v.Zoom())
		}
	}
}

func TestLosingTheFocusFinishesNoDragAndStopsAllPanning(t *testing.T) {
	u, b := inTeams(t)
	b.View.Camera.SetZoom(60)
	u.Point(widget.Point{X: 500, Y: 200})
	u.In.Right = widget.Button{Down: true, Pressed: true}
	u.Frame(u.In)
	before := b.View.Camera.View()
	in := widget.Input{X: float64(u.Width - 1), Y: 300, Unfocused: true, Right: widget.Button{Released: true}}
	in.Held = []ebiten.Key{ebiten.KeyArrowDown}
	for range 10 {
		in.Now = u.Now + 50*time.Millisecond
		u.Frame(in)
		in.Right, in.Held = widget.Button{}, nil
	}
	if b.Control.Dragging() || len(b.View.Overlay.Markers) > 0 || b.View.Camera.View() != before {
		t.Errorf("dragging: %v, markers: %v, view: %+v", b.Control.Dragging(), b.View.Overlay.Markers, b.View.Camera.View())
	}
}

func TestOneKeyOfAFrenchKeyboardRelabelsTheTilesWhereTheSystemDoesNot(t *testing.T) {
	u, _ := inSkirmish(t)
	u.In.TypedKey = widget.KeyLetter{Key: ebiten.KeyW, Letter: 'z'}
	u.Step()
	for _, tile := range []string{"A Extractor", "Z Generator", "Q Advance", ", Move", "S Stop"} {
		if !u.Shows(tile) {
			t.Errorf("want %q in %q", tile, u.UI.Texts())
		}
	}
}

func TestTheKeyHelpClosesToWhereItWasOpened(t *testing.T) {
	u, b := inTeams(t)
	u.Press(ebiten.KeyF1)
	u.Click("Close")
	if b.dialog != noDialog {
		t.Errorf("after F1, dialog %d is open", b.dialog)
	}
	u.Click("Menu", "Controls", "Close")
	if b.dialog != menuDialog || !b.menuPaused {
		t.Errorf("from the menu, dialog %d is open, and paused is %t", b.dialog, b.menuPaused)
	}
}
