package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/view"
)

// trip is where a task wants its unit to go.
type trip struct {
	goal    fixed.Vec
	place   place
	reach   fixed.Dist // being this near the goal is better than waiting at a blockade
	passing bool       // more is to come, so the unit need neither stop nor be exact
}

// phase is how far a unit is with finding its way.
type phase uint8

const (
	parked         phase = iota
	lost                 // waits for a route
	straight             // has its end in plain view
	routed               // follows a route
	arrived              // is as near as it can get
	extending            // an aircraft gains distance for its next pass
	leavingFactory       // walls and neighbours do not count for it yet
	phases
)

// course is a unit's progress on a trip.
type course struct {
	phase   phase
	bumped  bool // it met a wall, and should look about
	goal    fixed.Vec
	end     fixed.Vec // the nearest to the goal that it can get
	aim     fixed.Vec // what it steers at
	route   int32
	leg     int32      // the corner that it heads for
	toGo    fixed.Dist // to its place in a group that keeps pace, when that was last known; else 0
	stalled fixed.Tick // how long others have been in its way
	urged   fixed.Tick // how long it closes in, for friends behind it
	hindrance
}

// hindrance is the part of a course that stays zero on a short way over open ground.
type hindrance struct {
	hemmed  bool  // walls leave its group no room to march abreast
	strays  uint8 // how often its lane has led it out of sight of its route
	access  access
	barrier fixed.Vec  // the first place beyond its end, if that is at a blockade
	left    int32      // that of the last stretch that it drove to the end, or 0
	waited  fixed.Tick // for a search, or at a blockade
}

const (
	replanPeriod = 16 // ticks between checks that the way is still clear
	// A unit this near to its group's goal, besides the group's spread, leaves the shared route.
	routeExitRange = 6 * fixed.Cell
	// This near to the end of a stretch, a unit takes the next.
	nextStretchRange = 24 * fixed.Cell
	nearCorner       = fixed.Cell * 3 / 2
	closeEnough      = fixed.Cell / 8
)

func (c *course) park() {
	c.phase = parked
	c.route, c.leg = 0, 0
}

func (c *course) follow(route int32) {
	c.phase = routed
	c.route = route
}

// queued reports whether the unit has asked for a search.
func (c *course) queued() bool { return c.phase == lost && c.waited > 0 }

// arrivalSlack is how far short of its goal a unit settles for. It grows while a crowd is in the way.
func (c *course) arrivalSlack() fixed.Dist {
	return fixed.Dist(max(c.stalled-fixed.Second/2, 0)) * fixed.Cell / 8
}

// drive takes a land unit a tick's way along a trip, and reports whether it is as near as it can get.
func (w *World) drive(u *unit, t trip) bool {
	c := &u.course
	if c.phase == parked {
		c.aim = u.pos
	}
	// A goal that moves is followed more closely the nearer it is.
	moved := c.goal != t.goal && !c.goal.Within(t.goal, fixed.Cell/2+t.goal.Sub(u.pos).Len()/8)
	if moved {
		c.access, c.left = accessible, 0
	}
	if moved || c.phase == parked {
		c.goal = t.goal
		c.phase, c.waited = lost, 0
	}
	w.navigate(u, t)
	if c.phase == arrived || c.phase != lost && w.atEnd(u, t) {
		c.park()
		c.phase = arrived
		if c.access == blockaded {
			u.conduct = view.Blocked
			c.waited = min(c.waited+1, longestWait)
		} else if t.passing {
			u.steer(u.pos.Add(u.heading.Vec(u.speed*8)), t.place.pace, false)
		}
		return true
	}
	u.steer(c.aim, t.place.pace, c.phase == lost || c.aim == c.end && (!t.passing || c.access == blockaded))
	return false
}

func (w *World) atEnd(u *unit, t trip) bool {
	c := &u.course
	// Where friends have filled a dead end, the last cannot even get its own place in view.
	if c.stalled >= maxStall && u.pos.Within(c.end, farOff) {
		return true
	}
	return u.pos.Within(c.end, tolerance(u, t)) && w.spaceOf(u).Clear(u.pos, c.end) || w.behindCrowd(u)
}

func tolerance(u *unit, t trip) fixed.Dist {
	exactness := closeEnough
	if t.passing {
		exactness = fixed.Cell + u.def.Radius
	}
	return exactness + min(u.course.arrivalSlack(), t.place.spread+3*fixed.Cell)
}

// navigate keeps a unit's aim up to date.
func (w *World) navigate(u *unit, t trip) {
	c := &u.course
	bumped := c.bumped
	due := bumped || w.every(replanPeriod, u)
	c.bumped = false
	r := w.route(c.route)
	switch {
	case c.queued() && !w.every(4, u): // where many wait, they take turns to look for a route to share
		w.request(u, t)
	case c.phase != routed:
		if c.phase == lost || due {
			w.plan(u, t)
		}
	case r.outdated:
		c.left = 0
		w.plan(u, t)
	case c.leg == r.last() && r.left > 0 && u.pos.Within(r.end, nextStretchRange):
		c.left = r.left
		w.plan(u, t)
	case c.keepsLane(r, t.place):
		w.keepLane(u, t, r, bumped)
	case c.leg == r.last():
		if due || u.pos.Within(c.aim, nearCorner) && c.aim != c.end {
			w.plan(u, t)
		}
	default:
		w.followRoute(u, t, r, due)
	}
}

func (w *World) followRoute(u *unit, t trip, r *route, due bool) {
	c := &u.course
	passed := r.passed(c.leg, u.pos)
	// One that has left its group's route for its own stays on that, even if it leads away at first.
	nearGroup := r.goal != c.end && u.pos.Within(c.end, 2*t.place.spread)
	switch {
	case (passed || u.pos.Within(c.aim, nearCorner)) && w.headFor(u, r, c.leg+1, t.place):
		c.bumped = c.leg == r.last() // its own goal may be in view by now
	case passed && w.every(4, u):
		w.plan(u, t)
	case due && (nearGroup || !w.headFor(u, r, c.leg, t.place)):
		w.plan(u, t)
	}
}

// findWay finds a unit a way: straight if it can, else on a route that others
// take, else on a new one. It fails, and leaves the unit lost, if that takes more than the effort.
func (w *World) findWay(u *unit, t trip, e effort) (found bool) {
	c := &u.course
	end, how := w.locate(u, t)
	blockade, located := nav.Blockade{Stand: end}, true
	if how == blockaded {
		blockade, located = w.findBlockade(u, t, end, e)
	}
	same := located && how == c.access && blockade.Stand == c.end
	if same && c.phase == arrived && (how == blockaded || u.pos.Within(end, tolerance(u, t)+fixed.Cell)) {
		return true
	}
	if c.phase != lost {
		c.waited = 0
	}
	c.park()
	c.phase = lost
	if !located {
		return false
	}
	if how != c.access {
		c.left = 0
	}
	c.access = how
	c.end, c.barrier = blockade.Stand, blockade.Barrier
	found = w.setOut(u, t, e)
	if found {
		c.waited = 0
	}
	return found
}

// setOut starts a lost unit on its way to the end of its course.
func (w *World) setOut(u *unit, t trip, e effort) bool {
	c := &u.course
	if w.spaceOf(u).Clear(u.pos, c.end) {
		c.phase = straight
		c.aim = c.end
		return true
	}
	if !e.join {
		return false
	}
	to, slack := w.sharedEnd(u, t)
	if w.joinRoute(u, to, slack, t.place) {
		return true
	}
	if e.exact == 0 {
		return false
	}
	number := w.searchRoute(u, to, e.exact)
	if number == 0 {
		return false
	}
	r := w.route(number)
	c.follow(number)
	c.left = 0
	c.leg, c.aim = 1, r.corners[1].pos
	w.headFor(u, r, 1, t.place)
	return true
}

// sharedEnd returns where a unit's route should lead, and how exactly: while it is far off, to its group's goal.
func (w *World) sharedEnd(u *unit, t trip) (to fixed.Vec, slack fixed.Dist) {
	c, exitRange := &u.course, t.place.spread+routeExitRange
	shared, found := c.end, true
	if c.access != blockaded && t.place.offset != (fixed.Vec{}) {
		goal := c.goal.Sub(t.place.offset)
		shared, found = w.spaceOf(u).ReachableWithin(u.pos, goal, c.end.Sub(goal).Len()+fixed.Cell)
	}
	if !found || u.pos.Within(shared, exitRange) || !shared.Within(c.end, 2*exitRange) {
		return c.end, 0
	}
	return shared, 2 * fixed.Cell
}
