package apptest

import (
	"time"

	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
)

// Slate is a screen in CSS pixels, and its pixel ratio.
type Slate struct{ Width, Height, Ratio int }

// Slates returns two phones and a tablet held both ways, the smallest first.
func Slates() []Slate { return []Slate{{667, 375, 2}, {844, 390, 3}, {1180, 820, 2}, {768, 1024, 2}} }

// TakeUp changes to a screen for fingers.
func (u *User) TakeUp(s Slate) {
	u.Width, u.Height, u.Display = s.Width*s.Ratio, s.Height*s.Ratio, float64(s.Ratio)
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

// CheckTargets is checkLayout on every slate, at full size. Each control must also have a finger's room to itself.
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
				if !apart(p.Middle().X, q.Middle().X, p.W+q.W) && !apart(p.Middle().Y, q.Middle().Y, p.H+q.H) && !c.Clipped && !other.Clipped {
					u.T.Errorf("%s on %v: %s at %.0f crowds %s at %.0f", screen, s, c.Name(), p, other.Name(), q)
				}
			}
		}
	}
	u.TakeUp(Slates()[0])
}
