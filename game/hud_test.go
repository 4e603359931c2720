package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// inTeams starts a match of four against four in which the player has a factory and a tank, and the computers stand still.
func inTeams(t *testing.T) (*user, *battle) {
	u := newUser(t, cli.Launch{})
	u.settings.Hints = false
	setup, teams := match.Setup{Rules: u.launch.Rules, Map: meadow()}, []order.Team{}
	setup.Map.Starts = nil
	for i := range int32(order.MaxSeats) {
		setup.Map.Starts, teams = append(setup.Map.Starts, grid.Cell{X: 6 + i/2*12, Y: 14 + i%2*30}.Corner()), append(teams, order.Team(i%2))
		setup.Seats = append(setup.Seats, match.Seat{Team: teams[i], Colour: uint8(i), Computer: i > 0, Level: ai.Normal})
	}
	world, err := sim.New(setup.Rules, setup.Map, sim.Setup{Teams: teams})
	for i, key := range []string{"land_factory", "tank"} {
		if err == nil {
			_, err = world.Place(0, setup.Rules.Find(key), grid.Cell{X: 12 + 10*int32(i), Y: 18}.Corner(), 0)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	setup.World = snapshot.Bytes
	u.play(match.Config{Setup: setup}, nil)
	b := u.battle()
	u.await("the first turn", b.mayTalk)
	return u, b
}

func (b *battle) find(key string) *view.Unit {
	f, kind := b.frame(), b.config.Setup.Rules.Find(key)
	if i := slices.IndexFunc(f.Units, func(u view.Unit) bool { return u.Type == kind && u.Owner == b.seat }); i >= 0 {
		return &f.Units[i]
	}
	return nil
}

// tapAt looks at a place, and clicks it.
func (u *user) tapAt(b *battle, button *widget.Button, at fixed.Vec) {
	b.view.camera.LookAt(camera.PlaceOf(at))
	u.step()
	u.tap(button, b.onScreen(at))
}

func TestAQueueCountsInTheFrameOfTheClickAndNeverTwice(t *testing.T) {
	u, b := inTeams(t)
	u.press(ebiten.KeyF9)
	u.read("Paused")
	u.tapAt(b, &u.in.Left, b.find("land_factory").Pos)
	u.point(u.control("build tank").Rect.Middle())
	for i, in := range []widget.Input{{Left: widget.Button{Pressed: true, Released: true}}, {Pressed: []ebiten.Key{ebiten.KeyE}}} {
		in.Now, in.X, in.Y, in.Shift = u.in.Now, u.in.X, u.in.Y, true
		u.frame(in)
		if want := fmt.Sprint("E Tank ×", 5*(i+1), " "); !u.shows(want) {
			t.Errorf("want %q in %q", want, u.ui.Texts())
		}
	}
	u.press(ebiten.KeyF9)
	u.await("the commands' turn", func() bool {
		if got := b.control.Queued(u.launch.Rules.Find("tank")); got != 10 {
			t.Fatalf("the count went to %d", got)
		}
		return len(b.unrun) == 0
	})
}

func TestAnAllyIsGivenUnitsAndMass(t *testing.T) {
	u, b := inTeams(t)
	tank := *b.find("tank")
	u.tapAt(b, &u.in.Left, tank.Pos)
	u.press(ebiten.KeyF4, ebiten.KeyEnter)
	u.checkLayout("the players")
	if slices.ContainsFunc(u.ui.Controls(), func(c widget.Control) bool { return strings.HasPrefix(c.Name, "seat 2/") }) {
		t.Error("an enemy can be given something")
	}
	u.click("seat 3/Give units")
	u.await("the tank's new owner", func() bool { return b.frame().Unit(tank.ID).Owner == 2 })
	b.view.runner.SetSpeed(300)
	u.await("a gift of mass", func() bool {
		u.click("seat 3/Give mass") // refused until the ally has spent some
		own := b.frame().Players[0].Economy
		return own.Stored.Mass < own.Capacity.Mass
	})
}

func TestTypingGivesNoOrdersAndPingsLandWhereTheyPoint(t *testing.T) {
	u, b := inTeams(t)
	u.press(ebiten.KeyEnter, ebiten.KeyTab)
	u.in.Typed, u.in.Pressed = []rune("hold <b>%s"), []ebiten.Key{ebiten.KeyH}
	u.step()
	u.press(ebiten.KeyEnter)
	u.read("Player 1 to team: hold <b>%s")
	u.press(ebiten.KeyEnter, ebiten.KeyEscape)
	if b.control.On(order.HoldFire) || b.dialog != noDialog || b.chat.typing {
		t.Error("the keys of the chat reached the match")
	}
	before := b.view.camera.View()
	u.click("Ping", "Minimap")
	u.await("the ping", func() bool { return len(b.beacons(u.app)) == 1 })
	if at := b.beacons(u.app)[0].at; !at.Within(b.config.Setup.Map.Size().Scale(1, 2), fixed.Cell) || b.view.camera.View() != before {
		t.Errorf("the ping is at %v, and the view %+v", at, b.view.camera.View())
	}
}

func TestTheWheelZoomsAtThePointerAndTheMinimapIsDragged(t *testing.T) {
	u, b := inTeams(t)
	middle := b.config.Setup.Map.Size().Scale(1, 2)
	b.view.camera.SetZoom(40)
	u.click("Minimap")
	if at := b.view.camera.View().Centre().Vec(); !at.Within(middle, fixed.Cell) {
		t.Errorf("a click on the minimap's middle looks at %v", at)
	}
	u.point(widget.Point{X: 600, Y: 200})
	under := b.pointer(u.app).At
	u.in.Wheel = 1
	for range 10 {
		u.step()
	}
	if at, zoom := b.pointer(u.app).At, b.view.camera.View().Zoom(); zoom <= 40 || !at.Within(under, fixed.Cell/8) {
		t.Errorf("at zoom %v the pointer is on %v, not %v", zoom, at, under)
	}
	area := u.control("Minimap").Rect
	u.point(area.Middle())
	u.in.Left = widget.Button{Down: true, Pressed: true}
	u.frame(u.in)
	u.in.Left.Pressed, u.in.Y = false, u.in.Y+area.H/4*u.ui.Pixels()
	u.step()
	if at := b.view.camera.View().Centre().Vec(); !at.Within(middle.Add(fixed.Vec{Y: 12 * fixed.Cell}), fixed.Cell) {
		t.Errorf("the drag ends at %v", at)
	}
}

func TestWastedMassIsExplainedUntilHintsAreTurnedOff(t *testing.T) {
	u, b := inTeams(t)
	u.settings.Hints, u.settings.Newcomer = true, false
	b.view.runner.SetSpeed(2000)
	u.read("Mass is wasted")
	u.checkLayout("advice")
	if u.click("Hide hints"); u.shows("Mass is wasted") || u.saved.Hints {
		t.Error("the advice stays")
	}
}

func TestARightClickOnATileTakesAUnitOffTheQueue(t *testing.T) {
	u, b := inTeams(t)
	u.press(ebiten.KeyF9)
	u.read("Paused")
	u.tapAt(b, &u.in.Left, b.find("land_factory").Pos)
	u.click("build tank", "build tank", "build tank")
	for _, tile := range []string{"build tank", "queue 1"} {
		u.tap(&u.in.Right, u.control(tile).Rect.Middle())
	}
	u.press(ebiten.KeyF9)
	u.await("the commands' turn", func() bool { return len(b.unrun) == 0 })
	if queue := b.frame().QueueOf(b.find("land_factory")); len(queue) != 1 || queue[0].Count != 1 {
		t.Errorf("the queue is %v", queue)
	}
}

func TestSpaceAndHomeGoCloseEvenFromTheWholeMap(t *testing.T) {
	u, b := inTeams(t)
	alarm := grid.Cell{X: 30, Y: 22}.Corner()
	b.alerts.Add(hud.Alert{Text: "Alarm", At: u.now, Placed: true, Pos: alarm})
	for key, want := range map[ebiten.Key]fixed.Vec{ebiten.KeySpace: alarm, ebiten.KeyHome: b.commander().Pos} {
		b.view.camera.SetZoom(0)
		u.press(key)
		if v := b.view.camera.View(); v.Zoom() < 16 || !u.ui.Window().Inset(0, consoleHeight).Contains(b.onScreen(want)) {
			t.Errorf("%v shows %v at zoom %v", key, v.Centre(), v.Zoom())
		}
	}
}

func TestLosingTheFocusFinishesNoDragAndStopsAllPanning(t *testing.T) {
	u, b := inTeams(t)
	b.view.camera.SetZoom(60)
	u.point(widget.Point{X: 500, Y: 200})
	u.in.Right = widget.Button{Down: true, Pressed: true}
	u.frame(u.in)
	before := b.view.camera.View()
	in := widget.Input{X: float64(u.width - 1), Y: 300, Unfocused: true, Right: widget.Button{Released: true}, Held: []ebiten.Key{ebiten.KeyArrowDown}}
	for range 10 {
		in.Now = u.now + 50*time.Millisecond
		u.frame(in)
		in.Right, in.Held = widget.Button{}, nil
	}
	if b.control.Dragging() || len(b.marks.Markers) > 0 || b.view.camera.View() != before {
		t.Errorf("dragging: %v, markers: %v, view: %+v", b.control.Dragging(), b.marks.Markers, b.view.camera.View())
	}
}

func TestEveryKeyShowsOnATileOrInTheHelp(t *testing.T) {
	u, _ := inSkirmish(t)
	grid := control.GridKeys()
	for i, b := range usualBindings() {
		onTile := slices.Contains(grid[:], control.Key(b.usual.String()))
		for kind := order.Move; kind <= order.SelfDestruct; kind++ {
			onTile = onTile || control.KeyOf(kind) == control.Key(b.usual.String())
		}
		u.bindings = usualBindings()
		u.bindings[i].key = ebiten.KeyF20
		if !onTile && !slices.ContainsFunc(slices.Concat(keyHelp(u.app)...), func(l helpLine) bool { return strings.Contains(l.keys, "F20") }) {
			t.Errorf("nothing tells the key for %s", b.label)
		}
	}
}
