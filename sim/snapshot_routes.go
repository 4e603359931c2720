package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

func (s *state) walkRoutes(w *codec.Walker) {
	codec.Slice(w, "routes", &s.routes, 2*maxSlots, (*route).walk)
}

func (s *state) walkGhosts(w *codec.Walker) {
	codec.Slice(w, "ghosts", &s.ghosts, order.MaxSeats*maxSlots, (*ghost).walk)
}

func (c *course) walk(w *codec.Walker) {
	codec.Int(w, "phase", &c.phase)
	w.Bool("bumped", &c.bumped)
	w.Vec("goal", &c.goal)
	w.VecNear("end", &c.end, c.goal)
	w.VecNear("aim", &c.aim, c.end)
	codec.Int(w, "route", &c.route)
	codec.Int(w, "leg", &c.leg)
	codec.Int(w, "stalled", &c.stalled)
	codec.Int(w, "urged", &c.urged)
	if w.Version() >= 5 {
		codec.Int(w, "to_go", &c.toGo)
		codec.Optional(w, "hindrance", &c.hindrance, (*hindrance).walk)
	}
}

func (h *hindrance) walk(w *codec.Walker) {
	codec.Int(w, "access", &h.access)
	w.Vec("barrier", &h.barrier)
	codec.Int(w, "left", &h.left)
	codec.Int(w, "waited", &h.waited)
	w.Bool("hemmed", &h.hemmed)
	codec.Int(w, "strays", &h.strays)
}

func (r *route) walk(w *codec.Walker) {
	codec.Int(w, "width", &r.width)
	w.Bool("outdated", &r.outdated)
	codec.Slice(w, "corners", &r.corners, maxCorners, (*corner).walk)
	if w.Version() >= 4 {
		codec.Int(w, "terrain", &r.terrain)
	} else if len(r.corners) > 0 {
		r.terrain = grid.Land
	}
	if w.Version() >= 5 {
		codec.Int(w, "team", &r.team)
		w.Vec("goal", &r.goal)
		codec.Int(w, "left", &r.left)
	}
}

func (c *corner) walk(w *codec.Walker) {
	w.Vec("pos", &c.pos)
	if w.Version() < 5 {
		var lanes fixed.Vec
		w.Vec("room", &lanes)
	}
}

func (g *ghost) walk(w *codec.Walker) {
	codec.Int(w, "team", &g.team)
	codec.Int(w, "id", &g.ID)
	codec.Int(w, "type", &g.Type)
	codec.Int(w, "owner", &g.Owner)
	w.Vec("pos", &g.Pos)
	codec.Int(w, "built", &g.Built)
	if w.Version() >= 5 {
		codec.Int(w, "heading", &g.Heading)
	}
}

func (w *World) validCourse(c *course) bool {
	switch {
	case c.phase >= phases || !bounded(farthest, c.goal, c.end, c.aim) || !within(c.stalled, 0, maxStall):
		return false
	case c.access >= accesses || !bounded(farthest, c.barrier) || !within(c.waited, 0, longestWait):
		return false
	case !within(c.toGo, 0, longestRoute):
		return false
	case c.route == 0:
		return c.phase != routed
	default:
		return within(c.route, 1, int32(len(w.routes))) && within(c.leg, 1, w.route(c.route).last())
	}
}

func (w *World) validateRoute(r *route) string {
	astray := func(c corner) bool { return !bounded(farthest, c.pos) }
	switch {
	case len(r.corners) == 0 && r.width == 0:
	case len(r.corners) < 2 || r.width != 1 && r.width != 2 && r.width != 4 || w.paths.Space(r.terrain, 1) == nil:
		return "shape"
	case slices.ContainsFunc(r.corners, astray):
		return "corner"
	case !bounded(farthest, r.goal) || !r.outdated && only(r.team)&w.teamsInMatch() == 0:
		return "goal or team"
	}
	return ""
}

func (w *World) validateGhost(g *ghost) string {
	switch {
	case !w.rules.Has(g.Type) || g.Pos != w.terrain.Clamp(g.Pos):
		return "type or place"
	case int(g.Owner) >= len(w.seats) || only(g.team)&w.teamsInMatch() == 0:
		return "owner or witness"
	}
	return ""
}
