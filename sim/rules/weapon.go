package rules

import "github.com/ackack-rts/ackack/sim/fixed"

// MaxWeapons limits the weapons of a unit.
const MaxWeapons = 4

// WeaponKind tells how a weapon's shot travels.
type WeaponKind uint8

// The kinds of weapon.
const (
	Bullet    WeaponKind = iota + 1 // straight and fast
	Shell                           // a flat arc under gravity
	Artillery                       // a high arc under gravity, over cliffs
	Rocket                          // straight and slow
	Missile                         // climbs, and homes on its target
	Bomb                            // dropped, at the aircraft's speed
	Flak                            // straight, and bursts near an aircraft
	Beam                            // hits at once
)

// Weapon is one of a unit's weapons. Each aims, picks its target and reloads by itself.
type Weapon struct {
	Key      string // as in the rules file: "main"
	Kind     WeaponKind
	Targets  Layers
	Damage   int32 // of one shot
	Reload   fixed.Tick
	Range    fixed.Dist
	MinRange fixed.Dist
	Speed    fixed.Dist  // of the shot, per tick
	Splash   fixed.Dist  // radius; full damage at the centre, half at the rim; spares friends
	Spread   fixed.Dist  // the largest aiming error, at full range
	Turn     fixed.Angle // of the turret, per tick; 0 fixes the weapon to the hull
	Homing   fixed.Angle // of a missile, per tick
	Offset   fixed.Dist  // of the turret, ahead of the unit's centre
	Muzzle   fixed.Dist  // from the turret
}

// Armed reports whether the unit has a weapon.
func (u *Unit) Armed() bool { return len(u.Weapons) > 0 }

// MainWeapon returns the first weapon, or the zero Weapon if there is none.
func (u *Unit) MainWeapon() Weapon {
	if !u.Armed() {
		return Weapon{}
	}
	return u.Weapons[0]
}

// Hits reports whether any of the unit's weapons can shoot at one of the layers.
func (u *Unit) Hits(layers Layers) bool { return u.RangeAgainst(layers) > 0 }

// RangeAgainst returns the longest range of the weapons that can shoot at one of the layers, or 0.
func (u *Unit) RangeAgainst(layers Layers) (longest fixed.Dist) {
	for i := range u.Weapons {
		if weapon := &u.Weapons[i]; weapon.Targets&layers != 0 {
			longest = max(longest, weapon.Range)
		}
	}
	return longest
}
