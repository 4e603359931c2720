package sim

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
)

const (
	// joinReach is how far from a route, besides its group's spread, a unit may be and still share it.
	joinReach = 4 * fixed.Cell
	// freeJoinSteps is what joining a route may cost before it counts, so that an army sets out as one.
	freeJoinSteps = 32
	stepsPerSweep = 8
)

// route returns the route with a number, counted from 1. 0 is none.
func (w *World) route(number int32) *route {
	if number == 0 {
		return nil
	}
	return &w.routes[number-1]
}

// addRoute keeps a way that was found for a unit, and returns its number, or 0 if it is none.
func (w *World) addRoute(u *unit, goal fixed.Vec, way nav.Way) int32 {
	if len(way.Points) == 0 {
		return 0
	}
	for w.routesInUse < len(w.routes) && len(w.routes[w.routesInUse].corners) > 0 {
		w.routesInUse++
	}
	if w.routesInUse == len(w.routes) {
		w.routes = append(w.routes, route{})
	}
	number := int32(w.routesInUse + 1)
	r := w.route(number)
	r.team = u.team.first()
	r.width, r.terrain = u.def.Size, u.def.Terrain
	r.goal, r.left = goal, way.Left
	for _, p := range way.Points {
		r.corners = append(r.corners, corner{pos: p})
	}
	r.measure()
	w.listRoute(number)
	router := &w.routers[u.owner]
	router.Steps += stepsPerCorner * int32(len(r.corners))
	w.note(Flow{kind: flowRouted, by: u.actor(), number: uint32(number), amount: router.Steps})
	return number
}

func (w *World) listRoute(number int32) {
	c := &w.charts[w.route(number).team]
	i, _ := slices.BinarySearchFunc(c.routes, number, w.compareRoutes)
	c.routes = slices.Insert(c.routes, i, number)
}

// compareRoutes orders routes by their goals, so that those for one place are found quickly.
// Numbers count last, because they depend on the routes of other teams.
func (w *World) compareRoutes(first, second int32) int {
	a, b := w.route(first), w.route(second)
	from, other := a.corners[0].pos, b.corners[0].pos
	return cmp.Or(
		cmp.Compare(a.goal.X, b.goal.X), cmp.Compare(a.goal.Y, b.goal.Y), cmp.Compare(a.left, b.left),
		cmp.Compare(a.length, b.length), cmp.Compare(from.X, other.X), cmp.Compare(from.Y, other.Y),
		cmp.Compare(a.width, b.width), cmp.Compare(a.terrain, b.terrain), cmp.Compare(first, second),
	)
}

// unlistRoutes leaves only current routes on a chart.
func (w *World) unlistRoutes(c *chart) {
	c.routes = slices.DeleteFunc(c.routes, func(number int32) bool { return !w.route(number).current() })
}

// joinRoute puts a unit on a route that leads to within slack of a place, if there is one close by.
func (w *World) joinRoute(u *unit, to fixed.Vec, slack fixed.Dist, p place) (joined bool) {
	listed := w.chartOf(u).routes
	first, _ := slices.BinarySearchFunc(listed, to.X-slack, func(number int32, x fixed.Dist) int {
		return cmp.Compare(w.route(number).goal.X, x)
	})
	reach := joinReach + p.spread
	around := grid.Footprint(u.pos, 1).Grow(int32(reach>>fixed.CellBits) + 1)
	var looked, steps int32
	for _, number := range listed[first:] {
		r := w.route(number)
		if r.goal.X > to.X+slack {
			break
		}
		looked++
		if !r.bounds.Overlaps(around) || !r.goal.Within(to, slack) || !r.leadsOn(u) {
			continue
		}
		leg, cost := w.legInView(u, r, reach, p)
		steps += cost
		if leg > 0 && w.spaceOf(u).Clear(r.goal, to) {
			w.headFor(u, r, leg, p)
			u.course.follow(number)
			joined = true
			break
		}
	}
	steps += looked / 4
	if joined {
		steps = max(steps-freeJoinSteps, 0)
	}
	w.routers[u.owner].joinSteps += steps
	return joined
}

// leadsOn reports whether a route is for the like of a unit, and is no stretch that it has behind it.
func (r *route) leadsOn(u *unit) bool {
	behind := u.course.left > 0 && r.left >= u.course.left
	return r.width == u.def.Size && r.terrain == u.def.Terrain && !behind
}

// legInView returns the last leg of a route that is near a unit and that it can head for, or 0.
func (w *World) legInView(u *unit, r *route, reach fixed.Dist, p place) (leg, steps int32) {
	for leg = r.last(); leg > 0; leg-- {
		steps++
		if !nearLine(r.corners[leg-1].pos, r.corners[leg].pos, u.pos, reach) || leg < r.last() && r.passed(leg, u.pos) {
			continue
		}
		steps += stepsPerSweep
		if _, _, inView := w.aimAt(u, r, leg, p); inView {
			break
		}
	}
	return leg, steps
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
	var released teams
	for i := range w.routes {
		r := &w.routes[i]
		if !r.used && len(r.corners) > 0 {
			released |= only(r.team)
			*r = route{corners: r.corners[:0]}
		}
		r.used = false
	}
	w.routesInUse = 0
	for ; released != 0; released = released.rest() {
		w.unlistRoutes(&w.charts[released.first()])
	}
}
