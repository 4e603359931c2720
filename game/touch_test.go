package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/internal/gesture"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// slate is a screen in CSS pixels, and its pixel ratio.
type slate struct{ width, height, ratio int }

func slates() []slate { return []slate{{667, 375, 2}, {844, 390, 3}, {1180, 820, 2}, {768, 1024, 2}} }

func (u *user) takeUp(s slate) {
	u.width, u.height, u.display = s.width*s.ratio, s.height*s.ratio, float64(s.ratio)
	u.in.Coarse = true
	u.step()
}

// stroke is a whole gesture that falls between two frames.
func (u *user) stroke(rest time.Duration, from, to widget.Point) {
	pixel := func(p widget.Point) gesture.Point { return gesture.Point(p).Times(u.ui.Pixels()) }
	u.in.Touches = []gesture.Touch{
		{Phase: gesture.Down, At: pixel(from), When: u.in.Now},
		{Phase: gesture.Move, At: pixel(to), When: u.in.Now + rest},
		{Phase: gesture.Up, At: pixel(to), When: u.in.Now + rest + 100*time.Millisecond},
	}
	u.in.Now += rest + 100*time.Millisecond
	u.step()
	u.step()
}

func (u *user) touchAt(p widget.Point) { u.stroke(0, p, p) }

func (u *user) touch(names ...string) {
	u.t.Helper()
	for _, name := range names {
		u.touchAt(u.control(name).Rect.Middle())
	}
}

// hold rests a finger on a control while during runs.
func (u *user) hold(name string, during func()) {
	at := gesture.Point(u.control(name).Rect.Middle()).Times(u.ui.Pixels())
	u.in.Touches = []gesture.Touch{{Phase: gesture.Down, At: at, When: u.in.Now}}
	u.in.Now += time.Second
	u.step()
	during()
	u.in.Touches = []gesture.Touch{{Phase: gesture.Up, At: at, When: u.in.Now}}
	u.step()
}

// checkTargets is checkLayout on every slate, at full size. Each control must also have a finger's room to itself.
func (u *user) checkTargets(screen string) {
	u.t.Helper()
	for _, s := range slates() {
		u.takeUp(s)
		u.checkLayout(screen)
		if u.ui.Pixels() < u.display {
			u.t.Errorf("%s on %v is shrunk", screen, s)
		}
		controls := u.ui.Controls()
		for i, c := range controls {
			for _, other := range controls[:i] {
				apart := func(a, b, sizes float64) bool { return max(a-b, b-a) >= max(sizes/2, widget.Finger)-0.5 }
				p, q := c.Rect, other.Rect
				if !apart(p.Middle().X, q.Middle().X, p.W+q.W) && !apart(p.Middle().Y, q.Middle().Y, p.H+q.H) && !c.Clipped && !other.Clipped {
					u.t.Errorf("%s on %v: %s at %.0f crowds %s at %.0f", screen, s, c.Name, p, other.Name, q)
				}
			}
		}
	}
	u.takeUp(slates()[0])
}

func TestTheMenusFitFingers(t *testing.T) {
	dir, _ := recordDuel(t)
	u := newUser(t, cli.Launch{DataDir: dir})
	u.checkTargets("the title")
	for _, screen := range [][2]string{{"Settings", "Done"}, {"Units", "Close"}, {"Join", "Back"}, {"Host", "Back"}, {"Skirmish", "Back"}} {
		u.touch(screen[0])
		u.checkTargets(screen[0])
		u.touch(screen[1])
	}
	u.touch("Saves and replays")
	u.control("Watch")
	u.checkTargets("the records")
	u.touch("Watch")
	u.control("Timeline")
	u.checkTargets("the replay")
	for _, name := range []string{"Players", "Scores"} {
		u.touch(name)
		u.checkTargets("the replay's " + name)
	}
}

func TestALobbyFitsFingers(t *testing.T) {
	field, err := maps.ForSeats(lobby.MaxSeats)
	if err != nil {
		t.Fatal(err)
	}
	u, _ := openLobby(t, field, "")
	u.takeUp(slates()[0])
	for _, page := range []string{"Players page", "Map page", "Chat page"} {
		for _, s := range slates()[:2] {
			u.takeUp(s)
			u.touch(page)
			u.checkLayout(page)
		}
	}
	u.touch("Link")
	u.checkTargets("the invitation")
}

func (u *user) touchUnit(b *battle, key string) {
	i := slices.IndexFunc(b.frame().Units, func(unit view.Unit) bool {
		return unit.Owner == b.seat && b.config.Setup.Rules.Type(unit.Type).Key == key
	})
	b.visit(b.frame().Units[i].Pos)
	u.step()
	u.touchAt(b.onScreen(b.frame().Units[i].Pos))
}

func TestTheHUDFitsFingersAndLeavesMostToTheMap(t *testing.T) {
	u, b := inTeams(t)
	u.checkTargets("the commander")
	for _, s := range slates() {
		u.takeUp(s)
		var taken float64
		for _, c := range u.ui.Controls() {
			taken += c.Rect.W * c.Rect.H
		}
		share := taken / u.ui.Window().W / u.ui.Window().H
		if t.Logf("on %v the HUD takes %.0f%%", s, 100*share); share > 0.4 {
			t.Error("that is too much")
		}
	}
	u.takeUp(slates()[0])
	u.settings.Hints = true
	u.touch("build generator")
	u.checkTargets("a building being placed")
	u.settings.Hints = false
	u.touch("Put away", "More orders")
	u.checkTargets("all orders")
	u.touch("More orders")
	u.touchUnit(b, "land_factory")
	u.touch("build tank", "build raider", "Selection")
	u.checkTargets("a factory")
	u.touch("Deselect", "Players")
	u.checkTargets("the players")
	for _, name := range []string{"Menu", "Controls"} {
		u.touch(name)
		u.checkTargets(name)
	}
	u.touch("Close", "Menu", "Resign", "Resign")
	u.control("Main menu")
	u.checkTargets("the result")
}

func TestFingersBuildAndCommand(t *testing.T) {
	u, b := inTeams(t)
	u.takeUp(slates()[1])
	c := b.control
	orders := func(want ...order.Kind) {
		t.Helper()
		u.await(fmt.Sprintf("the orders %v", want), func() bool {
			return slices.EqualFunc(c.Frame().OrdersOf(c.Frame().Unit(c.Selection()[0])), want, func(o view.Order, k order.Kind) bool { return o.Kind == k })
		})
	}
	u.touch("Pause")
	u.hold("build generator", func() { u.read("Tap it, and then the map.") })
	if kind, _ := c.Aim(); kind != order.None {
		t.Error("reading a tile's card has pressed it")
	}
	u.touch("Queue", "build generator")
	u.stroke(time.Second, b.onScreen(grid.Cell{X: 16, Y: 12}.Corner()), b.onScreen(grid.Cell{X: 18, Y: 12}.Corner()))
	orders()
	u.touch("Build here", "Put away")
	u.hold("Minimap", func() {})
	orders(order.Build, order.Build, order.Move)

	u.touchUnit(b, "land_factory")
	u.touch("Five", "build tank", "build tank", "Five", "queue 1")
	if got := c.Queued(b.config.Setup.Rules.Find("tank")); got != 9 {
		t.Errorf("twice five and one fewer made %d", got)
	}
	u.touch("New group", "Army", "Attack-move", "Minimap")
	orders(order.AttackMove)
	u.hold("Group 1", func() {})
	tank := slices.Clone(c.Selection())
	if u.touch("Deselect", "Group 1"); !slices.Equal(c.Selection(), tank) {
		t.Errorf("the group is %v, want %v", c.Selection(), tank)
	}
}

func TestTheInterfaceFollowsTheLastInput(t *testing.T) {
	u, b := inSkirmish(t)
	u.read("right-click")
	u.touch("build generator") // where the mouse's HUD has it
	if u.read("tap a mass spot"); !u.shows("Tap a place") {
		t.Error("the first tap has missed its tile")
	}
	u.point(widget.Point{X: 500, Y: 300})
	if u.read("right-click"); b.control.Dragging() {
		t.Error("the mouse has taken over a drag")
	}
}

func TestTheTutorialSpeaksOfTaps(t *testing.T) {
	u := newUser(t, cli.Launch{})
	u.takeUp(slates()[0])
	u.touch("Tutorial")
	for b := u.battle(); ; u.touch("Skip") {
		u.checkLayout(b.hint.Title)
		for _, word := range []string{"click", "shift", "wheel", "key", "above the minimap"} {
			if strings.Contains(strings.ToLower(b.hint.Text), word) {
				t.Errorf("the lesson says %q", b.hint.Text)
			}
		}
		if b.hint.Step == b.hint.Steps {
			break
		}
	}
}

func TestAnUprightPhoneIsAskedToTurnAndASoloMatchWaits(t *testing.T) {
	u, b := inSkirmish(t)
	u.takeUp(slate{390, 844, 3})
	u.read("Turn it sideways")
	u.await("the pause", func() bool { return b.status.Paused })
	if u.takeUp(slates()[1]); u.shows("Turn it sideways") {
		t.Error("the notice stays")
	}
	u.takeUp(slate{390, 844, 3})
	u.touch("Go on upright", "Resume")
	u.checkLayout("upright")
}

func TestChatByFingers(t *testing.T) {
	host, address := openLobby(t, meadow(), "")
	guest := knockAt(t, address, "Bo")
	guest.takeUp(slates()[0])
	guest.touch("Ready")
	host.click("Start")
	host.await("the match", func() bool { guest.step(); return host.shows("Round trip") })
	guest.touch("Chat")
	guest.checkTargets("the chat")
	guest.in.Edits = []widget.Edit{{Text: "gl hf"}}
	guest.step()
	guest.touch("Send")
	host.read("gl hf")
	guest.touch("Clock")
	guest.read("Direct")
}
