package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// rallyGap is how far from its factory a unit without orders waits.
const rallyGap = 4 * fixed.Cell

func (u *unit) door() grid.Side { return grid.DoorOf(u.heading) }

// defaultRally returns where a factory without orders sends its units, if nothing is in the way.
func (u *unit) defaultRally() fixed.Vec {
	return u.pos.Add(u.door().Outwards().Vec(u.def.Radius + rallyGap))
}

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
		u.heading = w.openSide(u.team, u.site()).Outwards()
	}
}

// turnDoor puts a factory's door on a side, or towards the open. A patrol that starts before the door follows it.
func (w *World) turnDoor(factory *unit, door grid.Side) {
	if !door.Valid() {
		return
	}
	if door == grid.AnySide {
		door = w.openSide(factory.team, factory.site())
	}
	before := factory.defaultRally()
	factory.heading = door.Heading()
	for i := range factory.queue {
		if t := &factory.queue[i]; t.home && t.pos == before {
			t.pos = factory.defaultRally()
		}
	}
}

// openSide is [view.Frame.OpenSide] for a team's frame.
func (w *World) openSide(team teams, site grid.Rect) grid.Side {
	around := site.Grow(grid.Forecourt)
	var taken []grid.Rect
	for _, b := range w.withSpawned(w.near(site.Centre(), diagonal(around), allTeams, rules.AllLayers)) {
		if u := &w.units[b.slot]; u.blocksGround() && (u.team|u.seenBy)&team != 0 {
			taken = append(taken, u.site())
		}
	}
	for i := range w.ghosts {
		g := &w.ghosts[i]
		if other := grid.Footprint(g.Pos, w.rules.Type(g.Type).Size); only(g.team) == team && other.Overlaps(around) {
			taken = append(taken, other)
		}
	}
	return w.terrain.OpenSide(site, func(c grid.Cell) bool {
		return slices.ContainsFunc(taken, func(other grid.Rect) bool { return other.Contains(c) })
	})
}

func diagonal(r grid.Rect) fixed.Dist { return r.Max.Corner().Sub(r.Min.Corner()).Len() }
