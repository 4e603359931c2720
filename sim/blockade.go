package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
)

// access is how near a unit can get to the goal of its trip, as far as its team knows.
type access uint8

const (
	accessible access = iota // there, or next to the building or wall that the goal lies on
	cutOff                   // terrain keeps it far away, for good
	blockaded                // buildings do, for as long as they stand
	accesses
)

const (
	// farOff is how far from its goal, besides its group's spread, terrain may keep a unit without its player being told.
	farOff = 6 * fixed.Cell
	// blockadeTimeout is how long a unit waits at a blockade if it has other orders to get on with.
	blockadeTimeout = 20 * fixed.Second
	longestWait     = 600 * fixed.Second // that is counted
	// crowdRadius is how far from a blockade a unit may stop, behind friends that wait there.
	crowdRadius = 24 * fixed.Cell
)

// locate returns where a unit's trip should end. For a blockaded one, that is where it would without buildings.
func (w *World) locate(u *unit, t trip) (end fixed.Vec, how access) {
	goal, space := u.course.goal, w.spaceOf(u)
	if space.Connected(u.pos, goal) {
		return goal, accessible
	}
	wanted := space.Bare().Reachable(u.pos, goal)
	if !wanted.Within(goal, farOff+t.place.spread) {
		how = cutOff
	}
	if end, found := space.Beside(u.pos, wanted); found {
		return end, how
	}
	reach := t.reach
	if !u.def.Terrain.Has(w.terrain.At(grid.CellAt(goal))) {
		reach = max(reach, farOff) // either side of a wall will do
	}
	if end, found := space.ReachableWithin(u.pos, goal, reach); found {
		return end, how
	}
	// A member whose own place is shut in has done its part when it is with its group.
	if t.place.offset != (fixed.Vec{}) {
		if _, found := space.Beside(u.pos, space.Bare().Reachable(u.pos, goal.Sub(t.place.offset))); found {
			return space.Reachable(u.pos, wanted), how
		}
	}
	return wanted, blockaded
}

// knownBlockade is one that was found in this tick. It holds for the neighbours of the unit that it was found for.
type knownBlockade struct {
	nav.Blockade
	space      *nav.Space
	from, goal fixed.Vec
}

// findBlockade returns where buildings stop a unit on its way to end. It fails if that takes more than the effort.
func (w *World) findBlockade(u *unit, t trip, end fixed.Vec, e effort) (blockade nav.Blockade, found bool) {
	c, space, r := &u.course, w.spaceOf(u), &w.routers[u.owner]
	holds := func(b nav.Blockade) bool {
		return space.Connected(u.pos, b.Stand) && !space.Connected(u.pos, b.Barrier)
	}
	// It stays with the one that it has, or it could go to and fro between two.
	if kept := (nav.Blockade{Stand: c.end, Barrier: c.barrier}); c.access == blockaded && holds(kept) {
		return kept, true
	}
	goal := c.goal.Sub(t.place.offset)
	for _, b := range r.blockades {
		if b.space == space && b.goal == goal && b.from.Within(u.pos, joinReach+2*t.place.spread) && holds(b.Blockade) {
			return b.Blockade, true
		}
	}
	if e.exact == 0 {
		return blockade, false
	}
	blockade = r.Blockade(space, u.pos, end, e.exact)
	r.blockades = append(r.blockades, knownBlockade{blockade, space, u.pos, goal})
	return blockade, true
}

func (c *course) waitsAtBlockade() bool { return c.phase == arrived && c.access == blockaded }

// behindCrowd reports whether the ground between a unit and its blockade is taken by friends that wait there.
func (w *World) behindCrowd(u *unit) bool {
	c := &u.course
	if c.access != blockaded || !w.every(4, u) || !u.pos.Within(c.end, crowdRadius) {
		return false
	}
	distance := c.end.Sub(u.pos).Len()
	var taken int64
	touches := false
	w.found = w.land.gather(w.found[:0], c.end, distance, u.team)
	for _, b := range w.found {
		if w.units[b.slot].course.waitsAtBlockade() {
			taken += fixed.Dist(b.radius).Squared()
			touches = touches || b.pos.Within(u.pos, fixed.Dist(b.radius)+u.def.Radius+fixed.Cell)
		}
	}
	// They have at most the half of the circle that lies before the blockade, and should stand loosely.
	return touches && (10*taken >= distance.Squared() || c.stalled > fixed.Second/2)
}

// blockedTooLong reports whether a unit has waited long enough at a blockade to go on to its next order.
func (w *World) blockedTooLong(u *unit) bool {
	return u.course.waitsAtBlockade() && u.course.waited >= blockadeTimeout && len(u.queue) > 0
}
