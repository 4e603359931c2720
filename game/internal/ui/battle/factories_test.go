package battle

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

// inWorks has two factories of the player's, one of tier 2, whose work is paused so that their queues stay.
func inWorks(t *testing.T) (*user, *Battle) {
	config := apptest.Teams(t)
	s := &config.Setup
	apptest.Stage(t, s, func(w apptest.World) {
		w.Put(0, "land_factory2", corner(12, 25))
	})
	u, b := inMatch(t, config)
	u.Settings.Hints = false
	u.Await("the first turn", b.mayTalk)
	u.Strike("Control+F", "K")
	return u, b
}

// awaitQueue waits for the simulation's own frame.
func (u *user) awaitQueue(b *Battle, key, want string) {
	u.T.Helper()
	u.Await("the commands' turn", func() bool { return len(b.orders.unrun) == 0 })
	var got []string
	for _, batch := range b.Frame().QueueOf(apptest.Find(b.Board, key)) {
		got = append(got, fmt.Sprint(batch.Count, " ", b.Setup.Rules.Type(batch.Type).Key))
	}
	if strings.Join(got, ", ") != want {
		u.T.Fatalf("the queue of %s is %q, want %q", key, strings.Join(got, ", "), want)
	}
}

func (u *user) dragMouse(from, to widget.Point) {
	u.Point(from)
	for i, at := range []widget.Point{from, to, to} {
		u.In.X, u.In.Y = at.X*u.UI.Pixels(), at.Y*u.UI.Pixels()
		u.In.Left = widget.Button{Down: i < 2, Pressed: i == 0, Released: i == 2}
		u.In.Now += 50 * time.Millisecond
		u.Frame(u.In)
	}
	u.In.Left = widget.Button{}
	u.Step()
}

func (u *user) leftEdge(name string) widget.Point {
	r := u.Control(name).Rect
	return widget.Point{X: r.X + 4, Y: r.Middle().Y}
}

func TestTheMousePutsUnitsFirstAndDragsEntries(t *testing.T) {
	u, b := inWorks(t)
	u.Click("build tank", "build raider", "build mortar")
	u.Point(u.Control("build mobile_aa").Rect.Middle())
	u.In.Control, u.In.Shift = true, true
	u.In.Left = widget.Button{Down: true, Pressed: true, Released: true}
	u.Step()
	u.In.Shift = false
	u.awaitQueue(b, "land_factory2", "5 mobile_aa, 1 tank, 1 raider, 1 mortar")
	u.Read("2/2 busy")
	u.CheckLayout("two factories")

	u.dragMouse(u.Control("queue 4").Rect.Middle(), u.leftEdge("queue 2"))
	u.awaitQueue(b, "land_factory", "5 mobile_aa, 1 mortar, 1 tank, 1 raider")
	from := u.Control("queue 1").Rect.Middle()
	u.dragMouse(from, widget.Point{X: from.X + 200, Y: from.Y - 200})
	u.awaitQueue(b, "land_factory", "5 mobile_aa, 1 mortar, 1 tank, 1 raider")
	u.dragMouse(from, widget.Point{X: from.X, Y: from.Y - 75})
	u.awaitQueue(b, "land_factory", "1 mortar, 1 tank, 1 raider")
	if len(b.Control.Selection()) != 2 {
		t.Error("a drag has changed the selection")
	}
}

func TestAPressOnAnEntryThatGoesIsNoClickOnTheNext(t *testing.T) {
	u, b := inWorks(t)
	u.Click("build tank", "build raider")
	u.Point(u.Control("queue 1").Rect.Middle())
	u.In.Left = widget.Button{Down: true, Pressed: true}
	u.Frame(u.In)
	b.Control.Order(order.Skip)
	u.In.Left = widget.Button{Released: true}
	u.Step()
	u.awaitQueue(b, "land_factory", "1 raider")
}

func TestFingersRunFactories(t *testing.T) {
	u, b := inWorks(t)
	u.TakeUp(apptest.Slates()[0])
	u.touchUnit(b, "land_factory2")
	for range 4 { // more than the strip has room for
		u.Touch("build tank", "build raider")
	}
	u.Touch("Put units first", "build engineer", "More orders", "Skip order", "Priority", "More orders")
	u.Stroke(time.Second, u.Control("queue 2").Rect.Middle(), u.leftEdge("queue 1"))
	u.awaitQueue(b, "land_factory2", "1 raider, 2 tank, 1 raider, 1 tank, 1 raider, 1 tank, 1 raider")

	u.touchUnit(b, "land_factory2")
	u.Touch("More orders", "Quota", "build raider", "build raider", "build raider", "Fewer", "build raider")
	u.Read("0/2")
	u.CheckTargets("quotas")
	u.Touch("End quotas")

	u.touchUnit(b, "land_factory")
	u.Touch("More orders")
	u.CheckTargets("a factory's orders")
	u.Touch("Copy a factory")
	u.touchUnit(b, "land_factory2")
	u.Read("Copied to 1 factory.")
	u.awaitQueue(b, "land_factory", "1 raider, 2 tank, 1 raider, 1 tank, 1 raider, 1 tank, 1 raider")
	copier := apptest.Find(b.Board, "land_factory")
	if copier.Switches.Priority() != order.HighPriority || len(b.Frame().QuotasOf(copier)) != 1 {
		t.Errorf("the copy is %+v", copier)
	}
}

func TestATileUpgradesInTurn(t *testing.T) {
	u, b := inWorks(t)
	u.Click("Upgrade in turn", "Upgrade in turn")
	u.awaitQueue(b, "land_factory2", "1 land_factory3")
	u.TapAt(b.Board, &u.In.Left, apptest.Find(b.Board, "land_factory2").Pos)
	u.Read("Work paused")
	u.Strike("Control+F", "K")
	u.TapAt(b.Board, &u.In.Left, apptest.Find(b.Board, "land_factory2").Pos)
	u.Read("Upgrade waits its turn")
	u.CheckLayout("an upgrade that waits")
}

func TestAFirstFactoryHasNoTilesForManagingMany(t *testing.T) {
	u, b := inTeams(t)
	u.TapAt(b.Board, &u.In.Left, apptest.Find(b.Board, "land_factory").Pos)
	u.Click("build tank", "build raider")
	for _, word := range []string{"Quota", "Copy", "Priority", "In turn", "Skip"} {
		if u.Shows(word) {
			t.Errorf("%s shows in %q", word, u.UI.Texts())
		}
	}
	u.Strike("Alt+K", "Alt+L")
	u.Read("High")
	u.Read("Tiles set how many to keep alive")
	u.CheckLayout("quotas")
}
