package rules

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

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

// Shield is a bubble that stops enemy shots from outside.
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
