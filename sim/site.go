package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// siteTimeout is how long a builder waits for a site to be cleared, or begun by one who knows how.
const siteTimeout = 20 * fixed.Second

// build takes a builder through a building order: going there, clearing the site, founding, and building.
func (w *World) build(u *unit) (done bool) {
	t := &u.task
	if t.target != 0 {
		begun := w.unit(t.target)
		return begun == nil || begun.finished() || !w.workOn(u, begun, false)
	}
	def := w.rules.Type(t.typ)
	site := grid.Footprint(t.pos, def.Size)
	if begun := w.begunAt(u.team, t.typ, t.pos); begun != nil {
		t.target = begun.id
		return false
	}
	if progress := w.approach(u, t.pos, def.Radius); progress != inReach {
		return progress == unreachable
	}
	switch {
	case !w.paths.Open(site):
		return true
	case u.switches.Has(order.Paused):
	case w.atLimit(u.owner):
		w.alert(limitReached, u)
	case def.IsBuilding() && w.salvageWreck(u, w.wreckOn(site, u)):
	case slices.Contains(u.def.Builds, t.typ) && w.clearSite(site, u):
		t.target = w.startConstruction(u.owner, t.typ, t.pos, t.door).id
	case u.task.kind == order.Build: // it may just have been sent off the site itself
		t.waited++
		return t.waited > siteTimeout
	}
	return false
}

// begunAt returns the friendly unit of a type that stands, or is being built, at a place.
func (w *World) begunAt(team teams, t rules.TypeID, pos fixed.Vec) *unit {
	for _, b := range w.withSpawned(w.near(pos, 0, team, rules.AllLayers)) {
		if u := &w.units[b.slot]; u.team == team && u.typ == t && u.pos == pos && (u.def.IsBuilding() || !u.finished()) {
			return u
		}
	}
	return nil
}

// withSpawned adds the units that are too new for any index.
func (w *World) withSpawned(found []body) []body {
	for _, slot := range w.spawned {
		found = append(found, body{pos: w.units[slot].pos, slot: slot})
	}
	w.found = found
	return found
}

// wreckOn returns a wreck on a site that a builder can take from where it stands, or 0.
func (w *World) wreckOn(site grid.Rect, u *unit) (oldest order.WreckID) {
	for k := range w.wrecksNear(site.Centre(), site.Max.Corner().X-site.Min.Corner().X, u.team) {
		if (oldest == 0 || k.id < oldest) && k.mass > 0 && site.Nearest(k.pos) == k.pos && w.canGetAt(u, k.pos, 0) {
			oldest = k.id
		}
	}
	return oldest
}

// standingOn returns the land units that a building on a site would wall in.
// Those leaving a factory find their own way.
func (w *World) standingOn(site grid.Rect) []body {
	centre := site.Centre()
	reach := centre.Sub(site.Min.Corner()).Len() + 3*fixed.Cell
	found := w.withSpawned(w.land.gather(w.found[:0], centre, reach, allTeams))
	on := found[:0]
	for _, b := range found {
		u := &w.units[b.slot]
		if !u.def.Drives() || u.rollingOut() || u.blocksGround() {
			continue
		}
		if gap := u.pos.Sub(site.Nearest(u.pos)); max(fixed.Abs(gap.X), fixed.Abs(gap.Y)) <= w.spaceOf(u).Clearance() {
			on = append(on, b)
		}
	}
	return on
}

// clearSite asks the friends that stand on a site to step off it, and reports whether it is empty.
func (w *World) clearSite(site grid.Rect, builder *unit) bool {
	standing := w.standingOn(site)
	for _, b := range standing {
		if u := &w.units[b.slot]; u.team == builder.team && u.speed == 0 && u.task.kind != order.Move && w.active(u) {
			u.interrupt(task{kind: order.Move, aside: true, pos: w.wayOff(site, u)})
		}
	}
	return len(standing) == 0
}

// wayOff returns the nearest place beside a site that a unit can drive straight to.
func (w *World) wayOff(site grid.Rect, u *unit) fixed.Vec {
	space := w.spaceOf(u)
	// The margin covers how far short a unit stops when it has more to do.
	margin := space.Clearance() + fixed.Cell/4
	if !u.idle() {
		margin += fixed.Cell + u.def.Radius
	}
	low, high := site.Min.Corner(), site.Max.Corner()
	best, bestCost, bestInwards := u.pos, int64(-1), int64(0)
	for _, p := range [...]fixed.Vec{
		{X: u.pos.X, Y: high.Y + margin}, {X: low.X - margin, Y: u.pos.Y},
		{X: high.X + margin, Y: u.pos.Y}, {X: u.pos.X, Y: low.Y - margin},
	} {
		cost := p.Sub(u.pos).LenSquared()
		if !space.Clear(u.pos, p) {
			cost += 1 << 40
		}
		inwards := p.Sub(w.terrain.Bounds().Centre()).LenSquared()
		if bestCost < 0 || cost < bestCost || cost == bestCost && inwards < bestInwards {
			best, bestCost, bestInwards = p, cost, inwards
		}
	}
	return w.terrain.Clamp(best)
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
