package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	// touchSlack is the overlap that is left alone, so that a crowd at rest is still.
	touchSlack = fixed.Cell / 32
	// After squeezeAfter in a jam, a unit starts to squeeze past its friends, so that no jam lasts.
	squeezeAfter = 3 * fixed.Second
	maxStall     = 20 * fixed.Second
	// After urgeAfter behind a friend that has stopped to shoot, a unit asks it to close in.
	urgeAfter = fixed.Second / 2
)

// move carries out the steps that units mean to take. Land units are indexed
// where those steps would put them; each then gives way to what it would
// overlap there, and slides along walls. Since all look at the same picture,
// no unit gains from its place in the order.
func (w *World) move() {
	w.land.clear()
	for i := range w.units {
		switch u := &w.units[i]; {
		case !u.exists() || u.kind.Class == rules.Building:
		case u.kind.Class == rules.Air:
			w.fly(u)
		default:
			if !u.steered {
				u.coast()
			}
			u.course.urged = false
			w.land.add(u, u.pos.Add(u.step))
		}
	}
	w.land.sort()
	for _, b := range w.land.bodies {
		u := &w.units[b.slot]
		if u.is(rollingOut) || !u.finished() {
			w.shift(u, u.pos.Add(u.step))
			continue
		}
		push := w.giveWay(u, b)
		to := u.pos
		if step := u.step.Add(push); step != (fixed.Vec{}) {
			to = w.layerOf(u).Slide(u.pos, step)
			u.course.bumped = u.steered && to != u.pos.Add(step) && (push == fixed.Vec{} || w.every(4, u))
		}
		w.shift(u, to)
		u.takeStock()
	}
}

func (w *World) shift(u *unit, to fixed.Vec) {
	if u.velocity, u.pos = to.Sub(u.pos), to; u.velocity != (fixed.Vec{}) {
		u.z = w.terrain.HeightAt(to)
	}
}

// takeStock slows a unit that is held up, so that crowds do not press together, and counts for how long it has been.
func (u *unit) takeStock() {
	c := &u.course
	if !u.steered {
		return
	}
	made := u.speed
	if u.velocity != u.step {
		made = fixed.Dist(u.velocity.Dot(u.heading.Vec(fixed.Cell)) >> fixed.CellBits)
		u.speed = fixed.Clamp(made+u.kind.Acceleration, 0, u.speed)
	}
	if u.velocity != u.step && made < u.kind.Speed/4 {
		c.stalled = min(c.stalled+1, maxStall)
	} else {
		c.stalled = max(c.stalled-2, 0)
	}
}

// giveWay returns how a unit must change its step for the sake of its neighbours.
func (w *World) giveWay(u *unit, self body) (push fixed.Vec) {
	w.found = w.land.gather(w.found[:0], self.pos, u.kind.Radius-touchSlack, allTeams)
	for _, other := range w.found {
		if other.slot == self.slot {
			continue
		}
		away := self.pos.Sub(other.pos)
		distance := away.Len()
		if distance > 0 {
			away = away.Scale(int64(fixed.Cell), int64(distance))
		} else {
			away = partingWay(self.slot, other.slot)
		}
		push = push.Add(w.meet(u, &w.units[other.slot], away, distance))
	}
	return push.Limit(max(u.kind.Speed, fixed.Cell/5))
}

// partingWay parts two units on the very same spot, in opposite directions.
func partingWay(self, other int32) fixed.Vec {
	way := fixed.Angle((self + other) * 25033)
	if self < other {
		way += fixed.Half
	}
	return way.Vec(fixed.Cell)
}

// meet returns u's part in resolving its overlap with v. away points from v to u, and is a cell long.
func (w *World) meet(u, v *unit, away fixed.Vec, distance fixed.Dist) fixed.Vec {
	const cell = int64(fixed.Cell)
	friends := u.team == v.team
	room := u.kind.Radius + v.kind.Radius
	if jam := max(u.course.stalled, v.course.stalled) - squeezeAfter; friends && jam > 0 && u.steered && v.steered {
		room -= room.Scale(int64(min(jam, 60)), 100)
	}
	if distance >= room {
		return fixed.Vec{}
	}
	uAhead, vAhead := u.heading.Vec(fixed.Cell), v.heading.Vec(fixed.Cell)
	uPresses, vPresses := u.pressure(-uAhead.Dot(away)/cell), v.pressure(vAhead.Dot(away)/cell)
	mine, theirs := u.softness(v, uPresses), v.softness(u, vPresses)
	push := away.Scale(int64(room-distance)*mine, cell*(mine+theirs))

	// Going round beats pushing: a driver slides along what it meets, and a bystander steps out of the lane.
	var aside fixed.Vec
	switch {
	case uPresses > 0:
		aside = away.Right()
		oncoming := v.steered && uAhead.Dot(vAhead) < -cell*cell/2
		if oncoming && aside.Dot(uAhead.Right()) < 0 || !oncoming && aside.Dot(uAhead) < 0 {
			aside = aside.Scale(-1, 1) // oncoming traffic keeps right, and so sorts itself into lanes
		}
		aside = aside.Scale(uPresses, cell)
		w.heed(u, v)
	case vPresses > 0 && friends && !u.steered:
		if aside = vAhead.Right(); aside.Dot(away) < 0 {
			aside = aside.Scale(-1, 1)
		}
		aside = aside.Scale(vPresses, cell)
	}
	return push.Add(aside.Scale(int64(u.kind.Speed)*mine, 2*cell*(mine+theirs)))
}

// pressure returns how squarely a unit drives at a neighbour, from 0 to a cell.
func (u *unit) pressure(cosine int64) int64 {
	if !u.steered {
		return 0
	}
	return max(cosine, 0)
}

// softness is a unit's readiness to give way to v. It grows with how hard the
// unit itself presses, with v's size, and for one with nothing better to do.
func (u *unit) softness(v *unit, presses int64) int64 {
	if u.is(rollingOut) || !u.finished() {
		return 0
	}
	softness := (presses + int64(fixed.Cell)/8) * v.kind.Radius.Squared() >> 16
	switch {
	case u.steered || !v.steered:
	case u.team != v.team:
		softness /= 16
	case u.idle() || u.gun.target == 0:
		softness *= 24
	}
	return softness + 1
}

// heed acts on u being held up by a friend that stands still.
func (w *World) heed(u, v *unit) {
	switch {
	case u.team != v.team:
	case v.gun.target != 0 && u.gun.target == 0 && u.course.stalled >= urgeAfter:
		v.course.urged = true
	case v.idle() && v.course.goal == u.course.goal && u.task.kind == order.Move && len(u.queue) == 0:
		// Both were sent to one point, such as a rally point, and the crowd there begins here.
		u.course.park()
		u.course.phase = arrived
	}
}
