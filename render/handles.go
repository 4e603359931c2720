package render

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Handle is where an order can be taken hold of. It has one size at any zoom.
type Handle struct {
	Pos     fixed.Vec
	Tone    Tone
	Movable bool
	Lit     bool
}

// drawHandles draws knobs, which are hollow unless they can be moved. A dark plate sets them off from lines and units.
func (r *renderer) drawHandles(handles []Handle) {
	for _, h := range handles {
		at, radius := r.pixel(art.VecOf(h.Pos)), 4.5*r.density
		if h.Movable {
			radius = 6 * r.density
		}
		if !r.shows(at, 4*radius) {
			continue
		}
		tint := toneTints[h.Tone]
		if h.Lit {
			radius += 3 * r.density
			tint = whitened(tint, .6)
		}
		r.marks.disc(at, radius+1.5*r.density, sheet.Tint{.02, .03, .04, .7})
		r.marks.ring(at, radius, 1.6*r.density, tint)
		if h.Movable {
			r.marks.disc(at, radius*.45, tint)
		}
		if h.Movable && h.Lit {
			r.drawSpokes(at, east, radius+3*r.density, radius+7*r.density, 2*r.density, tint)
		}
	}
}
