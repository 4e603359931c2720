package sim

import (
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/orderqueue"
)

const rallyGap = orderqueue.RallyGap

func (u *unit) door() grid.Side { return grid.DoorOf(u.heading) }

// orient turns a unit that is new on its site: a factory's door to a side, a unit
// built in the field towards the open, and a building's turrets towards the middle of the map.
func (w *World) orient(u *unit, door grid.Side) {
	switch {
	case u.def.IsFactory():
		w.turnDoor(u, door)
	case u.def.IsBuilding():
		for i := range u.def.Weapons {
			if u.def.Weapons[i].Turn > 0 {
				u.guns[i].turret = w.terrain.Bounds().Centre().Sub(u.pos).Angle()
			}
		}
	default:
		u.heading = w.openSide(u).Outwards()
	}
}

// turnDoor puts a factory's door on a side, or towards the open. A patrol that starts before the door follows it.
func (w *World) turnDoor(factory *unit, door grid.Side) {
	if !door.Valid() {
		return
	}
	if door == grid.AnySide {
		door = w.openSide(factory)
	}
	before := factory.start()
	factory.heading = door.Heading()
	for i := range factory.queue {
		if t := &factory.queue[i]; t.home && t.pos == before {
			t.pos = factory.start()
		}
	}
}

// openSide is [view.Frame.OpenSide] for the site of a unit, and its team's frame.
func (w *World) openSide(u *unit) grid.Side {
	known := w.chartOf(u)
	return w.terrain.OpenSide(u.site(), func(c grid.Cell) bool { return !known.Open(grid.Footprint(c.Centre(), 1)) })
}
