package battle

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func (u *user) touchUnit(b *Battle, key string) {
	i := slices.IndexFunc(b.Frame().Units, func(unit view.Unit) bool {
		return unit.Owner == b.Seat && b.Setup.Rules.Type(unit.Type).Key == key
	})
	b.Visit(b.Frame().Units[i].Pos)
	u.Step()
	u.TouchAt(b.OnScreen(b.Frame().Units[i].Pos))
}

func TestTheHUDFitsFingersAndLeavesMostToTheMap(t *testing.T) {
	u, b := inTeams(t)
	u.CheckTargets("the commander")
	for _, s := range apptest.Slates() {
		u.TakeUp(s)
		var taken float64
		for _, c := range u.UI.Controls() {
			taken += c.Rect.W * c.Rect.H
		}
		share := taken / u.UI.Window().W / u.UI.Window().H
		t.Logf("on %v the HUD takes %.0f%%", s, 100*share)
		if share > 1.0/3 {
			t.Error("that is over a third")
		}
	}
	u.TakeUp(apptest.Slates()[0])
	u.Settings.Hints = true
	u.Touch("build generator")
	u.CheckTargets("a building being placed")
	u.Settings.Hints = false
	u.Touch("Put away", "More orders")
	u.CheckTargets("all orders")
	u.Touch("More orders")
	u.touchUnit(b, "land_factory")
	u.Touch("build tank", "build raider", "Selection")
	u.CheckTargets("a factory")
	u.Touch("Deselect", "Players")
	u.CheckTargets("the players")
	for _, name := range []string{"Menu", "Controls"} {
		u.Touch(name)
		u.CheckTargets(name)
	}
	u.Touch("Close", "Resign", "Resign")
	u.Control("Main menu")
	u.CheckTargets("the result")
}

func TestFingersBuildAndCommand(t *testing.T) {
	u, b := inTeams(t)
	u.TakeUp(apptest.Slates()[1])
	c := b.Control
	orders := func(want ...order.Kind) {
		t.Helper()
		u.Await(fmt.Sprintf("the orders %v", want), func() bool {
			return areKinds(c.Frame().OrdersOf(c.Frame().Unit(c.Selection()[0])), want)
		})
	}
	u.Touch("Pause")
	u.Hold("build generator", func() { u.Read("Tap it, and then the map.") })
	if kind, _ := c.Aim(); kind != order.None {
		t.Error("reading a tile's card has pressed it")
	}
	u.Touch("Queue", "build generator")
	u.Stroke(time.Second, b.OnScreen(grid.Cell{X: 16, Y: 12}.Corner()), b.OnScreen(grid.Cell{X: 18, Y: 12}.Corner()))
	orders()
	u.Touch("Build here", "Put away")
	u.Hold("Minimap", func() {})
	orders(order.Build, order.Build, order.Move)

	u.touchUnit(b, "land_factory")
	u.Touch("Five", "build tank", "build tank", "Five", "queue 1")
	if got := c.Queued(b.Setup.Rules.Find("tank")); got != 9 {
		t.Errorf("twice five and one fewer made %d", got)
	}
	u.Touch("New group", "Army", "Attack-move", "Minimap")
	orders(order.AttackMove)
	u.Hold("Group 1", func() {})
	tank := slices.Clone(c.Selection())
	u.Touch("Deselect", "Group 1")
	if !slices.Equal(c.Selection(), tank) {
		t.Errorf("the group is %v, want %v", c.Selection(), tank)
	}
}

// places returns where each control is.
func (u *user) places() map[string]widget.Rect {
	places := map[string]widget.Rect{}
	for _, c := range u.UI.Controls() {
		if !strings.HasPrefix(c.Name(), "alert ") { // news does move
			places[c.Name()] = c.Rect
		}
	}
	return places
}

func (u *user) requireUnmoved(before map[string]widget.Rect, when string) {
	u.T.Helper()
	now := u.places()
	for name, r := range before {
		if now[name] != r {
			u.T.Errorf("%s at %d×%d, %s goes from %.0f to %.0f", when, u.Width, u.Height, name, r, now[name])
		}
	}
}

func TestNoTileMovesWhenAQueueStarts(t *testing.T) {
	u, b := inTeams(t)
	u.TakeUp(apptest.Slates()[0])
	u.Touch("Pause")
	u.Control("Resume")
	u.touchUnit(b, "land_factory")
	for _, unfolds := range [][]string{nil, {"Selection"}} {
		u.Touch(unfolds...)
		for _, s := range apptest.Slates() {
			u.TakeUp(s)
			idle := u.places()
			u.Touch("build tank")
			u.Control("queue 1")
			u.requireUnmoved(idle, "with a queue")
			u.Touch("queue 1")
			u.requireUnmoved(idle, "without it")
		}
	}
}

func TestBlowUpDoesNotTakeCancelsPlaceWhenASiteIsFinished(t *testing.T) {
	u, b := inTeams(t)
	u.TakeUp(apptest.Slates()[1])
	site := b.OnScreen(grid.Cell{X: 9, Y: 12}.Corner())
	u.Touch("build generator")
	u.TouchAt(site)
	u.Touch("Build here")
	u.Await("the site", func() bool { return apptest.Find(b.Board, "generator") != nil })
	u.Touch("Pause", "Deselect")
	u.touchUnit(b, "generator")
	u.Control("Cancel")
	u.Touch("Resume")
	u.Control("Pause")
	building := u.places()
	b.Send(client.SetSpeed(1000))
	u.Await("the generator", func() bool { return b.Control.Can(order.SelfDestruct) })
	u.requireUnmoved(building, "once it is built")
}

func TestAnImpatientSecondTapDoesNotReachTheMap(t *testing.T) {
	u, b := inTeams(t)
	u.TakeUp(apptest.Slates()[0])
	u.Touch("Pause", "Reclaim")
	u.Control("Resume")
	u.Drum("Put away", 2)
	u.Touch("Menu")
	u.Drum("Resume", 3)
	if orders := b.Control.Frame().OrdersOf(b.Control.Frame().Unit(b.Control.Selection()[0])); len(orders) > 0 {
		t.Errorf("the commander was given %v", orders)
	}
}

func TestTheInterfaceFollowsTheLastInput(t *testing.T) {
	u, b := inSkirmish(t)
	u.Read("right-click")
	u.Touch("build generator") // where the mouse's HUD has it
	u.Read("tap a mass spot")
	if !u.Shows("Tap a place") {
		t.Error("the first tap has missed its tile")
	}
	u.Point(widget.Point{X: 500, Y: 300})
	u.Read("right-click")
	if b.Control.Dragging() {
		t.Error("the mouse has taken over a drag")
	}
}

func TestAnUprightPhoneIsAskedToTurnAndASoloMatchWaits(t *testing.T) {
	u, b := inSkirmish(t)
	u.TakeUp(apptest.Screen{Width: 390, Height: 844, Ratio: 3})
	u.Read("Turn it sideways")
	u.Await("the pause", func() bool { return b.State.Paused })
	u.TakeUp(apptest.Slates()[1])
	if u.Shows("Turn it sideways") {
		t.Error("the notice stays")
	}
	u.TakeUp(apptest.Screen{Width: 390, Height: 844, Ratio: 3})
	u.Touch("Go on upright", "Resume")
	u.CheckLayout("upright")
}
