package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// siteTimeout is how long a builder waits for a site to be cleared, or begun by one who knows how.
	siteTimeout = 20 * fixed.Second
	// sitePeriod is the time between two looks at a site for which it waits.
	sitePeriod = fixed.Second / 2
)

// build takes a builder through a building order: going there, clearing the site, founding, and building.
func (w *World) build(u *unit) (done bool) {
	t, def := &u.task, w.rules.Type(u.task.typ)
	site := grid.Footprint(t.pos, def.Size)
	open := w.paths.Open(site)
	if t.target == 0 && !open {
		t.target = w.begunAt(u.team, t.typ, t.pos)
	}
	if t.target != 0 {
		begun := w.unit(t.target)
		return begun == nil || begun.finished() || w.ends(u, w.workOn(u, begun, false))
	}
	if progress := w.approach(u, t.pos, def.Radius); progress != inReach {
		return w.ends(u, progress)
	}
	switch {
	case !open:
		return w.inspect(u, site)
	case u.switches.Has(order.Paused):
		return false
	case w.atLimit(u.owner):
		w.alert(limitReached, u)
		return false
	case def.IsBuilding() && w.clearWrecks(u, site):
		return false
	default:
		return w.foundOrWait(u, site)
	}
}

// inspect has a builder give up a site that is taken, once its team sees by what. Until then it drives nearer.
func (w *World) inspect(u *unit, site grid.Rect) (done bool) {
	u.task.waited++
	if u.task.waited > 2*siteTimeout || w.seesTaken(u.team, site) {
		return w.giveUp(u, view.SiteTaken)
	}
	if w.chartOf(u).Open(site) {
		w.travel(u, trip{goal: u.task.pos})
	}
	return false
}

// foundOrWait begins a builder's building once nobody is on its site, and nobody would be shut in by it.
// For those it waits only so long.
func (w *World) foundOrWait(u *unit, site grid.Rect) (done bool) {
	t := &u.task
	t.waited++
	switch late := t.waited > siteTimeout; {
	case !slices.Contains(u.def.Builds, t.typ):
		return t.waited > siteTimeout+fixed.Second && w.giveUp(u, view.NotBegun)
	case late && len(w.standingOn(site)) > 0:
		return w.giveUp(u, view.SiteTaken)
	case late:
	case t.waited > 1 && !w.every(sitePeriod, u) || !w.clearSite(site, u):
		return false
	case w.rules.Type(t.typ).IsBuilding() && !w.clearPockets(site, u): // a unit closes nothing for good
		return false
	}
	t.target = w.startConstruction(u.owner, t.typ, t.pos, t.door).id
	return false
}

// begunAt returns the friendly unit of a type that stands, or is being built, at a place, or 0.
func (w *World) begunAt(team teams, t rules.TypeID, pos fixed.Vec) order.UnitID {
	for _, b := range w.near(pos, 0, team, rules.AllLayers) {
		if u := &w.units[b.slot]; b.pos == pos && u.typ == t && u.blocksGround() {
			return u.id
		}
	}
	return 0
}

// seesTaken reports whether a team sees something stand on a site.
func (w *World) seesTaken(team teams, site grid.Rect) bool {
	return slices.ContainsFunc(w.near(site.Centre(), diagonal(site)+w.buildings.widest, allTeams, rules.AllLayers),
		func(b body) bool {
			u := &w.units[b.slot]
			return u.blocksGround() && u.seenBy&team != 0 && u.site().Overlaps(site)
		})
}

// clearWrecks has a builder reclaim the wrecks on its site, and reports whether it is still at that.
func (w *World) clearWrecks(u *unit, site grid.Rect) bool {
	t := &u.task
	if w.salvageWreck(u, t.wreck).underWay() {
		return true
	}
	t.wreck = 0
	if !w.canSeekWork(u, orderedWorkBudget) {
		return true
	}
	t.wreck = order.WreckID(w.nearestWork(u, wreckWork, area{box: box{site.Min.Corner(), site.Max.Corner()}}))
	return t.wreck != 0
}

// startConstruction starts a unit that has all its building still to be done.
func (w *World) startConstruction(owner order.Seat, t rules.TypeID, pos fixed.Vec, door grid.Side) *unit {
	u := w.spawn(owner, t, pos, 0)
	w.orient(u, door)
	u.unbuilt = u.def.Work
	u.health = 1
	u.shield = shield{}
	w.occupy(u)
	w.report(view.Started, u)
	return u
}

func diagonal(r grid.Rect) fixed.Dist { return r.Max.Corner().Sub(r.Min.Corner()).Len() }
