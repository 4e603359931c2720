package board

import (
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// drawingFade is the end of a line's life, in which it fades.
const drawingFade = 5 * fixed.Second

// showDrawings paints the team's lines on the battlefield.
func (b *Board) showDrawings(u *widget.UI) { b.paintDrawings(u, 3.5, b.OnScreen) }

// showMinimapDrawings paints them on the minimap.
func (b *Board) showMinimapDrawings(u *widget.UI) {
	b.paintDrawings(u, 1.5, func(p fixed.Vec) widget.Point { return kit.OnPicture(b.MinimapArea(), b.Setup.Map, p) })
}

// paintDrawings puts a dark rim under all lines first, so that they show on any ground and join where they cross.
func (b *Board) paintDrawings(u *widget.UI, width float64, place func(fixed.Vec) widget.Point) {
	if b.State.Outcome.Over { // the clock stands, so they would never fade
		return
	}
	for _, rim := range [...]bool{true, false} {
		paint := func(points []fixed.Vec, author order.Seat, strength float64) {
			if rim {
				polyline(u, points, place, width*(0.6+strength), widget.Night.Fade(0.7*strength*strength))
			} else {
				polyline(u, points, place, width*(0.4+0.6*strength), b.Ink(author).Fade(strength))
			}
		}
		for _, d := range b.State.Drawings {
			paint(d.Points, d.From, max(0, min(1, float64(d.Until-b.State.Tick)/float64(drawingFade))))
		}
		if stroke := b.Control.Stroke(); stroke != nil && b.Seat != view.Everyone {
			paint(stroke, b.Seat, 1)
		}
	}
}

// polyline leaves out the stretches that lie beside the window.
func polyline(u *widget.UI, points []fixed.Vec, place func(fixed.Vec) widget.Point, width float64, c widget.Colour) {
	window, from := u.Window(), place(points[0])
	for _, p := range points[1:] {
		to := place(p)
		across := max(from.X, to.X) > 0 && min(from.X, to.X) < window.W
		if across && max(from.Y, to.Y) > 0 && min(from.Y, to.Y) < window.H {
			u.Line(from, to, width, c)
		}
		from = to
	}
}
