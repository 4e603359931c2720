package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

const (
	// touchSlack is the overlap that is left alone, so that a crowd at rest is still.
	touchSlack = fixed.Cell / 32
	// foresight is how far beyond its own edge a driver looks for others.
	foresight = fixed.Cell / 2
	// After squeezeAfter in a jam, a unit squeezes past friends that are not going its way, so that no jam lasts.
	squeezeAfter = 2 * fixed.Second
	maxStall     = 20 * fixed.Second
	// After urgeAfter behind a friend that has stopped to shoot, a unit has it close in for urgeTime.
	urgeAfter = fixed.Second * 3 / 10
	urgeTime  = fixed.Second / 2
	// unit1 is the length of the vectors below that are only directions.
	unit1 = int64(fixed.Cell)
)

// move carries out the steps that units mean to take. First every land unit
// adjusts its step to its neighbours, and only then do all move. As all look at
// the same picture, none gains from its place in the order.
func (w *World) move() {
	for i := range w.units {
		if u := &w.units[i]; u.exists() && u.kind.Class == rules.Land {
			if !u.steered {
				u.coast()
			}
			u.facing, u.way = u.heading.Vec(fixed.Cell), u.step
			u.course.urged = max(u.course.urged-1, 0)
		}
	}
	for i, b := range w.land.bodies {
		w.breathe(i)
		if u := &w.units[b.slot]; u.finished() && !u.is(rollingOut) {
			u.way = w.thread(u)
		}
	}
	for i := range w.units {
		w.breathe(i)
		switch u := &w.units[i]; {
		case !u.exists() || u.kind.Class == rules.Building:
		case u.kind.Class == rules.Air:
			w.fly(u)
		default:
			w.roll(u)
		}
	}
}

// roll moves a land unit, along any wall that it meets.
func (w *World) roll(u *unit) {
	c, to := &u.course, u.pos.Add(u.way)
	if u.way == (fixed.Vec{}) && !u.steered {
		u.velocity = fixed.Vec{}
		return
	}
	if !u.is(rollingOut) {
		free := to
		to = w.layerOf(u).Slide(u.pos, u.way)
		c.bumped = c.bumped || u.steered && to != free && (u.way == u.step || w.every(4, u))
	}
	u.velocity, u.pos, u.z = to.Sub(u.pos), to, w.terrain.HeightAt(to)
	if !u.steered {
		return
	}
	// One that is held up loses its speed, and counts for how long.
	made := fixed.Dist(u.velocity.Dot(u.facing) / unit1)
	if u.velocity != u.step {
		u.speed = fixed.Clamp(made+u.kind.Acceleration, 0, u.speed)
	}
	if u.velocity != u.step && made < u.kind.Speed/4 {
		c.stalled = min(c.stalled+1, maxStall)
	} else {
		c.stalled = max(c.stalled-2, 0)
	}
}

// barrier is a neighbour that a driver will not run into.
type barrier struct {
	towards fixed.Vec // its direction
	leeway  int64     // how far the driver may go that way in this tick, times unit1
}

// encounter is a unit and one of its neighbours.
type encounter struct {
	u, v    *unit
	towards fixed.Vec  // from u to v
	gap     fixed.Dist // between their edges; negative if they overlap
}

// thread returns the way that a unit takes among its neighbours. A driver stops
// short of those that have the right of way, rather than pushing them, so no
// pressure builds up in a crowd. Whatever overlap is left, both ease out of.
func (w *World) thread(u *unit) fixed.Vec {
	reach := u.kind.Radius - touchSlack
	if u.steered {
		reach = u.kind.Radius + max(foresight, u.speed)
	}
	var easing, swerve fixed.Vec
	var atRally bool
	w.barriers = w.barriers[:0]
	w.found = w.land.gather(w.found[:0], u.pos, reach, allTeams)
	for _, other := range w.found {
		touching := u.kind.Radius + fixed.Dist(other.radius)
		if other.pos.Sub(u.pos).Dot(u.facing) <= 0 && !u.pos.Within(other.pos, touching-touchSlack) {
			continue // behind it, and clear of it
		}
		v := &w.units[other.slot]
		sameWay := v.steered && u.facing.Dot(v.facing) >= 0
		if v == u || !v.exists() || sameWay && !u.pos.Within(other.pos, touching+u.kind.Speed) {
			continue
		}
		e := meet(u, v)
		easing = easing.Add(e.easing())
		if !u.steered || u.facing.Dot(e.towards) <= 0 {
			continue
		}
		if e.oncoming() {
			swerve = e.keepRight()
		} else if leeway, blocks := e.rightOfWay(); blocks {
			w.barriers = append(w.barriers, barrier{e.towards, int64(leeway) * unit1})
			if u.step.Dot(e.towards) > int64(leeway)*unit1 {
				e.urge()
			}
		}
		atRally = atRally || e.sameRally()
	}
	if atRally {
		w.joinCrowd(u)
	}
	step := u.step
	if swerve != (fixed.Vec{}) {
		step = step.Scale(3, 4).Add(swerve)
	}
	return u.skirt(step, w.barriers).Add(easing.Limit(max(u.kind.Speed, fixed.Cell/5)))
}

func meet(u, v *unit) encounter {
	apart := v.pos.Sub(u.pos)
	distance := apart.Len()
	e := encounter{u: u, v: v, gap: distance - u.kind.Radius - v.kind.Radius}
	if distance == 0 {
		e.towards = partingWay(u.id.Slot(), v.id.Slot())
	} else {
		e.towards = apart.Scale(unit1, int64(distance))
	}
	return e
}

// partingWay parts two units on the very same spot, in opposite directions.
func partingWay(self, other int32) fixed.Vec {
	way := fixed.Angle((self + other) * 25033)
	if self < other {
		way += fixed.Half
	}
	return way.Vec(fixed.Cell)
}

// skirt bends a step round the barrier that is most in its way, and then shortens it to respect them all.
func (u *unit) skirt(step fixed.Vec, barriers []barrier) fixed.Vec {
	var worst barrier
	var excess int64
	for _, b := range barriers {
		if over := step.Dot(b.towards) - b.leeway; over > excess {
			worst, excess = b, over
		}
	}
	if excess == 0 {
		return step
	}
	round := worst.towards.Right()
	if round.Dot(step) < 0 {
		round = round.Scale(-1, 1)
	}
	// Met squarely, a barrier would leave no way at all without some steering of the unit's own.
	steering := int64(u.kind.Speed/3) * excess / max(step.Dot(worst.towards), 1)
	step = step.Sub(worst.towards.Scale(excess, unit1*unit1)).Add(round.Scale(steering, unit1)).Limit(u.kind.Speed)
	for _, b := range barriers {
		if into := step.Dot(b.towards); into > b.leeway+4*unit1 {
			step = step.Scale(b.leeway, into)
		}
	}
	return step
}

// oncoming reports whether two friends drive against each other. They never
// stop for one another, because two columns that did would stop for good.
func (e encounter) oncoming() bool {
	return e.u.team == e.v.team && e.v.steered && e.u.facing.Dot(e.v.facing) < -unit1*unit1/2 && !e.sameCorner() && !e.v.standsFirm(e.u)
}

// sameCorner reports whether both make for one corner on their way to one place, as at a door.
func (e encounter) sameCorner() bool {
	a, b := &e.u.course, &e.v.course
	return a.phase == routed && b.phase == routed && a.aim.Within(b.aim, nearCorner) &&
		a.goal.Sub(e.u.task.place.offset).Within(b.goal.Sub(e.v.task.place.offset), homeStretch)
}

// keepRight returns the swerve by which oncoming traffic sorts itself into lanes.
func (e encounter) keepRight() fixed.Vec {
	right := e.u.facing.Right()
	if right.Dot(e.towards) > unit1*unit1*3/4 {
		return fixed.Vec{} // they are all but past each other, on the other side
	}
	return right.Scale(int64(e.u.kind.Speed/2), unit1)
}

// rightOfWay reports whether the driver u must stop short of v, and how far it may go towards it.
func (e encounter) rightOfWay() (leeway fixed.Dist, blocks bool) {
	u, v := e.u, e.v
	// v is trusted to move off only as far as it both did in the last tick and means to in this.
	gap, receding := max(e.gap, 0), fixed.Dist(max(min(v.velocity.Dot(e.towards), v.step.Dot(e.towards)), 0)/unit1)
	impatient := u.course.stalled > squeezeAfter && u.gun.quarry == 0 && u.gun.target == 0 || u.course.stalled >= maxStall/2
	switch {
	case u.team != v.team || !v.finished():
		return gap + receding, true
	case v.steered && v.standsFirm(u):
		return gap, true
	case v.steered && e.sameCorner():
		return max(e.gap+receding, 0), u.pos.Sub(u.course.aim).LenSquared() > v.pos.Sub(v.course.aim).LenSquared()
	case v.steered:
		// Of two that go much the same way, the one behind waits. Along a shared way that is never a circle.
		if behind := u.facing.Add(v.facing).Dot(e.towards) > 0; !behind {
			return max(e.gap+receding+touchSlack, 0), !impatient && !e.outweighs()
		}
		return max(e.gap+receding, 0), !e.outweighs() && (!impatient || u.facing.Dot(v.facing) > unit1*unit1/2)
	case v.standsFirm(u):
		return gap, !impatient || u.gun.quarry != 0 || u.course.stalled < maxStall/2
	default:
		// A friend with nothing to do is nudged, and steps aside.
		return max(e.gap+receding+u.kind.Radius/4, 0), !impatient && !e.outweighs()
	}
}

// standsFirm reports whether a unit is in a fight, and so makes no way for a friend unless that one is leaving it.
func (u *unit) standsFirm(friend *unit) bool {
	return u.gun.target != 0 && !u.idle() && friend.task.kind != order.Move
}

func (e encounter) outweighs() bool { return e.u.kind.Radius > 2*e.v.kind.Radius }

// easing returns u's part in ending an overlap. The smaller gives more, and so does the one that stands still.
func (e encounter) easing() fixed.Vec {
	u, v := e.u, e.v
	if e.gap >= -touchSlack {
		return fixed.Vec{}
	}
	mine, theirs := u.softness(v), v.softness(u)
	push := e.towards.Scale(int64(e.gap)*mine*2/3, unit1*(mine+theirs))
	switch {
	case u.steered && e.oncoming():
		return push.Sub(u.facing.Scale(push.Dot(u.facing), unit1*unit1))
	case !u.steered && v.steered && u.team == v.team && !u.standsFirm(v) && v.facing.Dot(e.towards) < 0:
		aside := v.facing.Right()
		if aside.Dot(e.towards) > 0 {
			aside = aside.Scale(-1, 1)
		}
		return push.Add(aside.Scale(int64(u.kind.Speed/2)*mine, unit1*(mine+theirs)))
	default:
		return push
	}
}

// softness is a unit's readiness to make room for v.
func (u *unit) softness(v *unit) int64 {
	softness := v.kind.Radius.Squared() >> 8
	switch {
	case u.is(rollingOut) || !u.finished():
		return 0
	case u.steered || !v.steered || u.team == v.team && u.standsFirm(v):
		return softness
	case u.team != v.team:
		return softness/16 + 1
	default:
		return softness * 8
	}
}

// urge asks a friend that has stopped to shoot to close in, so that u gets into range too.
func (e encounter) urge() {
	if u, v := e.u, e.v; u.team == v.team && v.gun.target != 0 && (u.gun.target != 0 || u.course.stalled >= urgeAfter) {
		v.course.urged = urgeTime
	}
}

// sameRally reports whether u, on its last move, has met an idle friend that was sent to the very same point.
func (e encounter) sameRally() bool {
	u, v := e.u, e.v
	return e.gap < elbowRoom && v.idle() && v.course.goal == u.course.goal && u.team == v.team && u.task.kind == order.Move && len(u.queue) == 0
}

// joinCrowd ends a unit's trip if the ground between it and its goal is taken by those who came first.
func (w *World) joinCrowd(u *unit) {
	distance := u.course.end.Sub(u.pos).Len()
	if distance > maxLanes {
		return
	}
	var taken int64
	w.found = w.land.gather(w.found[:0], u.course.end, distance, u.team)
	for _, b := range w.found {
		if w.units[b.slot].idle() {
			taken += fixed.Dist(b.radius).Squared()
		}
	}
	if 3*taken >= distance.Squared() {
		u.course.park()
		u.course.phase = arrived
	}
}
