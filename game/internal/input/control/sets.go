package control

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file works on sets of units, which are ids that rise by slot.

// sortedBySlot makes a new set of any ids.
func sortedBySlot(ids []order.UnitID) []order.UnitID {
	return slices.Compact(slices.SortedFunc(slices.Values(ids), bySlot))
}

func has(set []order.UnitID, id order.UnitID) bool {
	i, found := slices.BinarySearchFunc(set, id, bySlot)
	return found && set[i] == id
}

// without returns a new set.
func without(set, others []order.UnitID) []order.UnitID {
	return slices.DeleteFunc(slices.Clone(set), func(id order.UnitID) bool { return has(others, id) })
}

// middle returns the mean place of a set of living units, which must not be empty.
func (k *knowledge) middle(set []order.UnitID) fixed.Vec {
	var x, y int64
	for u := range k.frame.UnitsOf(set) {
		x, y = x+int64(u.Pos.X), y+int64(u.Pos.Y)
	}
	return fixed.Vec{X: fixed.Dist(x / int64(len(set))), Y: fixed.Dist(y / int64(len(set)))}
}

func (k *knowledge) nearestOf(set []order.UnitID, to fixed.Vec) (nearest *view.Unit) {
	least := int64(math.MaxInt64)
	for u := range k.frame.UnitsOf(set) {
		if away := u.Pos.Sub(to).LenSquared(); away < least {
			nearest, least = u, away
		}
	}
	return nearest
}

// medoid returns the place of the unit nearest to the middle of them all: the
// middle itself may be empty ground between two halves of a group.
func (k *knowledge) medoid(set []order.UnitID) fixed.Vec { return k.nearestOf(set, k.middle(set)).Pos }
