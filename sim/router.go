package sim

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/nav"
)

// Limits of the work on routes, in the steps of [nav.Planner].
const (
	// allSearchSteps is shared out among the seats, up to mostSearchSteps each. A seat has its share twice in a tick:
	// for units as they come, and for those that have to wait.
	allSearchSteps  = 160_000
	mostSearchSteps = 60_000
	// An exact search gives way to stretches after one share, or as early as leastExactSteps if many wait.
	leastExactSteps = 2_000
	stepsPerCorner  = 40 // of a new route
)

// router finds the ways of one seat's units in a tick. Its budget is
// its own, so that nothing that other seats do can delay it, or show in it.
type router struct {
	nav.Planner
	joinSteps int32
	waiting   []request
	blockades []knownBlockade
}

// request is a unit that waits for a search. A unit makes one in each tick, for as long as it needs it.
type request struct {
	slot   int32
	waited fixed.Tick
	trip   trip
}

// effort is what may be spent on finding a unit's way.
type effort struct {
	join  bool  // it may look for a route to share
	exact int32 // the limit of an exact search; 0 for no search at all
}

func (w *World) resetRouters() {
	for i := range w.seats {
		r := &w.routers[i]
		r.Reset()
		r.joinSteps = 0
		r.waiting, r.blockades = r.waiting[:0], r.blockades[:0]
	}
}

func (w *World) searchBudget() int32 { return min(allSearchSteps/int32(len(w.seats)), mostSearchSteps) }

// effortNow returns what a unit may spend without waiting for its turn.
func (w *World) effortNow(u *unit) effort {
	r := &w.routers[u.owner]
	e := effort{join: r.joinSteps < w.searchBudget()/2}
	if e.join && r.Steps < w.searchBudget() && !u.course.queued() {
		e.exact = w.searchBudget()
	}
	return e
}

// plan finds a unit a way, or has it wait for one.
func (w *World) plan(u *unit, t trip) {
	if !w.findWay(u, t, w.effortNow(u)) {
		w.request(u, t)
	}
}

func (w *World) request(u *unit, t trip) {
	c, r := &u.course, &w.routers[u.owner]
	c.waited = min(c.waited+1, longestWait)
	r.waiting = append(r.waiting, request{u.id.Slot(), c.waited, t})
}

// serveRequests searches for the units that wait, as far as each seat's budget goes. In every other tick the
// smallest groups and the latest orders come first, so that an order to one unit does not wait behind an
// order to a thousand. In the others those who have waited longest do, so that all have their turn.
func (w *World) serveRequests() {
	first := longestWaitFirst
	if w.tick%2 == 0 {
		first = smallestGroupFirst
	}
	for i := range w.seats {
		r := &w.routers[i]
		if r.Steps >= w.searchBudget() { // the tick of a great order is long enough as it is
			r.waiting = slices.DeleteFunc(r.waiting, func(q request) bool { return q.waited == 1 })
		}
		if len(r.waiting) == 0 {
			continue
		}
		slices.SortStableFunc(r.waiting, first)
		e := effort{join: true, exact: max(w.searchBudget()/int32(len(r.waiting)), leastExactSteps)}
		// The first may have to make a field for the others, and does not count.
		w.serve(r.waiting[0], e)
		limit := r.Steps + r.joinSteps + w.searchBudget()
		for rest := r.waiting[1:]; len(rest) > 0 && r.Steps+r.joinSteps < limit; rest = rest[1:] {
			w.serve(rest[0], e)
		}
	}
}

func (w *World) serve(q request, e effort) {
	if u := &w.units[q.slot]; u.course.queued() {
		w.findWay(u, q.trip, e)
	}
}

func longestWaitFirst(a, b request) int {
	return cmp.Or(cmp.Compare(b.waited, a.waited), cmp.Compare(a.slot, b.slot))
}

func smallestGroupFirst(a, b request) int {
	return cmp.Or(
		cmp.Compare(a.trip.place.spread, b.trip.place.spread), cmp.Compare(a.waited, b.waited), cmp.Compare(a.slot, b.slot),
	)
}

// searchRoute returns the number of a new route from where a unit is, or 0 if there is no way.
func (w *World) searchRoute(u *unit, to fixed.Vec, exactSteps int32) int32 {
	return w.addRoute(u, to, w.routers[u.owner].Route(w.spaceOf(u), u.pos, to, exactSteps))
}

// routeAround returns a new, whole route for a unit, or nil if it needs none, or none is found within the budget.
func (w *World) routeAround(u *unit, from, to fixed.Vec) *route {
	r, space := &w.routers[u.owner], w.spaceOf(u)
	if r.Steps >= w.searchBudget() || space.Clear(from, to) {
		return nil
	}
	return w.route(w.addRoute(u, to, r.Exact(space, from, to, w.searchBudget())))
}
