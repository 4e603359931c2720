package battle

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func (u *user) awaitDoctrine(b *Battle, key string, stance order.Stance, class order.Class, retreatAt uint8) {
	u.T.Helper()
	u.Await("the doctrine", func() bool {
		d := apptest.Find(b.Board, key).Doctrine
		return d == view.Doctrine{Stance: stance, Prefers: class, RetreatAt: retreatAt, Refuge: d.Refuge}
	})
	if !slices.ContainsFunc(b.View.Overlay.Pins, func(p render.Pin) bool { return p.Sign == render.SignFlag }) {
		u.T.Errorf("no flag is among %+v", b.View.Overlay.Pins)
	}
}

func TestTheTraySetsADoctrineAndShowsItInAPause(t *testing.T) {
	u, b := inTeams(t)
	u.Press(ebiten.KeyF9)
	u.Read("Paused")
	u.Press(ebiten.KeyF2)
	u.Click("Stance", "Stance", "Prefer")
	u.CheckLayout("the classes")
	u.Click("prefer/Artillery", "Retreat")
	u.CheckLayout("the retreats")
	u.Click("retreat/At 50%", "Minimap")
	for _, tile := range []string{"O Roam", "; At 50%", "' Artillery"} {
		if !u.Shows(tile) {
			t.Errorf("want %q in %q", tile, u.UI.Texts())
		}
	}
	u.Press(ebiten.KeyF9)
	u.awaitDoctrine(b, "tank", order.Roam, order.ArtilleryClass, 50)
}

func TestEveryValueFitsItsTileBesideTenGroups(t *testing.T) {
	u, b := inTeams(t)
	for n := range control.Groups {
		b.Control.SetGroup(n)
	}
	for _, command := range commands.All {
		if command.Choice == nil || !b.Control.Can(command.Kind) {
			continue
		}
		for _, value := range command.Choice.Values {
			b.Control.SetChoice(command.Kind, value)
			u.CheckLayout(command.Setting)
		}
	}
	u.Click("build land_factory")
	u.Control("Turn door")
	u.CheckLayout("a factory being placed")
}

func TestFingersSetADoctrineAndTurnDoors(t *testing.T) {
	u, b := inTeams(t)
	u.TakeUp(apptest.Slates()[0])
	u.Touch("More orders", "Prefer")
	u.CheckTargets("the classes")
	u.Touch("Prefer", "More orders", "build land_factory")
	u.TouchAt(b.OnScreen(grid.Cell{X: 12, Y: 11}.Corner()))
	u.CheckTargets("a factory being placed")
	want := b.Control.Draft()[0].Door.Next()
	u.Touch("Turn the door", "Build here")
	u.Await("the order", func() bool {
		orders := b.Frame().OrdersOf(b.commander())
		return len(orders) > 0 && orders[0].Door == want
	})

	u.touchUnit(b, "land_factory")
	want = grid.DoorOf(apptest.Find(b.Board, "land_factory").Heading).Next()
	u.Touch("More orders", "Turn door", "Stance", "Prefer", "prefer/Engineers", "Retreat", "retreat/At 30%", "Minimap")
	u.awaitDoctrine(b, "land_factory", order.HoldPosition, order.BuilderClass, 30)
	if got := grid.DoorOf(apptest.Find(b.Board, "land_factory").Heading); got != want {
		t.Errorf("the door is %d, want %d", got, want)
	}
}
