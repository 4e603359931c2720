package order

import "github.com/ackack-rts/ackack/sim/rules"

// Subject is a unit, as far as it decides which commands it heeds.
type Subject struct {
	Type     *rules.Unit
	Finished bool
	Busy     bool // it has something in its queue of production
}

// Audience is the units that heed a kind of command.
type Audience uint8

// The audiences.
const (
	NoUnits Audience = iota // the command is the seat's own
	AnyUnits
	Travellers // mobile units, and factories, for which it is a rally order
	Armed
	Commandable // those that can have orders: travellers and the armed
	Builders
	Workers // builders, and buildings that produce or upgrade
	Factories
	Unfinished // or with a queue
	Finished
)

// Includes reports whether a unit is in the audience.
func (a Audience) Includes(s Subject) bool {
	switch a {
	case Travellers:
		return !s.Type.IsBuilding() || s.Type.IsFactory()
	case Armed:
		return s.Type.Armed()
	case Commandable:
		return Travellers.Includes(s) || Armed.Includes(s)
	case Builders:
		return s.Type.IsBuilder()
	case Workers:
		return s.Type.BuildPower > 0
	case Factories:
		return s.Type.IsFactory()
	case Unfinished:
		return !s.Finished || s.Busy
	case Finished:
		return s.Finished
	default:
		return a == AnyUnits
	}
}
