package menus

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/match/siege"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	backdropTicks = 75 * fixed.Second // after which the next siege begins
	backdropFade  = 700 * time.Millisecond
	backdropZoom  = 30
	dozingLight   = 0.6 // dimmed, so that standing still does not look like a hang
)

// backdrop is the live battle behind the menus. It loads after the menu's first
// frame, so it never delays that. The zero value is ready.
type backdrop struct {
	stage  *app.Stage
	siege  *siege.Siege
	light  float64 // from 0 to 1, as it fades in and out
	round  int
	broken bool
	dozing bool

	// The camera drifts after the action, which is itself an average, so it never jerks.
	action, eye camera.Place
}

func (b *backdrop) update(a *app.App) {
	if !a.Drawn || b.broken {
		return
	}
	if err := b.run(a); err != nil {
		b.close(a)
		b.broken = a.Report("The battle behind the menu cannot be shown", err)
	}
}

func (b *backdrop) run(a *app.App) error {
	if b.stage == nil {
		return b.open(a)
	}
	s := b.stage
	if !s.Bake(a) {
		return nil
	}
	if s.Runner == nil {
		return startSiege(s, b.siege)
	}
	if s.Advance(a, b.follow); !s.Ready() || s.Frame.Seat != view.Everyone {
		return nil
	}
	fade := float64(a.Elapsed) / float64(backdropFade)
	if dozing := a.Dozing() && b.light >= dozingLight; dozing != b.dozing {
		b.dozing = dozing
		s.Runner.Pause(dozing)
	}
	if b.dozing {
		b.light = max(dozingLight, b.light-fade)
		return nil
	}
	b.drift(a)
	if s.Frame.Tick < backdropTicks && !s.Frame.Outcome.Over {
		b.light = min(1, b.light+fade)
	} else if b.light -= fade; b.light <= 0 {
		b.close(a)
	}
	return nil
}

func (b *backdrop) open(a *app.App) error {
	names := maps.Names()[:2] // the small ones load quickest
	field, err := maps.Open(names[b.round%len(names)])
	if err != nil {
		return err
	}
	b.round++
	if b.siege, err = siege.Stage(assets.Rules(), field, rand.Uint64(), 1); err != nil {
		return err
	}
	b.action, b.eye = camera.PlaceOf(b.siege.Front), camera.PlaceOf(b.siege.Front)
	if b.stage, err = app.NewStage(a, &b.siege.Config.Setup); err == nil {
		b.stage.Backdrop = true
	}
	return err
}

func startSiege(s *app.Stage, plan *siege.Siege) (err error) {
	if s.Runner, err = realtime.Start(plan.Config, realtime.Options{}); err != nil {
		return err
	}
	s.Runner.SeeAll()
	for _, c := range plan.Opening {
		s.Runner.Submit(c)
	}
	return nil
}

func (b *backdrop) follow(f *view.Frame) {
	const pull = 0.02 // of each hit
	for _, e := range f.Events {
		if e.Kind == view.Hit && e.Struck == view.StruckUnit {
			b.action = toward(b.action, camera.PlaceOf(e.Pos.Flat()), pull)
		}
	}
}

// drift keeps the action to the right of the middle, clear of the title's menu.
func (b *backdrop) drift(a *app.App) {
	const seconds = 5
	b.eye = toward(b.eye, b.action, 1-math.Exp(-a.Elapsed.Seconds()/seconds))
	cam := b.stage.Camera
	cam.SetZoom(backdropZoom)
	cam.LookAt(camera.Place{X: b.eye.X - a.UI.Window().W/6/backdropZoom, Y: b.eye.Y})
}

func toward(from, to camera.Place, share float64) camera.Place {
	return camera.Place{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
}

func (b *backdrop) close(a *app.App) {
	if b.stage != nil {
		b.stage.Close(a)
	}
	b.stage, b.siege, b.light, b.dozing = nil, nil, 0, false
}
