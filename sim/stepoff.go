package sim

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file gets friends off a building site, and out of any pocket that the building would close.

const (
	// crampedRoom is the cells below which a pocket is too small to leave a friend in. A larger one may be meant for it.
	crampedRoom = 256
	// pocketReach is how far from a site a builder looks for such friends.
	pocketReach = 20 * fixed.Cell
	// How far beyond a foothold a unit goes: off a site, and out of a pocket, where others may follow.
	stepOffGap  = fixed.Cell / 2
	evacuateGap = 3 * fixed.Cell
)

// obstructs reports whether a land unit is in the way of a building on a site.
func (w *World) obstructs(u *unit, site grid.Rect) bool {
	gap := u.pos.Sub(site.Nearest(u.pos))
	return !u.blocksGround() && max(fixed.Abs(gap.X), fixed.Abs(gap.Y)) <= w.spaceOf(u).Clearance()
}

// standingOn returns the land units that are in the way of a building on a site.
func (w *World) standingOn(site grid.Rect) []body {
	w.found = w.land.gather(w.found[:0], site.Centre(), diagonal(site)/2+3*fixed.Cell, allTeams)
	return slices.DeleteFunc(w.found, func(b body) bool { return !w.obstructs(&w.units[b.slot], site) })
}

// clearSite asks the friends that stand on a site to step off it, and reports whether it is empty.
func (w *World) clearSite(site grid.Rect, builder *unit) bool {
	standing := w.standingOn(site)
	gap := min(stepOffGap*fixed.Dist(len(standing)), evacuateGap) // room for those who follow
	for _, b := range standing {
		if u := &w.units[b.slot]; u.team == builder.team && w.canStepAside(u) {
			if place, best := w.wayOff(site, u); best.room > 0 {
				u.stepAside(w.clearOf(site, w.spaceOf(u), place, gap))
			}
		}
	}
	return len(standing) == 0
}

// clearPockets asks the friends that a building on a site would shut in to come out, and reports whether none is left.
// The builder also moves to the side on which its next order lies. Others that hold their position stay.
func (w *World) clearPockets(site grid.Rect, builder *unit) (empty bool) {
	if builder.def.Drives() && w.changeSides(builder, site, stepOffGap) {
		return false
	}
	empty = true
	var whole *nav.Space // the last in which the building was found to part nothing
	w.found = w.land.gather(w.found[:0], site.Centre(), pocketReach, builder.team)
	for _, b := range w.found {
		switch u := &w.units[b.slot]; {
		case u == builder || w.spaceOf(u) == whole || !w.active(u) || u.rollingOut():
		case u.doctrine.Stance == order.HoldPosition && !u.task.isFor(site):
		case !w.spaceOf(u).MayPart(site):
			whole = w.spaceOf(u)
		case w.wouldBeCramped(u, site) && w.changeSides(u, site, evacuateGap):
			empty = false
		}
	}
	return empty
}

func (w *World) wouldBeCramped(u *unit, site grid.Rect) bool {
	w.flood.Start(w.spaceOf(u), u.pos, site)
	return w.flood.Room(crampedRoom) < crampedRoom
}

// changeSides sends a unit to a better side of a site than the one that it is on, and reports whether there is one.
func (w *World) changeSides(u *unit, site grid.Rect, gap fixed.Dist) bool {
	space := w.spaceOf(u)
	if !space.MayPart(site) {
		return false
	}
	here := w.prospectOf(u.pos, space, site, w.destinationAfter(site, u))
	place, best := w.wayOff(site, u)
	if best.rank() <= here.rank() {
		return false
	}
	if w.canStepAside(u) {
		u.stepAside(w.clearOf(site, space, place, gap))
	}
	return true
}

// wayOff returns the nearest place beside a site that a unit can get to, of those from which it can best go on.
func (w *World) wayOff(site grid.Rect, u *unit) (fixed.Vec, prospect) {
	space := w.spaceOf(u)
	places := slices.DeleteFunc(w.footholdsRound(site, space, u.def.Size, u.def.Size), func(f foothold) bool {
		return !space.Connected(u.pos, f.pos)
	})
	for i := range places {
		f := &places[i]
		f.cost = f.pos.Sub(u.pos).LenSquared()
		if !space.Clear(u.pos, f.pos) {
			f.cost += lastResort
		}
		if w.occupied(f.pos, u) {
			f.cost += 2 * lastResort
		}
	}
	return w.bestFoothold(places, space, site, w.destinationAfter(site, u))
}

// occupied reports whether a friend has come to rest where u would stand.
func (w *World) occupied(p fixed.Vec, u *unit) bool {
	everywhere := int64(math.MaxInt64)
	for b := range w.land.outwards(p, u.def.Radius/2, u.team, &everywhere) {
		if friend := &w.units[b.slot]; friend != u && friend.speed == 0 {
			return true
		}
	}
	return false
}

func (t *task) isFor(site grid.Rect) bool { return t.kind == order.Build && t.pos == site.Centre() }

// destinationAfter returns where a unit is bound, other than to a site or out of its way.
func (w *World) destinationAfter(site grid.Rect, u *unit) destination {
	next := &u.task
	for i := 0; next.aside || next.isFor(site); i++ {
		if i == len(u.queue) {
			return destination{}
		}
		next = &u.queue[i]
	}
	return destinationOf(next, w.spaceOf(u))
}

// canStepAside reports whether a friend needs telling to get out of the way. One that is moving may just be passing.
func (w *World) canStepAside(u *unit) bool {
	passing := u.task.kind == order.Move && u.conduct == view.Obeying || u.speed > 0
	return w.active(u) && !u.rollingOut() && !u.task.aside && !passing
}

// stepAside sends a unit to a place before it goes on with its orders.
func (u *unit) stepAside(to fixed.Vec) {
	if u.task.kind == order.Build {
		u.task.waited += siteTimeout / 8 // so that it cannot go to and fro for ever
	}
	u.interrupt(task{kind: order.Move, pos: to, aside: true})
}

// keepAside takes a unit to the very place that it steps aside to, and reports whether it is done with that.
func (w *World) keepAside(u *unit) (done bool) {
	u.task.waited++
	return w.travel(u, trip{goal: u.task.pos}) || u.task.waited > siteTimeout
}
