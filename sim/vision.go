package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// ghost is an enemy building as a team last saw it. It stays until the team sees the place again.
type ghost struct {
	team order.Team
	view.Ghost
}

// updateVision ends a tick: it finds out who sees what, and what they will remember.
func (w *World) updateVision() {
	w.indexUnits()
	w.cover()
	w.forgetGhosts()
	for i := range w.units {
		u := &w.units[i]
		if !u.exists() {
			continue
		}
		before := u.seenBy
		w.spot(u)
		if u.def.IsBuilding() {
			w.leaveGhosts(u, before&^u.seenBy)
		}
	}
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
		}
	}
	w.markRemembered()
	w.countIncoming()
}

// spot works out which teams see a unit, and which have it on radar.
func (w *World) spot(u *unit) {
	u.seenBy = u.team
	u.onRadarOf, u.remembered = 0, 0
	u.incoming = 0
	pos := w.terrain.Clamp(u.pos)
	sector := w.sighted.of(tileOf(pos))
	sighted := w.sighted.teams[sector]
	if u.def.IsBuilding() {
		sighted = w.sightedAround(pos, u.def.Size)
	}
	for t := sighted &^ u.team; t != 0; t = t.rest() {
		if sight := &w.knowledge[t.first()].sight; sight.Covers(pos) || u.def.IsBuilding() && seesCorner(sight, u.site()) {
			u.seenBy |= only(t.first())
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

func seesCorner(sight *view.Coverage, site grid.Rect) bool {
	low, high := site.Min.Corner(), site.Max.Corner().Sub(fixed.Vec{X: 1, Y: 1})
	return sight.Covers(low) || sight.Covers(high) ||
		sight.Covers(fixed.Vec{X: low.X, Y: high.Y}) || sight.Covers(fixed.Vec{X: high.X, Y: low.Y})
}

// seesSite reports whether a team would see a building of type t at pos.
func (w *World) seesSite(team order.Team, t rules.TypeID, pos fixed.Vec) bool {
	sight, size := &w.knowledge[team].sight, w.rules.Type(t).Size
	return w.sightedAround(pos, size)&only(team) != 0 &&
		(sight.Covers(pos) || seesCorner(sight, grid.Footprint(pos, size)))
}

// knownTo reports whether a team can tell where the unit is right now.
func (u *unit) knownTo(team teams) bool { return (u.seenBy|u.onRadarOf)&team != 0 }

func (w *World) leaveGhosts(u *unit, lostBy teams) {
	for ; lostBy != 0; lostBy = lostBy.rest() {
		seen := view.Ghost{ID: u.id, Type: u.typ, Owner: u.owner, Pos: u.pos, Built: u.built(), Heading: u.heading}
		w.ghosts = append(w.ghosts, ghost{lostBy.first(), seen})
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
