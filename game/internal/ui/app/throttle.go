package app

import (
	"time"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
)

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

// Dozing reports whether the player seems to have gone.
func (a *App) Dozing() bool {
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
	if a.throttle.skipped && a.Dozing() && a.Now-a.throttle.drawnAt > awayFrame {
		return awayFrame
	}
	return 0
}
