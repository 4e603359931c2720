package widget

import (
	"math"

	"github.com/ackack-rts/ackack/render/gesture"
)

// Look is a set of ways in which a control differs from a plain one.
type Look uint8

// The looks.
const (
	Plain   Look = 0
	Primary Look = 1 << iota // what most players want next
	Danger                   // cannot be undone
	Lit                      // switched on, or chosen
	Disabled
)

// If returns l when the condition holds, and otherwise Plain.
func (l Look) If(condition bool) Look {
	if condition {
		return l
	}
	return Plain
}

// plate paints the body of something that can be pressed, and returns the colour of ink on it.
func (u *UI) plate(r Rect, corner float64, look Look, s State) Colour {
	body, edge, ink := Raised, Edge.Mix(Accent, s.Glow), Ink
	switch {
	case look&Disabled != 0:
		u.Fill(r, corner, Raised.Fade(0.3))
		u.Outline(r, corner, 1, Edge.Fade(0.35))
		return Faint
	case look&Primary != 0:
		body, edge = Accent, Accent.Mix(White, 0.4)
		ink = Night
		u.Halo(r.Inset(-2, -2), 12, Accent.Fade(0.15+0.25*s.Glow))
	case look&Lit != 0:
		body, edge = Raised.Mix(Accent, 0.2), Accent
		ink = Accent.Mix(White, 0.3)
	case look&Danger != 0:
		edge, ink = Edge.Mix(Bad, 0.3+0.7*s.Glow), Bad.Mix(White, 0.2)
	}
	top, bottom := body.Mix(White, 0.05+0.09*s.Glow), body.Mix(Night, 0.2-0.15*s.Glow)
	if s.Held && s.Hovered {
		top, bottom = body.Mix(Night, 0.35), body.Mix(Night, 0.15)
	}
	u.Shade(r, corner, top, bottom)
	u.Outline(r, corner, 1, edge)
	u.focusRing(r, s)
	return ink
}

// Button reports whether the player pressed it.
func (u *UI) Button(r Rect, label Label, look Look) bool {
	s := u.press(label, r, look&Disabled != 0)
	ink := u.plate(r, -7, look, s)
	if s.Held && s.Hovered {
		r.Y++
	}
	u.Text(r.Inset(Gap, 0), label.Text, Heading(12).In(ink).At(Centre))
	return s.Clicked
}

// MenuItem is a large button with no plate, for the title menu. The remark shows while it is pointed at.
func (u *UI) MenuItem(r Rect, label Label, remark string) bool {
	s := u.press(label, r, false)
	u.Sweep(r, Accent.Fade(0.26*s.Glow), Accent.Fade(0))
	u.Fill(Rect{r.X, r.Y, 3, r.H}, 0, Edge.Fade(0.7).Mix(Accent, s.Glow))
	r.CutLeft(18+6*s.Glow, 0)
	if s.Held && s.Hovered {
		r.Y++
	}
	r.CutLeft(u.Text(r, label.Text, Heading(19).In(Ink.Mix(Accent, s.Glow))), 2*Gap)
	r.W += 160
	u.Text(r, remark, Small().In(Ink.Fade(0.8*s.Glow)))
	return s.Clicked
}

// Tile is a plate for the pointer alone, on which the caller paints in the ink that it returns.
// The HUD is made of tiles, since its keys belong to the game.
func (u *UI) Tile(label Label, r Rect, look Look) (State, Colour) {
	s := u.sense(Control{Label: label, Rect: r, Disabled: look&Disabled != 0})
	u.clicked = u.clicked || s.Clicked || s.RightClicked
	return s, u.plate(r, corner, look, s)
}

// IconButton is a button with an icon, whose words show as a tooltip.
func (u *UI) IconButton(r Rect, label Label, icon Icon, look Look) bool {
	s := u.press(label, r, look&Disabled != 0)
	u.Icon(r.Middle().Around(16), icon, u.plate(r, corner, look, s))
	u.TextTooltip(s, r, label.Text)
	return s.Clicked
}

// Toggle is a switch at the left of r. It reports whether the player changed it.
func (u *UI) Toggle(r Rect, label Label, on *bool) bool {
	track := Rect{r.X, r.Middle().Y - 11, 44, 22}
	s := u.press(label, track, false)
	if s.Clicked {
		*on = !*on
	}
	slide := u.ease(u.scoped(label.ID+" switch"), *on)
	u.Fill(track, 11, Well.Mix(Accent.Mix(Night, 0.55), slide))
	u.Outline(track, 11, 1, Edge.Mix(Accent, max(slide, s.Glow)))
	u.Disc(Point{track.X + 11 + 22*slide, track.Middle().Y}, 7.5, Muted.Mix(Accent, slide).Mix(White, 0.3*s.Glow))
	u.focusRing(track, s)
	return s.Clicked
}

// Slider sets a percentage, in steps of five. It reports whether the player changed it.
func (u *UI) Slider(r Rect, label Label, percent *int) bool {
	const step = 5
	s := u.sense(Control{Label: label, Rect: r, focusable: true})
	track := r.Centred(r.W-16, 4)
	before := *percent
	if s.Clicked || s.Held && u.fingers.gesture.Kind != gesture.Press { // a finger may yet scroll
		*percent = int(math.Round((u.pointer.X-track.X)/track.W*100/step)) * step
	}
	*percent = max(0, min(*percent+step*u.sideways(s), 100))
	share := float64(*percent) / 100
	u.Bar(track, share, Accent)
	knob := Point{track.X + track.W*share, track.Middle().Y}
	u.Disc(knob, 9+4*s.Glow, Accent.Fade(0.25*s.Glow))
	u.Disc(knob, 9, Night)
	u.Disc(knob, 7.5, Ink.Mix(Accent, s.Glow))
	u.focusRing(r.Inset(0, 4), s)
	return *percent != before
}

// Spot is a button that the caller paints, such as a place on a picture.
func (u *UI) Spot(id string, r Rect) State {
	s := u.press(Label{ID: id}, r, false)
	u.focusRing(r, s)
	return s
}

// FocusableTile is a [UI.Tile] that the keyboard can press too.
func (u *UI) FocusableTile(label Label, r Rect, look Look) (State, Colour) {
	s := u.press(label, r, look&Disabled != 0)
	return s, u.plate(r, corner, look, s)
}

// maxPaste is how much of the clipboard is read, in bytes or characters. No field takes as many.
const maxPaste = 4 << 10

// clipboardRequest is what a frame asks of the clipboard.
type clipboardRequest struct {
	copied string
	paste  bool
}

// copyable is what the next click or key may copy. Safari allows that only
// within the event itself, which is over before any frame learns of it.
type copyable struct {
	selection string // in the field that has the keyboard

	button  Rect // none if it is empty
	text    string
	focused bool
}

// CopyButton is a button that puts a text on the clipboard.
func (u *UI) CopyButton(r Rect, label Label, text string) {
	if u.Button(r, label, Plain) {
		u.clipboardRequest = clipboardRequest{copied: text}
	}
	if !u.live() {
		return
	}
	if u.Touch() {
		r = r.fingerSized()
	}
	u.copyable.button, u.copyable.text = r, text
	u.copyable.focused = u.focus == u.scoped(label.ID)
}
