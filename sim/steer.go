package sim

import "github.com/ackack-rts/ackack/sim/fixed"

// brakePower is how many times harder than it accelerates a land unit brakes.
const brakePower = 2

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
