package render

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// iconSize returns the width of a type's icon in pixels. Icons shrink a little from
// afar, where an army would be one blot, and from near, where they would hide the sprites.
func (s *stage) iconSize(kind *rules.Unit, commander bool) float32 {
	size := 11 + 1.5*float32(kind.Tier) + min(2.2*max(cells(kind.Radius)-.6, 0), 4)
	switch {
	case commander:
		size = 21
	case !kind.IsBuilding():
		size++
	}
	size *= .8 + .2*f32.Ramp(s.zoom, 2.5, 9) - .12*f32.Ramp(s.zoom, 10, iconsFrom)
	if kind.IsBuilding() && !kind.OnSpot {
		// Buildings stand side by side, so their icons keep to their footprints while they can still be made out.
		size = min(1.2*size, max(2*cells(kind.Radius)*s.zoom, 7))
	}
	return size * s.density
}

// drawIcons draws the strategic icons, the most urgent on top, and the blips at any zoom.
func (s *stage) drawIcons() {
	s.drawBlips()
	opacity := f32.Ramp(s.zoom, iconsFrom, iconsFull)
	if opacity == 0 {
		return
	}
	for _, g := range s.scene.ghosts {
		if t, at := &s.types[g.Type], s.pixel(vecOf(g.Pos)); s.shows(at, t.iconSize) {
			tint := faded(greyed(s.tints[g.Owner], .35), opacity*.8)
			s.brush.icon(&t.icon, at, t.iconSize, &tint, s.attention.to(g.ID).border())
		}
	}
	var finished, unfinished [order.MaxSeats]sheet.Tint
	for seat, tint := range s.tints {
		finished[seat], unfinished[seat] = faded(tint, opacity), faded(greyed(tint, .55), opacity)
	}
	commander := s.scene.rules.Commander
	draw := func(locomotion rules.Locomotion, commanders bool) {
		for i := range s.cast[locomotion] {
			if f := &s.cast[locomotion][i]; (f.typeID == commander) == commanders {
				t, tint := &s.types[f.typeID], &finished[f.owner]
				if f.unfinished {
					tint = &unfinished[f.owner]
				}
				s.brush.icon(&t.icon, f.at, t.iconSize, tint, f.attention.border())
			}
		}
	}
	draw(rules.Static, false)
	draw(rules.Driving, false)
	draw(rules.Flying, false)
	draw(s.scene.rules.Type(commander).Locomotion, true)
}

func (s *stage) drawBlips() {
	size := s.density * (8.5 + 4*f32.Ramp(s.zoom, 3, 30))
	for i := range s.scene.blips {
		a := &s.scene.blips[i]
		if at := s.pixel(a.pos(s.fraction)); s.shows(at, size) {
			frame, tint := cutOut(s.brush.sprites.atlas.Blips[a.locomotion], size), faded(greyed(s.tints[a.owner], .15), .85)
			s.brush.icon(&frame, at, size, &tint, s.attention.to(a.id).border())
		}
	}
}
