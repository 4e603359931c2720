package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Distances that a guard keeps, between its edge and that of the unit that it guards.
const (
	guardGap   = 2 * fixed.Cell
	guardLeash = 10 * fixed.Cell
)

// guard follows a friend, fights what comes near, and helps with its work.
func (w *World) guard(u *unit) (done bool) {
	guarded := w.unit(u.task.target)
	if guarded == nil {
		return true
	}
	u.task.pos = guarded.pos
	touching := u.def.Radius + guarded.def.Radius
	switch {
	case u.def.IsBuilder() && w.assist(u, guarded):
	case u.pos.Within(guarded.pos, touching+guardLeash+w.turningRoom(u)) && w.skirmish(u):
	case u.def.IsPlane():
		u.course.goal = guarded.pos // it circles there
	case !u.pos.Within(guarded.pos, touching+guardGap+u.course.arrivalSlack()):
		w.travel(u, trip{goal: guarded.pos})
	}
	return false
}
