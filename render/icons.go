package render

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// iconSize returns the width of a type's icon in pixels. Icons shrink a little from
// afar, where an army would be one blot, and from near, where they would hide the sprites.
func (r *renderer) iconSize(kind *rules.Unit, commander bool) float32 {
	size := 11 + 1.5*float32(kind.Tier) + min(2.2*max(art.Cells(kind.Radius)-.6, 0), 4)
	switch {
	case commander:
		size = 21
	case !kind.IsBuilding():
		size++
	}
	if kind.IsBuilding() {
		size *= 1 - .2*r.remoteness()
	}
	size *= .8 + .2*f32.Ramp(r.zoom, 2.5, 9) - .12*f32.Ramp(r.zoom, 10, iconsFrom)
	if kind.IsBuilding() && !kind.OnSpot {
		// Buildings stand side by side, so their icons keep to their footprints while they can still be made out.
		size = min(1.2*size, max(2*art.Cells(kind.Radius)*r.zoom, 7-1.5*r.remoteness()))
	}
	return size * r.density
}

// remoteness goes from 0 to 1 as icons come to hide each other. Buildings then recede, so that armies show.
func (r *renderer) remoteness() float32 { return f32.Ramp(r.zoom, 7, 3.5) }

// baseTints returns the seats' colours for what is to recede.
func (r *renderer) baseTints(dimming float32) (tints [order.MaxSeats]sheet.Tint) {
	for seat, tint := range r.tints {
		tints[seat] = dimmed(tint, dimming)
	}
	return tints
}

// drawIcons draws the strategic icons, the most urgent on top, and the blips at any zoom.
func (r *renderer) drawIcons(bars bool) {
	r.drawBlips()
	if bars {
		r.drawCommanderBadges()
	}
	opacity := f32.Ramp(r.zoom, iconsFrom, iconsFull)
	if opacity == 0 {
		return
	}
	for _, g := range r.scene.ghosts {
		if t, at := &r.types[g.Type], r.pixel(art.VecOf(g.Pos)); r.shows(at, t.iconSize) {
			tint := faded(greyed(r.tints[g.Owner], .35), opacity*.8)
			r.sprites.icon(&t.icon, at, t.iconSize, &tint, r.highlight.to(g.ID).border())
		}
	}
	var finished, unfinished [order.MaxSeats]sheet.Tint
	base := r.baseTints(.38 * r.remoteness())
	for seat, tint := range r.tints {
		finished[seat], unfinished[seat] = faded(tint, opacity), faded(greyed(tint, .55), opacity)
		base[seat] = faded(base[seat], opacity)
	}
	draw := func(f *visibleUnit) {
		t, tint := &r.types[f.typeID], &finished[f.owner]
		if f.unfinished {
			tint = &unfinished[f.owner]
		} else if t.kind.IsBuilding() {
			tint = &base[f.owner]
		}
		r.sprites.icon(&t.icon, f.at, t.iconSize, tint, f.highlight.border())
	}
	for _, visible := range r.visible {
		for i := range visible {
			if f := &visible[i]; f.typeID != r.scene.rules.Commander {
				draw(f)
				if bars && f.damaged {
					r.drawGauge(f, &r.types[f.typeID])
				}
			}
		}
	}
	for i := range r.commanders {
		draw(&r.commanders[i])
	}
}

func (r *renderer) blipSize() float32 { return r.density * (8.5 + 4*f32.Ramp(r.zoom, 3, 30)) }

func (r *renderer) drawBlips() {
	size := r.blipSize()
	for i := range r.scene.blips {
		a := &r.scene.blips[i]
		if at := r.pixel(a.pos(r.fraction)); r.shows(at, size) {
			frame, tint := regionOf(r.sprites.source.atlas.Blips[a.locomotion], size), faded(greyed(r.tints[a.owner], .15), .85)
			r.sprites.icon(&frame, at, size, &tint, r.highlight.to(a.id).border())
		}
	}
}
