package widget

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Label is what a control is, and what it says. Focus, hover, easing and scrolling go by the ID alone,
// so the words may be translated, may change from frame to frame, and may equal another control's.
type Label struct {
	ID   string // unique within its scope, and never made of translated words
	Text string // empty for a control without words
}

// Say returns a label in the words of the catalogue. Its ID is the code.
func Say(code msg.Code, args ...msg.Arg) Label { return Label{string(code), lang.Text(code, args...)} }

// Control is something on the screen that reacts to the pointer.
type Control struct {
	Label
	Scope     string // ends in a slash, unless it is empty
	Rect      Rect
	Disabled  bool
	Clipped   bool // Rect is only the part of it that is scrolled into sight
	focusable bool
	field     bool
}

// Name returns what tests call the control: its scope and its words, or its ID if it has none.
func (c Control) Name() string { return c.Scope + cmp.Or(c.Text, c.ID) }

// controlID tells a control from all others on its screen. The zero value is none.
type controlID struct{ scope, id string }

func (c Control) key() controlID { return controlID{c.Scope, c.ID} }

// scoped returns the identity of a control that is being described.
func (u *UI) scoped(id string) controlID { return controlID{u.scope, id} }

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
func (u *UI) Sense(id string, r Rect) State { return u.sense(Control{Label: Label{ID: id}, Rect: r}) }

func (u *UI) sense(c Control) State {
	shown := u.clipped(c.Rect)
	c.Clipped = shown.W < c.Rect.W-0.5 || shown.H < c.Rect.H-0.5
	c.Scope, c.Rect = u.scope, shown
	id := c.key()
	u.addSurface(id, c.Rect)
	if !u.live() || u.clip.W > 0 && min(c.Rect.W, c.Rect.H) <= 0 {
		return State{}
	}
	u.controls = append(u.controls, c)
	var s State
	inside := c.Rect.Contains(u.pointer) && (u.held == id || u.in.Left.Pressed || !u.in.Left.Down)
	if f := &u.fingers; f.pointing {
		free := f.scrolling == "" && !u.hit.onBar
		inside = inside && free
		s.Lingered = free && f.gesture.Kind == gesture.Hold && c.Rect.Contains(u.pointer)
	} else if inside {
		if u.hover.control != id {
			u.hover = hover{control: id, since: u.in.Now}
		}
		u.hover.seen = true
		s.Lingered = u.in.Now-u.hover.since >= tooltipDelay
	}
	if c.Disabled {
		return s
	}
	meant := inside && u.hit.control == id
	if meant && u.in.Left.Pressed {
		u.held = id
	}
	s.Hovered, s.Held = inside, u.held == id
	s.Clicked = inside && s.Held && u.in.Left.Released
	if c.focusable && (s.Clicked || s.Held && u.in.Left.Pressed && !u.fingers.pointing) { // a finger may yet scroll
		u.focus = id
	}
	s.focused = c.focusable && u.focus == id
	s.RightClicked = meant && u.in.Right.Pressed
	s.Glow = u.ease(id, inside || s.focused && u.showFocus)
	return s
}

// press is sense for a control that the keyboard clicks too. Space counts only
// while the focus shows: in a match it has another use, and a dialog may come unasked.
func (u *UI) press(label Label, r Rect, disabled bool) State {
	s := u.sense(Control{Label: label, Rect: r, Disabled: disabled, focusable: true})
	if s.focused && !u.keysUsed && (u.in.confirms() || u.showFocus && u.in.Hit(ebiten.KeySpace)) {
		s.Clicked, u.keysUsed = true, true
	}
	if s.Hovered {
		u.shape = ebiten.CursorShapePointer
	}
	u.clicked = u.clicked || s.Clicked
	return s
}

func (u *UI) ease(id controlID, on bool) float64 {
	const seconds = 0.1
	step := u.elapsed / seconds
	if !on {
		step = -step
	}
	glow := clamp(u.glow[id]+step, 0, 1)
	if glow == 0 {
		delete(u.glow, id)
	} else {
		u.glow[id] = glow
	}
	return glow
}

func (c Control) takesFocus() bool { return c.focusable && !c.Disabled }

// focused returns the index of the control that has the keyboard, or -1.
func (u *UI) focused() int {
	return slices.IndexFunc(u.controls, func(c Control) bool { return c.takesFocus() && c.key() == u.focus })
}

// moveFocus follows Tab in the order of description, and the arrows by position.
func (u *UI) moveFocus() {
	if u.keysUsed {
		return
	}
	from, to := u.focused(), -1
	switch {
	case u.in.hitOrRepeated(ebiten.KeyTab) && u.in.Shift:
		to = u.nextInOrder(max(from, 0), -1)
	case u.in.hitOrRepeated(ebiten.KeyTab):
		to = u.nextInOrder(from, 1)
	case u.in.hitOrRepeated(ebiten.KeyArrowDown):
		to = u.nextToward(from, Point{0, 1})
	case u.in.hitOrRepeated(ebiten.KeyArrowUp):
		to = u.nextToward(from, Point{0, -1})
	case u.in.hitOrRepeated(ebiten.KeyArrowRight):
		to = u.nextToward(from, Point{1, 0})
	case u.in.hitOrRepeated(ebiten.KeyArrowLeft):
		to = u.nextToward(from, Point{-1, 0})
	}
	if to >= 0 {
		u.focus, u.showFocus = u.controls[to].key(), true
	}
}

func (u *UI) nextInOrder(from, step int) int {
	n := len(u.controls)
	for i := 1; i <= n; i++ {
		if at := (from + i*step + n) % n; u.controls[at].takesFocus() {
			return at
		}
	}
	return -1
}

func (u *UI) nextToward(from int, way Point) int {
	if from < 0 {
		return u.nextInOrder(from, 1)
	}
	origin, best, least := u.controls[from].Rect.Middle(), from, math.Inf(1)
	for i, c := range u.controls {
		p := c.Rect.Middle()
		ahead := (p.X-origin.X)*way.X + (p.Y-origin.Y)*way.Y
		aside := math.Abs((p.X-origin.X)*way.Y - (p.Y-origin.Y)*way.X)
		// Rows are wide, so sideways moves must keep to theirs, and upright ones need not.
		cost := ahead + aside*(0.2+4*math.Abs(way.X))
		if c.takesFocus() && ahead > 1 && cost < least {
			best, least = i, cost
		}
	}
	return best
}

// sideways returns -1 or 1 if the player steps a focused control with the arrows, and else 0.
func (u *UI) sideways(s State) int {
	switch {
	case !s.focused || u.keysUsed:
		return 0
	case u.in.hitOrRepeated(ebiten.KeyArrowLeft):
		u.keysUsed, u.showFocus = true, true
		return -1
	case u.in.hitOrRepeated(ebiten.KeyArrowRight):
		u.keysUsed, u.showFocus = true, true
		return 1
	}
	return 0
}

func (u *UI) focusRing(r Rect, s State) {
	if s.focused && u.showFocus {
		u.Outline(r.Inset(-3, -3), corner+2, 1.5, Ink)
	}
}
