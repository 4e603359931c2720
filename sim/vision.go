package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// ghost is an enemy building, or building site, as a team last saw it. It stays until the team knows better.
type ghost struct {
	team order.Team
	view.Ghost
}

// updateVision ends a tick: it finds out who sees what, and what they will remember.
func (w *World) updateVision() {
	w.indexUnits()
	w.cover()
	for i := range w.units {
		u := &w.units[i]
		if !u.exists() {
			continue
		}
		before := u.seenBy
		w.spot(u)
		if u.blocksGround() {
			w.leaveGhosts(u, before&^u.seenBy)
			w.chartFor(u, u.seenBy)
		}
	}
	w.forgetGhosts()
	w.reviewRoutes()
	w.markRemembered()
	w.countIncoming()
	w.noticeWrecks()
}

// refreshCaches brings the caches up to date with the state, and changes none of it.
func (w *World) refreshCaches() {
	if w.cachesValid {
		return
	}
	w.cachesValid = true
	w.reserveSlots() // now, while a world loads, rather than in its first tick
	w.indexUnits()
	w.cover()
	for i := range w.units {
		if u := &w.units[i]; u.exists() {
			w.spot(u)
			if u.blocksGround() {
				w.chartFor(u, u.seenBy)
			}
		}
	}
	w.dropNews()
	w.markRemembered()
	w.countIncoming()
}

// spot works out which teams see a unit, and which have it on radar.
func (w *World) spot(u *unit) {
	u.seenBy = u.team
	u.onRadarOf, u.remembered = 0, 0
	pos := w.terrain.Clamp(u.pos)
	sector := w.sighted.of(tileOf(pos))
	if u.blocksGround() {
		u.seenBy |= w.seeing(pos, u.def.Size, ^u.team)
	} else {
		for t := w.sighted.teams[sector] &^ u.team; t != 0; t = t.rest() {
			if w.knowledge[t.first()].sight.Covers(pos) {
				u.seenBy |= only(t.first())
			}
		}
	}
	if w.scanned.teams[sector]&^u.seenBy != 0 {
		w.detect(u, pos, sector)
	}
}

func tileOf(p fixed.Vec) grid.Cell {
	return grid.Cell{X: int32(p.X >> view.TileBits), Y: int32(p.Y >> view.TileBits)}
}

// sightedAround returns the teams that may see a part of a building.
func (w *World) sightedAround(p fixed.Vec, size int32) teams {
	corner := fixed.Vec{X: fixed.Dist(size+1) * fixed.Cell / 2, Y: fixed.Dist(size+1) * fixed.Cell / 2}
	return w.sighted.within(w.land.cellOf(p.Sub(corner)), w.land.cellOf(p.Add(corner)))
}

// seeing returns those of some teams that see any part of a site.
func (w *World) seeing(pos fixed.Vec, size int32, among teams) (found teams) {
	for t := w.sightedAround(pos, size) & among; t != 0; t = t.rest() {
		if coversAny(&w.knowledge[t.first()].sight, grid.Footprint(pos, size)) {
			found |= only(t.first())
		}
	}
	return found
}

func coversAny(c *view.Coverage, site grid.Rect) bool {
	low, high := tileOf(site.Min.Corner()), tileOf(site.Max.Corner().Sub(fixed.Vec{X: 1, Y: 1}))
	for y := low.Y; y <= high.Y; y++ {
		for x := low.X; x <= high.X; x++ {
			if c.Tile(x, y) {
				return true
			}
		}
	}
	return false
}

// seesSite reports whether a team would see a building of type t at pos.
func (w *World) seesSite(team order.Team, t rules.TypeID, pos fixed.Vec) bool {
	return w.seeing(pos, w.rules.Type(t).Size, only(team)) != 0
}

// knownTo reports whether a team can tell where the unit is right now.
func (u *unit) knownTo(team teams) bool { return (u.seenBy|u.onRadarOf)&team != 0 }

func (w *World) siteOf(g *ghost) grid.Rect { return grid.Footprint(g.Pos, w.rules.Type(g.Type).Size) }

func (w *World) leaveGhosts(u *unit, lostBy teams) {
	for ; lostBy != 0; lostBy = lostBy.rest() {
		seen := view.Ghost{ID: u.id, Type: u.typ, Owner: u.owner, Pos: u.pos, Built: u.built(), Heading: u.heading}
		w.ghosts = append(w.ghosts, ghost{lostBy.first(), seen})
		w.charts[lostBy.first()].add(u.site())
	}
}

func (w *World) forgetGhosts() {
	kept := w.ghosts[:0]
	for i := range w.ghosts {
		g := &w.ghosts[i]
		if w.seats[g.Owner].defeated || w.seesSite(g.team, g.Type, g.Pos) || w.knownGone(g) {
			w.charts[g.team].remove(w.siteOf(g))
		} else {
			kept = append(kept, *g)
		}
	}
	w.ghosts = kept
}

// knownGone reports whether a team can tell, without seeing a ghost's place, that its unit is not there:
// radar shows no blip, or a unit that was built in the field has been met elsewhere.
func (w *World) knownGone(g *ghost) bool {
	u := w.unit(g.ID)
	if u != nil && u.pos == g.Pos {
		return false
	}
	return w.knowledge[g.team].radar.Covers(g.Pos) || u != nil && u.knownTo(only(g.team))
}

func (w *World) markRemembered() {
	for i := range w.ghosts {
		g := &w.ghosts[i]
		if u := w.unit(g.ID); u != nil && u.pos == g.Pos {
			u.remembered |= only(g.team)
		}
	}
}
