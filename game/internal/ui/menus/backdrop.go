package menus

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/bake"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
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
	view    *app.Viewport
	loading app.Task
	light   float64 // from 0 to 1, as it fades in and out
	round   int
	broken  bool
	dozing  bool

	// The camera drifts after the action, which is itself an average, so it never jerks.
	action, eye camera.Place
}

func (b *backdrop) update(a *app.App) {
	switch s := b.view; {
	case !a.Drawn || b.broken || b.loading.Running():
	case s == nil:
		b.load(a)
	case !s.Bake(a):
	case s.Match == nil:
		match, err := a.Engine.Play(client.Config{Setup: *s.Setup}, client.Ports{})
		if !b.fail(a, err) {
			s.Match = match
			match.Send(client.Watch(view.Everyone))
		}
	default:
		s.Advance(a, b.follow)
		if s.Ready() && s.Frame.Seat == view.Everyone {
			b.run(a, s)
		}
	}
}

// fail gives the backdrop up for good if there is an error, and reports whether there is.
func (b *backdrop) fail(a *app.App, err error) bool {
	if a.ShowError("title.no_backdrop", err) {
		b.close(a)
		b.broken = true
	}
	return b.broken
}

func (b *backdrop) run(a *app.App, s *app.Viewport) {
	fade := float64(a.Elapsed) / float64(backdropFade)
	if dozing := a.Away() && b.light >= dozingLight; dozing != b.dozing {
		b.dozing = dozing
		s.Match.Send(client.Pause(dozing))
	}
	if b.dozing {
		b.light = max(dozingLight, b.light-fade)
		return
	}
	b.drift(a)
	ending := s.Frame.Tick >= backdropTicks || s.Frame.Outcome.Over
	b.light = min(1, b.light+kit.If(ending, -fade, fade))
	if ending && b.light <= 0 {
		b.close(a)
	}
}

// load has the next siege set up, and then begins to bake its pictures.
func (b *backdrop) load(a *app.App) {
	name := maps.Names()[b.round%2] // the small ones load quickest
	b.round++
	b.loading.Start(a, func(ctx context.Context) func() {
		var siege client.Siege
		field, _, err := bake.FindMap(ctx, name, "")
		if err == nil {
			siege, err = a.Engine.Siege(ctx, setup.Match{Rules: assets.Rules(), Map: field, Seed: rand.Uint64()})
		}
		return func() {
			if !b.fail(a, err) {
				b.view = app.NewViewport(a, &siege.Setup)
				b.view.Backdrop = true
				b.action, b.eye = camera.PlaceOf(siege.Front), camera.PlaceOf(siege.Front)
			}
		}
	})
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
	cam := b.view.Camera
	cam.SetZoom(backdropZoom)
	cam.LookAt(camera.Place{X: b.eye.X - a.UI.Window().W/6/backdropZoom, Y: b.eye.Y})
}

func toward(from, to camera.Place, share float64) camera.Place {
	return camera.Place{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}
}

func (b *backdrop) close(a *app.App) {
	if b.view != nil {
		b.view.Close(a)
	}
	b.loading.Cancel()
	*b = backdrop{round: b.round}
}
