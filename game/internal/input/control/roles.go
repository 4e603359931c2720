package control

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// role is what a unit that moves is for. It follows from the type's parts, so that any rules have roles.
// A type with several weapons may play several.
type role uint8

const (
	builder     role = iota // unarmed, so that the commander is never sent along by mistake
	directFire              // on the surface, at the surface
	artillery               // likewise, but over obstacles
	antiAir                 // from the surface
	interceptor             // flies, and shoots at aircraft
	bomber                  // flies, and shoots at the surface
	scout                   // neither builds nor shoots

	roles // how many there are
)

func (r role) playedBy(t *rules.Unit) bool {
	switch {
	case t.IsBuilding():
		return false
	case t.IsBuilder():
		return r == builder && order.BuilderClass.Includes(t)
	case !t.Armed():
		return r == scout
	case t.Flies():
		return r == interceptor && t.Hits(rules.Sky) || r == bomber && t.Hits(rules.Surface)
	case r == antiAir:
		return order.AntiAirClass.Includes(t)
	case order.ArtilleryClass.Includes(t):
		return r == artillery
	}
	return r == directFire && t.Hits(rules.Surface)
}

// inArmy holds for the armed types that move, builders aside.
func inArmy(t *rules.Unit) bool { return !t.IsBuilding() && !t.IsBuilder() && t.Armed() }

func armyThatGoesBy(l rules.Locomotion) func(*rules.Unit) bool {
	return func(t *rules.Unit) bool { return inArmy(t) && t.Locomotion == l }
}

// sameLine reports whether two types are one, or are tiers of one line: by upgrade, or by doing the same job.
func sameLine(r *rules.Rules, a, b *rules.Unit) bool {
	if upgradesTo(r, a, b) || upgradesTo(r, b, a) {
		return true
	}
	return a.Tier != b.Tier && !a.IsFactory() && !b.IsFactory() && jobOf(a) == jobOf(b)
}

// upgradesTo reports whether a type is another, or can become it.
func upgradesTo(r *rules.Rules, from, to *rules.Unit) bool {
	for range r.Units { // which bounds a chain that goes round
		if from == to || from.Upgrade == rules.NoType {
			break
		}
		from = r.Type(from.Upgrade)
	}
	return from == to
}

// job is what a type does, without how well.
type job struct {
	locomotion rules.Locomotion
	roles      [roles]bool
	targets    rules.Layers     // of the main weapon
	weapon     rules.WeaponKind // where that sets it apart in a fight

	builds, makesMass, makesEnergy, stores, radar, shield bool // the last five of a building
}

func jobOf(t *rules.Unit) job {
	j := job{locomotion: t.Locomotion, targets: t.MainWeapon().Targets, builds: t.IsBuilder()}
	for r := range roles {
		j.roles[r] = r.playedBy(t)
	}
	if j.targets&rules.Surface != 0 && !j.roles[artillery] {
		j.weapon = t.MainWeapon().Kind
	}
	if t.IsBuilding() {
		j.makesMass, j.makesEnergy = t.Makes.Mass > 0, t.Makes.Energy > 0
		j.stores = t.Stores != rules.Resources{} && t.Makes == rules.Resources{}
		j.radar, j.shield = t.Radar > 0, t.Shield.Strength > 0
	}
	return j
}
