package widget

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/render/gesture"
)

// Control is something on the screen that reacts to the pointer.
type Control struct {
	Name      string // unique on its screen
	Rect      Rect
	Disabled  bool
	Clipped   bool // Rect is only the part of it that is scrolled into sight
	focusable bool
	field     bool
}

// State is what the player is doing to a control.
type State struct {
	Hovered      bool
	Held         bool // since a press on it, wherever the pointer has gone
	Clicked      bool // by pointer or keyboard
	RightClicked bool
	focused      bool
	Lingered     bool    // hovered, or held by a finger, for long enough to want a tooltip
	Glow         float64 // follows Hovered and the visible focus softly, from 0 to 1
}

const tooltipDelay = 300 * time.Millisecond

// Sense makes r a control for the pointer alone, which the caller paints.
func (u *UI) Sense(name string, r Rect) State { return u.sense(Control{Name: name, Rect: r}) }

func (u *UI) sense(c Control) State {
	shown := u.clipped(c.Rect)
	c.Clipped = shown.W < c.Rect.W-0.5 || shown.H < c.Rect.H-0.5
	c.Name, c.Rect = u.scope+c.Name, shown
	u.addSurface(c.Name, c.Rect)
	if !u.live() || u.clip.W > 0 && min(c.Rect.W, c.Rect.H) <= 0 {
		return State{}
	}
	u.controls = append(u.controls, c)
	var s State
	inside := c.Rect.Contains(u.pointer) && (u.held == c.Name || u.in.Left.Pressed || !u.in.Left.Down)
	if f := &u.fingers; f.pointing {
		free := f.scrolling == "" && !u.hit.onBar
		inside = inside && free
		s.Lingered = free && f.gesture.Kind == gesture.Hold && c.Rect.Contains(u.pointer)
	} else if inside {
		if u.hover.name != c.Name {
			u.hover = hover{name: c.Name, since: u.in.Now}
		}
		u.hover.seen = true
		s.Lingered = u.in.Now-u.hover.since >= tooltipDelay
	}
	if c.Disabled {
		return s
	}
	meant := inside && u.hit.control == c.Name
	if meant && u.in.Left.Pressed {
		u.held = c.Name
	}
	s.Hovered, s.Held = inside, u.held == c.Name
	s.Clicked = inside && s.Held && u.in.Left.Released
	if c.focusable && (s.Clicked || s.Held && u.in.Left.Pressed && !u.fingers.pointing) { // a finger may yet scroll
		u.focus = c.Name
	}
	s.focused = c.focusable && u.focus == c.Name
	s.RightClicked = meant && u.in.Right.Pressed
	s.Glow = u.ease(c.Name, inside || s.focused && u.showFocus)
	return s
}

// press is sense for a control that the keyboard clicks too. Space counts only
// while the focus shows: in a match it has another use, and a dialog may come unasked.
func (u *UI) press(name string, r Rect, disabled bool) State {
	s := u.sense(Control{Name: name, Rect: r, Disabled: disabled, focusable: true})
	if s.focused && !u.keysUsed && (u.in.confirms() || u.showFocus && u.in.Hit(ebiten.KeySpace)) {
		s.Clicked, u.keysUsed = true, true
	}
	if s.Hovered {
		u.shape = ebiten.CursorShapePointer
	}
	u.clicked = u.clicked || s.Clicked
	return s
}

func (u *UI) ease(name string, on bool) float64 {
	const seconds = 0.1
	step := u.elapsed / seconds
	if !on {
		step = -step
	}
	glow := clamp(u.glow[name]+step, 0, 1)
	if glow == 0 {
		delete(u.glow, name)
	} else {
		u.glow[name] = glow
	}
	return glow
}
