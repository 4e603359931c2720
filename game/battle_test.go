package game

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func inSkirmish(t *testing.T) (*user, *battle) {
	u := newUser(t, cli.Launch{Map: meadow()})
	u.press(ebiten.KeyEnter)
	return u, u.battle()
}

func (b *battle) commander() *view.Unit { return &b.frame().Units[0] }

func TestTheMenuPausesASoloMatchAndResigningEndsIt(t *testing.T) {
	u, b := inSkirmish(t)
	u.press(ebiten.KeyEscape)
	u.await("the pause", func() bool { return b.status.Paused })
	u.click("Offer a draw")
	u.read("Player offers a draw")
	u.click("Menu", "Resign", "Resign")
	u.read("Defeat Computer 2 (easy) won")
	u.checkLayout("the result")
	scores, tick := strings.Join(u.ui.Texts()[slices.Index(u.ui.Texts(), "Defeat"):], " "), b.frame().Tick
	u.await("the epilogue", func() bool { return b.frame().Tick > tick+2 })
	if !u.shows(scores) {
		t.Errorf("the scores went on from %q to %q", scores, u.ui.Texts())
	}
	u.click("Play again")
	if again := u.battle(); again == b || !again.playing() {
		t.Error("no new match began")
	}
}

func TestAPauseOfThePlayersOwnOutlastsTheMenu(t *testing.T) {
	u, b := inSkirmish(t)
	u.press(ebiten.KeyF9)
	u.read("Paused")
	u.press(ebiten.KeyEscape, ebiten.KeyEscape, ebiten.KeyEqual)
	u.await("the new speed", func() bool { return b.status.Speed == 150 })
	if !b.status.Paused {
		t.Error("closing the menu resumed the match")
	}
}

func TestTilesAndTheMinimapGiveOrders(t *testing.T) {
	u, b := inSkirmish(t)
	orders := func(want ...order.Kind) func() bool {
		return func() bool {
			return slices.EqualFunc(b.frame().OrdersOf(b.commander()), want, func(o view.Order, k order.Kind) bool { return o.Kind == k })
		}
	}
	u.click("build extractor")
	u.tap(&u.in.Left, b.onScreen(b.config.Setup.Map.Spots[0]))
	u.in.Shift = true
	u.click("Attack-move", "Minimap")
	u.press(ebiten.KeyEscape)
	u.tap(&u.in.Right, u.control("Minimap").Rect.Middle())
	u.await("three orders", orders(order.Build, order.AttackMove, order.Move))
	if at := b.frame().OrdersOf(b.commander())[2].Pos; !at.Within(b.config.Setup.Map.Size().Scale(1, 2), fixed.Cell) {
		t.Errorf("the minimap's middle is %v", at)
	}
	u.click("Stop")
	u.await("no orders", orders())
}

func TestTheHUDFitsAndNoClickFallsThroughIt(t *testing.T) {
	u, b := inSkirmish(t)
	u.press(ebiten.KeyF9)
	u.read("Paused")
	for _, size := range [][2]int{{1024, 600}, {1920, 1080}, {3840, 2160}} {
		u.width, u.height = size[0], size[1]
		u.checkLayout("the HUD")
		for _, c := range slices.Clone(u.ui.Controls()) {
			if c.Name == "Minimap" {
				continue
			}
			u.tap(&u.in.Right, c.Rect.Middle())
			u.in.Now += 2 * refusalLife
			if len(b.marks.Markers) > 0 {
				t.Fatalf("a right click on %s gave an order", c.Name)
			}
			u.checkLayout("the tooltip of " + c.Name)
		}
		for _, key := range []ebiten.Key{ebiten.KeyF1, ebiten.KeyF10} {
			u.press(key)
			u.checkLayout(key.String())
			u.press(key)
		}
	}
}

func TestEveryUnitsPanelAndCardFit(t *testing.T) {
	u, b := inSkirmish(t)
	u.press(ebiten.KeyF9)
	u.read("Paused")
	u.point(u.control("Portrait").Rect.Middle())
	for i, kind := range b.config.Setup.Rules.Units {
		b.commander().Type, b.commander().Health = rules.TypeID(i+1), kind.Health // the frame is a copy, and no other comes in a pause
		u.checkLayout(kind.Key)
	}
}

func TestTheWholeMapShowsClearOfTheHUD(t *testing.T) {
	u, b := inSkirmish(t)
	b.view.camera.SetZoom(0)
	u.step()
	north, south := b.onScreen(fixed.Vec{}), b.onScreen(b.config.Setup.Map.Size())
	if north.Y < margin+economyHeight || south.Y > u.ui.Window().H-margin-consoleHeight {
		t.Errorf("the map reaches from %v to %v", north, south)
	}
}

func TestSpeedSteps(t *testing.T) {
	for _, c := range []struct{ from, slower, faster match.Speed }{{100, 75, 150}, {120, 100, 150}, {25, 25, 50}, {5000, 1000, 5000}} {
		if slower, faster := nextSpeed(c.from, false), nextSpeed(c.from, true); slower != c.slower || faster != c.faster {
			t.Errorf("from %d: %d and %d", c.from, slower, faster)
		}
	}
}
