package ai

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

// role is what a unit type is good for.
type role uint8

const (
	useless role = iota
	commander
	builder
	fighter   // the body of a land army
	raider    // a fighter much faster than the rest
	artillery // a fighter that shoots from behind
	escort    // anti-air on land
	titan     // a fighter that builders make in the field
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
	airTurret
	shield
	bigGun
	roles
)

// marches reports whether units of the role make up land squads.
func (r role) marches() bool { return r >= fighter && r <= titan }

// bigGunRange is the range from which a gun shells bases rather than guards its own.
const bigGunRange = 40 * fixed.Cell

// kind is a unit type, and what the mind makes of it.
type kind struct {
	*rules.Unit
	id       rules.TypeID
	role     role
	weapon   rules.Weapon // the main one
	reach    fixed.Dist   // of the weapon that reaches farthest
	mass     int32        // whole
	bounty   int32        // what it is worth to destroy: many cheap things count for more than a dear one
	power    int32        // in a fight with what is on the surface
	fire     int32        // damage per second to what is on the surface
	airPower int32        // in a fight with aircraft
	appetite rules.Amount // the mass that it spends per tick as a factory
}

// menace returns how much of this kind's power counts against a base. Raiders seldom break one.
func (k *kind) menace(power int32) int32 {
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
		k.weapon, k.reach = u.MainWeapon(), u.RangeAgainst(rules.AllLayers)
		if k.role != bigGun {
			k.power, k.fire = powerOf(u, rules.Surface), int32(min(firePerSecond(u, rules.Surface), 1<<16))
		}
		k.airPower = powerOf(u, rules.Sky)
		for _, made := range u.Builds {
			k.appetite += drain(r.Type(made), u.BuildPower) / rules.Amount(len(u.Builds))
		}
		kinds[id] = k
	}
	unknown := &rules.Unit{Health: 1, Movement: rules.Movement{Locomotion: rules.Driving, Speed: fixed.Cell / 4}}
	kinds[rules.NoType] = kind{Unit: unknown, mass: 50, bounty: 140, power: 80}
	if usual := kinds.cheapest(fighter); usual != nil {
		kinds[rules.NoType].mass, kinds[rules.NoType].power, kinds[rules.NoType].fire = usual.mass, usual.power, usual.fire
	}
	return kinds
}

// drain returns the mass per tick that goes into a unit while it is built with this power.
func drain(u *rules.Unit, power rules.Work) rules.Amount {
	return u.Cost.Mass * rules.Amount(power) / rules.Amount(max(u.Work, 1))
}

// powerOf is the root of damage times health, with a bonus for range and splash. By
// Lanchester's square law such figures add up, and the side with the greater sum wins.
func powerOf(u *rules.Unit, against rules.Layers) int32 {
	if !u.Hits(against) {
		return 0
	}
	var splash fixed.Dist
	for _, weapon := range u.Weapons {
		if weapon.Targets&against != 0 {
			splash = max(splash, weapon.Splash)
		}
	}
	reach := int64(min(u.RangeAgainst(against), cells(14)) + min(splash, cells(2)) + cells(13))
	return int32(fixed.Clamp(fixed.Sqrt(firePerSecond(u, against)*int64(u.Health))*reach/int64(cells(20)), 1, 1<<16))
}

// vigour returns the percentage of its power that a unit has with this percentage of its health.
func vigour(health int32) int32 { return 30 + percent(health, 70) }

func firePerSecond(u *rules.Unit, against rules.Layers) (damage int64) {
	for _, weapon := range u.Weapons {
		if weapon.Targets&against != 0 {
			damage += int64(weapon.Damage) * int64(second) / int64(weapon.Reload)
		}
	}
	return damage
}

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
	case u.Flies():
		return aircraftRole(u)
	case u.MainWeapon().Targets&rules.Surface == 0:
		return escort
	case builtInField(r, id):
		return titan
	case u.MainWeapon().Kind == rules.Artillery || u.MainWeapon().MinRange > 0:
		return artillery
	case u.Speed >= percent(usualSpeed(r), 135):
		return raider
	}
	return fighter
}

func aircraftRole(u *rules.Unit) role {
	switch {
	case u.MainWeapon().Targets&rules.Surface == 0:
		return interceptor
	case u.MainWeapon().Kind == rules.Bomb:
		return bomber
	}
	return gunship
}

func buildingRole(r *rules.Rules, u *rules.Unit) role {
	switch {
	case u.OnSpot:
		return extractor
	case u.IsFactory():
		for _, made := range u.Builds {
			if r.Type(made).Drives() {
				return landFactory
			}
		}
		return airFactory
	case u.Armed() && !u.Hits(rules.Surface):
		return airTurret
	case u.MainWeapon().Range >= bigGunRange:
		return bigGun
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
	return useless
}

func builtInField(r *rules.Rules, id rules.TypeID) bool {
	madeBy := func(factory bool) bool {
		return slices.ContainsFunc(r.Units, func(u rules.Unit) bool { return u.IsFactory() == factory && slices.Contains(u.Builds, id) })
	}
	return madeBy(false) && !madeBy(true)
}

// usualSpeed returns the mean speed of armed land units.
func usualSpeed(r *rules.Rules) fixed.Dist {
	var sum, count fixed.Dist
	for i := range r.Units {
		if u := &r.Units[i]; u.Drives() && u.Armed() {
			sum, count = sum+u.Speed, count+1
		}
	}
	return sum / max(count, 1)
}

// usualPower returns the power of a plain fighter: the yardstick for small forces.
func (r roster) usualPower() int32 { return r[rules.NoType].power }

// cheapest returns the cheapest kind of a role, or nil.
func (r roster) cheapest(role role) *kind {
	var found *kind
	for i := 1; i < len(r); i++ {
		if k := &r[i]; k.role == role && (found == nil || k.mass < found.mass) {
			found = k
		}
	}
	return found
}

// offers returns, by role, whether anything builds it. Changed rules may lack any.
func (r roster) offers() (offered [roles]bool) {
	for i := range r {
		for _, id := range r[i].Builds {
			offered[r[id].role] = true
		}
	}
	return offered
}

// finest returns the dearest kind of a role that maker builds for at most limit mass;
// failing that the cheapest, or nil.
func (r roster) finest(maker *kind, role role, limit int32) *kind {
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
