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

// UI holds what outlasts a frame: focus, animations, fonts and baked pictures.
type UI struct {
	frameState

	in      Input
	elapsed float64 // seconds since the frame before
	scale   float64
	window  Rect
	pointer Point

	painter painter
	fonts   fonts
	baked   map[bakeKey]*ebiten.Image
	lines   []string // of the paragraph that was last broken

	layouts layouts
	hit     hit // of the latest press

	held, focus controlID
	showFocus   bool // the keyboard was used last
	glow        map[controlID]float64
	hover       hover
	list        openList
	edit        editor

	fingers   fingers
	scrollers map[string]*scroller
	clip      Rect // none if it is empty
	lifted    liftedField

	clipboardRequest clipboardRequest // until it is served
}

// frameState is what begins anew with each frame.
type frameState struct {
	// depth counts the dialogs and lists opened so far in this frame. Only the
	// controls at the greatest depth of the frame before take input.
	depth, liveDepth int

	scope                      string
	controls                   []Control
	texts                      []string
	keyboardAreas              []Rect // in which a tap brings up the keyboard
	tooltip                    func()
	shape                      ebiten.CursorShapeType
	covered, keysUsed, clicked bool

	caret               caret // of the field that has the keyboard
	copyable            copyable
	editing, wasEditing bool // a field has the keyboard in this frame, and had it in the one before
}

type hover struct {
	control controlID
	since   time.Duration
	seen    bool
}

// New returns a UI with its fonts loaded.
func New() (*UI, error) {
	u := &UI{baked: map[bakeKey]*ebiten.Image{}, glow: map[controlID]float64{}, scrollers: map[string]*scroller{}}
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
		in.Left, in.Right = Button{}, Button{}
		in.Middle, in.Held = Button{}, nil
	}
	u.elapsed = (in.Now - u.in.Now).Seconds()
	window := Rect{W: float64(width) / scale, H: float64(height) / scale}
	u.layouts.begin(in.Now, scale)
	u.beginTouches(&in, scale, window != u.window)
	pressed := in.Left.Pressed || in.Right.Pressed
	if pressed && !u.fingers.pointing {
		shown := u.layouts.at(in.Now) // a mouse does not say when
		u.hit = shown.hitAt(shown.points(Point{in.X, in.Y}))
	}
	u.in = in
	u.scale, u.window = scale, window
	u.pointer = Point{in.X / scale, in.Y / scale}
	if in.Away && !u.fingers.pointing && !in.clicks() {
		u.pointer = Point{nowhere, nowhere}
	}
	u.frameState = frameState{
		liveDepth: u.depth, wasEditing: u.editing,
		controls: u.controls[:0], texts: u.texts[:0], keyboardAreas: u.keyboardAreas[:0],
		covered: u.hit.covered && (pressed || u.fingers.gesture.Began),
	}
	u.hover.seen = false
	u.painter.reset()
	if in.Left.Pressed {
		u.showFocus = false
	}
}

// End finishes the frame: it adds what floats above all else, and moves the focus.
func (u *UI) End() {
	u.showList()
	u.showLifted()
	u.endTouches()
	u.forgetScrollers()
	if u.tooltip != nil {
		u.painter.raise()
		u.tooltip()
	}
	if !u.in.Left.Down {
		u.held = controlID{}
	}
	if !u.hover.seen {
		u.hover = hover{}
	}
	u.moveFocus()
}

// Reset forgets the focus and all else that belongs to one screen.
func (u *UI) Reset() {
	u.held, u.focus = controlID{}, controlID{}
	u.list, u.edit = openList{}, editor{}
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

// Controls lists the controls of this frame that took input, for tests that drive a screen by its words.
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

// Covered reports whether the pointer is on something described so far in this frame,
// or has just pressed something that is gone.
func (u *UI) Covered() bool { return u.covered || u.Modal() || u.fingers.pointing && u.hit.onBar }

// Modal reports whether a dialog or a list has all the input.
func (u *UI) Modal() bool { return u.liveDepth > 0 }

// Editing reports whether a field has the keyboard.
func (u *UI) Editing() bool { return u.wasEditing }

// Scope tells the following controls from those of the same IDs in other rows. "" ends it.
// Like an ID, it is never made of translated words.
func (u *UI) Scope(id string) {
	u.scope = id
	if id != "" {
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

// Focus gives the keyboard to the control of that ID, in the current scope, unless one of this frame has it.
// Call it after the controls are described. A finger has to tap a field, whose keyboard hides so much.
func (u *UI) Focus(id string) {
	if !u.Touch() || !u.isField(u.scoped(id)) {
		u.Edit(id)
	}
}

// Edit is Focus for a field that the player has asked for.
func (u *UI) Edit(id string) {
	if u.live() && u.focused() < 0 {
		u.focus = u.scoped(id)
	}
}

func (u *UI) isField(id controlID) bool {
	return slices.ContainsFunc(u.controls, func(c Control) bool { return c.field && c.key() == id })
}

func (u *UI) live() bool { return u.depth == u.liveDepth }

// Pulse swings between 0 and 1 once a second.
func (u *UI) Pulse() float64 { return 0.5 + 0.5*math.Sin(2*math.Pi*u.in.Now.Seconds()) }
