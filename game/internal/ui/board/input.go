package board

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/input/touch"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Press passes the frame's keys to the controller.
func (b *Board) Press(a *app.App) {
	in := a.UI.Input()
	input := control.Input{Now: a.Now, Shift: in.Shift, Control: in.Control, Alt: in.Alt}
	if !a.UI.Modal() {
		input.Keys = b.controlKeys(in.Pressed)
	}
	b.Control.Press(input)
}

// controlKeys names keys for the controller. The result is good until the next call.
func (b *Board) controlKeys(keys []ebiten.Key) []control.Key {
	b.keys = b.keys[:0]
	for _, key := range keys {
		b.keys = append(b.keys, control.Key(key.String()))
	}
	return b.keys
}

// Point passes the frame's mouse or fingers to the controller.
func (b *Board) Point(a *app.App) {
	u := a.UI
	if !u.Pointing() {
		b.hand.Stop()
		b.Control.Update(b.input(a))
		return
	}
	low, high := b.View.Sight().Bounds()
	b.View.Overlay.Hover = 0
	b.Control.Lift(control.Area{Low: low.Vec(), High: high.Vec()})
	b.hand.Update(touch.Input{
		Elapsed: a.Elapsed, Gesture: u.Gesture(), Covered: u.Covered(),
		Size: gesture.Point{X: float64(a.Width), Y: float64(a.Height)}, Density: u.Pixels(),
	}, b.Control, touchField{b.View})
}

// input is the frame's, for the controller. What it points at lights up.
func (b *Board) input(a *app.App) control.Input {
	u, in := a.UI, a.UI.Input()
	low, high := b.View.Sight().Bounds()
	input := control.Input{
		Now: a.Now, Pointer: b.pointer(a), Screen: control.Area{Low: low.Vec(), High: high.Vec()},
		Shift: in.Shift, Control: in.Control, Alt: in.Alt,
	}
	if !u.Modal() {
		input.Left, input.Right = control.Button(in.Left), control.Button(in.Right)
	}
	b.View.Overlay.Hover = input.Pointer.Unit
	return input
}

// pointer returns what the pointer is on: the battlefield, or the minimap for an order.
func (b *Board) pointer(a *app.App) control.Pointer {
	if p, ok := b.minimap.pointer(a, b); ok {
		return p
	}
	in := a.UI.Input()
	return pointAt(b.View, camera.Pixel{X: in.X, Y: in.Y}, 0, a.UI.Covered())
}

// pointAt returns what is at a pixel, or within a finger's reach of it. Under the HUD that is only a place.
func pointAt(s *app.Viewport, pixel camera.Pixel, reach float64, covered bool) control.Pointer {
	v := s.Sight()
	v.Reach = reach
	p := control.Pointer{At: v.Place(pixel).Vec(), Point: fixed.Dist(float64(fixed.Cell) / v.Zoom()), Covered: covered}
	if !covered {
		p.Unit, p.Wreck = s.Field.Pick(v, pixel), s.Field.PickWreck(v, pixel)
	}
	return p
}

// touchField is a stage as a [touch.Field].
type touchField struct{ *app.Viewport }

func (f touchField) Pick(at gesture.Point, reach float64) control.Pointer {
	return pointAt(f.Viewport, camera.Pixel(at), reach, false)
}

func (f touchField) Pan(way gesture.Point) { f.Camera.Pan(way.X, way.Y) }

func (f touchField) Pinch(factor float64, at gesture.Point) {
	if factor != 1 { // which would cut a wheel's zoom short
		f.Camera.Pinch(factor, camera.Pixel{X: at.X, Y: at.Y - f.Top*f.Camera.View().Density})
	}
}
