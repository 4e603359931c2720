package sim

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// burst is damage that spreads from a point: the blast of a dying unit, or the splash of a shot.
type burst struct {
	at       fixed.Vec3
	damage   int32
	radius   fixed.Dist
	by       source
	airborne bool // an aircraft set it off, so it is outside every bubble
}

// shelter is a bubble that a burst reaches from outside.
type shelter struct {
	unit    *unit
	gap     fixed.Dist // from the burst to the bubble
	covered bool       // it has kept the burst from someone
}

// explode sets off a dying unit's blast. What a defeated seat leaves behind goes quietly.
func (w *World) explode(u *unit) {
	blast := u.def.Blast
	if blast.Damage == 0 || blast.Radius == 0 || !w.active(u) {
		return
	}
	b := burst{u.middle(), blast.Damage, blast.Radius, source{seat: u.owner, unit: u.actor()}, u.def.Flies()}
	w.findShelters(b, allTeams)
	for _, found := range w.near(u.pos, blast.Radius, allTeams, rules.AllLayers) {
		if victim := &w.units[found.slot]; victim.health > 0 {
			w.expose(victim, b)
			if victim.health == 0 {
				w.dying = append(w.dying, found.slot)
			}
		}
	}
	w.drainShelters(b)
}

// splash hurts the enemies round a shot that has ended, but for the one that it struck.
func (w *World) splash(s *shot, struck *unit, by source) {
	weapon, enemies := w.weaponOf(s), ^only(w.seats[s.owner].team)
	b := burst{s.pos, weapon.Damage, weapon.Splash, by, w.rules.Type(s.typ).Flies()}
	w.findShelters(b, enemies)
	for _, found := range w.near(s.pos.Flat(), weapon.Splash, enemies, weapon.Targets) {
		if victim := &w.units[found.slot]; victim != struck {
			w.expose(victim, b)
		}
	}
	w.drainShelters(b)
}

// findShelters lists the bubbles of some teams that a burst reaches from outside, the nearest first.
func (w *World) findShelters(b burst, stoppedBy teams) {
	w.shelters = w.shelters[:0]
	for _, found := range w.shieldsNear(b.at.Flat(), b.radius, stoppedBy) {
		if u := &w.units[found.slot]; w.shieldUp(u) && u.id != b.by.unit.id && (b.airborne || !u.encloses(b.at)) {
			gap := b.at.Sub(u.pos.At(u.z)).Len() - u.def.Shield.Radius
			w.shelters = append(w.shelters, shelter{unit: u, gap: fixed.Clamp(gap, 0, b.radius)})
		}
	}
	slices.SortStableFunc(w.shelters, func(a, b shelter) int { return cmp.Compare(a.gap, b.gap) })
}

// expose gives a unit its share of a burst, unless it is under one of the shelters.
func (w *World) expose(u *unit, b burst) {
	damage := u.share(b.at, b.damage, b.radius)
	if damage == 0 {
		return
	}
	for i := range w.shelters {
		if c := &w.shelters[i]; c.unit.encloses(u.middle()) {
			c.covered = true
			return
		}
	}
	w.hurt(u, damage, b.by)
}

// drainShelters has each bubble that covered someone absorb a burst, once, as strong as it is where they meet.
func (w *World) drainShelters(b burst) {
	for _, c := range w.shelters {
		if c.covered {
			w.absorb(c.unit, falloff(b.damage, c.gap, b.radius), b.by)
		}
	}
}

// falloff returns what is left of a burst's damage at a distance: all at the centre, and half at the rim.
func falloff(damage int32, distance, radius fixed.Dist) int32 {
	return damage - int32(int64(damage)*int64(distance)/(2*int64(radius)))
}
