package game

import (
	"cmp"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/realtime"
	"github.com/ackack-rts/ackack/internal/art"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/view"
)

// stage is a match as it is seen: its frames, the battlefield that draws them, and a camera.
type stage struct {
	setup   *match.Setup
	runner  *realtime.Runner // nil until the match starts
	feed    feed             // of the frames; nil for the runner
	sprites *render.Sprites
	field   *render.Battlefield
	camera  *camera.Camera
	frame   realtime.Frame
	overlay *render.Overlay // nil shows no bars or marks
	baked   float64         // from 0 to 1

	// top and bottom are the points that the HUD takes. The camera works with what lies
	// between them, so that the HUD hides neither the whole map's edge nor what is looked at.
	top, bottom float64
}

// feed is where frames come from: a live match or a record.
type feed interface {
	NextFrame() (realtime.Frame, bool)
	Recycle(realtime.Frame)
}

func newStage(a *app, setup *match.Setup) (*stage, error) {
	sprites, err := a.spritesFor(setup.Rules)
	if err != nil {
		return nil, err
	}
	colours := make([]art.Team, len(setup.Seats))
	for i, seat := range setup.Seats {
		colours[i] = art.Team(seat.Colour)
	}
	field, err := render.NewBattlefield(sprites, setup.Map, colours)
	if err != nil {
		return nil, err
	}
	return &stage{setup: setup, sprites: sprites, field: field, camera: camera.New(setup.Map.Width, setup.Map.Height)}, nil
}

// bake goes on preparing the pictures, and reports whether they are done. Where frames are
// slow anyway it takes more of each, so that loading is not held up by drawing its progress.
func (s *stage) bake(a *app) bool {
	if s.baked < 1 {
		s.baked = s.field.Bake(max(12*time.Millisecond, a.elapsed*2/3))
	}
	return s.baked >= 1
}

func (s *stage) ready() bool { return s.frame.Frame != nil }

// advance moves the camera on, and passes each new frame to the battlefield and to observe.
func (s *stage) advance(a *app, observe func(*view.Frame)) {
	from := cmp.Or(s.feed, feed(s.runner))
	s.resize(a)
	s.field.SetQuality(a.quality())
	s.camera.Advance(a.elapsed.Seconds())
	for {
		next, ok := from.NextFrame()
		if !ok {
			return
		}
		s.field.Advance(next.Frame)
		observe(next.Frame)
		from.Recycle(s.frame)
		s.frame = next
	}
}

func (s *stage) resize(a *app) {
	s.camera.Resize(a.width, a.height-int((s.top+s.bottom)*a.ui.Pixels()), a.ui.Pixels())
}

// sight returns what the whole window shows.
func (s *stage) sight() camera.View {
	v := s.camera.View()
	v.Corner.Y -= s.top / v.Zoom()
	v.Height += math.Floor((s.top + s.bottom) * v.Density)
	return v
}

// zoom starts a smooth zoom about a pixel of the window.
func (s *stage) zoom(notches float64, at camera.Pixel) {
	at.Y -= s.top * s.camera.View().Density
	s.camera.Wheel(notches, at)
}

func (s *stage) draw(screen *ebiten.Image) {
	s.field.Draw(screen, s.sight(), float64(s.frame.Blend(time.Now())), s.overlay)
}

// close leaves the match, and frees its pictures.
func (s *stage) close(a *app) {
	if s.runner != nil {
		s.runner.Leave()
		a.awaitAtEnd(s.runner.Done())
	}
	s.field.Close()
}
