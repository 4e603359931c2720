package app

import (
	"cmp"
	"math"
	"reflect"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/game/internal/bake"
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
	Art     *Art
	Sprites *render.Sprites     // nil until it is baked
	Field   *render.Battlefield // the same
	Camera  *camera.Camera
	Frame   *client.Frame   // the newest, or nil
	Overlay *render.Overlay // nil shows no bars or marks
	Colours art.SeatColours // may be changed at any time
	Baked   float64         // from 0 to 1

	// Top and bottom are the points that the HUD takes. The camera works with what lies
	// between them, so that the HUD hides neither the whole map's edge nor what is looked at.
	Top, Bottom float64
	Backdrop    bool // it only stands behind a menu, and so may be drawn less often
	toldLoaded  bool
	ground      *bake.Task // nil once it has ended
}

// NewViewport starts to bake the pictures of a viewport, which is yet to be given its match.
func NewViewport(a *App, match *setup.Match) *Viewport {
	s := &Viewport{Setup: match, Art: a.Sprites.of(match.Rules), ground: bake.Ground(match.Map)}
	s.Colours = OwnColours(match)
	s.Camera = camera.New(match.Map.Width, match.Map.Height)
	return s
}

// OwnColours returns those that a match's seats have picked.
func OwnColours(match *setup.Match) art.SeatColours {
	picked := make([]art.Team, len(match.Seats))
	for i, seat := range match.Seats {
		picked[i] = art.Team(seat.Colour)
	}
	return art.OwnColours(picked...)
}

// Bake reports whether the pictures are done, and uploads them when they first are. It never waits for them.
func (s *Viewport) Bake(a *App) bool {
	if s.ground == nil {
		return s.Field != nil
	}
	machines, artErr := s.Art.Poll()
	ground, groundErr := s.ground.Poll()
	s.Baked = (machines + ground.Done) / 2
	if a.ShowError("art.cannot_draw", cmp.Or(artErr, groundErr)) {
		s.ground.Cancel()
		s.ground = nil
	}
	if s.Baked < 1 {
		return false
	}
	s.ground = nil
	s.Sprites = s.Art.Sprites
	s.Field = render.NewBattlefield(s.Sprites, s.Setup.Map, ground.Ground, ground.Shapes)
	return true
}

// Ready reports whether there is a frame to draw.
func (s *Viewport) Ready() bool { return s.Frame != nil }

// Advance moves the camera on, and passes each new frame to the battlefield and to observe.
func (s *Viewport) Advance(a *App, observe func(*view.Frame)) {
	if !s.toldLoaded {
		s.toldLoaded = true
		s.Match.Send(client.Loaded{})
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
	s.Field.SetColours(s.Colours)
	s.Field.Draw(screen, s.Sight(), float64(s.Frame.Blend(client.Now())), s.Overlay)
}

// Close leaves the match, and stops baking its pictures or frees them.
func (s *Viewport) Close(a *App) {
	if s.Match != nil {
		s.Match.Send(client.Leave{})
		a.awaitAtEnd(s.Match.Done())
	}
	if s.ground != nil {
		s.ground.Cancel()
	} else if s.Field != nil {
		s.Field.Close()
	}
}

// Art is the sprites of a set of rules, or the work of baking them.
type Art struct {
	Sprites *render.Sprites // nil until [Art.Poll] has returned 1
	rules   *rules.Rules
	baking  *bake.Task
}

// NewArt starts to bake the sprites.
func NewArt(r *rules.Rules) *Art { return &Art{rules: r, baking: bake.Atlas(r)} }

// Poll returns the share that is baked, and uploads the sprites when that first is 1.
func (a *Art) Poll() (float64, error) {
	baked, err := a.baking.Poll()
	if baked.Atlas != nil && a.Sprites == nil {
		a.Sprites = render.NewSprites(a.rules, baked.Atlas)
	}
	return baked.Done, err
}

// Close stops the baking, or frees the sprites.
func (a *Art) Close() {
	a.baking.Cancel()
	if a.Sprites != nil {
		a.Sprites.Close()
	}
}

// Sprites keeps the art of the built-in rules and of one other set. The zero value is ready.
// Art goes on baking when a viewport closes, since the next one will most likely want it too.
type Sprites struct{ sets []*Art }

// of returns the art of a set of rules. Rules that a host has sent are
// usually equal to the ones at hand, whose art is baked already.
func (c *Sprites) of(r *rules.Rules) *Art {
	for _, set := range c.sets {
		if reflect.DeepEqual(set.rules, r) {
			return set
		}
	}
	if len(c.sets) == 2 { // no battlefield is open, so either may go
		c.sets[1].Close()
		c.sets = c.sets[:1]
	}
	c.sets = append(c.sets, NewArt(r))
	return c.sets[len(c.sets)-1]
}
