package app

import (
	"math"
	"reflect"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Viewport is a match as it is seen: its frames, the battlefield that draws them, and a camera.
type Viewport struct {
	Setup   *setup.Match
	Match   client.Match // nil until it starts
	Sprites *render.Sprites
	Field   *render.Battlefield
	Camera  *camera.Camera
	Frame   *client.Frame   // the newest, or nil
	Overlay *render.Overlay // nil shows no bars or marks
	Baked   float64         // from 0 to 1

	// Top and bottom are the points that the HUD takes. The camera works with what lies
	// between them, so that the HUD hides neither the whole map's edge nor what is looked at.
	Top, Bottom float64
	Backdrop    bool // it only stands behind a menu, and so may be drawn less often
	looked      bool
}

// NewViewport returns a stage that is yet to be baked, and to be given its match.
func NewViewport(a *App, setup *setup.Match) (*Viewport, error) {
	sprites, err := a.Sprites.of(setup.Rules)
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
	return &Viewport{Setup: setup, Sprites: sprites, Field: field, Camera: camera.New(setup.Map.Width, setup.Map.Height)}, nil
}

// Bake goes on preparing the pictures, and reports whether they are done. Where frames are
// slow anyway it takes more of each, so that loading is not held up by drawing its progress.
func (s *Viewport) Bake(a *App) bool {
	if s.Baked < 1 {
		s.Baked = s.Field.Bake(max(12*time.Millisecond, a.Elapsed*2/3))
	}
	return s.Baked >= 1
}

// Ready reports whether there is a frame to draw.
func (s *Viewport) Ready() bool { return s.Frame != nil }

// Advance moves the camera on, and passes each new frame to the battlefield and to observe.
func (s *Viewport) Advance(a *App, observe func(*view.Frame)) {
	if !s.looked {
		s.looked = true
		s.Match.Send(client.Look{})
	}
	s.Resize(a)
	s.Field.SetQuality(a.Quality())
	s.Camera.Advance(a.Elapsed.Seconds())
	for next := s.Match.NextFrame(); next != nil; next = s.Match.NextFrame() {
		s.Field.Advance(&next.Frame)
		observe(&next.Frame)
		s.Match.Recycle(s.Frame)
		s.Frame = next
	}
}

// Resize fits the camera to the window, less the HUD.
func (s *Viewport) Resize(a *App) {
	s.Camera.Resize(a.Width, a.Height-int((s.Top+s.Bottom)*a.UI.Pixels()), a.UI.Pixels())
}

// Sight returns what the whole window shows.
func (s *Viewport) Sight() camera.View {
	v := s.Camera.View()
	v.Corner.Y -= s.Top / v.Zoom()
	v.Height += math.Floor((s.Top + s.Bottom) * v.Density)
	return v
}

// Zoom starts a smooth zoom about a pixel of the window.
func (s *Viewport) Zoom(notches float64, at camera.Pixel) {
	at.Y -= s.Top * s.Camera.View().Density
	s.Camera.Wheel(notches, at)
}

func (s *Viewport) draw(screen *ebiten.Image) {
	s.Field.Draw(screen, s.Sight(), float64(s.Frame.Blend(client.Now())), s.Overlay)
}

// Close leaves the match, and frees its pictures.
func (s *Viewport) Close(a *App) {
	if s.Match != nil {
		s.Match.Send(client.Leave{})
		a.awaitAtEnd(s.Match.Done())
	}
	s.Field.Close()
}

// Sprites keeps the art of the built-in rules and of one other set. The zero value is ready.
type Sprites struct{ sets []spriteSet }

type spriteSet struct {
	rules   *rules.Rules
	sprites *render.Sprites
}

// of returns the art of a set of rules. Rules that a host has sent are
// usually equal to the ones at hand, whose art is baked already.
func (c *Sprites) of(r *rules.Rules) (*render.Sprites, error) {
	for _, set := range c.sets {
		if reflect.DeepEqual(set.rules, r) {
			return set.sprites, nil
		}
	}
	sprites, err := render.NewSprites(r)
	if err == nil {
		if len(c.sets) == 2 { // no battlefield is open, so either may go
			c.sets[1].sprites.Close()
			c.sets = c.sets[:1]
		}
		c.sets = append(c.sets, spriteSet{r, sprites})
	}
	return sprites, err
}
