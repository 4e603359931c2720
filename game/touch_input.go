package game

import (
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/touch"
	"github.com/ackack-rts/ackack/internal/gesture"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// touchField is a stage as a [touch.Field].
type touchField struct{ *stage }

func (f touchField) Pick(at gesture.Point, reach float64) control.Pointer {
	v, pixel := f.sight(), camera.Pixel(at)
	v.Reach = reach
	return control.Pointer{
		At: v.Place(pixel).Vec(), Point: fixed.Dist(float64(fixed.Cell) / v.Zoom()),
		Unit: f.field.Pick(v, pixel), Wreck: f.field.PickWreck(v, pixel),
	}
}

func (f touchField) Pan(way gesture.Point) { f.camera.Pan(way.X, way.Y) }

func (f touchField) Pinch(factor float64, at gesture.Point) {
	if factor != 1 { // which would cut a wheel's zoom short
		f.camera.Pinch(factor, camera.Pixel{X: at.X, Y: at.Y - f.top*f.camera.View().Density})
	}
}

// point passes the frame's mouse or fingers to the controller.
func (b *battle) point(a *app) {
	u := a.ui
	if !u.Pointing() {
		b.hand.Stop()
		b.control.Update(b.input(a))
		return
	}
	low, high := b.view.sight().Bounds()
	b.view.overlay.Hover = 0
	b.control.Lift(control.Area{Low: low.Vec(), High: high.Vec()})
	b.hand.Update(touch.Input{
		Elapsed: a.elapsed, Gesture: u.Gesture(), Covered: u.Covered(),
		Size: gesture.Point{X: float64(a.width), Y: float64(a.height)}, Density: u.Pixels(),
	}, b.control, touchField{b.view})
}

// feel looks where a finger taps or drags. A tap with an order aimed gives that there, and a hold the obvious one.
func (m *minimap) feel(a *app, b *battle, s widget.State) {
	g, c := a.ui.Gesture(), b.control
	if !s.Held {
		return
	}
	at := control.Pointer{At: m.place(a.ui.Pointer(), b), Point: m.point(b)}
	aimed, _ := c.Aim()
	aims := aimed != order.None && aimed != order.Build || c.AimsPing()
	switch {
	case aims && g.Lifted(gesture.Press), g.Lifted(gesture.Hold) && aimed != order.Build && (aims || c.Commands()):
		c.Direct(at)
	case g.Kind == gesture.Drag, g.Kind == gesture.Trace, g.Ended:
		b.view.camera.LookAt(camera.PlaceOf(at.At))
	}
}

// showHold closes a ring around a resting finger, wide enough to be seen beside it.
func (b *battle) showHold(a *app) {
	const radius = 38
	u, g := a.ui, a.ui.Gesture()
	if !b.hand.Holding() {
		return
	}
	switch {
	case g.Kind == gesture.Press && g.Rested > 0.4:
		u.Ring(u.Pointer(), radius*(2-g.Rested), 2, widget.White.Fade(g.Rested-0.4))
	case g.Kind == gesture.Hold, g.Kind == gesture.Trace:
		u.Ring(u.Pointer(), radius+1.5, 6, widget.Night.Fade(0.5))
		u.Ring(u.Pointer(), radius, 3, widget.Accent)
	}
}
