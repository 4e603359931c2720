package render

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// occupancyCell is in interface pixels.
const occupancyCell = 4

// occupancy has a bit for each small square of the screen in which a unit is drawn at some time in this tick.
type occupancy struct {
	view          camera.View // that it was made for; zero once it is out of date
	danger        [order.MaxSeats]danger.Level
	bits          []uint64 // row by row
	columns, rows int
	stride        int     // words in a row
	perPixel      float32 // squares
	shift         art.Vec // in pixels. It ties the squares to the map, so that panning changes no answer.
}

// Occupied reports whether a rectangle of a view would cover a unit, a blip, a remembered building, or a unit's
// bar, at any time until the next tick. It errs by a few pixels on the safe side, and ignores what is off the screen.
func (b *Battlefield) Occupied(v camera.View, overlay *Overlay, low, high camera.Pixel) bool {
	o := &b.occupancy
	if o.view != v || o.danger != overlay.Danger {
		o.danger = overlay.Danger
		o.clear(v)
		b.renderer.look(v)
		b.renderer.occupy(o)
	}
	s, ok := o.squares(art.Vec{X: float32(low.X), Y: float32(low.Y)}, art.Vec{X: float32(high.X), Y: float32(high.Y)})
	for word := s.left >> 6; ok && word <= s.right>>6; word++ {
		for row, mask := s.top, s.mask(word); row <= s.bottom; row++ {
			if o.bits[row*o.stride+word]&mask != 0 {
				return true
			}
		}
	}
	return false
}

func (o *occupancy) clear(v camera.View) {
	side := occupancyCell * v.Density
	into := func(corner float64) float32 { return float32(corner*v.Scale - side*math.Floor(corner*v.Scale/side)) }
	o.view, o.perPixel = v, float32(1/side)
	o.shift = art.Vec{X: into(v.Corner.X), Y: into(v.Corner.Y)}
	o.columns, o.rows = int(v.Width/side)+2, int(v.Height/side)+2
	o.stride = (o.columns + 63) >> 6
	o.bits = slices.Grow(o.bits[:0], o.stride*o.rows)[:o.stride*o.rows]
	clear(o.bits)
}

// span is a rectangle of squares, its last ones included.
type span struct{ left, top, right, bottom int }

// squares returns those that a rectangle of pixels touches, and whether any is on the screen.
func (o *occupancy) squares(low, high art.Vec) (span, bool) {
	low, high = low.Add(o.shift).Times(o.perPixel), high.Add(o.shift).Times(o.perPixel)
	s := span{max(int(low.X), 0), max(int(low.Y), 0), min(int(high.X), o.columns-1), min(int(high.Y), o.rows-1)}
	return s, high.X >= 0 && high.Y >= 0 && s.left <= s.right && s.top <= s.bottom
}

// mask returns its bits in one word of a row.
func (s span) mask(word int) uint64 {
	const all = ^uint64(0)
	return all << max(s.left-word<<6, 0) & (all >> max(word<<6+63-s.right, 0))
}

// extent is how far a thing is drawn from its centre, in pixels.
type extent struct{ around, above float32 }

// stamp marks the way of a thing from one pixel to another.
func (o *occupancy) stamp(from, to art.Vec, e extent) {
	if from.X > to.X {
		from.X, to.X = to.X, from.X
	}
	if from.Y > to.Y {
		from.Y, to.Y = to.Y, from.Y
	}
	s, ok := o.squares(from.Sub(art.Vec{X: e.around, Y: e.above}), to.Add(art.Square(e.around)))
	for word := s.left >> 6; ok && word <= s.right>>6; word++ {
		for row, mask := s.top, s.mask(word); row <= s.bottom; row++ {
			o.bits[row*o.stride+word] |= mask
		}
	}
}

func (r *renderer) occupy(o *occupancy) {
	var extents [rules.MaxTypes + 1]extent
	for i := 1; i < len(r.types); i++ {
		extents[i] = r.extentOf(&r.types[i])
	}
	for i := range r.scene.units {
		a := &r.scene.units[i]
		e := extents[a.typeID]
		if a.typeID == r.scene.rules.Commander {
			e = r.commanderExtent(e, o.danger[a.owner])
		}
		o.stamp(r.pixel(a.before.pos), r.pixel(a.now.pos), e)
	}
	for i := range r.scene.blips {
		a, half := &r.scene.blips[i], r.blipSize()*iconReach
		o.stamp(r.pixel(a.before.pos), r.pixel(a.now.pos), extent{half, half})
	}
	for _, g := range r.scene.ghosts {
		at := r.pixel(art.VecOf(g.Pos))
		o.stamp(at, at, extents[g.Type])
	}
}

// iconReach is how far an icon's pips and corners stand from its middle, in its widths.
const iconReach = .67

func (r *renderer) extentOf(t *typeView) (e extent) {
	if t.opacity > 0 {
		e.around = max(t.radius, t.scale*t.Reach)
		if t.kind.Flies() {
			e.around *= nearestAircraft
		}
	}
	if r.zoom < iconsFrom {
		e.around = max(e.around, t.iconSize*iconReach)
		return extent{e.around, e.around + r.density}
	}
	bars, count := r.barsOver(t), float32(1)
	if t.kind.IsBuilding() { // its work
		count++
	}
	if t.kind.Shield.Strength > 0 {
		count++
	}
	return extent{max(e.around, bars.half+1), max(e.around, bars.above+count*(bars.thickness+1)+2)}
}

func (r *renderer) commanderExtent(e extent, level danger.Level) extent {
	t := &r.types[r.scene.rules.Commander]
	bars, badge := r.commanderBars(t), float32(0)
	if r.zoom >= iconsFrom {
		badge = badgeSize * r.density
	}
	e = extent{max(e.around, bars.half+badge+2), max(e.above, bars.above+bars.thickness+badge/2+2)}
	if level >= danger.Endangered {
		ring := r.alarmRadius(t) + 8*r.density
		e = extent{max(e.around, ring), max(e.above, ring)}
	}
	return e
}
