package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file takes a new land unit out of its factory. While it is in the phase leavingFactory,
// its course has the middle of the factory as its goal, and its exit as its end.

const (
	// leastRoom is the cells that a pocket must have to be a way out, unless the unit was sent there.
	leastRoom = 32
	// farthestRally is how far out a crowd may move the default rally point.
	farthestRally = 4 * rallyGap
	// shutInReminder is the time between two reports that there is no way out.
	shutInReminder = 30 * fixed.Second
)

func (u *unit) rollingOut() bool { return u.course.phase == leavingFactory }

// exitFor returns where a unit with a first order leaves a factory: by the door if that leads to where
// the unit is bound, or else to the open, and otherwise by a side or a corner that does.
func (w *World) exitFor(u, factory *unit, first *task) (exit fixed.Vec, found bool) {
	space, site := w.spaceOf(u), factory.site()
	door, to := middleOfSide(site, factory.door(), u.def.Size), destinationOf(first, space)
	aim := factory.start()
	if first.kind != order.None {
		aim = first.pos
	}
	outwards := factory.door().Outwards().Vec(fixed.Cell)
	exits := w.footholdsRound(site, w.groundOf(u), u.def.Size, 0)
	for i := range exits {
		e := &exits[i]
		e.cost = e.pos.Sub(door).LenSquared()
		if e.pos.Sub(door).Dot(outwards) != 0 {
			e.cost = lastResort + e.pos.Sub(aim).LenSquared()
		}
	}
	for side := grid.South; side <= grid.East; side++ {
		if p, ok := w.oddExit(u, site, side); ok {
			exits = append(exits, foothold{p, 2*lastResort + p.Sub(factory.pos).LenSquared()})
		}
	}
	w.footholds = exits
	exit, best := w.bestFoothold(exits, space, grid.Rect{}, to)
	return exit, best.sent || best.room >= leastRoom
}

// oddExit returns a way out of a site, by one of its sides, that does not end against that side.
// A boat is hauled to the nearest water. A narrow unit gets out at the corner, between two buildings.
func (w *World) oddExit(u *unit, site grid.Rect, side grid.Side) (exit fixed.Vec, found bool) {
	ground, middle := w.groundOf(u), middleOfSide(site, side, u.def.Size)
	if !u.def.Terrain.Has(grid.Ground) {
		exit = ground.NearestFit(middle)
		return exit, ground.Fits(exit) && w.canHaul(u, site, u.inside(site, exit), exit)
	}
	exit = middle.Add(middle.Sub(site.Centre()).Right())
	return exit, u.def.Size == 1 && ground.Fits(exit) && ground.Bare().Clear(u.inside(site, exit), exit)
}

// canHaul reports whether a boat's way out of its factory's site is over nothing but open land and its own terrain.
func (w *World) canHaul(u *unit, site grid.Rect, from, to fixed.Vec) bool {
	for p := from; p != to; p = p.Add(to.Sub(p).Limit(fixed.Cell / 4)) {
		cell := grid.Footprint(p, 1)
		if !site.Contains(cell.Min) && !w.paths.Open(cell) && !u.def.Terrain.Has(w.terrain.At(cell.Min)) {
			return false
		}
	}
	return true
}

// inside returns the place nearest to p where a unit is wholly on a site, or its middle if the unit is wider.
func (u *unit) inside(site grid.Rect, p fixed.Vec) fixed.Vec {
	centre := site.Centre()
	slack := fixed.Dist(max(site.Max.X-site.Min.X-u.def.Size, 0)) * fixed.Cell / 2
	p = p.Sub(centre)
	return centre.Add(fixed.Vec{X: fixed.Clamp(p.X, -slack, slack), Y: fixed.Clamp(p.Y, -slack, slack)})
}

// waitInside has a factory, or a unit in one, show that there is no way out, and report it now and then.
func (w *World) waitInside(u *unit) {
	u.conduct = view.Blocked
	if u.labour.shutIn == 0 {
		w.events = append(w.events, view.Event{
			Kind: view.GaveUp, Reason: view.NoWay, Type: u.typ, Owner: u.owner, Unit: u.id, Pos: u.pos.At(u.z),
		})
	}
	u.labour.shutIn = (u.labour.shutIn + 1) % shutInReminder
}

// rollOut drives a new unit to its exit, or to another if that is built over. Only then do walls count for it.
func (w *World) rollOut(u *unit) {
	c, ground, factory := &u.course, w.groundOf(u), w.factoryAt(u.course.goal)
	switch {
	case ground.Fits(u.pos) && (u.pos == c.end || factory == nil):
		w.emerge(u, factory)
	case factory == nil:
		c.end = ground.NearestFit(c.end)
		u.roll(c.end, c.end)
	case !w.exitIsClear(u, factory) && !w.changeExit(u, factory):
		w.waitInside(u)
		u.speed = 0
	default:
		u.labour.shutIn = 0
		// It keeps to the factory's own ground up to the place from which it can drive straight out.
		here, threshold := u.inside(factory.site(), u.pos), u.inside(factory.site(), c.end)
		switch here {
		case threshold:
			u.roll(c.end, c.end)
		case u.pos:
			u.roll(threshold, c.end)
		default:
			u.roll(here, here)
		}
	}
}

// factoryAt returns the building whose middle is at a place, or nil.
func (w *World) factoryAt(pos fixed.Vec) *unit {
	w.found = w.buildings.gather(w.found[:0], pos, 0, allTeams)
	for _, b := range w.found {
		if b.pos == pos {
			return &w.units[b.slot]
		}
	}
	return nil
}

func (w *World) exitIsClear(u, factory *unit) bool {
	return w.groundOf(u).Fits(u.course.end) &&
		(u.def.Terrain.Has(grid.Ground) || w.canHaul(u, factory.site(), u.inside(factory.site(), u.course.end), u.course.end))
}

// headsForExit reports whether a unit that rolls out has no order but to do so.
func (u *unit) headsForExit() bool { return u.task.kind == order.Move && u.task.pos == u.course.end }

func (w *World) changeExit(u, factory *unit) (found bool) {
	first := u.task
	if u.headsForExit() {
		first = task{}
	}
	exit, found := w.exitFor(u, factory, &first)
	if !found {
		return false
	}
	if u.headsForExit() {
		u.task.pos = exit
	}
	u.course.end = exit
	return true
}

// roll takes a unit a tick's way by one point to another, whichever way its hull points as yet.
func (u *unit) roll(by, to fixed.Vec) {
	u.steer(by, 0, false)
	stride := max(u.speed, u.def.Acceleration, 2)
	u.step = by.Sub(u.pos).Limit(stride)
	if u.pos.Add(u.step) == by {
		u.step = u.step.Add(to.Sub(by).Limit(stride - u.step.Len()))
	}
}

// emerge ends a unit's way out of a factory, which may be gone. One without orders makes room for the next.
func (w *World) emerge(u, factory *unit) {
	if u.headsForExit() && factory != nil {
		u.task.pos = w.rallyBeyond(u, factory)
	}
	u.labour.shutIn = 0
	u.course = course{goal: u.pos}
	u.steer(u.pos.Add(u.heading.Vec(fixed.Cell)), 0, false)
}

// rallyBeyond returns the default rally point of a unit that rolls out: on its exit's side of any wall,
// and farther out when friends fill the ground there, so that they do not back up into the exit.
func (w *World) rallyBeyond(u, factory *unit) (rally fixed.Vec) {
	for distance := rallyGap; distance <= farthestRally; distance += rallyGap {
		rally = w.clearOf(factory.site(), w.spaceOf(u), u.course.end, distance-fixed.Dist(u.def.Size)*fixed.Cell/2)
		var taken int64
		w.found = w.land.gather(w.found[:0], rally, rallyGap/2, u.team)
		for _, b := range w.found {
			taken += fixed.Dist(b.radius).Squared()
		}
		if 2*taken < (rallyGap / 2).Squared() {
			break
		}
	}
	return rally
}

// release makes the unit that a factory has finished, unless that has no way out.
func (w *World) release(factory *unit, t rules.TypeID) (released bool) {
	def, heading := w.rules.Type(t), factory.door().Outwards()
	var exit fixed.Vec
	if def.Drives() {
		var found bool
		unborn := unit{typ: t, owner: factory.owner, unitCache: unitCache{def: def, team: factory.team}}
		exit, found = w.exitFor(&unborn, factory, &factory.task)
		if !found {
			w.waitInside(factory)
			return false
		}
		heading = unborn.inside(factory.site(), exit).Sub(factory.pos).Angle()
	}
	made := w.spawn(factory.owner, t, factory.pos, heading)
	if def.Drives() {
		made.course = course{phase: leavingFactory, goal: factory.pos, end: exit}
	}
	w.rally(made, factory)
	w.complete(made)
	return true
}
