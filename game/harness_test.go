package game

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/internal/speaker"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// baked is shared by all tests, since baking the art is most of their work.
var baked []spriteSet

// user drives the app with input values, without a display.
type user struct {
	*app
	t  *testing.T
	in widget.Input
}

// meadow is a map that loads at once.
func meadow() *grid.Map {
	m := grid.New(48, 48)
	m.Name = "Meadow"
	m.Starts = []fixed.Vec{grid.Cell{X: 10, Y: 10}.Corner(), grid.Cell{X: 38, Y: 38}.Corner()}
	m.Spots = []fixed.Vec{grid.Cell{X: 14, Y: 8}.Corner()}
	return m
}

func newUser(t *testing.T, launch cli.Launch) *user {
	t.Helper()
	if launch.Rules = assets.Rules(); launch.DataDir == "" {
		launch.DataDir = t.TempDir()
	}
	a, err := newApp(launch, speaker.NewMixer(1))
	if err != nil {
		t.Fatal(err)
	}
	a.sprites, a.width, a.height = baked, widget.MinWidth, widget.MinHeight
	t.Cleanup(func() {
		a.end()
		baked = a.sprites
	})
	u := &user{app: a, t: t}
	u.step()
	return u
}

// step runs a frame with the input at hand, and one more in which its outcome shows.
func (u *user) step() {
	for range 2 {
		u.in.Now += 50 * time.Millisecond
		u.frame(u.in)
		u.in = widget.Input{Now: u.in.Now, X: u.in.X, Y: u.in.Y, Shift: u.in.Shift}
	}
}

func (u *user) await(what string, holds func() bool) {
	u.t.Helper()
	for end := time.Now().Add(2 * time.Minute); !holds(); u.step() {
		if time.Now().After(end) {
			u.t.Fatalf("waited in vain for %s; the screen says %q", what, u.ui.Texts())
		}
		time.Sleep(2 * time.Millisecond)
	}
}

func (u *user) shows(text string) bool {
	return strings.Contains(strings.Join(u.ui.Texts(), " "), text)
}

func (u *user) read(text string) {
	u.t.Helper()
	u.await(text, func() bool { return u.shows(text) })
}

func (u *user) control(name string) (c widget.Control) {
	u.t.Helper()
	u.await(name, func() bool {
		i := slices.IndexFunc(u.ui.Controls(), func(c widget.Control) bool { return c.Name == name && !c.Disabled })
		if i >= 0 {
			c = u.ui.Controls()[i]
		}
		return i >= 0
	})
	return c
}

func (u *user) point(p widget.Point) {
	u.in.X, u.in.Y = p.X*u.ui.Pixels(), p.Y*u.ui.Pixels()
	u.step()
}

func (u *user) tap(button *widget.Button, p widget.Point) {
	u.point(p)
	*button = widget.Button{Down: true, Pressed: true, Released: true}
	u.step()
}

func (u *user) click(names ...string) {
	u.t.Helper()
	for _, name := range names {
		u.tap(&u.in.Left, u.control(name).Rect.Middle())
	}
}

func (u *user) press(keys ...ebiten.Key) {
	for _, key := range keys {
		u.step()
		u.in.Pressed = []ebiten.Key{key}
		u.step()
	}
}

func (u *user) fill(field, text string) {
	u.click(field)
	u.in.Control, u.in.Pressed = true, []ebiten.Key{ebiten.KeyA}
	u.step()
	u.in.Typed = []rune(text)
	u.step()
}

func (u *user) battle() *battle {
	u.t.Helper()
	u.control("Minimap")
	b, _ := u.scene.(*battle)
	return b
}

// checkLayout requires that no text is cut short, and that the controls lie apart and within the window.
func (u *user) checkLayout(screen string) {
	u.t.Helper()
	u.step()
	for _, text := range u.ui.Texts() {
		if strings.HasSuffix(text, "…") {
			u.t.Errorf("%s at %d×%d: %q is cut short", screen, u.width, u.height, text)
		}
	}
	overlap := func(a, b widget.Rect) bool {
		return a.X < b.Right()-0.5 && b.X < a.Right()-0.5 && a.Y < b.Bottom()-0.5 && b.Y < a.Bottom()-0.5
	}
	window := u.ui.Window()
	for i, c := range u.ui.Controls() {
		if r := c.Rect; r.X < 0 || r.Y < 0 || r.Right() > window.W || r.Bottom() > window.H {
			u.t.Errorf("%s at %d×%d: %s is at %v", screen, u.width, u.height, c.Name, r)
		}
		for _, other := range u.ui.Controls()[:i] {
			if c.Name == other.Name || overlap(c.Rect, other.Rect) {
				u.t.Errorf("%s at %d×%d: %s clashes with %s", screen, u.width, u.height, c.Name, other.Name)
			}
		}
	}
}
