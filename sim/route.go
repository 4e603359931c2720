package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
)

const (
	// searchBudget is the search steps after which no new search begins in a tick. Those who need one wait.
	searchBudget = 40_000
	// maxLanes is the widest that a group stays while it rounds a corner.
	maxLanes = 16 * fixed.Cell
	// joinReach is how far from a route, besides its group's spread, a unit may be and still share it.
	joinReach = 4 * fixed.Cell
)

// route is a way round obstacles. It is searched for once, and shared by every
// unit of its width and terrain that is near it and bound for the same place. A slot
// without corners is vacant.
type route struct {
	width    int32
	terrain  grid.TerrainSet
	outdated bool // a building has come or gone that matters to it
	corners  []corner

	used bool      `walk:"derived"`
	end  fixed.Vec `walk:"derived"` // its last corner
}

// corner is a point of a route.
type corner struct {
	pos  fixed.Vec
	room fixed.Vec // the free ground on the outside of the bend, where a group's lanes are

	in fixed.Vec `walk:"derived"` // the way into it, a cell long
}

// prepareSpaces gives each type that drives the space of its terrain and width.
func (w *World) prepareSpaces() {
	var terrains []grid.TerrainSet
	for i := range w.rules.Units {
		if def := &w.rules.Units[i]; def.Drives() {
			terrains = append(terrains, def.Terrain)
		}
	}
	w.paths = nav.New(w.terrain, terrains...)
	for i := range w.rules.Units {
		if def := &w.rules.Units[i]; def.Drives() {
			w.spaces[i+1] = w.paths.Space(def.Terrain, def.Size)
		}
	}
}

// spaceOf returns the ground as a unit's team knows it, for all that the unit decides.
func (w *World) spaceOf(u *unit) *nav.Space { return w.spaces[u.typ] }

// groundOf returns the ground as it is, for where the unit can really go.
func (w *World) groundOf(u *unit) *nav.Space { return w.spaces[u.typ] }

func (r *route) suits(u *unit) bool {
	return !r.outdated && r.width == u.def.Size && r.terrain == u.def.Terrain
}

func (r *route) last() int32 { return int32(len(r.corners) - 1) }

// measureLegs fills in what follows from the places of the corners.
func (r *route) measureLegs() {
	for i := range r.corners {
		c := &r.corners[i]
		c.in = c.pos.Sub(r.corners[max(i-1, 0)].pos).WithLen(fixed.Cell)
		r.end = c.pos
	}
}

// legs returns the ways into and out of an inner corner, each a cell long.
func (r *route) legs(i int32) (in, out fixed.Vec) { return r.corners[i].in, r.corners[i+1].in }

// passed reports whether p is beyond the line that halves an inner corner.
func (r *route) passed(i int32, p fixed.Vec) bool {
	in, out := r.legs(i)
	return p.Sub(r.corners[i].pos).Dot(in.Add(out)) > 0
}

// lanePoint returns where a member of a group rounds a corner. Those on the
// inside of the bend hug it, and the others keep their distance as room allows.
func (r *route) lanePoint(i int32, p place) fixed.Vec {
	c := r.corners[i]
	if p.spread == 0 || i == r.last() {
		return c.pos
	}
	fromInside := p.spread + p.lane
	if in, out := r.legs(i); in.Cross(out) > 0 {
		fromInside = p.spread - p.lane
	}
	return c.pos.Add(c.room.Limit(2*p.spread).Scale(int64(fromInside), 2*int64(p.spread)))
}

// directions returns the ways in which the route leaves its start and comes to its end.
func (r *route) directions() (leaving, arriving fixed.Angle) {
	const local = 6 * fixed.Cell // bends nearer than this say little about a group's direction
	start, first, last := r.corners[0].pos, int32(1), r.last()-1
	for first < r.last() && r.corners[first].pos.Within(start, local) {
		first++
	}
	for last > 0 && r.corners[last].pos.Within(r.end, local) {
		last--
	}
	return r.corners[first].pos.Sub(start).Angle(), r.end.Sub(r.corners[last].pos).Angle()
}

// routeAround returns a new route for a unit, or nil if it needs none or the budget is spent.
func (w *World) routeAround(u *unit, from, to fixed.Vec) *route {
	if w.spaceOf(u).Clear(from, to) {
		return nil
	}
	return w.route(w.searchRoute(u, from, to))
}

// route returns the route with a number, counted from 1. 0 is none.
func (w *World) route(number int32) *route {
	if number == 0 {
		return nil
	}
	return &w.routes[number-1]
}

// searchRoute returns the number of a new route, or 0.
func (w *World) searchRoute(u *unit, from, to fixed.Vec) int32 {
	if w.searchSteps >= searchBudget {
		return 0
	}
	space := w.spaceOf(u)
	points, steps := space.Route(from, to)
	w.searchSteps += steps
	if len(points) == 0 {
		return 0
	}
	slot := 0
	for slot < len(w.routes) && len(w.routes[slot].corners) > 0 {
		slot++
	}
	if slot == len(w.routes) {
		w.routes = append(w.routes, route{})
	}
	r := &w.routes[slot]
	r.width, r.terrain = u.def.Size, u.def.Terrain
	for _, p := range points {
		r.corners = append(r.corners, corner{pos: p})
	}
	r.measureLegs()
	r.measureRoom(space)
	w.note(Flow{kind: flowRouted, by: u.actor(), number: uint32(slot + 1), amount: steps})
	return int32(slot + 1)
}

// measureRoom finds how wide a group can stay at each corner. Every lane must
// have the next corner in view, and they narrow like a funnel before a gap.
func (r *route) measureRoom(space *nav.Space) {
	widest := maxLanes
	for i := r.last() - 1; i > 0; i-- {
		at, next := r.corners[i].pos, r.corners[i+1].pos
		in, out := r.legs(i)
		outwards := in.Add(out).Right().WithLen(min(widest+next.Sub(at).Len()/3, maxLanes))
		if in.Cross(out) > 0 {
			outwards = outwards.Scale(-1, 1)
		}
		outermost := space.InView(next, at, space.InView(at, at, at.Add(outwards)))
		r.corners[i].room = outermost.Sub(at)
		widest = r.corners[i].room.Len()
	}
}

// joinRoute puts a unit on a route that ends within slack of a place, if there is one close by.
func (w *World) joinRoute(u *unit, to fixed.Vec, slack fixed.Dist, p place) bool {
	for i := range w.routes {
		r := &w.routes[i]
		if !r.end.Within(to, slack) || !r.suits(u) || !w.spaceOf(u).Clear(r.end, to) {
			continue
		}
		for leg := r.last(); leg > 0; leg-- {
			near := nearLine(r.corners[leg-1].pos, r.corners[leg].pos, u.pos, joinReach+p.spread)
			if near && (leg == r.last() || !r.passed(leg, u.pos)) && w.headFor(u, r, leg, p) {
				u.course.phase = routed
				u.course.route = int32(i + 1)
				return true
			}
		}
	}
	return false
}

// headFor aims a unit at a corner of a route, in its lane if possible. It fails if the corner is out of view.
func (w *World) headFor(u *unit, r *route, leg int32, p place) bool {
	corner, lane := r.corners[leg].pos, r.lanePoint(leg, p)
	for _, aim := range [...]fixed.Vec{lane, lane.Add(corner).Scale(1, 2), corner} {
		if w.spaceOf(u).Clear(u.pos, aim) {
			u.course.leg, u.course.aim = leg, aim
			return true
		}
		if aim == corner {
			break
		}
	}
	return false
}

// nearLine reports whether p is within reach of the line from a to b.
func nearLine(a, b, p fixed.Vec, reach fixed.Dist) bool {
	if p.X < min(a.X, b.X)-reach || p.X > max(a.X, b.X)+reach || p.Y < min(a.Y, b.Y)-reach || p.Y > max(a.Y, b.Y)+reach {
		return false
	}
	line := b.Sub(a)
	length := int64(max(line.Len(), 1))
	return p.Within(a.Add(line.Scale(fixed.Clamp(p.Sub(a).Dot(line)/length, 0, length), length)), reach)
}

// closeRoutes outdates the routes that a new building cuts.
func (w *World) closeRoutes(site grid.Rect) {
	centre := site.Centre()
	for i := range w.routes {
		r := &w.routes[i]
		reach := fixed.Dist(site.Max.X-site.Min.X+r.width) * fixed.Cell
		for leg := r.last(); leg > 0 && !r.outdated; leg-- {
			a, b := r.corners[leg-1].pos, r.corners[leg].pos
			r.outdated = nearLine(a, b, centre, reach) && !w.paths.Space(r.terrain, r.width).Clear(a, b)
		}
	}
}

// reconsiderRoutes outdates the routes that could be much shorter by way of a site that has opened.
func (w *World) reconsiderRoutes(site grid.Rect) {
	const worthwhile = 3 * int64(fixed.Cell)
	for i := range w.routes {
		r := &w.routes[i]
		if len(r.corners) == 0 {
			continue
		}
		var length int64
		for leg := r.last(); leg > 0; leg-- {
			length += int64(r.corners[leg].pos.Sub(r.corners[leg-1].pos).Len())
		}
		across := site.Centre().Sub(r.corners[0].pos).Len() + r.end.Sub(site.Centre()).Len()
		r.outdated = r.outdated || int64(across)+worthwhile < length
	}
}

// releaseRoutes vacates the routes that nobody follows.
func (w *World) releaseRoutes() {
	for i := range w.units {
		u := &w.units[i]
		if !u.steered && u.course.phase == routed {
			u.course.park()
		}
		if r := w.route(u.course.route); r != nil {
			r.used = true
		}
	}
	for i := range w.routes {
		r := &w.routes[i]
		if !r.used {
			*r = route{corners: r.corners[:0]}
		}
		r.used = false
	}
}
