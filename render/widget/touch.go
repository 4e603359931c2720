package widget

import (
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/render/gesture"
)

// Finger is the side of the smallest target that a finger hits with ease.
const Finger = 44

// fingerSized returns r, grown to that where it is smaller.
func (r Rect) fingerSized() Rect { return r.Centred(max(r.W, Finger), max(r.H, Finger)) }

// nowhere is the pointer's place while no finger is down, since a finger does not hover, and while the mouse is away.
const nowhere = -1e6

// fingers makes a pointer of the touches.
type fingers struct {
	recogniser gesture.Recogniser
	gesture    gesture.Gesture
	pointing   bool  // the pointer is a finger
	laidOut    bool  // and the screens have followed
	coarse     bool  // the device was last said to be one for fingers
	mouse      Point // where that was as a finger took over

	// Of the gesture in progress.
	nudge         Point  // from the finger to the small control that it means, in pixels
	showedTooltip bool   // it has shown a tooltip, and so is no click
	kept          bool   // see [UI.KeepFinger]
	scrolling     string // what it scrolls
}

// Touch reports whether screens are to be laid out for fingers. It follows the last input used, but only
// once that gesture is over: a first tap must hit what the player saw.
func (u *UI) Touch() bool { return u.fingers.laidOut }

// Pointing reports whether the pointer is a finger in this frame.
func (u *UI) Pointing() bool { return u.fingers.pointing }

// Gesture returns what the fingers do in this frame, in pixels.
func (u *UI) Gesture() gesture.Gesture { return u.fingers.gesture }

// SmallWindow reports whether the window is smaller than screens usually ask for.
func (u *UI) SmallWindow() bool { return u.window.W < MinWidth-1 || u.window.H < MinHeight-1 }

// beginTouches puts a finger in the mouse's place.
func (u *UI) beginTouches(in *Input, scale float64, resized bool) {
	f := &u.fingers
	f.gesture = f.recogniser.Next(in.Now, scale, in.Touches)
	g, mouse := f.gesture, Point{in.X, in.Y}
	switch {
	case in.Coarse && !f.coarse:
		f.coarse = true
		f.pointing, f.laidOut = true, true
		f.mouse = mouse
	case g.Kind != gesture.None, resized:
		f.pointing = f.pointing || g.Began
		f.mouse = mouse
	case in.Left.Pressed, in.Right.Pressed, in.Wheel != 0, math.Hypot(mouse.X-f.mouse.X, mouse.Y-f.mouse.Y) > 4*scale:
		f.pointing = false
	}
	if !f.pointing {
		return
	}
	if g.Began {
		shown := u.layouts.at(g.Landed)
		at := shown.points(Point(g.From))
		to := shown.snapToControl(at)
		u.hit = shown.hitAt(to)
		f.nudge = Point{(to.X - at.X) * shown.scale, (to.Y - at.Y) * shown.scale}
		f.showedTooltip, f.kept, f.scrolling = false, false, ""
	}
	in.X, in.Y = nowhere, nowhere
	in.Left = Button{}
	if g.Kind >= gesture.Press && g.Kind <= gesture.Drag {
		in.X, in.Y = g.At.X+f.nudge.X, g.At.Y+f.nudge.Y
		clicks := !f.showedTooltip || g.Kind == gesture.Press
		in.Left = Button{Down: !g.Ended, Pressed: g.Began, Released: g.Ended && clicks}
	}
}

// endTouches ends the frame for the fingers.
func (u *UI) endTouches() {
	f := &u.fingers
	f.showedTooltip = f.showedTooltip || u.tooltip != nil
	if f.gesture.Kind == gesture.None || f.gesture.Ended {
		f.laidOut = f.pointing
	}
	// A tap beside a field puts the keyboard away.
	if f.gesture.Lifted(gesture.Press) && u.editing && !u.hit.onBar && !u.isField(u.held) {
		u.focus = controlID{}
	}
}

// KeyboardArea says that a tap in r leads to a field. A phone shows its keyboard only in answer to the tap itself,
// which is over before any frame learns of it.
func (u *UI) KeyboardArea(r Rect) {
	if u.live() {
		u.keyboardAreas = append(u.keyboardAreas, r.fingerSized())
	}
}

// liftedField is a field that the keyboard on the screen would hide. It is edited in a bar at the top.
type liftedField struct {
	label   Label // the zero value if there is none
	letters []rune
}

// hiddenByKeyboard guesses, since no browser tells before the keyboard is there.
func (u *UI) hiddenByKeyboard(r Rect) bool {
	share := 0.45
	if u.window.H < MinHeight {
		share = 0.25
	}
	return u.Touch() && r.Bottom() > u.window.H*share
}

func (u *UI) showLifted() {
	l, e := &u.lifted, &u.edit
	if l.label == (Label{}) || e.owner == (controlID{}) {
		*l = liftedField{}
		return
	}
	bar := Rect{W: u.window.W, H: Finger + 2*Gap}
	u.layouts.current().bar = bar
	u.painter.raise()
	u.Halo(bar.Moved(0, 4), 14, Night)
	u.Fill(bar, 0, Surface)
	r := bar.Centred(min(bar.W-2*Pad, 760), Finger)
	u.Text(r.CutLeft(u.Width(l.label.Text, Body())+1, 2*Gap), l.label.Text, Body().In(Muted))
	done, inner := r.CutRight(96, Gap), r.Inset(10, 0)
	u.Text(done, lang.Text("widget.done"), Heading(12).In(u.plate(done, -7, Primary, State{})).At(Centre))
	u.Fill(r, corner, Well)
	u.Outline(r, corner, 1, Accent)
	switch {
	case !u.hit.onBar:
	case r.Contains(u.pointer):
		e.moveTo(e.first+u.letterAt(l.letters[min(e.first, len(l.letters)):], u.pointer.X-inner.X), !u.in.Left.Pressed)
		e.caret, e.anchor = min(e.caret, len(l.letters)), min(e.anchor, len(l.letters))
	case done.Contains(u.pointer) && u.in.Left.Released:
		u.focus = controlID{}
	}
	u.showEdited(inner, l.letters)
	l.label = Label{}
}

// keptLayouts is how many frames a touch can have waited, and still be judged by what showed as it landed.
const keptLayouts = 16

// layout is what one frame offered to the pointer, in points.
type layout struct {
	shown    time.Duration // at the latest: when the next frame began
	scale    float64
	surfaces []surface // of the topmost dialog, if there is one; the lowest first
	covers   []Rect    // what keeps the pointer from the map
	modal    bool
	bar      Rect // of a lifted field
}

// surface is a control, or without an ID a panel, which hides the controls beneath it.
type surface struct {
	id   controlID
	rect Rect
}

// hit is what a press came down on. Nothing else may have that press: not what lies
// beneath, and not what has taken its place while the press waited for a frame.
type hit struct {
	control controlID
	covered bool // it was on the interface, and not on the map
	onBar   bool // it was on the bar of a lifted field
}

// layouts are those of the latest frames, the oldest first. The last is being described.
type layouts [keptLayouts]layout

func (all *layouts) current() *layout { return &all[keptLayouts-1] }

// begin starts a frame's, in the memory of the oldest.
func (all *layouts) begin(now time.Duration, scale float64) {
	oldest := all[0]
	all.current().shown = now
	copy(all[:], all[1:])
	*all.current() = layout{shown: math.MaxInt64, scale: scale, surfaces: oldest.surfaces[:0], covers: oldest.covers[:0]}
}

// at returns the one that showed at a time, or the oldest.
func (all *layouts) at(when time.Duration) *layout {
	i := keptLayouts - 1
	for i > 0 && all[i].shown > when && all[i-1].scale > 0 {
		i--
	}
	return &all[i]
}

// points converts a place in pixels.
func (l *layout) points(pixel Point) Point { return Point{pixel.X / l.scale, pixel.Y / l.scale} }

func (l *layout) hitAt(p Point) hit {
	if l.bar.Contains(p) {
		return hit{covered: true, onBar: true}
	}
	covers := func(r Rect) bool { return r.Contains(p) }
	on := hit{covered: l.modal || slices.ContainsFunc(l.covers, covers)}
	for _, s := range l.surfaces {
		if covers(s.rect) {
			on.control = s.id
		}
	}
	return on
}

// snapToControl returns the nearest place on a control, if that would hold p were it as large as a finger, and else p.
func (l *layout) snapToControl(p Point) Point {
	if on := l.hitAt(p); on.control != (controlID{}) || on.onBar {
		return p
	}
	best, least := p, math.Inf(1)
	for _, s := range l.surfaces {
		r := s.rect
		on := Point{clamp(p.X, r.X+1, r.Right()-1), clamp(p.Y, r.Y+1, r.Bottom()-1)}
		miss := math.Hypot(on.X-p.X, on.Y-p.Y)
		if s.id != (controlID{}) && r.fingerSized().Contains(p) && miss < least && l.hitAt(on).control == s.id {
			best, least = on, miss
		}
	}
	return best
}

// addSurface lays one over all that was described before it.
func (u *UI) addSurface(id controlID, r Rect) {
	l := u.layouts.current()
	l.surfaces = append(l.surfaces, surface{id, r})
	u.Cover(r)
}
