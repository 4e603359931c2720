package render

import (
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// fewSelected is how many may be selected for even the unhurt to show their bars.
const fewSelected = 12

// drawBars draws those over sprites, and the hovered unit's. An icon has [renderer.drawGauge] instead.
func (r *renderer) drawBars(all bool) {
	icons, unhurtToo := r.zoom < iconsFrom, all || r.highlight.count <= fewSelected
	for _, visible := range r.visible {
		for i := range visible {
			f := &visible[i]
			asked := f.highlight&hovered != 0 || !icons && (all || unhurtToo && f.highlight != 0)
			if !f.hasBar && !asked {
				continue
			}
			if f.countdown > 0 {
				r.drawCountdown(f)
			}
			if (asked || !icons) && f.typeID != r.scene.rules.Commander {
				r.drawBarsOf(f, asked || f.damaged)
			}
		}
	}
}

func round(x float32) float32 { return float32(math.Floor(float64(x) + .5)) }

// barRoom is how a unit's bars lie, in pixels.
type barRoom struct {
	half, thickness float32
	above           float32 // from the unit's centre to the foot of the lowest
}

// barsOver keeps a bar narrower than its unit, so that those of a crowd do not run together.
func (r *renderer) barsOver(t *typeView) barRoom {
	half, above := t.radius*.8, t.radius*1.2+r.scale*.14
	if t.kind.Locomotion == rules.Static {
		half, above = t.radius*.62, t.radius
	}
	if r.zoom < iconsFrom {
		above = max(above*t.opacity, t.iconSize*.56)
	}
	// Bars this thin are only sharp on whole pixels.
	return barRoom{round(max(half, 4*r.density)), round(r.density * (2 + 2*f32.Ramp(r.zoom, 18, 56))), above}
}

func (r *renderer) drawBarsOf(f *visibleUnit, health bool) {
	r.stackBars(f, r.barsOver(&r.types[f.typeID]), health)
}

// stackBars draws what a unit has to show, from the bottom up.
func (r *renderer) stackBars(f *visibleUnit, room barRoom, health bool) {
	at := art.Vec{X: round(f.at.X), Y: round(f.at.Y-room.above) - 1 - room.thickness/2}
	bar := func(filled float32, tint sheet.Tint) {
		r.marks.bar(at, art.Vec{X: room.half, Y: room.thickness / 2}, filled, tint)
		at.Y -= room.thickness + 1
	}
	if f.damaged || health && !f.unfinished {
		bar(f.soundness(), healthTint(f.soundness()))
	}
	if f.unfinished {
		bar(f.now.built, toneTints[ToneBuild])
		return
	}
	if r.types[f.typeID].kind.Shield.Strength > 0 && (health || f.busy()) {
		bar(f.shield, toneTints[ToneShield])
	}
	if f.now.progress > 0 {
		bar(f32.Mix(f.before.progress, f.now.progress, r.fraction), toneTints[ToneBuild])
	}
}

// soundness is the share that it has of the health that it could have, at its stage of building.
func (a *actor) soundness() float32 { return f32.Clamp(a.health/f32.AtLeast(a.now.built, .01), 0, 1) }

// drawGauge lays a bar over the top of an icon. What covers the icon covers that too, so a crowd stays its colour.
func (r *renderer) drawGauge(f *visibleUnit, t *typeView) {
	half := art.Vec{X: round(t.iconSize * .33), Y: round(2*r.density) / 2}
	at := art.Vec{X: round(f.at.X), Y: round(f.at.Y-t.iconSize*.36) - half.Y}
	health := f.soundness()
	r.sprites.gauge(at, half, round(r.density), health, healthTint(health))
}

// healthTint runs from green through yellow to red.
func healthTint(health float32) sheet.Tint {
	good := f32.Ramp(health, .5, .85)
	return sheet.Tint{f32.Mix(1, .36, good), f32.Mix(.24, .9, f32.Ramp(health, .15, .55)), f32.Mix(.18, .42, good), 1}
}

// drawCountdown closes a ring on a unit once a second, until it destroys itself.
func (r *renderer) drawCountdown(f *visibleUnit) {
	left := (float32(f.countdown%fixed.Second) + 1 - r.fraction) * tickSeconds
	radius := max(r.types[f.typeID].radius*1.3, 9*r.density)
	r.marks.ring(f.at, radius*(1+left), 2*r.density, toneTints[ToneAttack].Times(1-left*.7))
}
