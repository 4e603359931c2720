package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/nav"
)

const (
	// maxBreadth is the most that a group's lanes reach to either side of its middle.
	maxBreadth = 12 * fixed.Cell
	// laneLookAhead is how far along its route a member looks for the width of the way.
	laneLookAhead = 6 * fixed.Cell
	lanePeriod    = 12 // ticks between those looks
	// After maxStrays a member gives up its lane, so that no twist of the ground can lead it round in circles.
	maxStrays = 3
)

// crossing is a place on a route, and the line across the route there.
type crossing struct {
	pos   fixed.Vec
	right fixed.Vec // a cell long
	leg   int32
	toEnd fixed.Dist
}

func (x crossing) aside(d fixed.Dist) fixed.Vec { return x.pos.Add(x.right.Scale(int64(d), unitLen)) }

func (x crossing) offsetOf(p fixed.Vec) fixed.Dist {
	return fixed.Dist(p.Sub(x.pos).Dot(x.right) / unitLen)
}

// progress returns the distance to the route's end from the point of a leg that is level with p.
func (r *route) progress(leg int32, p fixed.Vec) fixed.Dist {
	c := &r.corners[leg]
	return c.toEnd + fixed.Dist(c.pos.Sub(p).Dot(c.in)/unitLen)
}

// toGo returns how far it is from p, on a leg, to a place beside the route's end.
func (r *route) toGo(leg int32, p, place fixed.Vec) fixed.Dist {
	beyond := fixed.Dist(place.Sub(r.end).Dot(r.corners[r.last()].in) / unitLen)
	if r.left > 0 {
		beyond = place.Sub(r.end).Len() // the best guess, with the rest of the way unknown
	}
	return fixed.Clamp(r.progress(leg, p)+beyond, 1, longestRoute)
}

// pointAt returns the point at a distance from the route's end, and its leg, which is no earlier than the given one.
func (r *route) pointAt(leg int32, toEnd fixed.Dist) (fixed.Vec, int32) {
	for leg < r.last() && r.corners[leg].toEnd > toEnd {
		leg++
	}
	c := &r.corners[leg]
	return c.pos.Sub(c.in.Scale(int64(max(toEnd-c.toEnd, 0)), unitLen)), leg
}

// crossingAt is pointAt with the direction of the route, which turns smoothly round a corner.
func (r *route) crossingAt(leg int32, toEnd fixed.Dist) crossing {
	before, _ := r.pointAt(leg, toEnd+laneLookAhead/2)
	pos, leg := r.pointAt(leg, toEnd)
	after, _ := r.pointAt(leg, toEnd-laneLookAhead/2)
	return crossing{pos, after.Sub(before).WithLen(fixed.Cell).Right(), leg, toEnd}
}

// outside returns the side of a corner that is away from the wall: 1 for the right, -1 for the left, or 0 at an end.
func (r *route) outside(i int32) fixed.Dist {
	if i == 0 || i == r.last() {
		return 0
	}
	if in, out := r.legs(i); in.Cross(out) > 0 {
		return -1
	}
	return 1
}

// laneAim returns where a member of a group should steer: a little way ahead, in its lane.
// Where walls leave too little room, the lanes close up and are hemmed. Beyond those they part again.
func (r *route) laneAim(space *nav.Space, from fixed.Vec, leg int32, p place) (aim fixed.Vec, hemmed, inView bool) {
	c, here := &r.corners[leg], r.progress(leg, from)
	// The farther out a lane is, the sooner it must make for a gap.
	out := fixed.Abs(fixed.Dist(c.in.Cross(from.Sub(c.pos)) / unitLen))
	lookAhead := laneLookAhead + min(out, maxBreadth)/3
	toEnd := max(here, c.toEnd) - lookAhead
	if toEnd <= 0 {
		return aim, false, false
	}
	x := r.crossingAt(leg, toEnd)
	now := x.offsetOf(from)
	left, right := x.lanes(space, r.middleLane(x, p.breadth, now-p.lane, lookAhead), p.breadth)
	lane := left + (right-left).Scale(int64(p.lane+p.breadth), 2*int64(p.breadth))
	lane = fixed.Clamp(lane, min(now-lookAhead, 0), max(now+lookAhead, 0))

	// A lane that leads into a bay, or up against the wall beside a gap, gives way to the route.
	onwards, nextLeg := r.pointAt(x.leg, toEnd-laneLookAhead)
	if nextLeg != x.leg && !space.Clear(x.pos, onwards) {
		onwards = r.corners[x.leg].pos
	}
	aim = space.InView(onwards, x.pos, x.aside(lane))
	hemmed = right-left < p.breadth*3/2
	for _, aim := range [...]fixed.Vec{aim, aim.Add(x.pos).Scale(1, 2), x.pos} {
		// In a bend that is tighter than the group is broad, the lanes on the inside would run backwards.
		roundsCorner := leg < r.last() && r.passed(leg, aim) && !aim.Within(from, nearCorner)
		if (roundsCorner || r.progress(leg, aim) <= here-laneLookAhead/2) && space.Clear(from, aim) {
			return aim, hemmed, true
		}
		hemmed = true
	}
	return aim, true, false
}

// middleLane returns how far right of the route a group's middle should be at a crossing. A route touches the walls
// that it goes round, so the lanes lie on the outside of each corner, and shift from side to side along a leg.
// It may start at any member, so on its first leg each goes by where the middle is now, if that member is in its lane.
func (r *route) middleLane(x crossing, breadth, now, lookAhead fixed.Dist) fixed.Dist {
	start, end := r.outside(x.leg-1)*breadth, r.outside(x.leg)*breadth
	ahead := max(x.toEnd-r.corners[x.leg].toEnd, 0)
	length := max(r.corners[x.leg-1].toEnd-r.corners[x.leg].toEnd, ahead, 1)
	if r.corners[0].toEnd-r.corners[x.leg-1].toEnd < 2*nearCorner {
		start, length = now, ahead+lookAhead
	}
	return end + (start-end).Scale(int64(ahead), int64(length))
}

// lanes returns the edges of a group's lanes: as near as the walls allow to a breadth round a middle.
func (x crossing) lanes(space *nav.Space, middle, breadth fixed.Dist) (left, right fixed.Dist) {
	probe := func(d fixed.Dist) fixed.Dist {
		if free := space.InView(x.pos, x.pos, x.aside(d)); free != x.aside(d) {
			return x.offsetOf(free)
		}
		return d
	}
	left, right = probe(middle-breadth), probe(middle+breadth)
	switch freeLeft, freeRight := left <= middle-breadth, right >= middle+breadth; {
	case freeLeft && !freeRight:
		left = probe(right - 2*breadth)
	case freeRight && !freeLeft:
		right = probe(left + 2*breadth)
	}
	return left, right
}

// keepsLane reports whether a unit follows a route in its lane, and not from corner to corner.
// It has none on a route to its very own place.
func (c *course) keepsLane(r *route, p place) bool {
	return p.breadth > 0 && c.strays < maxStrays && (r.goal != c.end || c.access == blockaded)
}

// keepLane keeps a member of a group on its route and in its lane. Near its goal it looks for its own way.
func (w *World) keepLane(u *unit, t trip, r *route, bumped bool) {
	c := &u.course
	if !bumped && !w.every(lanePeriod, u) && (!u.pos.Within(c.aim, nearCorner) || !w.every(3, u)) {
		return
	}
	leg := c.leg
	for leg < r.last() && r.passed(leg, u.pos) {
		leg++
	}
	exitRange := t.place.spread + routeExitRange
	nearEnd := r.left == 0 && r.progress(leg, u.pos) < exitRange+laneLookAhead
	switch {
	case nearEnd && (leg == r.last() && u.pos.Within(r.end, exitRange) || w.spaceOf(u).Clear(u.pos, c.end)):
		w.plan(u, t)
	case leg < r.last() && u.pos.Within(r.corners[leg].pos, nearCorner) && w.headFor(u, r, leg+1, t.place):
	case w.headFor(u, r, leg, t.place):
	case leg == c.leg || !w.headFor(u, r, c.leg, t.place):
		c.strays++
		w.plan(u, t)
	}
}
