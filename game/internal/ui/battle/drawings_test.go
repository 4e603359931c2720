package battle

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/render/widget"
)

func (u *user) awaitLines(b *Battle, count int) {
	u.T.Helper()
	u.Await("the lines to change", func() bool { return len(b.State.Drawings) == count })
}

// drawWithKey holds the key of pings, and drags the mouse.
func (u *user) drawWithKey(from, to widget.Point) {
	u.Point(from)
	frame := func(at widget.Point, left widget.Button, pressed ...ebiten.Key) {
		u.In.Now += 10 * time.Millisecond
		u.Frame(widget.Input{
			Now: u.In.Now, X: at.X * u.UI.Pixels(), Y: at.Y * u.UI.Pixels(), Left: left,
			Pressed: pressed, Held: []ebiten.Key{ebiten.KeyBackquote},
		})
	}
	frame(from, widget.Button{}, ebiten.KeyBackquote)
	frame(from, widget.Button{Down: true, Pressed: true})
	frame(to, widget.Button{Down: true})
	frame(to, widget.Button{Released: true})
	u.Step()
}

func TestTheMouseDrawsOnTheMapAndTheMinimapAndAKeyErases(t *testing.T) {
	u, b := inTeams(t)
	middle, small := u.UI.Window().Middle(), b.MinimapArea()
	u.drawWithKey(middle, widget.Point{X: middle.X + 80, Y: middle.Y})
	view := b.View.Camera.View().Centre()
	u.drawWithKey(small.Middle(), widget.Point{X: small.Right() + 50, Y: small.Middle().Y})
	u.awaitLines(b, 2)
	u.Control("Erase")
	u.CheckLayout("lines on the map")
	end, east := b.State.Drawings[1].Points[1], b.Setup.Map.Clamp(b.Setup.Map.Size()).X
	if end.X != east || b.View.Camera.View().Centre() != view || len(b.State.Chat) > 0 {
		t.Errorf("the line ends at %v, the camera has moved, or it has pinged: %v", end, b.State.Chat)
	}
	u.Strike("Shift+Backquote")
	u.awaitLines(b, 0)
}

func TestAFingerDrawsAfterThePingTileAndATileErases(t *testing.T) {
	u := newUser(t)
	u.TakeUp(apptest.Slates()[0])
	b := u.withPartners()
	u.Touch("Ping")
	from, view := u.UI.Window().Middle(), b.View.Camera.View().Centre()
	from.Y -= 40
	u.Stroke(0, from, widget.Point{X: from.X + 90, Y: from.Y})
	u.Stroke(time.Second, from, widget.Point{X: from.X - 90, Y: from.Y})
	u.awaitLines(b, 2)
	if b.View.Camera.View().Centre() != view {
		t.Error("the map has moved under the line")
	}
	u.CheckTargets("drawing")
	u.Touch("Erase", "Ping")
	u.awaitLines(b, 0)
	if b.Control.AimsPing() {
		t.Error("the tile does not put the pen away")
	}
}
