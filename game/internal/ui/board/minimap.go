package board

import (
	"math"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// minimap is the whole map in a corner. The left button looks there, and orders can be given on it.
type minimap struct {
	area     widget.Rect
	looking  bool // the left button went down on it, with no order aimed
	ordering bool // the controller's pointer is on it
}

// ShowMinimap fills a frame with the whole map, and takes the clicks on it.
func (b *Board) ShowMinimap(a *app.App, frame widget.Rect, beacons []Beacon) {
	u, m, field := a.UI, &b.minimap, b.Setup.Map
	u.Panel(frame)
	m.area = frame.Inset(frame.W/26, frame.W/26).Fitted(float64(field.Width), float64(field.Height))
	u.Picture(m.area, b.View.Field.Minimap(a.Pixels(max(m.area.W, m.area.H))), widget.White)
	u.Outline(m.area.Inset(-1, -1), 0, 1, widget.Night)

	s := u.Sense("Minimap", m.area)
	if aimed, _ := b.Control.Aim(); u.Pointing() {
		m.looking = false
		m.feel(a, b, s)
	} else if u.Input().Left.Pressed {
		m.looking = aimed == order.None && !b.Control.Pinging()
	}
	if s.Held && m.looking {
		b.View.Camera.LookAt(camera.PlaceOf(m.place(u.Pointer(), b)))
	}

	low, high := b.View.Sight().Bounds()
	from, to := kit.OnPicture(m.area, field, field.Clamp(low.Vec())), kit.OnPicture(m.area, field, field.Clamp(high.Vec()))
	u.Outline(widget.Rect{X: from.X, Y: from.Y, W: to.X - from.X, H: to.Y - from.Y}, 0, 1, widget.White.Fade(0.85))
	for _, alert := range b.Alerts.Shown(a.Now) {
		if age := (a.Now - alert.At).Seconds(); alert.Placed && age < 4 {
			_, colour := alertLook(alert.Urgency)
			_, phase := math.Modf(age)
			u.Ring(kit.OnPicture(m.area, field, alert.Pos), 3+15*(1-phase), 2, colour.Fade(0.3+phase))
		}
	}
	for _, beacon := range beacons {
		beacon.Show(a, kit.OnPicture(m.area, field, beacon.At), 12)
	}
}

func (m *minimap) place(p widget.Point, b *Board) fixed.Vec {
	field := b.Setup.Map
	at := camera.Place{X: (p.X - m.area.X) / m.area.W * float64(field.Width), Y: (p.Y - m.area.Y) / m.area.H * float64(field.Height)}
	return field.Clamp(at.Vec())
}

// pointer stands in for the battlefield's while an order is given on the minimap. A drag stays where it began.
func (m *minimap) pointer(a *app.App, b *Board) (control.Pointer, bool) {
	u := a.UI
	if aimed, _ := b.Control.Aim(); !b.Control.Dragging() {
		m.ordering = !u.Modal() && m.area.Contains(u.Pointer()) && (aimed != order.None || u.Input().Right.Pressed || b.Control.Pinging())
	}
	return control.Pointer{At: m.place(u.Pointer(), b), Point: m.point(b)}, m.ordering
}

// point returns the length on the map of one point of the minimap.
func (m *minimap) point(b *Board) fixed.Dist {
	return fixed.Dist(float64(b.Setup.Map.Size().X) / m.area.W)
}

// MinimapArea returns where the map itself showed last.
func (b *Board) MinimapArea() widget.Rect { return b.minimap.area }

// feel looks where a finger taps or drags. A tap with an order aimed gives that there, and a hold the obvious one.
func (m *minimap) feel(a *app.App, b *Board, s widget.State) {
	g, c := a.UI.Gesture(), b.Control
	if !s.Held {
		return
	}
	at := control.Pointer{At: m.place(a.UI.Pointer(), b), Point: m.point(b)}
	aimed, _ := c.Aim()
	aims := aimed != order.None && aimed != order.Build || c.AimsPing()
	switch {
	case aims && g.Lifted(gesture.Press), g.Lifted(gesture.Hold) && aimed != order.Build && (aims || c.Commands()):
		c.Direct(at)
	case g.Kind == gesture.Drag, g.Kind == gesture.Trace, g.Ended:
		b.View.Camera.LookAt(camera.PlaceOf(at.At))
	}
}
