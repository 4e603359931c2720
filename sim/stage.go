package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// SetHealth stages a damaged unit. Like [World.Place] it is no command. The unit keeps from 1 to its full health.
func (w *World) SetHealth(id order.UnitID, health int32) {
	if u := w.unit(id); u != nil {
		u.health = fixed.Clamp(health, 1, u.def.Health)
	}
}

// PlaceWreck stages the wreck of a type, as if the map had it: every team knows of it, and it never decays.
// It returns 0 if the type leaves no mass.
func (w *World) PlaceWreck(t rules.TypeID, pos fixed.Vec, heading fixed.Angle) order.WreckID {
	mass := w.salvage(w.rules.Type(t).Cost.Mass)
	if mass == 0 {
		return 0
	}
	w.addWreck(wreck{typ: t, knownTo: w.teamsInMatch(), heading: heading, pos: w.terrain.Clamp(pos), mass: mass})
	return w.lastWreck
}

// indexPlaced brings up to date only what tells who stands on a site. To refresh all
// caches for each building would make staging cost the square of their number.
func (w *World) indexPlaced() {
	if w.unindexed {
		w.indexUnits()
		w.unindexed = false
	}
}
