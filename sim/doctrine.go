package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxRetreatAt is the highest share of its health, in per cent, at which a unit can be told to retreat.
const maxRetreatAt = 95

// instruct changes a unit's doctrine.
func (w *World) instruct(u *unit, c *order.Command) {
	switch d := &u.doctrine; {
	case c.Kind == order.SetStance && c.Stance < order.Stances:
		d.Stance = c.Stance
		if c.Stance == order.HoldPosition && !u.retreats() {
			u.quarry, u.sortie = 0, sortie{}
		}
	case c.Kind == order.Prefer && c.Class < order.Classes:
		d.Prefers = c.Class
	case c.Kind == order.Retreat && c.Count <= 0:
		d.RetreatAt, d.Refuge = 0, fixed.Vec{}
		u.retreat = fit
	case c.Kind == order.Retreat:
		d.RetreatAt, d.Refuge = uint8(min(c.Count, maxRetreatAt)), w.terrain.Clamp(c.Pos)
		u.retreat = fit
	}
}

// retreatPhase is how far a unit is with being mended. Its orders wait meanwhile.
type retreatPhase uint8

const (
	fit retreatPhase = iota
	retreating
	mending
	overruled // by an order that it got while it was due to retreat
	retreatPhases
)

// refugeRoom is how far from a crowded refuge units settle for.
const refugeRoom = 6 * fixed.Cell

func (u *unit) retreats() bool { return u.retreat == retreating || u.retreat == mending }

func (u *unit) dueToRetreat() bool {
	return 100*int64(u.health) <= int64(u.doctrine.RetreatAt)*int64(u.def.Health)
}

// overruleRetreat lets a direct order come first. The unit retreats again once it is
// mended and hurt anew, or is hit with nothing left to do.
func (u *unit) overruleRetreat() {
	u.retreat = fit
	if u.dueToRetreat() && !u.def.IsBuilding() {
		u.retreat = overruled
	}
}

// withdraw takes a damaged unit to its refuge and keeps it there until it is whole. It reports whether it is at that.
func (w *World) withdraw(u *unit) bool {
	switch {
	case u.health == u.def.Health || u.retreat == overruled && !u.dueToRetreat():
		u.retreat = fit
	case u.retreat == fit && u.dueToRetreat():
		u.quarry, u.retreat = 0, retreating
		u.beginSortie(returning)
	}
	if !u.retreats() || u.task.aside {
		return false
	}
	if u.retreat == retreating && w.travel(u, trip{goal: u.doctrine.Refuge, place: place{spread: refugeRoom}}) &&
		u.conduct != view.Blocked {
		u.retreat = mending
	}
	u.conduct = view.Retreating
	if u.retreat == mending {
		u.conduct = view.Mending
	}
	return true
}
