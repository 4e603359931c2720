package render

import (
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	hurtShows   = 2 * fixed.Second // for how long a hit shows a unit's bar
	hurtZoom    = 22               // from which it does
	fewSelected = 12               // up to which even the unhurt show theirs
)

func (s *stage) drawBars(all bool) {
	unhurtToo := all || s.attention.count <= fewSelected
	for _, cast := range s.cast {
		for i := range cast {
			f := &cast[i]
			if !f.notable && !unhurtToo && f.attention&hovered == 0 {
				continue
			}
			if f.countdown > 0 {
				s.drawCountdown(f)
			}
			if health := s.showsHealth(f, all); health || s.zoom >= iconsFrom && f.busy() {
				s.drawBarsOf(f, health)
			}
		}
	}
}

// showsHealth keeps bars few, so that they do not hide the battle.
func (s *stage) showsHealth(f *figure, all bool) bool {
	switch {
	case f.attention&hovered != 0:
		return true
	case f.health == 1:
		return s.zoom >= iconsFrom && (all || f.attention != 0 && s.attention.count <= fewSelected)
	}
	return all || f.attention != 0 || s.zoom >= hurtZoom && s.scene.tick-f.hurtAt < hurtShows
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + .5)) }

func (s *stage) drawBarsOf(f *figure, health bool) {
	t := &s.types[f.typeID]
	half, above := t.radius*.8, t.radius*1.2+s.scale*.14
	if f.locomotion == rules.Static {
		half, above = t.radius*.62, t.radius
	}
	if s.zoom < iconsFrom {
		above = max(above*t.opacity, t.iconSize*.56)
	}
	// Bars this thin are only sharp on whole pixels.
	half, thickness := round(max(half, 6*s.density)), round(s.density*(2+2*f32.Ramp(s.zoom, 18, 56)))
	at := art.Vec{X: round(f.at.X), Y: round(f.at.Y-above) - 1 - thickness/2}
	bar := func(filled float32, tint sheet.Tint) {
		s.marks.box(at, east, art.Vec{X: half + .5, Y: thickness/2 + .5}, 0, 0, sheet.Tint{.05, .06, .07, .8})
		s.marks.box(art.Vec{X: at.X - half*(1-filled), Y: at.Y}, east, art.Vec{X: half * filled, Y: thickness / 2}, 0, 0, tint)
		at.Y -= thickness + 2
	}
	if f.now.built < 1 {
		bar(f.now.built, ToneBuild.tint())
		return
	}
	if health {
		bar(f.health, healthTint(f.health))
	}
	if t.kind.Shield.Strength > 0 {
		bar(f.shield, ToneShield.tint())
	}
	if f.now.progress > 0 {
		bar(f32.Mix(f.before.progress, f.now.progress, s.fraction), ToneBuild.tint())
	}
}

// healthTint runs from green through yellow to red.
func healthTint(health float32) sheet.Tint {
	good := f32.Ramp(health, .5, .85)
	return sheet.Tint{f32.Mix(1, .36, good), f32.Mix(.24, .9, f32.Ramp(health, .15, .55)), f32.Mix(.18, .42, good), 1}
}

// drawCountdown closes a ring on a unit once a second, until it destroys itself.
func (s *stage) drawCountdown(f *figure) {
	left := (float32(f.countdown%fixed.Second) + 1 - s.fraction) * tickSeconds
	radius := max(s.types[f.typeID].radius*1.3, 9*s.density)
	s.marks.ring(f.at, radius*(1+left), 2*s.density, ToneAttack.tint().Times(1-left*.7))
}
