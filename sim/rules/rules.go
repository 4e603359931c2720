// Package rules holds the unit types and the constants of a match, compiled to
// the integers that the simulation uses: distances as [fixed.Dist], rates per tick.
//
// Rules never change once made, so any number of worlds may share them.
package rules

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// MaxTypes limits the number of unit types.
const MaxTypes = 250

// TypeID names a unit type: its place in [Rules.Units], counted from 1.
type TypeID uint8

// NoType is no unit type.
const NoType TypeID = 0

// Amount is mass or energy, in thousandths.
type Amount int64

// Whole is one mass, or one energy.
const Whole Amount = 1000

// Resources is an amount of mass and one of energy.
type Resources struct{ Mass, Energy Amount }

// Add returns r+o.
func (r Resources) Add(o Resources) Resources {
	return Resources{r.Mass + o.Mass, r.Energy + o.Energy}
}

// Sub returns r-o.
func (r Resources) Sub(o Resources) Resources {
	return Resources{r.Mass - o.Mass, r.Energy - o.Energy}
}

// Work is building effort, in thousandths of what build power 1 does in a second.
type Work int32

// Rules is everything about a match that is neither its map nor its players.
type Rules struct {
	Units        []Unit
	Commander    TypeID     // each seat starts with one, with full stores, and is out without it
	Gravity      fixed.Dist // per tick, per tick
	WreckPercent int32      // of a unit's mass cost, left in its wreck
	WreckLife    fixed.Tick // after which a unit's wreck has rusted away; 0 for never
}

// Type returns a unit type, which must exist.
func (r *Rules) Type(id TypeID) *Unit { return &r.Units[id-1] }

// Has reports whether id names a unit type.
func (r *Rules) Has(id TypeID) bool { return id != NoType && int(id) <= len(r.Units) }

// Find returns the type with the given key, or NoType.
func (r *Rules) Find(key string) TypeID {
	for i := range r.Units {
		if r.Units[i].Key == key {
			return TypeID(i + 1)
		}
	}
	return NoType
}

// Unit is a type of unit or building. It is a body and a sum of parts, each of which is zero where it is absent.
type Unit struct {
	Key   string   // as in the rules file: "heavy_tank"
	Name  string   // for players: "Heavy tank"
	Role  string   // one line for players
	Art   string   // the drawing, icon and voice to use; the key, unless the file says otherwise
	Beats []TypeID // what it counters at equal mass

	Tier   uint8 // 1 to 3
	Cost   Resources
	Work   Work
	Health int32

	// Size is in cells: the side of a building, or the narrowest gap (1, 2 or 4)
	// that a unit drives through. It is 0 for aircraft.
	Size   int32
	Radius fixed.Dist // of the body; half the side of a building
	Height fixed.Dist // of the body
	Sight  fixed.Dist
	Layer  Layers // the one in which it is shot at
	OnSpot bool   // stands on a mass spot, and only there

	Movement
	Weapons []Weapon // the first is the main weapon, by which the unit manoeuvres

	// Abilities, which any unit may have.
	Builder
	Makes  Resources // per tick
	Stores Resources
	Radar  fixed.Dist
	Shield Shield
	Blast  Blast
	Upkeep Amount // energy per tick; without it, radar and shield are down
}

// Layers is a set of places where targets are.
type Layers uint8

// The layers.
const (
	Surface Layers = 1 << iota
	Sky

	AllLayers Layers = 1<<iota - 1
)

// Locomotion is a way of getting about.
type Locomotion uint8

// The ways of getting about.
const (
	Static  Locomotion = iota // a building
	Driving                   // along routes, and among others that drive
	Flying                    // straight over everything

	Locomotions // how many there are
)

// Movement is how a unit gets about.
type Movement struct {
	Locomotion   Locomotion
	Terrain      grid.TerrainSet // that it drives over
	Hovers       bool            // an aircraft that can stand still
	Speed        fixed.Dist      // per tick
	Acceleration fixed.Dist      // per tick, per tick
	Turn         fixed.Angle     // per tick
	Altitude     fixed.Dist      // above the ground, for aircraft
}

// IsBuilding reports whether the unit stays where it was built.
func (m *Movement) IsBuilding() bool { return m.Locomotion == Static }

// Drives reports whether the unit moves over the terrain.
func (m *Movement) Drives() bool { return m.Locomotion == Driving }

// Flies reports whether the unit is an aircraft.
func (m *Movement) Flies() bool { return m.Locomotion == Flying }

// IsPlane reports whether the unit is an aircraft that cannot stand still.
func (m *Movement) IsPlane() bool { return m.Flies() && !m.Hovers }

// setLocomotion gives the unit the terrain and the layer that usually go with a locomotion.
func (u *Unit) setLocomotion(l Locomotion) {
	u.Locomotion = l
	u.Layer = Surface
	if u.Flies() {
		u.Layer = Sky
	}
	if u.Drives() {
		u.Terrain = grid.Land
	}
}

// Builder is the ability to build. A mobile unit that has it also repairs and reclaims.
type Builder struct {
	BuildPower Work // per tick
	BuildRange fixed.Dist
	Builds     []TypeID // in menu order
	Upgrade    TypeID   // what a building can turn into, in place
}

// IsBuilder reports whether the unit goes about building, repairing and reclaiming.
func (u *Unit) IsBuilder() bool { return !u.IsBuilding() && u.BuildPower > 0 }

// IsFactory reports whether the unit is a building that produces units.
func (u *Unit) IsFactory() bool { return u.IsBuilding() && len(u.Builds) > 0 }

// Shield is a bubble that stops enemy shots, and any blast, from outside or from an aircraft.
type Shield struct {
	Strength int32
	Radius   fixed.Dist
	Regain   int32      // per tick
	Restart  fixed.Tick // how long a broken shield stays down
}

// Blast is the explosion of a dying unit. It hurts friend and foe.
type Blast struct {
	Damage int32
	Radius fixed.Dist
}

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

// ReachFrom returns what becomes of a range, from ground of one height against something at another:
// a cell more for each cell that the gun stands higher, up to a third more. Aircraft gain nothing.
func ReachFrom(reach, height, base fixed.Dist) fixed.Dist {
	return reach + fixed.Clamp(height-base, 0, reach/3)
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

// PaidFor returns what so much work on a unit costs. Each step is charged as the
// difference of two such sums, so the steps add up to the exact price.
func (u *Unit) PaidFor(work Work) Resources {
	return Resources{
		Mass:   u.Cost.Mass * Amount(work) / Amount(u.Work),
		Energy: u.Cost.Energy * Amount(work) / Amount(u.Work),
	}
}
