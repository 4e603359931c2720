package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// knowledge is what a team covers now. It is drawn afresh from the units in
// each tick, so there is nothing in it to store or to get out of step.
type knowledge struct{ sight, radar view.Coverage }

// sightPerHeight is how many cells farther a unit sees for each cell that its ground is high.
const sightPerHeight = 2

// ghost is an enemy building as a team last saw it. It stays until the team sees the place again.
type ghost struct {
	team order.Team
	view.Ghost
}

// look ends a tick: it finds out who sees what, and what they will remember.
func (w *World) look() {
	w.indexUnits()
	w.pause()
	w.cover()
	w.pause()
	w.forgetGhosts()
	for i := range w.units {
		u := &w.units[i]
		if !u.exists() {
			continue
		}
		before := u.seenBy
		w.spot(u)
		if u.kind.Class == rules.Building {
			w.leaveGhosts(u, before&^u.seenBy)
		}
	}
	w.markRemembered()
	w.countIncoming()
	w.noticeWrecks()
}

// survey brings the caches up to date with the state, and changes none of it.
func (w *World) survey() {
	if w.surveyed {
		return
	}
	w.surveyed = true
	w.indexUnits()
	w.cover()
	for i := range w.units {
		if u := &w.units[i]; u.exists() {
			w.spot(u)
		}
	}
	w.markRemembered()
	w.countIncoming()
}

func (w *World) cover() {
	for t := w.teamsInMatch(); t != 0; t = t.rest() {
		k := &w.knowledge[t.first()]
		w.uncover(&k.sight)
		w.uncover(&k.radar)
		if w.options.NoFog {
			coverAll(&k.sight)
		}
	}
	for _, x := range [...]*index{&w.land, &w.air, &w.buildings} {
		// Units come tile by tile here, and most would only repeat the circle of the one before.
		var last circle
		for _, b := range x.bodies {
			u := &w.units[b.slot]
			k := &w.knowledge[u.team.first()]
			next := circle{x.cellOf(u.pos), u.team, int32(w.sightOf(u) >> fixed.CellBits)}
			if next.tile != last.tile || next.team != last.team || next.radius > last.radius {
				w.circles.stamp(&k.sight, next.tile, next.radius)
				last = next
			}
			if u.kind.Radar > 0 && u.finished() && !w.unpowered(u) {
				w.circles.stamp(&k.radar, next.tile, int32(u.kind.Radar>>fixed.CellBits))
			}
		}
	}
}

func (w *World) uncover(c *view.Coverage) {
	if c.Bits == nil {
		c.Width, c.Height = w.land.width, w.land.height
		c.Bits = make([]uint64, c.Stride()*c.Height)
	}
	clear(c.Bits)
}

func coverAll(c *view.Coverage) {
	for i := range c.Bits {
		c.Bits[i] = ^uint64(0)
	}
}

func (w *World) sightOf(u *unit) fixed.Dist {
	switch {
	case !u.finished():
		return u.kind.Radius + fixed.Cell
	case u.kind.Class == rules.Air:
		return u.kind.Sight
	default:
		return u.kind.Sight + u.z*sightPerHeight
	}
}

// spot works out which teams see a unit, and which have it on radar.
func (w *World) spot(u *unit) {
	u.seenBy, u.onRadarOf, u.remembered, u.incoming = u.team, 0, 0, 0
	pos := w.terrain.Clamp(u.pos)
	for i := range w.seats {
		team := w.seats[i].team
		switch k := &w.knowledge[team]; {
		case u.seenBy&only(team) != 0:
		case k.sight.Covers(pos) || u.kind.Class == rules.Building && seesCorner(&k.sight, u.site()):
			u.seenBy |= only(team)
		case k.radar.Covers(pos):
			u.onRadarOf |= only(team)
		}
	}
}

func seesCorner(sight *view.Coverage, site grid.Rect) bool {
	low, high := site.Min.Corner(), site.Max.Corner().Sub(fixed.Vec{X: 1, Y: 1})
	return sight.Covers(low) || sight.Covers(high) ||
		sight.Covers(fixed.Vec{X: low.X, Y: high.Y}) || sight.Covers(fixed.Vec{X: high.X, Y: low.Y})
}

// seesSite reports whether a team would see a building of type t at pos.
func (w *World) seesSite(team order.Team, t rules.TypeID, pos fixed.Vec) bool {
	sight := &w.knowledge[team].sight
	return sight.Covers(pos) || seesCorner(sight, grid.Footprint(pos, w.rules.Type(t).Size))
}

// knownTo reports whether a team can tell where the unit is right now.
func (u *unit) knownTo(team teams) bool { return (u.seenBy|u.onRadarOf)&team != 0 }

func (w *World) leaveGhosts(u *unit, lostBy teams) {
	for ; lostBy != 0; lostBy = lostBy.rest() {
		w.ghosts = append(w.ghosts, ghost{lostBy.first(), view.Ghost{ID: u.id, Type: u.typ, Owner: u.owner, Pos: u.pos, Built: u.built()}})
	}
}

func (w *World) forgetGhosts() {
	kept := w.ghosts[:0]
	for _, g := range w.ghosts {
		if !w.seats[g.Owner].defeated && !w.seesSite(g.team, g.Type, g.Pos) {
			kept = append(kept, g)
		}
	}
	w.ghosts = kept
}

func (w *World) markRemembered() {
	for _, g := range w.ghosts {
		if u := w.unit(g.ID); u != nil {
			u.remembered |= only(g.team)
		}
	}
}
