package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	// airMargin is how far aircraft may swing out beyond the edge of the map.
	airMargin = 24 * fixed.Cell
	climbRate = fixed.Cell / 5
	radian    = 10430 // as an Angle
)

// turningRoom returns the diameter of a plane's tightest circle at full speed, and 0 for other units.
func (w *World) turningRoom(u *unit) fixed.Dist {
	if !u.def.IsPlane() {
		return 0
	}
	return min(u.def.Speed.Scale(2*radian, int64(u.def.Turn)), airMargin)
}

// fly moves an aircraft. One that no task has steered waits where it was last sent.
func (w *World) fly(u *unit) {
	switch {
	case u.steered:
	case !u.def.Hovers:
		w.circle(u)
	default:
		w.thrust(u, fixed.Vec{})
	}
	margin := airMargin
	if u.def.Hovers {
		margin = u.pos.Sub(w.terrain.Clamp(u.pos)).Len() // it needs no room to turn, and so never leaves the map
	}
	inside := w.terrain.Clamp(u.pos.Add(u.step))
	to := inside.Add(u.pos.Add(u.step).Sub(inside).Limit(margin))
	u.velocity = to.Sub(u.pos)
	u.pos = to
	ground := w.terrain.HeightAt(to)
	u.z = max(ground, fixed.Clamp(ground+u.def.Altitude, u.z-climbRate, u.z+climbRate))
}

// inland returns the nearest place to p that is a margin from every edge of the map, or as far as can be.
func (w *World) inland(p fixed.Vec, margin fixed.Dist) fixed.Vec {
	size := w.terrain.Size()
	x, y := min(margin, size.X/2), min(margin, size.Y/2)
	return fixed.Vec{X: fixed.Clamp(p.X, x, size.X-x), Y: fixed.Clamp(p.Y, y, size.Y-y)}
}

// station returns where an aircraft belongs over the army that it was ordered with, if it is on that trip.
func (u *unit) station(t trip) (over fixed.Vec, escorts bool) {
	return u.course.aim, t.place.group != 0 && u.course.aim != fixed.Vec{}
}

// bank turns a plane towards a bearing as tightly as it can, and flies on.
func (u *unit) bank(bearing fixed.Angle, speed fixed.Dist) {
	u.heading = u.heading.Toward(bearing, u.def.Turn)
	u.speed = fixed.Clamp(speed, u.speed-u.def.Acceleration, u.speed+u.def.Acceleration)
	u.steered = true
	u.step = u.heading.Vec(u.speed)
}

// flyAt turns a plane towards a point. A point inside its turning circle can
// never be reached that way, so it first flies straight on until it can.
func (w *World) flyAt(u *unit, p fixed.Vec, speed fixed.Dist) {
	bearing := p.Sub(u.pos).Angle()
	radius := min(u.speed.Scale(radian, int64(u.def.Turn)), airMargin/2)
	inwards := fixed.Quarter + u.def.Turn/2 // it flies chords of the circle, not tangents
	if u.heading.To(bearing) < 0 {
		inwards = -inwards
	}
	if p.Within(u.pos.Add((u.heading + inwards).Vec(radius)), max(radius-fixed.Cell/4, 0)) {
		bearing = u.heading
	}
	u.bank(bearing, speed)
}

// cruise flies a plane along a trip, and reports whether it is there.
func (w *World) cruise(u *unit, t trip) bool {
	if over, escorts := u.station(t); escorts {
		u.course = course{goal: over, aim: over}
		w.circle(u)
		return false
	}
	u.course = course{goal: t.goal}
	speed := u.def.Speed
	if t.place.pace > 0 {
		speed = min(speed, t.place.pace)
	}
	w.flyAt(u, t.goal, speed)
	return u.pos.Within(t.goal, fixed.Cell+2*u.speed)
}

// orbitOf returns the circle that a plane flies while it waits. It lies over the map, where the plane can be selected.
func (w *World) orbitOf(u *unit) (middle fixed.Vec, radius fixed.Dist) {
	radius = w.turningRoom(u)/2 + fixed.Cell
	return w.inland(u.course.goal, radius+u.def.Radius), radius
}

// circle keeps a plane over its goal, at an easy speed.
func (w *World) circle(u *unit) {
	middle, radius := w.orbitOf(u)
	out := u.pos.Sub(middle)
	// Along the circle when on it, straight in from afar, straight out from its centre.
	beyond := fixed.Clamp(out.Len()-radius, -radius, radius)
	speed := u.def.Speed
	if beyond < radius {
		speed = speed * 6 / 10
	}
	u.bank(out.Angle()+fixed.Quarter+fixed.Angle(int64(fixed.Quarter)*int64(beyond)/int64(radius)), speed)
}

// hover flies a gunship along a trip, and reports whether it is there.
func (w *World) hover(u *unit, t trip) bool {
	u.course.goal = t.goal
	goal, escorts := u.station(t)
	if !escorts {
		goal = t.goal
	}
	way, speed := w.inland(goal, u.def.Radius).Sub(u.pos), u.def.Speed
	distance := way.Len()
	if escorts {
		speed = min(speed, distance/fixed.Dist(2*pacePeriod)) // its station moves in steps, and it should not
	} else if t.place.pace > 0 {
		speed = min(speed, t.place.pace)
	}
	if !t.passing {
		speed = min(speed, fixed.Dist(fixed.Sqrt(int64(u.def.Acceleration)*int64(distance))))
	}
	if distance > fixed.Cell {
		u.heading = u.heading.Toward(way.Angle(), u.def.Turn)
	}
	if !escorts && distance < t.place.spread+4*fixed.Cell && u.speed < u.def.Speed/4 {
		u.course.stalled = min(u.course.stalled+1, maxStall)
	}
	w.thrust(u, way.Limit(speed))
	return !escorts && distance <= fixed.Cell/2+tolerance(u, t)
}

// thrust brings a gunship's velocity nearer to the wanted one, and keeps it off its neighbours and the edge.
func (w *World) thrust(u *unit, wanted fixed.Vec) {
	w.found = w.air.gather(w.found[:0], u.pos, u.def.Radius, allTeams)
	for _, other := range w.found {
		if v := &w.units[other.slot]; v != u && v.exists() && v.def.Hovers {
			away := u.pos.Sub(other.pos)
			overlap := u.def.Radius + v.def.Radius - away.Len()
			if away == (fixed.Vec{}) {
				away = separatingWay(u.id.Slot(), other.slot)
			}
			wanted = wanted.Add(away.WithLen(overlap / 2))
		}
	}
	wanted = w.inland(u.pos.Add(wanted), u.def.Radius).Sub(u.pos)
	u.step = u.velocity.Add(wanted.Limit(u.def.Speed).Sub(u.velocity).Limit(u.def.Acceleration))
	u.steered = true
	u.speed = u.step.Len()
}
