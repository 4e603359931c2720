package order

import "github.com/ackack-rts/ackack/sim/rules"

// Stance is how far a unit goes of its own accord. The numbers are stored in records and snapshots.
type Stance uint8

// The stances.
const (
	Manoeuvre    Stance = iota // answers fire or steps out of it, within a leash, and returns
	HoldPosition               // moves only as it is told
	Roam                       // goes for any enemy in sight, on a long leash, and stays where that ends

	Stances // how many there are
)

// Class is a sort of enemy that a unit can prefer. The numbers are stored in records and snapshots.
type Class uint8

// The classes. They follow from a type's parts, so that any rules have them.
const (
	AnyClass       Class = iota // no preference
	CommanderClass              // armed builders
	BuilderClass                // unarmed builders
	HeavyClass                  // fighters above tier 1, and their like in the air
	ArtilleryClass              // whatever shoots over obstacles at the ground
	AntiAirClass                // whatever shoots at aircraft
	DefenceClass                // armed buildings, and shields
	EconomyClass                // buildings that make, store or produce

	Classes // how many there are
)

// Includes reports whether a type is of the class. None is of AnyClass.
func (c Class) Includes(t *rules.Unit) bool {
	switch c {
	case CommanderClass:
		return t.IsBuilder() && t.Armed()
	case BuilderClass:
		return t.IsBuilder() && !t.Armed()
	case HeavyClass:
		return t.Tier > 1 && t.Armed() && !t.IsBuilding()
	case ArtilleryClass:
		weapon := t.MainWeapon()
		return weapon.Targets&rules.Surface != 0 && (weapon.Kind == rules.Artillery || weapon.Kind == rules.Missile)
	case AntiAirClass:
		return t.Hits(rules.Sky)
	case DefenceClass:
		return t.IsBuilding() && t.Armed() || t.Shield.Strength > 0
	case EconomyClass:
		return t.IsBuilding() && (t.IsFactory() || t.Makes != rules.Resources{} || t.Stores != rules.Resources{})
	default:
		return false
	}
}
