package battle

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func (b *Battle) commander() *view.Unit { return &b.Frame().Units[0] }

func TestTheMenuPausesASoloMatchAndResigningEndsIt(t *testing.T) {
	u, b := inSkirmish(t)
	u.Press(ebiten.KeyEscape)
	u.Await("the pause", func() bool { return b.State.Paused })
	u.Click("Offer a draw")
	u.Read("Ann offers a draw")
	u.Read("Computer 2 (easy) declines the draw")
	u.Click("Menu", "Resign", "Resign")
	u.Read("Defeat Computer 2 (easy) won")
	u.CheckLayout("the result")
	scores, tick := strings.Join(u.UI.Texts()[slices.Index(u.UI.Texts(), "Defeat"):], " "), b.Frame().Tick
	u.Await("the epilogue", func() bool { return b.Frame().Tick > tick+2 })
	if !u.Shows(scores) {
		t.Errorf("the scores went on from %q to %q", scores, u.UI.Texts())
	}
	u.Click("Play again")
	if again := u.battle(); again == b || !again.Playing() {
		t.Error("no new match began")
	}
}

func TestAPauseOfThePlayersOwnOutlastsTheMenu(t *testing.T) {
	u, b := inSkirmish(t)
	u.Press(ebiten.KeyF9)
	u.Read("Paused")
	u.Press(ebiten.KeyEscape, ebiten.KeyEscape, ebiten.KeyEqual)
	u.Await("the new speed", func() bool { return b.State.Speed == 150 })
	if !b.State.Paused {
		t.Error("closing the menu resumed the match")
	}
}

func TestTilesAndTheMinimapGiveOrders(t *testing.T) {
	u, b := inSkirmish(t)
	orders := func(want ...order.Kind) func() bool {
		return func() bool { return areKinds(b.Frame().OrdersOf(b.commander()), want) }
	}
	u.Click("build extractor")
	u.Tap(&u.In.Left, b.OnScreen(b.Setup.Map.Spots[0]))
	u.In.Shift = true
	u.Click("Attack-move", "Minimap")
	u.Press(ebiten.KeyEscape)
	u.Tap(&u.In.Right, u.Control("Minimap").Rect.Middle())
	u.Await("three orders", orders(order.Build, order.AttackMove, order.Move))
	if at := b.Frame().OrdersOf(b.commander())[2].Pos; !at.Within(b.Setup.Map.Size().Scale(1, 2), fixed.Cell) {
		t.Errorf("the minimap's middle is %v", at)
	}
	u.Click("Stop")
	u.Await("no orders", orders())
}

func TestTheHUDFitsAndNoClickFallsThroughIt(t *testing.T) {
	u, b := inSkirmish(t)
	u.Press(ebiten.KeyF9)
	u.Read("Paused")
	for _, size := range [][2]int{{1024, 600}, {1920, 1080}, {3840, 2160}} {
		u.Width, u.Height = size[0], size[1]
		u.CheckLayout("the HUD")
		for _, c := range slices.Clone(u.UI.Controls()) {
			if c.Name() == "Minimap" {
				continue
			}
			u.Tap(&u.In.Right, c.Rect.Middle())
			u.In.Now += 2 * refusalLife
			if len(b.View.Overlay.Markers) > 0 {
				t.Fatalf("a right click on %s gave an order", c.Name())
			}
			u.CheckLayout("the tooltip of " + c.Name())
		}
		for _, key := range []ebiten.Key{ebiten.KeyF1, ebiten.KeyF10} {
			u.Press(key)
			u.CheckLayout(key.String())
			u.Press(key)
		}
	}
}

func TestEveryUnitsPanelAndCardFit(t *testing.T) {
	u, b := inSkirmish(t)
	u.Press(ebiten.KeyF9)
	u.Read("Paused")
	u.Point(u.Control("Portrait").Rect.Middle())
	for i, kind := range b.Setup.Rules.Units {
		// The frame is a copy, and no other comes in a pause.
		b.commander().Type, b.commander().Health = rules.TypeID(i+1), kind.Health
		u.CheckLayout(kind.Key)
	}
}

func TestTheWholeMapShowsClearOfTheHUD(t *testing.T) {
	u, b := inSkirmish(t)
	b.View.Camera.SetZoom(0)
	u.Step()
	north, south := b.OnScreen(fixed.Vec{}), b.OnScreen(b.Setup.Map.Size())
	if north.Y < board.Margin+board.EconomyHeight || south.Y > u.UI.Window().H-board.Margin-board.ConsoleHeight {
		t.Errorf("the map reaches from %v to %v", north, south)
	}
}

func TestSpeedSteps(t *testing.T) {
	cases := []struct{ from, slower, faster setup.Speed }{
		{100, 75, 150}, {120, 100, 150}, {25, 25, 50}, {5000, 1000, 5000},
	}
	for _, c := range cases {
		if slower, faster := nextSpeed(c.from, false), nextSpeed(c.from, true); slower != c.slower || faster != c.faster {
			t.Errorf("from %d: %d and %d", c.from, slower, faster)
		}
	}
}

func TestASaveThatComesTooLateFailsAndHoldsNothingUp(t *testing.T) {
	u, b := inSkirmish(t)
	b.Send(client.Give{Kind: order.Resign})
	<-b.View.Match.Done()
	for range 2 { // before the screen has heard of the end, and after
		var got error
		b.saves.saveThen(u.App, "Late", func(_ client.File, err error) { got = err })
		u.Await("the save to fail", func() bool { return got != nil && len(b.saves.pending) == 0 })
	}
}
