package ai

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// role is what a unit type is good for.
type role uint8

const (
	noRole role = iota
	commander
	builder
	fighter      // the body of a land army
	raider       // a fighter much faster than the rest
	artillery    // a fighter that shoots from behind
	mobileAA     // anti-air on land
	experimental // a fighter that builders make in the field
	scout
	interceptor
	bomber
	gunship
	extractor
	generator
	storage
	landFactory
	airFactory
	radar
	turret
	aaTurret
	shield
	strategicGun
	roles
)

func (r role) inLandArmy() bool { return r >= fighter && r <= experimental }

func (r role) inArmy() bool { return r >= fighter && r <= gunship }

func (r role) isSuperweapon() bool { return r == experimental || r == strategicGun }

// strategicGunRange is the range from which a gun shells bases rather than guards its own.
const strategicGunRange = 40 * fixed.Cell

// kind is a unit type, and what the mind makes of it.
type kind struct {
	*rules.Unit
	id        rules.TypeID
	role      role
	buildable bool         // something builds it
	reach     fixed.Dist   // of the weapon that reaches farthest
	mass      int32        // whole
	bounty    int32        // what it is worth to destroy: many cheap things count for more than a costly one
	power     int32        // in a fight with what is on the surface
	dps       int32        // damage per second to what is on the surface
	airPower  int32        // in a fight with aircraft
	massDrain rules.Amount // the mass that it spends per tick as a factory
}

// siegePower returns how much of this kind's power counts against a base. Raiders seldom break one.
func (k *kind) siegePower(power int32) int32 {
	if k.role == raider {
		return power / 2
	}
	return power
}

// roster holds the kinds by type. The one at NoType is the guess at an unknown blip.
type roster []kind

func newRoster(r *rules.Rules) roster {
	kinds := make(roster, len(r.Units)+1)
	for i := range r.Units {
		u, id := &r.Units[i], rules.TypeID(i+1)
		k := kind{Unit: u, id: id, role: roleOf(r, id), mass: int32(fixed.Clamp(u.Cost.Mass/rules.Whole, 1, 1<<18))}
		k.bounty = 20 * int32(fixed.Sqrt(int64(k.mass)))
		k.reach = u.RangeAgainst(rules.AllLayers)
		k.buildable = slices.ContainsFunc(r.Units, func(maker rules.Unit) bool { return slices.Contains(maker.Builds, id) })
		if k.role != strategicGun {
			k.power, k.dps = powerOf(u, rules.Surface)
		}
		k.airPower, _ = powerOf(u, rules.Sky)
		for _, made := range u.Builds {
			k.massDrain += drain(r.Type(made), u.BuildPower) / rules.Amount(len(u.Builds))
		}
		kinds[id] = k
	}
	unknown := &rules.Unit{Health: 1, Movement: rules.Movement{Locomotion: rules.Driving, Speed: fixed.Cell / 4}}
	typical := cmp.Or(kinds.cheapest(fighter), &kind{mass: 50, power: 80})
	kinds[rules.NoType] = kind{Unit: unknown, bounty: 140, mass: typical.mass, power: typical.power, dps: typical.dps}
	return kinds
}

// drain returns the mass per tick that goes into a unit while it is built with this power.
func drain(u *rules.Unit, power rules.Work) rules.Amount {
	return u.Cost.Mass * rules.Amount(power) / rules.Amount(max(u.Work, 1))
}

// powerOf returns power and damage per second. Power is the root of damage times health, with a bonus for range
// and splash. By Lanchester's square law such figures add up, and the side with the greater sum wins.
func powerOf(u *rules.Unit, against rules.Layers) (power, dps int32) {
	if !u.Hits(against) {
		return 0, 0
	}
	var splash fixed.Dist
	var damage int64
	for _, weapon := range u.Weapons {
		if weapon.Targets&against != 0 {
			splash = max(splash, weapon.Splash)
			damage += int64(weapon.Damage) * int64(second) / int64(weapon.Reload)
		}
	}
	reach := int64(min(u.RangeAgainst(against), cells(14)) + min(splash, cells(2)) + cells(13))
	root := fixed.Sqrt(damage * int64(u.Health))
	return int32(fixed.Clamp(root*reach/int64(cells(20)), 1, 1<<16)), int32(min(damage, 1<<16))
}

// powerAtHealth returns the percentage of its power that a unit has with this percentage of its health.
func powerAtHealth(health int32) int32 { return 30 + percent(health, 70) }

func roleOf(r *rules.Rules, id rules.TypeID) role {
	u := r.Type(id)
	switch {
	case id == r.Commander:
		return commander
	case u.IsBuilding():
		return buildingRole(r, u)
	case u.IsBuilder():
		return builder
	case !u.Armed():
		return scout
	case u.Flies() && u.MainWeapon().Targets&rules.Surface == 0:
		return interceptor
	case u.Flies() && u.MainWeapon().Kind == rules.Bomb:
		return bomber
	case u.Flies():
		return gunship
	case u.MainWeapon().Targets&rules.Surface == 0:
		return mobileAA
	case builtInField(r, id):
		return experimental
	case u.MainWeapon().Kind == rules.Artillery || u.MainWeapon().MinRange > 0:
		return artillery
	case u.Speed >= percent(meanSpeed(r), 135):
		return raider
	}
	return fighter
}

func buildingRole(r *rules.Rules, u *rules.Unit) role {
	switch {
	case u.OnSpot:
		return extractor
	case u.IsFactory() && slices.ContainsFunc(u.Builds, func(made rules.TypeID) bool { return r.Type(made).Drives() }):
		return landFactory
	case u.IsFactory():
		return airFactory
	case u.Armed() && !u.Hits(rules.Surface):
		return aaTurret
	case u.MainWeapon().Range >= strategicGunRange:
		return strategicGun
	case u.Armed():
		return turret
	case u.Makes.Energy > 0:
		return generator
	case u.Shield.Strength > 0:
		return shield
	case u.Radar > 0:
		return radar
	case u.Stores != rules.Resources{}:
		return storage
	}
	return noRole
}

// builtInField reports whether builders make a type, and no factory does.
func builtInField(r *rules.Rules, id rules.TypeID) bool {
	builds := func(u rules.Unit) bool { return slices.Contains(u.Builds, id) }
	return count(r.Units, builds) > 0 && all(r.Units, func(u rules.Unit) bool { return !u.IsFactory() || !builds(u) })
}

func meanSpeed(r *rules.Rules) fixed.Dist {
	var sum, count fixed.Dist
	for u := range each(r.Units) {
		if u.Drives() && u.Armed() {
			sum += u.Speed
			count++
		}
	}
	return sum / max(count, 1)
}

// typicalPower returns the power of a plain fighter: the unit in which small forces are measured.
func (r roster) typicalPower() int32 { return r[rules.NoType].power }

func (r roster) cheapest(role role) (found *kind) {
	for k := range each(r[1:]) {
		if k.role == role && (found == nil || k.mass < found.mass) {
			found = k
		}
	}
	return found
}

// offers reports whether anything builds a role from first to last. Changed rules may lack any.
func (r roster) offers(first, last role) bool {
	return slices.ContainsFunc(r, func(k kind) bool { return k.buildable && k.role >= first && k.role <= last })
}

// costliest returns the costliest kind of a role that maker builds for at most limit mass;
// failing that the cheapest, or nil.
func (r roster) costliest(maker *kind, role role, limit int32) *kind {
	var pick best[*kind]
	for _, id := range maker.Builds {
		switch k := &r[id]; {
		case k.role != role:
		case k.mass <= limit:
			pick.offer(k, 1<<32+int64(k.mass))
		default:
			pick.offer(k, 1<<31-int64(k.mass))
		}
	}
	return pick.choice
}

// energyPerMass returns, in hundredths, the energy that goes with each mass when so many percent
// of the army fly. A third of all mass goes into buildings, or half once they are being upgraded.
func (r roster) energyPerMass(air int32, upgrading bool) rules.Amount {
	ratio := func(role role) rules.Amount {
		if k := r.cheapest(role); k != nil {
			return k.Cost.Energy * 100 / max(k.Cost.Mass, 1)
		}
		return 0
	}
	if !upgrading {
		return (2*ratio(fighter) + ratio(landFactory)) / 3
	}
	return (percent(ratio(fighter), 100-air) + percent(ratio(bomber), air) + ratio(landFactory)) / 2
}
