// Package rules holds the unit types and the constants of a match, compiled to
// the integers that the simulation uses: distances as [fixed.Dist], rates per tick.
//
// Rules never change once made, so any number of worlds may share them.
package rules

import "github.com/ackack-rts/ackack/sim/fixed"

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
