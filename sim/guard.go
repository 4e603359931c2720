package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
)

const (
	// guardGap is between the edge of a ward and that of its nearest guards.
	guardGap = 3 * fixed.Cell / 2
	// Guards that stand within crowdedEscort of their ward's edge are few, and stay on whichever side they are.
	crowdedEscort = 3 * fixed.Cell
	// goldenAngle spreads things evenly round a circle, however many there are.
	goldenAngle fixed.Angle = 25033
)

// guard follows a friend, fights what comes near, and helps with its work.
func (w *World) guard(u *unit) (done bool) {
	if !w.followWard(u) {
		return true
	}
	ward := w.unit(u.task.target)
	assists := u.def.IsBuilder() && w.assist(u, ward)
	if _, works := w.workplace(u); !works {
		w.keepWatch(u)
	}
	if assists {
		return false
	}
	switch radius := w.joinEscort(u, ward); {
	case w.onLeash(u, u.pos, w.turningRoom(u)) && w.skirmish(u):
	case u.def.IsPlane():
		u.course.goal = ward.pos // it circles there
	case radius < crowdedEscort+ward.def.Radius && u.pos.Within(ward.pos, radius+guardGap/2):
	case !u.pos.Within(ward.pos, radius+2*guardGap):
		w.travel(u, trip{goal: ward.pos})
	default:
		w.takeStation(u, ward, radius)
	}
	return false
}

// followWard notes where a guard's ward is, and reports whether there is one.
func (w *World) followWard(u *unit) bool {
	ward := w.unit(u.task.target)
	if ward != nil {
		u.task.pos = ward.pos
	}
	return ward != nil
}

// joinEscort returns how far from its ward a guard stands: outside those that have joined before it in this tick.
func (w *World) joinEscort(u, ward *unit) fixed.Dist {
	if len(w.escorts) < len(w.units) {
		w.escorts = append(w.escorts, make([]escort, len(w.units)-len(w.escorts))...)
	}
	e := &w.escorts[ward.id.Slot()]
	if e.tick != w.tick {
		*e = escort{tick: w.tick}
	}
	inner := ward.def.Radius*3/2 + guardGap + u.def.Radius
	radius := fixed.Dist(fixed.Sqrt(inner.Squared() + e.area))
	if !u.def.IsPlane() {
		e.area += (2*u.def.Radius + fixed.Cell/2).Squared() / 2
	}
	return radius
}

// escort is the ground that a ward's guards take up, over π, as counted so far in a tick.
type escort struct {
	tick fixed.Tick
	area int64
}

// takeStation brings a guard to its own side of its ward. It goes round the ward, never through.
func (w *World) takeStation(u, ward *unit, radius fixed.Dist) {
	out, bearing := u.pos.Sub(ward.pos), fixed.Angle(u.beat)*goldenAngle
	if ward.def.IsBuilding() {
		bearing += ward.heading // the stations round a factory turn with its door
	}
	slack := guardGap + u.course.arrivalSlack()
	if u.speed > 0 {
		slack -= guardGap * 2 / 3
	}
	if u.pos.Within(ward.pos.Add(bearing.Vec(radius)), slack) {
		return
	}
	goal := ward.pos.Add(out.Angle().Toward(bearing, fixed.Quarter/2).Vec(radius))
	if ward.speed > 0 {
		goal = ward.pos.Add(out.WithLen(radius)) // on the march, overtaking would only get in the way
	}
	switch {
	case u.def.Flies():
		w.travel(u, trip{goal: w.terrain.Clamp(goal)})
	case u.pos.Within(goal, slack):
	case w.spaceOf(u).Clear(u.pos, goal):
		u.course.park()
		u.steer(goal, 0, true)
	}
}

// avenge ends the order of a guard whose ward has died. With nothing else to do, it fights on.
func (u *unit) avenge() {
	fight, quarry, fallen := u.sortie, u.quarry, u.task.pos
	u.next()
	if u.idle() {
		u.sortie, u.quarry = fight, quarry
		u.sortie.aid = fallen.Sub(fight.post).Limit(reserveRange)
	}
}
