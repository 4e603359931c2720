// Package touch decides what gestures on the battlefield mean.
//
// A drag always pans and a pinch always zooms, whatever is selected or aimed, so
// looking around can never give an order. A tap selects or orders. What a mouse
// does by dragging, a finger does after a hold. Only with a ping aimed does a
// drag draw instead. It needs no window.
package touch

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// Lengths, in points.
const (
	// reach is how far a finger may miss what it means.
	reach = 22
	// nearReach takes its place where a tap may as well mean the ground beside a unit.
	nearReach = 11
	// ghostLift is how far a dragged building rises above the finger that would hide it.
	ghostLift = 56
	// A trace within edgeWidth of the screen's edge pans by edgeSpeed a second.
	edgeWidth = 24
	edgeSpeed = 500
)

// Field is the battlefield on the screen. Places and ways are in pixels.
type Field interface {
	// Pick returns what is at a place, or within so many points of it.
	Pick(at gesture.Point, reach float64) control.Pointer
	// Pan moves the view.
	Pan(way gesture.Point)
	// Pinch multiplies the zoom, about a place.
	Pinch(factor float64, at gesture.Point)
}

// Input is one frame of the fingers.
type Input struct {
	Elapsed time.Duration
	Gesture gesture.Gesture
	Covered bool          // the HUD is under the gesture
	Size    gesture.Point // of the screen
	Density float64       // pixels in a point
}

// role is what the gesture in progress has been taken for.
type role uint8

const (
	ignored  role = iota // it began on the HUD
	free                 // its kind decides
	braking              // it has stopped a glide, and so is no tap
	carrying             // it began on the draft, which a drag moves
)

// Hand works a controller and a camera by gestures. The zero value is ready.
type Hand struct {
	role    role
	glide   gesture.Glide
	start   control.Pointer // what the gesture began on
	tracing bool
	// from and to are the ends of the draft, as the gesture began.
	from, to control.Pointer
	carried  fixed.Vec // since then
	risen    float64   // pixels
}

// Holding reports whether the gesture in progress is the battlefield's.
func (h *Hand) Holding() bool { return h.role != ignored }

// Stop ends a glide.
func (h *Hand) Stop() { h.glide = gesture.Glide{} }

// Update acts on one frame.
func (h *Hand) Update(in Input, c *control.Controller, f Field) {
	g := in.Gesture
	if g.Began {
		h.begin(in, c, f)
	}
	if way := h.glide.Advance(in.Elapsed); way != (gesture.Point{}) {
		f.Pan(way.Times(-1))
	}
	if h.role == ignored {
		return
	}
	if h.tracing && g.Kind != gesture.Trace { // a second finger takes it back
		h.tracing = false
		c.Erase()
	}
	draws := c.AimsPing() && (g.Kind == gesture.Drag || g.Kind == gesture.Trace)
	if !draws { // likewise
		c.DropStroke()
	}
	switch {
	case draws:
		h.draw(g, c, f)
	case g.Kind == gesture.Drag && h.role == carrying:
		h.carry(in, c, f)
	case g.Kind == gesture.Drag, g.Kind == gesture.Pinch:
		f.Pan(g.Moved.Times(-1))
		f.Pinch(g.Spread, g.At)
		h.glide = gesture.Launch(g.Fling, in.Density)
	case g.Kind == gesture.Trace:
		h.trace(in, c, f)
	case g.Lifted(gesture.Pair):
		if !c.Disarm() {
			c.Deselect()
		}
	case g.Lifted(gesture.Press) && h.role != braking, g.Lifted(gesture.Hold):
		h.tap(c, g.Kind == gesture.Hold)
	case g.Kind == gesture.Hold:
		c.TouchOrder(h.start)
	}
	if g.Ended {
		h.from.At, h.to.At = h.from.At.Add(h.carried), h.to.At.Add(h.carried)
		*h = Hand{glide: h.glide, from: h.from, to: h.to}
	}
}

func (h *Hand) begin(in Input, c *control.Controller, f Field) {
	h.start = f.Pick(in.Gesture.From, reach)
	if aimed, _ := c.Aim(); aimed == order.None && c.Can(order.Move) && !c.Hostile(h.start.Unit) {
		h.start = f.Pick(in.Gesture.From, nearReach)
	}
	switch {
	case in.Covered:
		h.role = ignored
	case h.glide.Fast():
		h.role = braking
	case c.OnDraft(h.start.At, reach*h.start.Point):
		h.role = carrying
	default:
		h.role = free
	}
	h.Stop()
}

// tap only drafts a building, since the finger hides where it lands. A tap on the draft orders it.
func (h *Hand) tap(c *control.Controller, held bool) {
	switch aimed, _ := c.Aim(); {
	case h.role == carrying:
		c.Commit()
	case aimed == order.Build:
		h.from, h.to = h.start, h.start
		c.Sketch(h.from, h.to)
	case held && c.PickOrder(h.start):
	case held && c.Commands():
		c.Direct(h.start)
	default:
		c.Tap(h.start)
	}
}

// draw makes a line for the team. It gives no order, so it needs no hold.
func (h *Hand) draw(g gesture.Gesture, c *control.Controller, f Field) {
	at := f.Pick(g.At, 0)
	c.Draw(h.start, at)
	if g.Ended {
		c.FinishStroke(at)
	}
}

func (h *Hand) carry(in Input, c *control.Controller, f Field) {
	g := in.Gesture
	// It rises as it is carried, so that it does not jump.
	h.risen = max(h.risen, min(ghostLift*in.Density, g.At.Sub(g.From).Len()))
	g.At.Y -= h.risen
	h.carried = f.Pick(g.At, 0).At.Sub(h.start.At)
	from, to := h.from, h.to
	from.At, to.At = from.At.Add(h.carried), to.At.Add(h.carried)
	c.Sketch(from, to)
	panAtEdges(in, f)
}

func (h *Hand) trace(in Input, c *control.Controller, f Field) {
	if !h.tracing {
		c.GrabOrder(h.start)
	}
	h.tracing = true
	h.from, h.to = h.start, f.Pick(in.Gesture.At, 0)
	c.Sketch(h.from, h.to)
	if aimed, _ := c.Aim(); in.Gesture.Ended && aimed != order.Build {
		c.Commit()
	}
	panAtEdges(in, f)
}

// panAtEdges lets a box or a row grow beyond a small screen.
func panAtEdges(in Input, f Field) {
	push := func(at, size float64) float64 {
		switch edge := edgeWidth * in.Density; {
		case at < edge:
			return -1
		case at > size-edge:
			return 1
		}
		return 0
	}
	way := gesture.Point{X: push(in.Gesture.At.X, in.Size.X), Y: push(in.Gesture.At.Y, in.Size.Y)}
	f.Pan(way.Times(edgeSpeed * in.Density * in.Elapsed.Seconds()))
}
