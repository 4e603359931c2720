package app

import (
	"time"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
)

// How long the player must have done nothing for the window to spare the processor.
const (
	restAfter      = 2 * time.Second  // it draws only what has changed, and a menu at half the usual rate
	dozeAfter      = 20 * time.Second // the battle behind a menu stops
	dozeAfterAside = 5 * time.Second  // the same, while another window has the keyboard
)

const (
	restingFrame = 30 * time.Millisecond // two frames of most displays
	dozingFrame  = 100 * time.Millisecond
	// mendEvery repairs what another window may have left, on a desktop that keeps no copy of this one.
	mendEvery = 5 * time.Second
	// settling is how long the picture may go on changing after the last tick or move of the camera.
	settling = time.Second
)

// rest decides which frames are worth drawing. A match has its own goroutine, so none of this holds one up.
type rest struct {
	stirredAt time.Duration
	last      surroundings

	movedAt, drawnAt time.Duration // the battlefield, and anything
	view             camera.View
	tickAt           time.Duration
	drawn            widget.FrameSnapshot
	skipped          bool // the last frame was
}

// surroundings are the part of the input that stirs the window by changing.
type surroundings struct {
	pointer       widget.Point
	width, height int
	unfocused     bool
}

// notice takes a frame's input.
func (r *rest) notice(in *widget.Input, width, height int) {
	now := surroundings{widget.Point{X: in.X, Y: in.Y}, width, height, in.Unfocused}
	if in.Unfocused {
		now.pointer = r.last.pointer // it is at work in another window
	}
	pointing := in.Left != widget.Button{} || in.Right != widget.Button{} || in.Middle != widget.Button{} ||
		in.Wheel != 0 || in.Spread != 0 || in.Swipe != widget.Point{} || len(in.Touches) > 0
	if pointing || now != r.last || len(in.Held)+len(in.Pressed)+len(in.Typed)+len(in.Edits) > 0 {
		r.stirredAt, r.last = in.Now, now
	}
}

// Dozing reports whether the player seems to have gone.
func (a *App) Dozing() bool {
	r, idle := &a.rest, a.Now-a.rest.stirredAt
	return a.Minimised || idle >= dozeAfter || idle >= dozeAfterAside && r.last.unfocused
}

// Due reports whether the frame that was just described is to be drawn.
func (a *App) Due() bool {
	r, s := &a.rest, a.scene.Scenery()
	if s != nil && s.Ready() && (s.Sight() != r.view || s.Frame.At != r.tickAt) {
		r.view, r.tickAt, r.movedAt = s.Sight(), s.Frame.At, a.Now
	}
	moving, inMatch, since := a.Now-r.movedAt < settling, s != nil && !s.Backdrop, a.Now-r.drawnAt
	switch {
	case a.Minimised:
		r.skipped = true
	case a.Now-r.stirredAt < restAfter, inMatch && (moving || a.Timings.on):
		r.skipped = false
	default:
		r.skipped = since < restingFrame || !r.drawn.Update(a.UI) && !moving && since < mendEvery
	}
	if !r.skipped {
		r.drawnAt = a.Now
	}
	return !r.skipped
}

// Nap is how long the window may sleep before its next frame. No input is lost meanwhile.
func (a *App) Nap() time.Duration {
	if a.rest.skipped && a.Dozing() && a.Now-a.rest.drawnAt > dozingFrame {
		return dozingFrame
	}
	return 0
}
