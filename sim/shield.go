package sim

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// shield is the state of a unit's bubble, which moves with it.
type shield struct {
	strength int32
	outage   fixed.Tick // until it comes back, after it broke
}

func (u *unit) fillShield() { u.shield.strength = u.def.Shield.Strength }

func (w *World) shieldUp(u *unit) bool {
	return u.shield.strength > 0 && u.shield.outage == 0 && !w.unpowered(u)
}

func (u *unit) encloses(p fixed.Vec3) bool {
	return p.Sub(u.pos.At(u.z)).LenSquared() < u.def.Shield.Radius.Squared()
}

func (w *World) chargeShields() {
	for _, b := range w.shields.bodies {
		if u := &w.units[b.slot]; !w.unpowered(u) {
			u.shield.strength = min(u.shield.strength+u.def.Shield.Regain, u.def.Shield.Strength)
			u.shield.outage = max(u.shield.outage-1, 0)
		}
	}
}

// shieldsNear returns the units of some teams whose bubble is within reach of p. The next call overwrites them.
func (w *World) shieldsNear(p fixed.Vec, reach fixed.Dist, wanted teams) []body {
	w.bubbles = w.shields.gather(w.bubbles[:0], p, reach+1, wanted) // the largest radius is indexed one short
	return w.bubbles
}

// shieldContact returns the first enemy bubble that a shot enters in this tick, unless hit comes before it.
func (w *World) shieldContact(s *shot, enemies teams, hit contact) contact {
	reach := fixed.Abs(s.velocity.X) + fixed.Abs(s.velocity.Y) + w.shields.fastest
	for _, b := range w.shieldsNear(s.pos.Flat(), reach, enemies) {
		u := &w.units[b.slot]
		if !w.shieldUp(u) || u.encloses(s.pos) && !u.overran(s) {
			continue
		}
		way := s.velocity
		if w.weaponOf(s).Kind != rules.Beam {
			way = way.Sub(u.velocity.At(0))
		}
		when := withinBall(u.pos.At(u.z).Sub(s.pos), way, u.def.Shield.Radius).start()
		if hit.struck == view.StruckUnit && u.encloses(hit.unit.middle()) {
			when = min(when, hit.when) // it covers all of a unit whose middle is inside
		}
		// In a tie, a bubble comes before what it covers, and the higher slot before the lower.
		winsTie := hit.struck != view.StruckShield || b.slot > hit.unit.id.Slot()
		if when < hit.when || when == hit.when && when != noContact && winsTie {
			hit = contact{when, view.StruckShield, u}
		}
	}
	if hit.when != noContact && hit.struck != view.StruckShield && w.rules.Type(s.typ).Flies() {
		return w.shieldOver(s, enemies, hit)
	}
	return hit
}

// shieldOver has the strongest enemy bubble over the place where an aircraft's shot ends take it instead.
// Most aircraft fly lower than a bubble is high, and nothing keeps them out of it.
func (w *World) shieldOver(s *shot, enemies teams, hit contact) contact {
	end := s.pos.Add(s.velocity.Scale(int64(hit.when), int64(wholeTick)))
	var strongest int32
	for _, b := range w.shieldsNear(end.Flat(), 0, enemies) {
		if u := &w.units[b.slot]; w.shieldUp(u) && u.encloses(end) && u.shield.strength > strongest {
			strongest = u.shield.strength
			hit.struck, hit.unit = view.StruckShield, u
		}
	}
	return hit
}

// pokesIn reports whether a barrel reaches from outside into an enemy's bubble.
func (w *World) pokesIn(turret, muzzle fixed.Vec3, enemies teams) bool {
	return slices.ContainsFunc(w.shieldsNear(muzzle.Flat(), 0, enemies), func(b body) bool {
		u := &w.units[b.slot]
		return w.shieldUp(u) && u.encloses(muzzle) && !u.encloses(turret)
	})
}

// overran reports whether a shot came to be inside a unit's bubble by a move of the unit that was not foreseen.
func (u *unit) overran(s *shot) bool {
	return u.velocity != fixed.Vec{} && s.from != s.pos && !u.encloses(s.from.Add(u.velocity.At(0)))
}

// absorb takes a shot or a burst on a shield. The one that breaks it is still stopped whole.
func (w *World) absorb(u *unit, damage int32, by source) {
	w.note(Flow{kind: flowAbsorbed, by: by.unit, to: u.actor(), number: by.shot, amount: damage})
	if only(w.seats[by.seat].team) != u.team {
		w.alert(unitAttacked, u)
		if by.shot != 0 {
			w.raiseAlarm(u, by, true)
		}
	}
	u.shield.strength -= damage
	if u.shield.strength <= 0 {
		u.shield = shield{outage: u.def.Shield.Restart}
		w.report(view.ShieldBroke, u)
	}
}

// shieldingOf returns the strength of the shields over a unit, as a team judges it. Of one whose
// generator is out of sight it knows nothing until shots strike it, and then not how many it takes.
func (w *World) shieldingOf(u *unit, team teams) (strength int64) {
	for _, b := range w.shieldsNear(u.pos, 0, u.team) {
		switch s := &w.units[b.slot]; {
		case !w.shieldUp(s) || !s.encloses(u.middle()):
		case s.seenBy&team != 0:
			strength += int64(s.shield.strength)
		case s.shield.strength < s.def.Shield.Strength:
			strength += math.MaxInt32
		}
	}
	return strength
}
