package sim

import (
	"fmt"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Place puts a finished unit into the world, free of charge and with its stores
// full, to stage a test, a benchmark or a scene. It is no command: peers that
// do not all place the same have a desync.
//
// A land unit goes to the nearest place where it fits. A building is snapped to
// the cells, and refused where it could not be built.
func (w *World) Place(owner order.Seat, t rules.TypeID, pos fixed.Vec, heading fixed.Angle) (order.UnitID, error) {
	switch {
	case int(owner) >= len(w.seats):
		return 0, fmt.Errorf("there is no seat %d", owner)
	case !w.rules.Has(t):
		return 0, fmt.Errorf("there is no unit type %d", t)
	case w.atLimit(owner):
		return 0, fmt.Errorf("seat %d is at its limit of %d units", owner, w.unitLimit)
	}
	kind := w.rules.Type(t)
	pos, ok := w.roomFor(t, w.terrain.Clamp(pos))
	if !ok {
		c := grid.CellAt(pos)
		return 0, msg.Error("world.no_room", msg.Text("Key", kind.Key), msg.Int("X", c.X), msg.Int("Y", c.Y))
	}
	u := w.spawn(owner, t, pos, heading)
	w.occupy(u)
	w.seats[owner].score.Built++
	u.z += kind.Altitude
	economy := &w.seats[owner].economy
	economy.Stored = economy.Stored.Add(kind.Stores)
	economy.Capacity = economy.Capacity.Add(kind.Stores)
	w.cachesValid = false
	w.spawned = w.spawned[:0]
	w.flow = w.flow[:0]
	return u.id, nil
}

func (w *World) roomFor(t rules.TypeID, pos fixed.Vec) (fixed.Vec, bool) {
	switch kind := w.rules.Type(t); kind.Locomotion {
	case rules.Driving:
		space := w.spaces[t]
		pos = space.NearestFit(pos)
		return pos, space.Fits(pos)
	case rules.Static:
		w.refreshCaches()
		site := grid.Footprint(pos, kind.Size)
		buildable := w.terrain.Site(site, kind.OnSpot) == grid.NoObstacle
		return site.Centre(), buildable && w.paths.Open(site) && len(w.standingOn(site)) == 0
	default:
		return pos, true
	}
}

// Corrupt changes one unit's health, to show how a desync is caught. It reports whether there was a unit.
func (w *World) Corrupt() bool {
	for i := range w.units {
		if u := &w.units[i]; u.exists() && u.health > 1 {
			u.health--
			return true
		}
	}
	return false
}
