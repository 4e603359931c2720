package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// longestRoute keeps the sums of legs from overflowing.
const longestRoute = 1 << 29

// route is a way round obstacles, or a stretch of a long one. It is searched for once, and shared by every
// unit of its team, width and terrain that is near it and bound for the same place. A slot
// without corners is vacant.
type route struct {
	team     order.Team
	terrain  grid.TerrainSet
	outdated bool // the team has learnt of a building that matters to it
	width    int32
	goal     fixed.Vec
	left     int32 // as in [nav.Way]: 0 unless it is a stretch
	corners  []corner

	routeCache `walk:"derived"`
}

type routeCache struct {
	used   bool
	end    fixed.Vec // its last corner
	bounds grid.Rect // of its corners
	length int64
}

// corner is a point of a route.
type corner struct {
	pos fixed.Vec

	in    fixed.Vec  `walk:"derived"` // the way into it, a cell long
	toEnd fixed.Dist `walk:"derived"` // along the route
}

// current reports whether units may join the route.
func (r *route) current() bool { return len(r.corners) > 0 && !r.outdated }

func (r *route) last() int32 { return int32(len(r.corners) - 1) }

// measure fills in what follows from the places of the corners.
func (r *route) measure() {
	for i := range r.corners {
		c := &r.corners[i]
		leg, cell := c.pos.Sub(r.corners[max(i-1, 0)].pos), grid.Footprint(c.pos, 1)
		if i == 0 {
			r.bounds = cell
		}
		c.in = leg.WithLen(fixed.Cell)
		r.end = c.pos
		r.bounds = r.bounds.Union(cell)
		r.length += int64(leg.Len())
	}
	for i := r.last(); i > 0; i-- {
		c, before := &r.corners[i], &r.corners[i-1]
		before.toEnd = min(c.toEnd+c.pos.Sub(before.pos).Len(), longestRoute)
	}
}

// legs returns the ways into and out of an inner corner, each a cell long.
func (r *route) legs(i int32) (in, out fixed.Vec) { return r.corners[i].in, r.corners[i+1].in }

// passed reports whether p is beyond the line that halves an inner corner.
func (r *route) passed(i int32, p fixed.Vec) bool {
	in, out := r.legs(i)
	return p.Sub(r.corners[i].pos).Dot(in.Add(out)) > 0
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

// headFor aims a unit at a corner of a route. It fails if the corner is out of view.
func (w *World) headFor(u *unit, r *route, leg int32, p place) bool {
	aim, hemmed, inView := w.aimAt(u, r, leg, p)
	if inView {
		u.course.leg, u.course.aim, u.course.hemmed = leg, aim, hemmed
	}
	return inView
}

// aimAt returns where a unit can drive straight to on a leg of a route: ahead in its lane, or else to the corner.
func (w *World) aimAt(u *unit, r *route, leg int32, p place) (aim fixed.Vec, hemmed, inView bool) {
	if u.course.keepsLane(r, p) {
		if aim, hemmed, inView = r.laneAim(w.spaceOf(u), u.pos, leg, p); inView {
			return aim, hemmed, true
		}
	}
	aim = r.corners[leg].pos
	return aim, hemmed, w.spaceOf(u).Clear(u.pos, aim)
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
