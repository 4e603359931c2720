package sim

import "github.com/ackack-rts/ackack/sim/fixed"

// trip is where a task wants its unit to go.
type trip struct {
	goal    fixed.Vec
	place   place
	passing bool // more is to come, so the unit need neither stop nor be exact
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
	stalled fixed.Tick // how long others have been in its way
	urged   fixed.Tick // how long it closes in, for friends behind it
}

const (
	replanPeriod = 16 // ticks between checks that the way is still clear
	// A unit this near to its group's goal, besides the group's spread, leaves the shared route.
	routeExitRange = 6 * fixed.Cell
	nearCorner     = fixed.Cell * 3 / 2
	closeEnough    = fixed.Cell / 8
	brakePower     = 2 // times the acceleration
)

func (c *course) park() {
	c.phase = parked
	c.route, c.leg = 0, 0
}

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
	if c.phase == parked || c.goal != t.goal && !c.goal.Within(t.goal, fixed.Cell/2+t.goal.Sub(u.pos).Len()/8) {
		c.goal = t.goal
		c.phase = lost
	}
	w.navigate(u, t)
	if c.phase == arrived || c.phase != lost && u.pos.Within(c.end, tolerance(u, t)) && w.spaceOf(u).Clear(u.pos, c.end) {
		c.park()
		c.phase = arrived
		if t.passing {
			u.steer(u.pos.Add(u.heading.Vec(u.speed*8)), t.place.pace, false)
		}
		return true
	}
	u.steer(c.aim, t.place.pace, c.phase == lost || c.aim == c.end && !t.passing)
	return false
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
	due := c.bumped || w.every(replanPeriod, u)
	c.bumped = false
	r := w.route(c.route)
	switch {
	case c.phase != routed:
		if c.phase == lost || due {
			w.plan(u, t)
		}
	case r.outdated:
		w.plan(u, t)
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
	switch {
	case (passed || u.pos.Within(c.aim, nearCorner)) && w.headFor(u, r, c.leg+1, t.place):
		c.bumped = c.leg == r.last() // its own goal may be in view by now
	case u.pos.Within(c.aim, closeEnough) && c.aim != r.corners[c.leg].pos:
		c.aim = r.corners[c.leg].pos
	case passed && w.every(4, u):
		w.plan(u, t)
	case due && (u.pos.Within(c.end, 2*t.place.spread) || !w.headFor(u, r, c.leg, t.place)):
		w.plan(u, t)
	}
}

// plan finds a unit a way: straight if it can, else on a route that others
// take, else on a new one. If the tick's searching is used up, it stays lost.
func (w *World) plan(u *unit, t trip) {
	c, space := &u.course, w.spaceOf(u)
	end := space.Reachable(u.pos, c.goal)
	if c.phase == arrived && end == c.end && u.pos.Within(end, tolerance(u, t)+fixed.Cell) {
		return
	}
	c.park()
	c.end = end
	if space.Clear(u.pos, end) {
		c.phase = straight
		c.aim = end
		return
	}
	to, slack := end, fixed.Dist(0)
	if shared := space.Reachable(u.pos, c.goal.Sub(t.place.offset)); !u.pos.Within(shared, t.place.spread+routeExitRange) {
		to, slack = shared, 2*fixed.Cell
	}
	// Where many are lost at once, they take turns to look for a route to share.
	c.phase = lost
	if w.searchSteps >= searchBudget && !w.every(4, u) || w.joinRoute(u, to, slack, t.place) {
		return
	}
	c.route = w.searchRoute(u, u.pos, to)
	if c.route != 0 {
		r := w.route(c.route)
		c.phase = routed
		c.leg, c.aim = 1, r.corners[1].pos
		w.headFor(u, r, 1, t.place)
	}
}

// steer turns and speeds a land unit towards a point, as a tracked vehicle
// does: it slows for a bend, and turns on the spot for a sharp one.
func (u *unit) steer(aim fixed.Vec, pace fixed.Dist, stopThere bool) {
	def, way := u.def, aim.Sub(u.pos)
	distance, top := way.Len(), def.Speed
	if pace > 0 {
		top = min(top, pace)
	}
	var off fixed.Angle
	if distance > 0 {
		bearing := way.Angle()
		u.heading = u.heading.Toward(bearing, def.Turn)
		off = u.heading.Apart(bearing)
	}
	if off > 0 {
		top = top.Scale(int64(fixed.Quarter-min(off, fixed.Quarter)), int64(fixed.Quarter))
		// Any faster, and its turning circle would go round the point instead of through it.
		top = fixed.Dist(min(int64(top), int64(distance)*int64(def.Turn)/(2*int64(off))))
	}
	brake := def.Acceleration * brakePower
	if stopping := 2 * int64(brake) * int64(distance); stopThere && stopping < top.Squared() {
		top = fixed.Dist(fixed.Sqrt(stopping))
	}
	u.speed = fixed.Clamp(top, u.speed-brake, u.speed+def.Acceleration)
	u.steered = true
	u.step = u.heading.Vec(u.speed)
	if distance <= u.speed && off == 0 {
		u.step = way
	}
}

// coast lets a land unit without a trip roll to a stop.
func (u *unit) coast() {
	u.step = fixed.Vec{}
	if u.course.phase != arrived && !u.rollingOut() {
		u.course.park()
	}
	u.speed = max(u.speed-u.def.Acceleration*brakePower, 0)
	if u.speed > 0 && u.course.phase != arrived {
		u.step = u.heading.Vec(u.speed)
	}
}
