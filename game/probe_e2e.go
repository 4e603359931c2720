//go:build e2e

package game

import (
	"encoding/json"

	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/battle"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

// sighting is what one frame shows. Places are in pixels.
type sighting struct {
	Now      int64 // rises with every frame
	Pointer  [2]int
	Texts    []string
	Controls map[string][2]int // the enabled ones
	Tick     fixed.Tick
	Units    []sightedUnit
	Spots    [][2]int
	Starts   [][2]int // on the minimap
	Mark     [2]int   // of the hint
}

type sightedUnit struct {
	Key                   string
	At                    [2]int
	Mine, Built, Selected bool
	Orders                int
}

// probe tells what the screen shows, so that a test can wait for states and aim
// its real clicks. It changes nothing.
func probe(a *app.App) {
	u, in := a.UI, a.UI.Input()
	pixel := func(p widget.Point) [2]int { return [2]int{int(p.X * u.Pixels()), int(p.Y * u.Pixels())} }
	s := sighting{
		Now: int64(a.Now), Pointer: [2]int{int(in.X), int(in.Y)},
		Texts: u.Texts(), Controls: map[string][2]int{},
	}
	for _, c := range u.Controls() {
		if !c.Disabled {
			s.Controls[c.Name()] = pixel(c.Rect.Middle())
		}
	}
	if b, ok := a.Scene().(*battle.Battle); ok && b.View.Ready() {
		s.sightBattle(b, pixel)
	}
	data, err := json.Marshal(s)
	if err == nil {
		err = tellTest(data)
	}
	a.ShowError(msg.Verbatim, err)
}

func (s *sighting) sightBattle(b *battle.Battle, pixel func(widget.Point) [2]int) {
	f, setup := b.Frame(), b.Setup
	s.Tick, s.Mark = f.Tick, pixel(b.OnScreen(b.Hint.Mark))
	selected := map[*view.Unit]bool{}
	for _, id := range b.Control.Selection() {
		selected[f.Unit(id)] = true
	}
	for i := range f.Units {
		u := &f.Units[i]
		s.Units = append(s.Units, sightedUnit{
			Key: setup.Rules.Type(u.Type).Key, At: pixel(b.OnScreen(u.Pos)),
			Mine: u.Owner == b.Seat, Built: u.Built == view.Full, Selected: selected[u], Orders: len(f.OrdersOf(u)),
		})
	}
	for _, spot := range setup.Map.Spots {
		s.Spots = append(s.Spots, pixel(b.OnScreen(spot)))
	}
	area := b.MinimapArea()
	for _, start := range setup.Map.Starts {
		s.Starts = append(s.Starts, pixel(kit.OnPicture(area, setup.Map, start)))
	}
}
