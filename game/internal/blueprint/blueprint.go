// Package blueprint is the geometry of laying out a base: blocks of buildings that a player has saved,
// their file format, and how they are fitted to rules, turned, repeated and put into a build order.
//
// A [Blueprint] knows no rules: it names units by their keys, and remembers enough of each to stand in for it.
// Using one makes a [Layout], and never changes the blueprint. The package does no I/O.
package blueprint

import (
	"slices"

	"github.com/ackack-rts/ackack/net/untrusted"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// The limits of a blueprint.
const (
	MaxBuildings = 255 // what a builder's queue holds
	MaxName      = 56  // characters
)

// Blueprint is a block of buildings. It must not be changed once others have it.
type Blueprint struct {
	ID        string // tells it from others of its name; the store gives it, and it is not in the file
	Name      string
	Buildings []Building // in the order in which to build them; no two overlap
}

// Building is one of a blueprint's, as the rules were when that was saved.
type Building struct {
	Unit   string    // its key
	Corner grid.Cell // the north-west one
	Size   int32
	Door   grid.Side // of a factory
	Role   Role
}

func (b Building) site() grid.Rect { return square(b.Corner, b.Size) }

func square(corner grid.Cell, size int32) grid.Rect {
	return grid.Rect{Min: corner, Max: grid.Cell{X: corner.X + size, Y: corner.Y + size}}
}

func moved(r grid.Rect, x, y int32) grid.Rect {
	return grid.Rect{Min: grid.Cell{X: r.Min.X + x, Y: r.Min.Y + y}, Max: grid.Cell{X: r.Max.X + x, Y: r.Max.Y + y}}
}

// New returns the blueprint of buildings that lie apart on a map. There must be from 1 to [MaxBuildings].
func New(name string, r *rules.Rules, pieces []Piece) Blueprint {
	b := Blueprint{Name: CleanName(name)}
	for _, p := range layoutOf(slices.Clone(pieces)).Pieces {
		t := r.Type(p.Type)
		b.Buildings = append(b.Buildings, Building{t.Key, p.Site.Min, t.Size, p.Door, roleOf(r, t)})
	}
	return b
}

// CleanName makes any text fit to show as a name: one line of at most [MaxName] characters. It may be empty.
func CleanName(name string) string { return untrusted.Text(name, MaxName) }

// Role is what a building is for. By it another is found that can take its place.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	Extractor
	LandFactory
	AirFactory
	Defence
	AntiAir
	Shield
	Radar
	Energy
	Storage
)

func roleOf(r *rules.Rules, t *rules.Unit) Role {
	switch {
	case t.OnSpot:
		return Extractor
	case t.IsFactory() && r.Type(t.Builds[len(t.Builds)-1]).Flies():
		return AirFactory
	case t.IsFactory():
		return LandFactory
	case t.Hits(rules.Surface):
		return Defence
	case t.Armed():
		return AntiAir
	case t.Shield.Strength > 0:
		return Shield
	case t.Radar > 0:
		return Radar
	case t.Makes.Energy > 0:
		return Energy
	case t.Stores != rules.Resources{}:
		return Storage
	}
	return NoRole
}
