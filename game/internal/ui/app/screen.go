package app

import (
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/web/page"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// The smallest window, in points, that a [smallScene] fits: a phone held sideways.
const smallWidth, smallHeight = 840, 380

// smallScene is one that has a second layout, which a small window gets in place of the first one shrunk.
type smallScene interface{ fitsSmallWindow() }

// SmallWindow is embedded by those scenes.
type SmallWindow struct{}

func (SmallWindow) fitsSmallWindow() {}

// scale returns the pixels in a point.
func (a *App) scale() float64 {
	const legible = 0.85 // of the display's scale
	chosen, width, height := float64(a.Settings.Scale)/100, float64(a.Width), float64(a.Height)
	scale := widget.Scale(a.Width, a.Height, a.Display, chosen)
	if a.UI.Touch() { // a point stays as large as the display's own, since a finger does not shrink with the screen
		return max(scale, min(a.Display*chosen, width/kit.PhoneWidth, height/kit.PhoneHeight))
	}
	if _, fits := a.scene.(smallScene); fits && scale < legible*a.Display*min(1, chosen) {
		return max(scale, min(a.Display, width/smallWidth, height/smallHeight))
	}
	return scale
}

// AsksToTurn reports whether the scene is covered by the request to turn the phone.
func (a *App) AsksToTurn() bool {
	return a.UI.Touch() && a.Width < a.Height && a.Display/a.UI.Pixels() >= 1.15 && !a.staysUpright
}

// showUpright asks for a phone to be turned. The game beneath is shrunk to fit, and a player
// whose screen does not turn may have it so. Lengths here undo that shrinking.
func (a *App) showUpright() {
	if !a.AsksToTurn() {
		return
	}
	u, grown := a.UI, a.Display/a.UI.Pixels()
	r := u.BareDialog(290*grown, 330*grown).Inset(20*grown, 20*grown)
	picture := r.CutTop(96*grown, 12*grown)
	u.Outline(picture.Centred(48*grown, 88*grown), 8*grown, 2*grown, widget.Faint)
	sideways := picture.Centred(88*grown, 48*grown).Moved(20*grown, 20*grown)
	u.Fill(sideways, 8*grown, widget.Surface)
	u.Outline(sideways, 8*grown, 3*grown, widget.Accent.Mix(widget.White, 0.4*u.Pulse()))
	u.Text(r.CutTop(26*grown, 2*grown), lang.Text("app.turn"), widget.Heading(17*grown).At(widget.Centre))
	remark := widget.Style{Size: 14 * grown, Colour: widget.Muted, Align: widget.Centre}
	u.Text(r.CutTop(20*grown, 0), lang.Text("app.needs_width"), remark)
	button := func(label msg.Code, look widget.Look) bool {
		row := r.CutBottom(widget.Finger*grown, widget.Gap*grown)
		s, ink := u.FocusableTile(widget.Say(label), row, look)
		u.Text(row, lang.Text(label), widget.Heading(12*grown).In(ink).At(widget.Centre))
		return s.Clicked
	}
	a.staysUpright = button("app.upright", widget.Plain)
	if a.OffersFullScreen() && button("settings.full_screen", widget.Primary) {
		a.Settings.FullScreen = true // the page then turns the screen itself
	}
}

// OffersFullScreen holds for fingers, which have no F11, on a screen of which the browser's bars take much.
func (a *App) OffersFullScreen() bool {
	return a.UI.Touch() && page.CanFillScreen() && !a.Settings.FullScreen
}

// How long the player must have done nothing for the window to spare the processor.
const (
	idleAfter          = 2 * time.Second  // it draws only what has changed, and a menu at half the usual rate
	awayAfter          = 20 * time.Second // the battle behind a menu stops
	awayAfterUnfocused = 5 * time.Second  // the same, while another window has the keyboard
)

const (
	idleFrame = 30 * time.Millisecond // two frames of most displays
	awayFrame = 100 * time.Millisecond
	// repaintEvery repairs what another window may have left, on a desktop that keeps no copy of this one.
	repaintEvery = 5 * time.Second
	// settling is how long the picture may go on changing after the last tick or move of the camera.
	settling = time.Second
)

// throttle decides which frames are worth drawing. A match has its own goroutine, so none of this holds one up.
type throttle struct {
	inputAt time.Duration
	last    inputState

	movedAt, drawnAt time.Duration // the battlefield, and anything
	view             camera.View
	tickAt           time.Duration
	drawn            widget.FrameSnapshot
	skipped          bool // the last frame was
}

// inputState is the part of the input that counts as activity when it changes.
type inputState struct {
	pointer       widget.Point
	width, height int
	unfocused     bool
}

// notice takes a frame's input.
func (r *throttle) notice(in *widget.Input, width, height int) {
	now := inputState{widget.Point{X: in.X, Y: in.Y}, width, height, in.Unfocused}
	if in.Unfocused {
		now.pointer = r.last.pointer // it is at work in another window
	}
	pointing := in.Left != widget.Button{} || in.Right != widget.Button{} || in.Middle != widget.Button{} ||
		in.Wheel != 0 || in.Spread != 0 || in.Swipe != widget.Point{} || len(in.Touches) > 0
	if pointing || now != r.last || len(in.Held)+len(in.Pressed)+len(in.Typed)+len(in.Edits) > 0 {
		r.inputAt = in.Now
		r.last = now
	}
}

// Away reports whether the player seems to have gone.
func (a *App) Away() bool {
	r, idle := &a.throttle, a.Now-a.throttle.inputAt
	return a.Minimised || idle >= awayAfter || idle >= awayAfterUnfocused && r.last.unfocused
}

// Due reports whether the frame that was just described is to be drawn.
func (a *App) Due() bool {
	r, s := &a.throttle, a.scene.Scenery()
	if s != nil && s.Ready() && (s.Sight() != r.view || s.Frame.At != r.tickAt) {
		r.view, r.tickAt = s.Sight(), s.Frame.At
		r.movedAt = a.Now
	}
	moving, inMatch := a.Now-r.movedAt < settling, s != nil && !s.Backdrop
	since := a.Now - r.drawnAt
	switch {
	case a.Minimised:
		r.skipped = true
	case a.Now-r.inputAt < idleAfter, inMatch && (moving || a.Timings.on):
		r.skipped = false
	default:
		r.skipped = since < idleFrame || !r.drawn.Update(a.UI) && !moving && since < repaintEvery
	}
	if !r.skipped {
		r.drawnAt = a.Now
	}
	return !r.skipped
}

// Nap is how long the window may sleep before its next frame. No input is lost meanwhile.
func (a *App) Nap() time.Duration {
	if a.throttle.skipped && a.Away() && a.Now-a.throttle.drawnAt > awayFrame {
		return awayFrame
	}
	return 0
}
