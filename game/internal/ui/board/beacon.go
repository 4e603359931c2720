package board

import (
	"math"

	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Beacon draws the eye to a place, on the battlefield and on the minimap.
type Beacon struct {
	At     fixed.Vec
	Colour widget.Colour
	Label  string
}

// Point paints an arrow towards a place that is out of sight, on the oval that fills free.
func (n Beacon) Point(a *app.App, to widget.Point, free widget.Rect) {
	u := a.UI
	from := free.Middle()
	dx, dy := to.X-from.X, to.Y-from.Y
	reach, length := 1/math.Hypot(dx/free.W*2, dy/free.H*2), math.Hypot(dx, dy)
	place := func(ahead, aside float64) widget.Point {
		ahead += 6 * u.Pulse()
		return widget.Point{X: from.X + dx*reach + (dx*ahead-dy*aside)/length, Y: from.Y + dy*reach + (dy*ahead+dx*aside)/length}
	}
	for _, pen := range []struct {
		width  float64
		colour widget.Colour
	}{{8, widget.Night.Fade(0.8)}, {4, n.Colour}} {
		for _, tail := range []widget.Point{place(-13, -12), place(-13, 12), place(-32, 0)} {
			u.Line(tail, place(0, 0), pen.width, pen.colour)
		}
	}
}

// Show paints rings that spread from a point.
func (n Beacon) Show(a *app.App, at widget.Point, radius float64) {
	_, phase := math.Modf(a.Now.Seconds())
	a.UI.Ring(at, radius*0.55+1.5, 5, widget.Night.Fade(0.8))
	a.UI.Ring(at, radius*0.55, 2, n.Colour)
	a.UI.Ring(at, radius*(0.55+0.45*phase), 2, n.Colour.Fade(1-phase))
}
