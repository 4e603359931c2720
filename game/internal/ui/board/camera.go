package board

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Steer moves the camera.
func (b *Board) Steer(a *app.App) {
	u, in, cam := a.UI, a.UI.Input(), b.View.Camera
	steer := control.Steer{Elapsed: a.Elapsed, X: u.Pointer().X, Y: u.Pointer().Y, Width: u.Window().W, Height: u.Window().H}
	if !u.Modal() {
		steer.Held, steer.Grab, steer.Edges = b.controlKeys(in.Held), in.Middle.Down, a.Settings.EdgeScroll && !in.Unfocused && !u.Pointing()
	}
	if east, south := b.steering.Pan(steer); east != 0 || south != 0 {
		scale := u.Pixels()
		if !steer.Grab { // the ground stays under a pointer that drags it
			scale *= float64(a.Settings.ScrollSpeed) / 100
		}
		cam.Pan(east*scale, south*scale)
	}
	if steer.Grab {
		a.Cursor = ebiten.CursorShapeMove
	}
	b.scroll(a)
	if at, ok := b.Alerts.Last(); ok && u.Key(ebiten.KeySpace) {
		b.Visit(at)
	}
}

// scroll moves the camera by the wheel or the trackpad.
func (b *Board) scroll(a *app.App) {
	u, in := a.UI, a.UI.Input()
	scroll := control.Scroll{Elapsed: a.Elapsed, Control: in.Control, Pans: a.Settings.ScrollPans}
	if !u.Covered() {
		scroll.Notches, scroll.East, scroll.South, scroll.Pinch = in.Wheel, in.Swipe.X, in.Swipe.Y, in.Spread
	}
	east, south, notches := b.scrolling.Move(scroll)
	if scale := u.Pixels() * float64(a.Settings.ScrollSpeed) / 100; east != 0 || south != 0 {
		b.View.Camera.Pan(east*scale, south*scale)
	}
	if notches != 0 {
		b.View.Zoom(notches*float64(a.Settings.ZoomSpeed)/100, camera.Pixel{X: in.X, Y: in.Y})
	}
}

// Visit looks at a place, from near enough to tell units apart.
func (b *Board) Visit(at fixed.Vec) {
	const farthest, working, baseCells = 14, 20, 18 // points to a cell; and what a low screen should still show
	if v := b.View.Camera.View(); v.Zoom() < farthest {
		b.View.Camera.SetZoom(max(farthest+1, min(working, v.Height/v.Density/baseCells)))
	}
	b.View.Camera.LookAt(camera.PlaceOf(at))
}

// Look moves the camera where the controller asks.
func (b *Board) Look(out control.Output) {
	if out.Close {
		b.Visit(out.LookAt)
	} else if out.Look {
		b.View.Camera.LookAt(camera.PlaceOf(out.LookAt))
	}
}

// OnScreen returns where a place is drawn, in points.
func (b *Board) OnScreen(p fixed.Vec) widget.Point {
	v := b.View.Sight()
	pixel := v.Pixel(camera.PlaceOf(p))
	return widget.Point{X: pixel.X / v.Density, Y: pixel.Y / v.Density}
}
