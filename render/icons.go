package render

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/sim/rules"
)

// iconSize returns the width of a type's icon in pixels. Icons shrink a little from
// afar, where an army would be one blot, and from near, where they would hide the sprites.
func (s *stage) iconSize(kind *rules.Unit, commander bool) float32 {
	size := 11 + 1.5*float32(kind.Tier) + min(2.2*max(cells(kind.Radius)-.6, 0), 4)
	switch {
	case commander:
		size = 21
	case kind.Class != rules.Building:
		size++
	}
	size *= .8 + .2*ramp(s.zoom, 2.5, 9) - .12*ramp(s.zoom, 10, iconsFrom)
	if kind.Class == rules.Building && !kind.OnSpot {
		// Buildings stand side by side, so their icons keep to their footprints while they can still be made out.
		size = min(1.2*size, max(2*cells(kind.Radius)*s.zoom, 7))
	}
	return size * s.density
}

// drawIcons draws the strategic icons, the most urgent on top, and the blips at any zoom.
func (s *stage) drawIcons() {
	s.drawBlips()
	opacity := ramp(s.zoom, iconsFrom, iconsFull)
	if opacity == 0 {
		return
	}
	for _, g := range s.scene.ghosts {
		if t, at := &s.types[g.Type], s.pixel(vecOf(g.Pos)); s.shows(at, t.iconSize) {
			st := style{tint: greyed(s.tints[g.Owner], .35)}
			s.drawIcon(t.Icon, at, t.iconSize, st, opacity*.8, s.attentionTo(g.ID))
		}
	}
	commander := s.scene.rules.Commander
	draw := func(class rules.Class, commanders bool) {
		for _, f := range s.cast[class] {
			if t := &s.types[f.typeID]; (f.typeID == commander) == commanders {
				st := style{tint: s.tints[f.owner]}
				if f.now.built < 1 {
					st.tint = greyed(st.tint, .55)
				}
				s.drawIcon(t.Icon, f.at, t.iconSize, st, opacity, f.attention)
			}
		}
	}
	draw(rules.Building, false)
	draw(rules.Land, false)
	draw(rules.Air, false)
	draw(s.scene.rules.Type(commander).Class, true)
}

func (s *stage) drawBlips() {
	size := s.density * (8.5 + 4*ramp(s.zoom, 3, 30))
	for i := range s.scene.blips {
		a := &s.scene.blips[i]
		if at := s.pixel(a.pos(s.fraction)); s.shows(at, size) {
			st := style{tint: greyed(s.tints[a.owner], .15)}
			s.drawIcon(s.brush.sprites.atlas.Blips[a.class], at, size, st, .85, s.attentionTo(a.id))
		}
	}
}

func (s *stage) drawIcon(sprite *art.Sprite, at art.Vec, size float32, st style, opacity float32, a attention) {
	st.look, st.tint[3] = icon, opacity
	if a&selected != 0 {
		st.amount = 1
	} else if a != 0 {
		st.amount = .55
	}
	here := stand(at, east, size)
	s.brush.sprite(sprite, &here, &st)
}
