package render

import (
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
)

// This file draws an Overlay.

// drawSelection puts rings under units and brackets round buildings. From afar, icons show selection themselves.
func (s *stage) drawSelection() {
	if s.attention.count == 0 {
		return
	}
	for _, cast := range s.cast {
		for i := range cast {
			if f := &cast[i]; f.attention != 0 && (s.zoom > iconsFull || s.types[f.typeID].kind.IsBuilding()) {
				s.drawBase(&s.types[f.typeID], f.at, f.attention)
			}
		}
	}
	for _, g := range s.scene.ghosts {
		if a := s.attention.to(g.ID); a != 0 {
			s.drawBase(&s.types[g.Type], s.pixel(vecOf(g.Pos)), a)
		}
	}
}

func (s *stage) drawBase(t *typeView, at art.Vec, a attention) {
	tint := ToneNeutral.tint().Times(.6)
	if a&selected != 0 {
		tint = sheet.Tint{.62, 1, .74, 1}
	}
	width := s.density * (1.2 + .8*f32.Ramp(s.zoom, 16, 60))
	if t.kind.IsBuilding() {
		half := t.radius + width*1.5
		s.marks.box(at, east, art.Vec{X: half, Y: half}, width*2, -width*1.4, tint.Times(t.opacity))
	} else if opacity := f32.Ramp(s.zoom, iconsFull, iconsFrom); opacity > 0 {
		s.marks.ring(at, t.radius*1.28+s.scale*.08, width, tint.Times(opacity*.9))
	}
}

// dotsUpTo is the number of lines beyond which their dots would run together.
const dotsUpTo = 600

// drawPlans draws ranges, order lines and the footprints of sites.
func (s *stage) drawPlans(o *Overlay) {
	for _, r := range o.Rings {
		if at, radius := s.pixel(vecOf(r.Centre)), cells(r.Radius)*s.scale; s.shows(at, radius) {
			s.marks.ring(at, radius, 1.7*s.density, r.Tone.tint().Times(.85))
		}
	}
	// Many lines would hide the battle.
	strength := .3 + .4*f32.Ramp(float32(len(o.Lines)), 80, 8)
	var tints, faint [tones]sheet.Tint
	for tone := range tones {
		tints[tone], faint[tone] = tone.tint(), tone.tint().Times(strength)
	}
	for i := range o.Lines {
		l := &o.Lines[i]
		from, to := vecOf(l.From), s.pixel(vecOf(l.To))
		if a := s.scene.unit(l.Unit); a != nil {
			from = a.pos(s.fraction)
		}
		if from = s.pixel(from); s.mayCross(from, to, 4*s.density) {
			s.marks.line(from, to, 1.4*s.density, faint[l.Tone])
		}
		if l.Dot && len(o.Lines) <= dotsUpTo && s.shows(to, 6*s.density) {
			s.marks.disc(to, 2.8*s.density, tints[l.Tone])
		}
	}
	for _, site := range o.Sites {
		t, at := &s.types[site.Type], s.pixel(vecOf(site.Pos))
		half, tint := art.Vec{X: t.radius - s.density, Y: t.radius - s.density}, s.siteTint(site)
		s.marks.box(at, east, half, min(s.scale*.12, half.X), 0, tint.Times(.13))
		s.marks.box(at, east, half, min(s.scale*.12, half.X), 1.4*s.density, tint.Times(.85))
	}
}

// crossOut marks the sites that are blocked, which colour alone would not tell everyone.
func (s *stage) crossOut(sites []Site) {
	for _, site := range sites {
		if site.State == SiteBlocked {
			at, arm := s.pixel(vecOf(site.Pos)), min(s.types[site.Type].radius*.4, 14*s.density)
			for _, end := range [...]art.Vec{{X: arm, Y: arm}, {X: arm, Y: -arm}} {
				s.marks.line(at.Add(end), at.Sub(end), 3*s.density, ToneNeutral.tint())
			}
		}
	}
}

func (s *stage) siteTint(site Site) sheet.Tint {
	switch site.State {
	case SiteFits:
		return ToneMove.tint()
	case SiteBlocked:
		return ToneAttack.tint()
	}
	return whitened(s.tints[site.Seat], .45).Times(.75)
}

func (s *stage) drawSites(sites []Site) {
	pose := art.Resting(east, east)
	for _, site := range sites {
		t, at := &s.types[site.Type], s.pixel(vecOf(site.Pos))
		if s.shows(at, t.reach) {
			here := stand(at, east, t.scale)
			if site.State == SiteFits {
				st := style{tint: s.tints[site.Seat], power: 1}
				st.tint[3] = .72
				s.drawModel(t, &pose, &here, &st, allParts)
			} else {
				s.brush.sprite(t.Whole, &here, &style{tint: s.siteTint(site), look: hologram})
			}
		}
	}
}

func (s *stage) drawMarkers(markers []Marker) {
	for _, m := range markers {
		age := float32(m.Age / markerLife)
		if age >= 1 {
			continue
		}
		at, tint := s.pixel(vecOf(m.Pos)), m.Tone.tint().Times(f32.Ramp(age, 1, .55))
		radius := s.density * (5 + 14*(1-age)*(1-age))
		s.marks.ring(at, radius, 2*s.density, tint)
		s.marks.disc(at, 2*s.density, tint)
		spoke := east
		if m.Tone == ToneAttack {
			spoke = art.Facing(math.Pi / 4)
		}
		for range 4 {
			s.marks.line(at.Add(spoke.Times(radius+3*s.density)), at.Add(spoke.Times(radius+8*s.density)), 2*s.density, tint)
			spoke = spoke.Turned(south)
		}
	}
}
