package widget

import (
	"image"
	"math"
	"time"

	"github.com/ackack-rts/ackack/render/gesture"
)

// scroller is how far something that is too long for its place has been moved.
type scroller struct {
	offset float64
	glide  gesture.Glide
	seen   bool // in this frame
}

// Scroll shows through the window r something of the given size, which a finger drags and the wheel
// turns: sideways if it is too wide, and else up and down. paint is given its place, and is clipped to r.
func (u *UI) Scroll(id string, r Rect, width, height float64, paint func(Rect)) {
	if width <= r.W+0.5 && height <= r.H+0.5 {
		paint(Rect{r.X, r.Y, width, height})
		return
	}
	content := u.scrolled(id, r, width, height)
	u.clipTo(r)
	paint(content)
	u.clipTo(Rect{})
	u.showThumb(r, content)
}

// ScrollBack is Scroll for a log, which lies at the bottom of r and shows its end first.
// back is how far it has been moved from there, by the player or by the caller.
func (u *UI) ScrollBack(id string, r Rect, height float64, back *float64, paint func(Rect)) {
	s, spare := u.scroller(id), max(0, height-r.H)
	s.offset = spare - clamp(*back, 0, spare)
	u.Scroll(id, r, r.W, r.H+spare, paint)
	*back = spare - s.offset
}

// Reveal scrolls as little as shows the stretch between two distances from the start, in a window of a length.
func (u *UI) Reveal(id string, from, to, length float64) {
	s := u.scroller(id)
	s.offset = max(min(s.offset, from), to-length)
}

// KeepFinger has the finger that is down scroll nothing if it rests before it moves: it then drags a control.
func (u *UI) KeepFinger() { u.fingers.kept = true }

func (u *UI) scroller(id string) *scroller {
	if u.scrollers[id] == nil {
		u.scrollers[id] = &scroller{}
	}
	u.scrollers[id].seen = true
	return u.scrollers[id]
}

func (u *UI) scrolled(id string, r Rect, width, height float64) Rect {
	s := u.scroller(id)
	way, spare := gesture.Point{Y: 1}, height-r.H
	if width > r.W+0.5 {
		way, spare = gesture.Point{X: 1}, width-r.W
	}
	along := func(p gesture.Point) float64 { return (p.X*way.X + p.Y*way.Y) / u.scale }
	f, g := &u.fingers, u.fingers.gesture
	if u.live() && f.scrolling == "" && !u.hit.onBar && r.Contains(Point(g.From.Times(1/u.scale))) {
		total := g.At.Sub(g.From)
		moves := g.Kind == gesture.Drag || g.Kind == gesture.Trace && !f.kept
		drags := moves && math.Abs(along(total))*u.scale > total.Len()/math.Sqrt2
		if drags || g.Began && s.glide.Fast() { // a finger that stops it presses nothing
			f.scrolling, u.held = id, controlID{}
		}
	}
	if g.Began {
		s.glide = gesture.Glide{}
	}
	s.offset -= along(s.glide.Advance(time.Duration(u.elapsed * float64(time.Second))))
	if f.scrolling == id && g.Kind != gesture.None {
		s.offset -= along(g.Moved)
		s.glide = gesture.Launch(g.Fling, u.scale)
	}
	if u.live() && r.Contains(u.pointer) {
		const notch = 54
		s.offset -= u.in.Wheel * notch
	}
	if within := clamp(s.offset, 0, spare); within != s.offset {
		s.offset, s.glide = within, gesture.Glide{}
	}
	return Rect{r.X - s.offset*way.X, r.Y - s.offset*way.Y, width, height}
}

// showThumb marks along the edge of r which part of the content shows.
func (u *UI) showThumb(r, content Rect) {
	const thick, least = 3, 20
	if content.W > r.W+0.5 {
		length := max(least, r.W*r.W/content.W)
		u.Fill(Rect{r.X + (r.W-length)*(r.X-content.X)/(content.W-r.W), r.Bottom() + 1, length, thick}, thick, Muted)
		return
	}
	length := max(least, r.H*r.H/content.H)
	u.Fill(Rect{r.Right() + 3, r.Y + (r.H-length)*(r.Y-content.Y)/(content.H-r.H), thick, length}, thick, Muted)
}

// clipTo keeps what follows within r, to the eye and to the pointer. An empty one ends that.
func (u *UI) clipTo(r Rect) {
	u.painter.raise()
	u.clip, u.painter.clip = r, image.Rectangle{}
	if r.W > 0 {
		p := u.snap(r)
		u.painter.clip = image.Rect(int(p.X), int(p.Y), int(p.Right()), int(p.Bottom()))
	}
}

func (u *UI) clipped(r Rect) Rect {
	if u.clip.W == 0 {
		return r
	}
	x, y := max(r.X, u.clip.X), max(r.Y, u.clip.Y)
	return Rect{x, y, min(r.Right(), u.clip.Right()) - x, min(r.Bottom(), u.clip.Bottom()) - y}
}

// forgetScrollers lets what has gone from the screen come back at its start.
func (u *UI) forgetScrollers() {
	for id, s := range u.scrollers {
		if !s.seen {
			delete(u.scrollers, id)
		}
		s.seen = false
	}
}
