// Package widget is the game's interface toolkit: one theme, and the panels,
// text and controls that every screen is made of.
//
// It works in immediate mode. A screen describes itself anew in every frame,
// between [UI.Begin] and [UI.End], and learns from each control's result what the
// player did; [UI.Draw] then paints what was described. Only Draw and [Devices]
// need a window, so whole screens can be tested without one.
//
// Sizes are in points. Shapes, icons and text are all rasterised at the size in
// pixels that they end up with, so they are sharp at any scale.
package widget

import (
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/render/gesture"
)

// The smallest window, in points, that screens must fit.
const (
	MinWidth  = 1024
	MinHeight = 600
)

// Scale returns the pixels in a point for a window of the given size in pixels.
// The interface follows the display's scale, grows with a large window, is
// multiplied by the player's wish, and never outgrows the window.
func Scale(width, height int, display, wish float64) float64 {
	w, h := float64(width), float64(height)
	return min(max(display, min(w/1600, h/900))*wish, w/MinWidth, h/MinHeight)
}

// Control is something on the screen that reacts to the pointer.
type Control struct {
	Name     string // unique on its screen
	Rect     Rect
	Disabled bool
	Clipped  bool // Rect is only the part of it that is scrolled into sight
	focuses  bool
	types    bool // it is a field
}

// UI holds what outlasts a frame: focus, animations, fonts and baked pictures.
type UI struct {
	in      Input
	elapsed float64 // seconds since the frame before
	scale   float64
	window  Rect
	pointer Point

	painter painter
	fonts   fonts
	baked   map[bakeKey]*ebiten.Image

	// depth counts the dialogs and lists opened so far in this frame. Only the
	// controls at the greatest depth of the frame before take input.
	depth, deepest, liveDepth int
	scope                     string
	controls                  []Control
	lines                     []string // of the paragraph that was last broken
	texts                     []string
	covered                   bool
	shape                     ebiten.CursorShapeType

	layouts layouts
	landing landing // of the latest press

	held, focus string
	showFocus   bool // the keyboard was used last
	keysUsed    bool
	clicked     bool
	glow        map[string]float64
	hover       hover
	list        openList
	edit        editor
	tooltip     func()

	fingers   fingers
	scrollers map[string]*scroller
	clip      Rect // none if it is empty
	lifted    liftedField
	summoners []Rect

	caret               caret            // of the field that has the keyboard
	clipboardRequest    clipboardRequest // until it is served
	copyable            copyable
	editing, wasEditing bool // a field has the keyboard in this frame, and had it in the one before
}

type hover struct {
	name  string
	since time.Duration
	seen  bool
}

// New returns a UI with its fonts loaded.
func New() (*UI, error) {
	u := &UI{baked: map[bakeKey]*ebiten.Image{}, glow: map[string]float64{}, scrollers: map[string]*scroller{}}
	if err := u.fonts.load(); err != nil {
		return nil, err
	}
	return u, u.painter.load()
}

// Begin starts a frame in a window of the given size in pixels.
func (u *UI) Begin(in Input, width, height int, scale float64) {
	if scale != u.scale {
		clear(u.baked)
	}
	if u.fonts.fallback.arrived() || scale != u.scale {
		u.fonts.forget()
	}
	if in.Unfocused && !u.in.Unfocused {
		// The system reports the buttons as let go, which must not finish a click or a drag.
		in.Left, in.Right, in.Middle, in.Held = Button{}, Button{}, Button{}, nil
	}
	u.elapsed = (in.Now - u.in.Now).Seconds()
	window := Rect{W: float64(width) / scale, H: float64(height) / scale}
	u.layouts.begin(in.Now, scale)
	u.feel(&in, scale, window != u.window)
	pressed := in.Left.Pressed || in.Right.Pressed
	if pressed && !u.fingers.pointing {
		shown := u.layouts.at(in.Now) // a mouse does not say when
		u.landing = shown.land(shown.points(Point{in.X, in.Y}))
	}
	u.in, u.scale, u.window, u.summoners = in, scale, window, u.summoners[:0]
	u.pointer = Point{in.X / scale, in.Y / scale}
	if in.Away && !u.fingers.pointing && !in.clicks() {
		u.pointer = Point{nowhere, nowhere}
	}
	u.liveDepth, u.deepest, u.depth = u.deepest, 0, 0
	u.scope, u.controls, u.texts, u.tooltip = "", u.controls[:0], u.texts[:0], nil
	u.covered = u.landing.covered && (pressed || u.fingers.gesture.Began)
	u.keysUsed, u.clicked, u.hover.seen = false, false, false
	u.editing, u.wasEditing, u.caret = false, u.editing, caret{}
	u.shape, u.copyable = ebiten.CursorShapeDefault, copyable{}
	u.painter.reset()
	if in.Left.Pressed {
		u.showFocus = false
	}
}

// End finishes the frame: it adds what floats above all else, and moves the focus.
func (u *UI) End() {
	u.showList()
	u.showLifted()
	u.unfeel()
	u.forgetScrollers()
	if u.tooltip != nil {
		u.painter.raise()
		u.tooltip()
	}
	if !u.in.Left.Down {
		u.held = ""
	}
	if !u.hover.seen {
		u.hover = hover{}
	}
	u.moveFocus()
}

// Reset forgets the focus and all else that belongs to one screen.
func (u *UI) Reset() {
	u.held, u.focus, u.list, u.edit = "", "", openList{}, editor{}
	clear(u.glow)
}

// Window returns the whole window.
func (u *UI) Window() Rect { return u.window }

// Pixels returns the pixels in a point.
func (u *UI) Pixels() float64 { return u.scale }

// Pointer returns where the pointer is.
func (u *UI) Pointer() Point { return u.pointer }

// Input returns the frame's input.
func (u *UI) Input() *Input { return &u.in }

// Cursor returns the shape that the control under the pointer asks for.
func (u *UI) Cursor() ebiten.CursorShapeType { return u.shape }

// Controls lists the controls of this frame that took input, for tests that drive a screen by name.
func (u *UI) Controls() []Control { return u.controls }

// Texts lists the lines of text of this frame as they show, for tests that read a screen.
func (u *UI) Texts() []string { return u.texts }

// Clicked reports whether any button or choice was used in this frame.
func (u *UI) Clicked() bool { return u.clicked }

// Cover keeps the pointer in r from what lies beneath the interface. Panels and controls do it themselves.
func (u *UI) Cover(r Rect) {
	l := u.layouts.current()
	l.covers = append(l.covers, r)
	u.covered = u.covered || r.Contains(u.pointer)
}

// Covered reports whether the pointer is on something described so far in this frame, or has just pressed something that is gone.
func (u *UI) Covered() bool { return u.covered || u.Modal() || u.fingers.pointing && u.landing.onBar }

// Modal reports whether a dialog or a list has all the input.
func (u *UI) Modal() bool { return u.liveDepth > 0 }

// Editing reports whether a field has the keyboard.
func (u *UI) Editing() bool { return u.wasEditing }

// Scope prefixes the names of the following controls, which tells repeated rows apart. "" ends it.
func (u *UI) Scope(name string) {
	if u.scope = name; name != "" {
		u.scope += "/"
	}
}

// Key reports whether a key went down for the screen or dialog being described, and uses it up.
func (u *UI) Key(key ebiten.Key) bool {
	if !u.live() || u.keysUsed || !u.in.Hit(key) {
		return false
	}
	u.keysUsed = true
	return true
}

// Focus gives the keyboard to the named control unless one of this frame has it.
// Call it after the controls are described. A finger has to tap a field, whose keyboard hides so much.
func (u *UI) Focus(name string) {
	if !u.Touch() || !slices.ContainsFunc(u.controls, func(c Control) bool { return c.types && c.Name == name }) {
		u.Edit(name)
	}
}

// Edit is Focus for a field that the player has asked for.
func (u *UI) Edit(name string) {
	if u.live() && u.focused() < 0 {
		u.focus = name
	}
}

func (u *UI) live() bool { return u.depth == u.liveDepth }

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

const lingering = 300 * time.Millisecond

// Sense makes r a control for the pointer alone, which the caller paints.
func (u *UI) Sense(name string, r Rect) State { return u.sense(Control{Name: name, Rect: r}) }

func (u *UI) sense(c Control) State {
	shown := u.clipped(c.Rect)
	c.Name, c.Rect, c.Clipped = u.scope+c.Name, shown, shown.W < c.Rect.W-0.5 || shown.H < c.Rect.H-0.5
	u.addSurface(c.Name, c.Rect)
	if !u.live() || u.clip.W > 0 && min(c.Rect.W, c.Rect.H) <= 0 {
		return State{}
	}
	u.controls = append(u.controls, c)
	var s State
	inside := c.Rect.Contains(u.pointer) && (u.held == c.Name || u.in.Left.Pressed || !u.in.Left.Down)
	if f := &u.fingers; f.pointing {
		free := f.scrolling == "" && !u.landing.onBar
		inside, s.Lingered = inside && free, free && f.gesture.Kind == gesture.Hold && c.Rect.Contains(u.pointer)
	} else if inside {
		if u.hover.name != c.Name {
			u.hover = hover{name: c.Name, since: u.in.Now}
		}
		u.hover.seen = true
		s.Lingered = u.in.Now-u.hover.since >= lingering
	}
	if c.Disabled {
		return s
	}
	meant := inside && u.landing.control == c.Name
	if meant && u.in.Left.Pressed {
		u.held = c.Name
	}
	s.Hovered, s.Held = inside, u.held == c.Name
	s.Clicked = inside && s.Held && u.in.Left.Released
	if c.focuses && (s.Clicked || s.Held && u.in.Left.Pressed && !u.fingers.pointing) { // a finger may yet scroll
		u.focus = c.Name
	}
	s.focused = c.focuses && u.focus == c.Name
	s.RightClicked = meant && u.in.Right.Pressed
	s.Glow = u.ease(c.Name, inside || s.focused && u.showFocus)
	return s
}

// press is sense for a control that the keyboard clicks too. Space counts only
// while the focus shows: in a match it has another use, and a dialog may come unasked.
func (u *UI) press(name string, r Rect, disabled bool) State {
	s := u.sense(Control{Name: name, Rect: r, Disabled: disabled, focuses: true})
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

// Pulse swings between 0 and 1 once a second.
func (u *UI) Pulse() float64 { return 0.5 + 0.5*math.Sin(2*math.Pi*u.in.Now.Seconds()) }
