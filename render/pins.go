package render

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Sign is the shape of a pin. Shapes differ so that colour alone need not tell pins apart.
type Sign uint8

// The signs.
const (
	SignSight   Sign = iota // what is to be attacked
	SignDiamond             // a target that is set
	SignFlag                // where units retreat to
	SignCross               // where an order failed
)

// Pin is a sign on a place or a unit, of one size at any zoom.
type Pin struct {
	Pos   fixed.Vec
	Unit  order.UnitID // if it is in sight, the pin goes round it
	Sign  Sign
	Tone  Tone
	Faint bool
}

// Door is an arrow out of a side of a factory.
type Door struct {
	Type rules.TypeID
	Pos  fixed.Vec
	Side grid.Side
}

// Curve is a line that is being drawn, and the places that units would take behind it.
type Curve struct {
	Points []fixed.Vec
	Places []Place
	Tone   Tone
}

// Place is where a unit of a type would stand.
type Place struct {
	Type rules.TypeID
	Pos  fixed.Vec
}

func (r *renderer) drawPins(pins []Pin) {
	for _, pin := range pins {
		at, radius := r.pixel(art.VecOf(pin.Pos)), 9*r.density
		if a := r.scene.unit(pin.Unit); a != nil {
			at, radius = r.pixel(a.pos(r.fraction)), max(radius, r.types[a.typeID].radius*1.3)
		}
		if !r.shows(at, 3*radius) {
			continue
		}
		tint, width := toneTints[pin.Tone], 2*r.density
		if pin.Faint {
			tint, width = tint.Times(.7), 1.3*r.density
		}
		r.drawSign(pin.Sign, at, radius, width, tint)
	}
}

func (r *renderer) drawSign(sign Sign, at art.Vec, radius, width float32, tint sheet.Tint) {
	diagonal := art.Square(1).Unit()
	switch sign {
	case SignSight:
		r.marks.ring(at, radius, width, tint)
		r.drawSpokes(at, east, radius-3*r.density, radius+4*r.density, width, tint)
	case SignDiamond:
		r.marks.box(at, diagonal, art.Square(radius*.9), 0, width, tint)
	case SignCross:
		r.marks.disc(at, radius*1.3, sheet.Tint{.02, .03, .04, .7})
		r.marks.ring(at, radius*1.3, width, tint)
		r.drawSpokes(at, diagonal, 0, radius*.7, width*1.2, tint)
	case SignFlag:
		top := at.Sub(south.Times(radius * 2.8))
		cloth, half := top.Add(art.Vec{X: radius, Y: radius * .7}), art.Vec{X: radius, Y: radius * .75}
		r.marks.ring(at, radius*.7, width*.8, tint)
		r.marks.line(at, top, width, tint)
		r.marks.box(cloth, east, half, r.density, 0, tint)
		for _, bar := range [...]art.Vec{{X: .5, Y: .16}, {X: .16, Y: .5}} {
			r.marks.box(cloth, east, bar.Times(radius), 0, 0, sheet.Tint{.05, .08, .1, 1})
		}
	}
}

// drawSpokes draws four lines at right angles, each from one distance from a point to another.
func (r *renderer) drawSpokes(at, first art.Vec, from, to, width float32, tint sheet.Tint) {
	for range 4 {
		r.marks.line(at.Add(first.Times(from)), at.Add(first.Times(to)), width, tint)
		first = first.Right()
	}
}

// drawDoor draws two chevrons that point away from the door.
func (r *renderer) drawDoor(door Door, tint sheet.Tint) {
	at, t := r.pixel(art.VecOf(door.Pos)), &r.types[door.Type]
	out, size := direction(door.Side.Outwards()), max(.55*r.scale, 4*r.density)
	if !r.shows(at, t.radius+4*size) {
		return
	}
	for _, ahead := range [...]float32{1.4, 2.4} {
		tip := at.Add(out.Times(t.radius + ahead*size))
		for _, side := range [...]float32{-1.2, 1.2} {
			r.marks.line(tip, tip.Add(out.Right().Times(side*size)).Sub(out.Times(.8*size)), max(size/5, 1.6*r.density), tint)
		}
	}
}

func (r *renderer) drawCurve(c *Curve) {
	tint := toneTints[c.Tone]
	for _, place := range c.Places {
		at, radius := r.pixel(art.VecOf(place.Pos)), r.types[place.Type].radius*.85
		switch {
		case !r.shows(at, radius+2*r.density):
		case radius < 4*r.density:
			r.marks.disc(at, max(radius*.8, r.density), tint.Times(.8))
		default:
			r.marks.ring(at, radius, 1.4*r.density, tint.Times(.8))
		}
	}
	for i := 1; i < len(c.Points); i++ {
		r.marks.line(r.pixel(art.VecOf(c.Points[i-1])), r.pixel(art.VecOf(c.Points[i])), 2*r.density, tint)
	}
}
