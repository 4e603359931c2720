package board

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/input/touch"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// input turns the frame's keys, mouse and fingers into the controller's input and moves of the camera.
type input struct {
	*Board
	hand      touch.Hand
	steering  control.Steering
	scrolling control.Scrolling
}

// Controls returns the player's own, for the texts that name them.
func Controls(a *app.App) hud.Controls {
	c := hud.Controls{Device: kit.Device(a.UI), ScrollPans: a.Settings.ScrollPans}
	if !a.Keys.PansWithArrows() {
		c.Pan = a.Keys.PanKeys()
	}
	if a.Keys.ShiftTaken {
		c.Queue = a.Keys.SecondShiftName()
	}
	return c
}

// press passes the frame's keys to the controller.
func (p *input) press(a *app.App) {
	in := a.UI.Input()
	p.Control.Press(control.Input{Now: a.Now, Shift: in.Shift, Control: in.Control, Alt: in.Alt, Actions: a.Keys.Struck()})
}

// point passes the frame's mouse or fingers to the controller, and returns what has come of the frame's input.
func (p *input) point(a *app.App) control.Output {
	u := a.UI
	low, high := p.View.Sight().Bounds()
	screen := control.Area{Low: low.Vec(), High: high.Vec()}
	if u.Pointing() {
		p.View.Overlay.Hover = 0
		p.Control.Lift(screen)
		p.hand.Update(touch.Input{
			Elapsed: a.Elapsed, Gesture: u.Gesture(), Covered: u.Covered(),
			Size: gesture.Point{X: float64(a.Width), Y: float64(a.Height)}, Density: u.Pixels(),
		}, p.Control, touchField{p.Board, u.Gesture().Kind})
	} else {
		p.hand.Stop()
		p.pointMouse(a, screen)
	}
	out := p.Control.Take()
	if out.Close {
		p.Visit(out.LookAt)
	} else if out.Look {
		p.LookAt(out.LookAt)
	}
	return out
}

// pointMouse points at the battlefield, or at the minimap for an order. What is pointed at lights up.
func (p *input) pointMouse(a *app.App, screen control.Area) {
	u, in := a.UI, a.UI.Input()
	pointer, onMinimap := p.minimap.pointer(u)
	if !onMinimap {
		pointer = p.pointAt(camera.Pixel{X: in.X, Y: in.Y}, 0, u.Covered())
	}
	mouse := control.Input{Now: a.Now, Pointer: pointer, Screen: screen, Shift: in.Shift, Control: in.Control, Alt: in.Alt}
	mouse.PingHeld = a.Keys.Held(actions.Ping)
	if !u.Modal() {
		mouse.Left, mouse.Right = control.Button(in.Left), control.Button(in.Right)
	}
	p.View.Overlay.Hover = pointer.Unit
	p.Control.Update(mouse)
}

// steer moves the camera.
func (p *input) steer(a *app.App) {
	u, in := a.UI, a.UI.Input()
	at, window := u.Pointer(), u.Window()
	steer := control.Steer{Elapsed: a.Elapsed, X: at.X, Y: at.Y, Width: window.W, Height: window.H}
	if !u.Modal() {
		steer.Up, steer.Down = a.Keys.Held(actions.PanUp), a.Keys.Held(actions.PanDown)
		steer.Left, steer.Right = a.Keys.Held(actions.PanLeft), a.Keys.Held(actions.PanRight)
		steer.Grab = in.Middle.Down
		steer.Edges = a.Settings.EdgeScroll && !in.Unfocused && !u.Pointing()
	}
	if east, south := p.steering.Pan(steer); east != 0 || south != 0 {
		scale := u.Pixels()
		if !steer.Grab { // the ground stays under a pointer that drags it
			scale *= float64(a.Settings.ScrollSpeed) / 100
		}
		p.pan(east*scale, south*scale)
	}
	if steer.Grab {
		a.Cursor = ebiten.CursorShapeMove
	}
	p.scroll(a)
	p.pressBookmarks(a)
	if at, ok := p.Alerts.Last(); ok && (a.Keys.Hit(actions.LastAlert) || a.Keys.Hit(actions.WatchAlert)) {
		p.Visit(at)
	}
}

// scroll moves the camera by the wheel or the trackpad.
func (p *input) scroll(a *app.App) {
	u, in := a.UI, a.UI.Input()
	scroll := control.Scroll{Elapsed: a.Elapsed, Control: in.Control, Pans: a.Settings.ScrollPans}
	if !u.Covered() {
		scroll.Notches, scroll.Pinch = in.Wheel, in.Spread
		scroll.East, scroll.South = in.Swipe.X, in.Swipe.Y
	}
	east, south, notches := p.scrolling.Move(scroll)
	scale := u.Pixels() * float64(a.Settings.ScrollSpeed) / 100
	if east != 0 || south != 0 {
		p.pan(east*scale, south*scale)
	}
	if notches != 0 {
		p.View.Zoom(notches*float64(a.Settings.ZoomSpeed)/100, p.zoomAnchor(camera.Pixel{X: in.X, Y: in.Y}))
	}
}

// OnScreen returns where a place is drawn, in points.
func (b *Board) OnScreen(p fixed.Vec) widget.Point {
	v := b.View.Sight()
	pixel := v.Pixel(camera.PlaceOf(p))
	return widget.Point{X: pixel.X / v.Density, Y: pixel.Y / v.Density}
}

// fieldReach is how many points a click from afar may miss a wreck by: it is meant for the field, gaps and all.
const fieldReach = 12

// pointAt returns what is at a pixel, or within a finger's reach of it. Under the HUD that is only a place.
func (b *Board) pointAt(pixel camera.Pixel, reach float64, covered bool) control.Pointer {
	s := b.View
	v := s.Sight()
	v.Reach = reach
	p := control.Pointer{At: v.Place(pixel).Vec(), Point: fixed.Dist(float64(fixed.Cell) / v.Zoom()), Covered: covered}
	if !covered {
		p.Unit = s.Field.Pick(v, pixel)
		if p.Afar() {
			v.Reach = max(reach, fieldReach)
		}
		p.Wreck = s.Field.PickWreck(v, pixel)
		if wreck := b.marks.labels.wreckUnder(widget.Point{X: pixel.X / v.Density, Y: pixel.Y / v.Density}); wreck != 0 {
			p.Unit, p.Wreck = 0, wreck
		}
	}
	return p
}

// touchField is the battlefield as a [touch.Field].
type touchField struct {
	*Board
	gesture gesture.Kind
}

func (f touchField) Pick(at gesture.Point, reach float64) control.Pointer {
	return f.pointAt(camera.Pixel(at), reach, false)
}

// Pan ends the following of units only for a drag: the fingers of a pinch never hold quite still.
func (f touchField) Pan(way gesture.Point) {
	if way != (gesture.Point{}) && (!f.Tracking() || f.gesture == gesture.Drag) {
		f.pan(way.X, way.Y)
	}
}

func (f touchField) Pinch(factor float64, at gesture.Point) {
	if factor != 1 { // which would cut a wheel's zoom short
		anchor := f.zoomAnchor(camera.Pixel(at))
		anchor.Y -= f.View.Top * f.View.Camera.View().Density
		f.View.Camera.Pinch(factor, anchor)
	}
}
