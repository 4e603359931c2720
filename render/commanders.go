package render

import (
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/render/internal/sheet"
)

// badgeSize is the width, in interface pixels, of the icon over a commander's sprite.
const badgeSize = 17

// alarmSpread is how far the pulse of a commander's alarm goes, in radii of its ring.
const alarmSpread = 1.7

var (
	inkTint     = sheet.Tint{.02, .02, .03, 1}
	hazardTint  = sheet.Tint{1, .86, .1, 1}
	outlineTint = sheet.Tint{1, 1, 1, 1}
)

// commanderBars are larger than any other unit's, and never shrink.
func (r *renderer) commanderBars(t *typeView) barRoom {
	room := r.barsOver(t)
	room.half, room.thickness = max(room.half, round(14*r.density)), round(4*r.density)
	room.above = max(room.above, t.iconSize*.62+2*r.density)
	return room
}

// drawCommanderBadges puts a commander's icon beside its bar, for as long as it is a sprite among others.
func (r *renderer) drawCommanderBadges() {
	if r.zoom < iconsFrom {
		return
	}
	for _, f := range r.commanders {
		t, size := &r.types[f.typeID], badgeSize*r.density
		room, icon := r.commanderBars(t), regionOf(t.Icon, size)
		at := f.at.Sub(art.Vec{X: room.half + size/2 + r.density, Y: room.above + 1 + room.thickness/2})
		r.sprites.icon(&icon, at, size, &r.tints[f.owner], 1)
	}
}

// markCommanders gives each its bar, a ring round its icon, and an alarm if it is in danger.
func (r *renderer) markCommanders() {
	for i := range r.commanders {
		f := &r.commanders[i]
		t := &r.types[f.typeID]
		if r.zoom < iconsFrom {
			r.marks.ring(f.at, t.iconSize*.56, 2*r.density, outlineTint)
		}
		if level := r.danger[f.owner]; level >= danger.Endangered {
			r.drawAlarm(f.at, r.alarmRadius(t), level)
		}
		r.stackBars(f, r.commanderBars(t), true)
	}
}

func (r *renderer) alarmRadius(t *typeView) float32 { return max(t.radius*2.3, 28*r.density) }

// drawAlarm is a ring like no other mark, with a warning sign. Its pulse only adds to it, for a pause holds that.
func (r *renderer) drawAlarm(at art.Vec, radius float32, level danger.Level) {
	pace := float32(1)
	if level == danger.Critical {
		pace = 2
	}
	phase := r.seconds*pace - float32(int(r.seconds*pace))
	r.marks.ring(at, radius*(1+(alarmSpread-1)*phase), 2.5*r.density, hazardTint.Times(1-phase))
	r.drawHazardRing(at, radius, 4*r.density)

	sign, unit := at.Add(south.Times(radius)), r.density
	diagonal := art.Square(1).Unit()
	r.marks.box(sign, diagonal, art.Square(10*unit), 3*unit, 0, inkTint)
	r.marks.box(sign, diagonal, art.Square(8.5*unit), 2*unit, 0, hazardTint)
	r.marks.line(sign.Sub(south.Times(5*unit)), sign.Add(south.Times(.5*unit)), 2.6*unit, inkTint)
	r.marks.disc(sign.Add(south.Times(5*unit)), 1.4*unit, inkTint)
}

// drawHazardRing is striped yellow and black, which no team is, and which shows on any ground to any eye.
func (r *renderer) drawHazardRing(at art.Vec, radius, width float32) {
	const stripes = 10
	r.marks.ring(at, radius, width*1.4, inkTint)
	out, turn := east, art.Facing(2*math.Pi/stripes)
	for range stripes {
		half := art.Vec{X: width / 2, Y: radius * math.Pi / stripes * .62}
		r.marks.box(at.Add(out.Times(radius*.99)), out, half, 0, 0, hazardTint)
		out = out.Turned(turn)
	}
}
