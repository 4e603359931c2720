package menus

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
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
	stage   *app.Viewport
	staging app.Job[stagedSiege]
	light   float64 // from 0 to 1, as it fades in and out
	round   int
	broken  bool
	dozing  bool

	// The camera drifts after the action, which is itself an average, so it never jerks.
	action, eye camera.Place
}

type stagedSiege struct {
	client.Siege
	err error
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
	if s.Match == nil {
		return b.start(a)
	}
	if s.Advance(a, b.follow); !s.Ready() || s.Frame.Seat != view.Everyone {
		return nil
	}
	fade := float64(a.Elapsed) / float64(backdropFade)
	if dozing := a.Dozing() && b.light >= dozingLight; dozing != b.dozing {
		b.dozing = dozing
		s.Match.Send(client.Pause(dozing))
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

// open has the next siege staged, and then begins to bake its pictures.
func (b *backdrop) open(a *app.App) (err error) {
	if !b.staging.Running() {
		names := maps.Names()[:2] // the small ones load quickest
		name, engine := names[b.round%len(names)], a.Engine
		b.round++
		b.staging.Start(func() (s stagedSiege) {
			field := setup.Match{Rules: assets.Rules(), Seed: rand.Uint64()}
			if field.Map, s.err = maps.Open(name); s.err == nil {
				s.Siege, s.err = engine.Siege(context.Background(), field)
			}
			return s
		})
	}
	siege, done := b.staging.Poll()
	if !done || siege.err != nil {
		return siege.err
	}
	b.action, b.eye = camera.PlaceOf(siege.Front), camera.PlaceOf(siege.Front)
	if b.stage, err = app.NewViewport(a, &siege.Setup); err == nil {
		b.stage.Backdrop = true
	}
	return err
}

func (b *backdrop) start(a *app.App) (err error) {
	s := b.stage
	if s.Match, err = a.Engine.Play(client.Config{Setup: *s.Setup}, client.Ports{}); err == nil {
		s.Match.Send(client.Watch(view.Everyone))
	}
	return err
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
	*b = backdrop{round: b.round}
}
