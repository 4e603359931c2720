// Package apptest drives the app as a player would, for the tests of its scenes.
//
// It needs no display. Controls are found by their names, and every wait is for a state.
package apptest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// baked is shared by all tests of a package, since baking the art is most of their work.
var baked app.Sprites

// User drives an app with input values.
type User struct {
	*app.App
	T  *testing.T
	In widget.Input // of the next frame
}

// New returns the user of an app in the smallest window. The test gives that its first scene, and ends it.
func New(t *testing.T, opts launch.Options) *User {
	t.Helper()
	opts.Rules = assets.Rules()
	if opts.DataDir == "" {
		opts.DataDir = t.TempDir()
	}
	a, err := app.New(opts, speaker.NewMixer(1))
	if err != nil {
		t.Fatal(err)
	}
	a.Sprites = &baked
	a.Width, a.Height = widget.MinWidth, widget.MinHeight
	return &User{App: a, T: t}
}

// Step runs a frame with the input at hand, and one more in which its outcome shows.
func (u *User) Step() {
	for range 2 {
		u.In.Now += 50 * time.Millisecond
		u.Frame(u.In)
		u.In = widget.Input{Now: u.In.Now, X: u.In.X, Y: u.In.Y, Shift: u.In.Shift}
	}
}

// Await runs frames until something holds.
func (u *User) Await(what string, holds func() bool) {
	u.T.Helper()
	for end := time.Now().Add(2 * time.Minute); !holds(); u.Step() {
		if time.Now().After(end) {
			u.T.Fatalf("waited in vain for %s; the screen says %q", what, u.UI.Texts())
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// Shows reports whether a text is on the screen.
func (u *User) Shows(text string) bool {
	return strings.Contains(strings.Join(u.UI.Texts(), " "), text)
}

// Read waits for a text.
func (u *User) Read(text string) {
	u.T.Helper()
	u.Await(text, func() bool { return u.Shows(text) })
}

// Control waits for one that is enabled.
func (u *User) Control(name string) (c widget.Control) {
	u.T.Helper()
	u.Await(name, func() bool {
		i := slices.IndexFunc(u.UI.Controls(), func(c widget.Control) bool { return c.Name() == name && !c.Disabled })
		if i >= 0 {
			c = u.UI.Controls()[i]
		}
		return i >= 0
	})
	return c
}

// Point moves the pointer.
func (u *User) Point(p widget.Point) {
	u.In.X, u.In.Y = p.X*u.UI.Pixels(), p.Y*u.UI.Pixels()
	u.Step()
}

// Tap clicks a button of [User.In] at a point.
func (u *User) Tap(button *widget.Button, p widget.Point) {
	u.Point(p)
	*button = widget.Button{Down: true, Pressed: true, Released: true}
	u.Step()
}

// Click waits for each control in turn, and clicks it.
func (u *User) Click(names ...string) {
	u.T.Helper()
	for _, name := range names {
		u.Tap(&u.In.Left, u.Control(name).Rect.Middle())
	}
}

// Press strikes keys, one after another.
func (u *User) Press(keys ...ebiten.Key) {
	for _, key := range keys {
		u.Step()
		u.In.Pressed = []ebiten.Key{key}
		u.Step()
	}
}

// Strike presses chords such as "Control+Period", one after another.
func (u *User) Strike(chords ...string) {
	u.T.Helper()
	for _, text := range chords {
		var key ebiten.Key
		chord, _ := actions.ParseChord(text)
		if err := key.UnmarshalText([]byte(chord.Key)); err != nil {
			u.T.Fatal(err)
		}
		u.Step()
		shift := u.In.Shift
		u.In.Pressed = []ebiten.Key{key}
		u.In.Control, u.In.Alt, u.In.Shift = chord.Control, chord.Alt, chord.Shift || shift
		u.Step()
		u.In.Shift = shift
	}
}

// Fill replaces the text of a field.
func (u *User) Fill(field, text string) {
	u.Click(field)
	u.In.Control, u.In.Pressed = true, []ebiten.Key{ebiten.KeyA}
	u.Step()
	u.In.Typed = []rune(text)
	u.Step()
}

// CheckLayout requires that no text is cut short, and that the controls lie apart and within the window.
func (u *User) CheckLayout(screen string) {
	u.T.Helper()
	u.Step()
	for _, text := range u.UI.Texts() {
		if strings.HasSuffix(text, "…") {
			u.T.Errorf("%s at %d×%d: %q is cut short", screen, u.Width, u.Height, text)
		}
	}
	overlap := func(a, b widget.Rect) bool {
		return a.X < b.Right()-0.5 && b.X < a.Right()-0.5 && a.Y < b.Bottom()-0.5 && b.Y < a.Bottom()-0.5
	}
	window := u.UI.Window()
	for i, c := range u.UI.Controls() {
		if r := c.Rect; r.X < 0 || r.Y < 0 || r.Right() > window.W || r.Bottom() > window.H {
			u.T.Errorf("%s at %d×%d: %s is at %v", screen, u.Width, u.Height, c.Name(), r)
		}
		for _, other := range u.UI.Controls()[:i] {
			if c.Scope == other.Scope && c.ID == other.ID || overlap(c.Rect, other.Rect) {
				u.T.Errorf("%s at %d×%d: %s clashes with %s", screen, u.Width, u.Height, c.Name(), other.Name())
			}
		}
	}
}

// Idle lets time pass at sixty frames a second, and returns how many of them the window would draw.
func (u *User) Idle(d time.Duration) (drawn int) {
	for range d / (time.Second / 60) {
		u.In.Now += time.Second / 60
		u.Frame(u.In)
		drawn += kit.If(u.Due(), 1, 0)
	}
	return drawn
}

// Screen is a screen in CSS pixels, and its pixel ratio.
type Screen struct{ Width, Height, Ratio int }

// Slates returns two phones and a tablet held both ways, the smallest first.
func Slates() []Screen { return []Screen{{667, 375, 2}, {844, 390, 3}, {1180, 820, 2}, {768, 1024, 2}} }

// TakeUp changes to a screen for fingers.
func (u *User) TakeUp(s Screen) {
	u.Width, u.Height = s.Width*s.Ratio, s.Height*s.Ratio
	u.Display = float64(s.Ratio)
	u.In.Coarse = true
	u.Step()
}

// Stroke is a whole gesture that falls between two frames.
func (u *User) Stroke(rest time.Duration, from, to widget.Point) {
	u.Step() // a finger lands only on what has been seen
	pixel := func(p widget.Point) gesture.Point { return gesture.Point(p).Times(u.UI.Pixels()) }
	u.In.Touches = []gesture.Touch{
		{Phase: gesture.Down, At: pixel(from), When: u.In.Now},
		{Phase: gesture.Move, At: pixel(to), When: u.In.Now + rest},
		{Phase: gesture.Up, At: pixel(to), When: u.In.Now + rest + 100*time.Millisecond},
	}
	u.In.Now += rest + 100*time.Millisecond
	u.Step()
	u.Step()
}

// TouchAt taps a point.
func (u *User) TouchAt(p widget.Point) { u.Stroke(0, p, p) }

// Touch is [User.Click] with a finger.
func (u *User) Touch(names ...string) {
	u.T.Helper()
	for _, name := range names {
		u.TouchAt(u.Control(name).Rect.Middle())
	}
}

// Drum taps a control several times before any frame can answer, as one does on a slow phone.
func (u *User) Drum(name string, times int) {
	at := gesture.Point(u.Control(name).Rect.Middle()).Times(u.UI.Pixels())
	u.Step()
	for range times {
		u.In.Touches = append(u.In.Touches,
			gesture.Touch{Phase: gesture.Down, At: at, When: u.In.Now},
			gesture.Touch{Phase: gesture.Up, At: at, When: u.In.Now + 60*time.Millisecond})
		u.In.Now += 200 * time.Millisecond
	}
	for range times + 1 {
		u.Step()
	}
}

// Hold rests a finger on a control while during runs.
func (u *User) Hold(name string, during func()) {
	at := gesture.Point(u.Control(name).Rect.Middle()).Times(u.UI.Pixels())
	u.Step()
	u.In.Touches = []gesture.Touch{{Phase: gesture.Down, At: at, When: u.In.Now}}
	u.In.Now += time.Second
	u.Step()
	during()
	u.In.Touches = []gesture.Touch{{Phase: gesture.Up, At: at, When: u.In.Now}}
	u.Step()
}

// CheckTargets is [User.CheckLayout] on every slate, at full size. Each control must also have a finger's room.
func (u *User) CheckTargets(screen string) {
	u.T.Helper()
	for _, s := range Slates() {
		u.TakeUp(s)
		u.CheckLayout(screen)
		if u.UI.Pixels() < u.Display {
			u.T.Errorf("%s on %v is shrunk", screen, s)
		}
		controls := u.UI.Controls()
		for i, c := range controls {
			for _, other := range controls[:i] {
				apart := func(a, b, sizes float64) bool { return max(a-b, b-a) >= max(sizes/2, widget.Finger)-0.5 }
				p, q := c.Rect, other.Rect
				spaced := apart(p.Middle().X, q.Middle().X, p.W+q.W) || apart(p.Middle().Y, q.Middle().Y, p.H+q.H)
				if !spaced && !c.Clipped && !other.Clipped {
					u.T.Errorf("%s on %v: %s at %.0f crowds %s at %.0f", screen, s, c.Name(), p, other.Name(), q)
				}
			}
		}
	}
	u.TakeUp(Slates()[0])
}

// Meadow is a map that loads at once.
func Meadow() *grid.Map {
	m := grid.New(48, 48)
	m.Name = "Meadow"
	m.Starts = []fixed.Vec{grid.Cell{X: 10, Y: 10}.Corner(), grid.Cell{X: 38, Y: 38}.Corner()}
	m.Spots = []fixed.Vec{grid.Cell{X: 14, Y: 8}.Corner()}
	return m
}

// Duel is Ann against an easy computer, on the meadow.
func Duel() client.Config {
	seats := []setup.Seat{{Name: "Ann"}, {Team: 1, Colour: 1, Computer: true, Level: ai.Easy}}
	return client.Config{Setup: setup.Match{Rules: assets.Rules(), Map: Meadow(), Seats: seats, Seed: 1}}
}

// Teams is four against four on the meadow. The player has a factory and a tank.
func Teams(t *testing.T) client.Config {
	t.Helper()
	s := setup.Match{Rules: assets.Rules(), Map: Meadow()}
	s.Map.Starts = nil
	for i := range int32(order.MaxSeats) {
		s.Map.Starts = append(s.Map.Starts, grid.Cell{X: 6 + i/2*12, Y: 14 + i%2*30}.Corner())
		s.Seats = append(s.Seats, setup.Seat{Team: order.Team(i % 2), Colour: uint8(i), Computer: i > 0, Level: ai.Normal})
	}
	Stage(t, &s, func(w World) {
		w.Put(0, "land_factory", grid.Cell{X: 12, Y: 18}.Corner())
		w.Put(0, "tank", grid.Cell{X: 22, Y: 18}.Corner())
	})
	return client.Config{Setup: s}
}

// Find returns the player's first unit of a type, or nil.
func Find(b *board.Board, key string) *view.Unit {
	f, kind := b.Frame(), b.Setup.Rules.Find(key)
	if i := slices.IndexFunc(f.Units, func(u view.Unit) bool { return u.Type == kind && u.Owner == b.Seat }); i >= 0 {
		return &f.Units[i]
	}
	return nil
}

// TapAt looks at a place, and clicks it.
func (u *User) TapAt(b *board.Board, button *widget.Button, at fixed.Vec) {
	b.View.Camera.LookAt(camera.PlaceOf(at))
	u.Step()
	u.Tap(button, b.OnScreen(at))
}
