package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// This file is how an idle land unit makes way for friends, and then takes its post again.

const (
	// yieldTime is how long it must be left alone before it goes back, so that it stays aside for a whole column.
	yieldTime = 2 * fixed.Second
	// resettleTime is how long it tries to get back through others that stand in between.
	resettleTime = 15 * fixed.Second
	// yieldLeash is how much farther than it must a unit lets itself be carried, unless it holds its position.
	yieldLeash = 2 * fixed.Cell
	postSlack  = fixed.Cell / 3
)

// makeWay notes that an idle unit is being pushed. One that is on its way back to its own post
// starts nothing, so that a crowd comes to rest.
func (u *unit) makeWay(by *unit) {
	s, passing := &u.sortie, by.steered && by.sortie.mode != resettling
	switch {
	case !u.idle() || u.retreats():
	case s.mode == atEase && (passing || by.sortie.mode == yielding):
		*s = sortie{mode: yielding, post: u.pos}
	case passing && u.makingWay():
		s.mode, s.waited = yielding, 0
	}
}

// lastStretch returns what is left to do for a unit whose last task is done.
// A member of a group that a jam has stopped short of its place goes there once it is left alone.
func (u *unit) lastStretch() sortie {
	c := &u.course
	if u.marching() && c.phase == arrived && c.goal == u.task.pos && !u.pos.Within(c.end, fixed.Cell) {
		return sortie{mode: yielding, post: c.end}
	}
	return sortie{}
}

// keptNearPost returns a push by a passing friend, without any part that would carry the unit off.
func (u *unit) keptNearPost(push fixed.Vec, by *unit) fixed.Vec {
	leash := u.def.Radius + by.def.Radius
	if u.doctrine.Stance != order.HoldPosition {
		leash += yieldLeash
	}
	out := u.pos.Sub(u.sortie.post)
	if u.sortie.mode != yielding || !by.steered || out.LenSquared() < leash.Squared() || push.Dot(out) <= 0 {
		return push
	}
	out = out.WithLen(fixed.Cell)
	return push.Sub(out.Scale(push.Dot(out), unitLen*unitLen))
}

// resettle takes a unit that has made way back to its post. It leaves the
// course alone, which tells newcomers that the unit was sent to their rally point.
func (w *World) resettle(u *unit) {
	s := &u.sortie
	s.waited++
	slack := closeEnough
	if s.mode == yielding {
		slack = postSlack
	}
	switch {
	case s.mode == yielding && s.waited < yieldTime:
	case u.pos.Within(s.post, slack) || s.waited >= resettleTime || !w.spaceOf(u).Clear(u.pos, s.post):
		*s = sortie{}
		u.speed, u.course.stalled = 0, 0
	default:
		s.mode = resettling
		u.steer(s.post, 0, true)
	}
}

// postTaken reports whether u, on its way back, has met one that has come to stay where it stood.
func (e encounter) postTaken() bool {
	u, v := e.u, e.v
	theirs := v.pos
	if v.makingWay() {
		theirs = v.sortie.post
	}
	return u.sortie.mode == resettling && v.idle() && theirs.Within(u.sortie.post, u.def.Radius+v.def.Radius-touchSlack)
}

func (u *unit) makingWay() bool { return u.sortie.mode == yielding || u.sortie.mode == resettling }
