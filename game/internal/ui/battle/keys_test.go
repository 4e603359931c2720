package battle

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// clickWithSpace holds Space, clicks, and lets go.
func (u *user) clickWithSpace(button *widget.Button, at widget.Point) {
	space := []ebiten.Key{ebiten.KeySpace}
	u.Point(at)
	u.In.Pressed, u.In.Held = slices.Clone(space), slices.Clone(space)
	u.Frame(u.In)
	u.In.Pressed, u.In.Held = nil, space
	*button = widget.Button{Down: true, Pressed: true, Released: true}
	u.Step()
}

func TestSpaceHeldDoesAllThatShiftDoesWithARightClick(t *testing.T) {
	u, b := inTeams(t)
	b.Send(client.Pause(true))
	far := b.Setup.Map.Starts[7]
	b.Alerts.Add(hud.Alert{Text: "Far away", Placed: true, Pos: far, At: u.Now})
	home, before := b.commander().Pos, b.View.Camera.View()
	for i := range fixed.Dist(2) {
		u.clickWithSpace(&u.In.Right, b.OnScreen(home.Add(fixed.Vec{X: (3 + i) * fixed.Cell, Y: -3 * fixed.Cell})))
	}
	if f := b.Control.Frame(); len(f.OrdersOf(&f.Units[0])) != 2 || b.View.Camera.View() != before {
		t.Errorf("the orders are %v, and the view went from %v to %v", f.OrdersOf(&f.Units[0]), before, b.View.Camera.View())
	}

	b.Control.SetGroup(1)
	u.TapAt(b.Board, &u.In.Left, apptest.Find(b.Board, "land_factory").Pos)
	u.clickWithSpace(&u.In.Right, u.Control("Group 1").Rect.Middle())
	tile := u.Control("build tank").Rect.Middle()
	u.clickWithSpace(&u.In.Left, tile)
	u.Click("build tank")
	u.clickWithSpace(&u.In.Right, tile)
	if left, grouped := b.Control.Queued(b.Setup.Rules.Find("tank")), len(b.Control.Group(1)); left != 1 || grouped != 2 {
		t.Errorf("five and one less five leaves %d, and the group has %d", left, grouped)
	}

	u.Press(ebiten.KeySpace)
	if !b.View.Camera.View().Shows(camera.PlaceOf(far), 0) {
		t.Error("a tap did not go to the alert")
	}
}

func TestWhereTheBrowserTakesShiftTheSecondOneIsTaught(t *testing.T) {
	u, b := inSkirmish(t)
	u.Read("Hold Shift to queue")
	u.Keys.ShiftTaken = true
	u.Read("Hold Space to queue")
	u.Point(u.Control("build generator").Rect.Middle())
	u.Read("Space queues")
	u.In.Shift = true
	u.Tap(&u.In.Right, b.OnScreen(b.Setup.Map.Spots[0]))
	u.Read("Hold Space instead")
	u.In.Shift = false
	u.Press(ebiten.KeyF1)
	u.Read("Hold Space Queue, and show all queues")
	u.CheckLayout("the controls")
}

func TestInAnnihilationNothingSaysThatTheCommanderDecides(t *testing.T) {
	c := apptest.Duel()
	c.Setup.Options.Annihilation = true
	u, _ := inMatch(t, c)
	u.Press(ebiten.KeyDelete)
	u.Read("Press again")
	if u.Shows("you are out") {
		t.Errorf("the screen says %q", u.UI.Texts())
	}
	u.Point(u.Control("Portrait").Rect.Middle())
	u.Read("except in Annihilation")
}
