package sim

import (
	"cmp"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/formation"
	"github.com/ackack-rts/ackack/sim/order"
)

// encounter is a unit and one of its neighbours. Its methods are the rules of the road, as they apply to u.
type encounter struct {
	u, v    *unit
	towards fixed.Vec  // from u to v
	gap     fixed.Dist // between their edges; negative if they overlap
}

func meet(u, v *unit) encounter {
	apart := v.pos.Sub(u.pos)
	distance := apart.Len()
	e := encounter{u: u, v: v, gap: distance - u.def.Radius - v.def.Radius}
	if distance == 0 {
		e.towards = separatingWay(u.id.Slot(), v.id.Slot())
	} else {
		e.towards = apart.Scale(unitLen, int64(distance))
	}
	return e
}

func (e encounter) reversed() encounter {
	return encounter{e.v, e.u, fixed.Vec{}.Sub(e.towards), e.gap}
}

// separatingWay parts two units on the very same spot, in opposite directions.
func separatingWay(self, other int32) fixed.Vec {
	way := fixed.Angle((self + other) * 25033)
	if self < other {
		way += fixed.Half
	}
	return way.Vec(fixed.Cell)
}

// oncoming reports whether two friends drive against each other. They never
// stop for one another, because two columns that did would stop for good.
func (e encounter) oncoming() bool {
	u, v := e.u, e.v
	return u.team == v.team && v.steered && u.facing.Dot(v.facing) < -unitLen*unitLen/2 &&
		!e.sameCorner() && !v.standsFirm(u)
}

// sameCorner reports whether both make for one corner on their way to one place, as at a door.
func (e encounter) sameCorner() bool {
	a, b := &e.u.course, &e.v.course
	return a.phase == routed && b.phase == routed && a.aim.Within(b.aim, nearCorner) &&
		a.goal.Sub(e.u.task.place.offset).Within(b.goal.Sub(e.v.task.place.offset), routeExitRange)
}

// keepRight returns the swerve by which oncoming traffic sorts itself into lanes.
func (e encounter) keepRight() fixed.Vec {
	right := e.u.facing.Right()
	if right.Dot(e.towards) > unitLen*unitLen*3/4 {
		return fixed.Vec{} // they are all but past each other, on the other side
	}
	return right.Scale(int64(e.u.def.Speed/2), unitLen)
}

// rightOfWay reports whether the driver u must stop short of v, and how far it may go towards it.
func (e encounter) rightOfWay() (leeway fixed.Dist, blocks bool) {
	u, v := e.u, e.v
	// v is trusted to move off only as far as it both did in the last tick and means to in this.
	gap, receding := max(e.gap, 0), fixed.Dist(max(min(v.velocity.Dot(e.towards), v.step.Dot(e.towards)), 0)/unitLen)
	impatient := u.course.stalled > squeezeAfter && u.quarry == 0 && !u.fighting() || u.course.stalled >= maxStall/2
	switch {
	case u.team != v.team || !v.finished():
		return gap + receding, true
	case u.sortie.mode == resettling:
		return max(e.gap+receding+u.def.Radius/8, 0), true
	case v.steered && v.standsFirm(u):
		return gap, true
	case v.steered && e.sameCorner():
		corner := u.course.aim.Add(v.course.aim).Scale(1, 2)
		farther := u.pos.Sub(corner).LenSquared() > v.pos.Sub(corner).LenSquared()
		return max(e.gap+receding, 0), farther && u.course.stalled < maxStall/2
	case v.steered && u.overtakes(v):
		return max(e.gap+receding+u.def.Radius/2, 0), true
	case v.steered:
		// Of two that go much the same way, the one behind waits. Along a shared way that is never a circle.
		if behind := u.facing.Add(v.facing).Dot(e.towards) > 0; !behind {
			return max(e.gap+receding+touchSlack, 0), !impatient && !e.outweighs()
		}
		return max(e.gap+receding, 0), !e.outweighs() && (!impatient || u.facing.Dot(v.facing) > unitLen*unitLen/2)
	case v.standsFirm(u):
		return gap, !impatient || u.quarry != 0 || u.course.stalled < maxStall/2
	default:
		// A friend with nothing to do is nudged, and steps aside.
		return max(e.gap+receding+u.def.Radius/4, 0), !impatient && !e.outweighs()
	}
}

// standsFirm reports whether a unit is in a fight, and so makes no way for a friend unless that one is leaving it.
func (u *unit) standsFirm(friend *unit) bool {
	return u.fighting() && !u.idle() && !u.retreats() &&
		friend.task.kind != order.Move && !friend.retreats() && friend.sortie.mode != evading
}

// overtakes reports whether a unit belongs ahead of another of its group, and is fast enough to get there.
// The other then lets it through.
func (u *unit) overtakes(v *unit) bool {
	a, b := &u.task.place, &v.task.place
	return a.role < b.role && a.group == b.group && (a.group != 0 || u.owner == v.owner) && !u.course.hemmed &&
		cmp.Or(a.pace, u.def.Speed) > cmp.Or(b.pace, v.def.Speed)*5/4
}

func (e encounter) outweighs() bool { return e.u.def.Radius > 2*e.v.def.Radius }

// separation returns u's part in ending an overlap. The smaller gives more, and so does the one that stands still.
func (e encounter) separation() fixed.Vec {
	u, v := e.u, e.v
	mine, theirs := u.softness(v), v.softness(u)
	push := e.towards.Scale(int64(e.gap)*mine*2/3, unitLen*(mine+theirs))
	switch {
	case u.steered && (e.oncoming() || e.wedged()):
		return push.Sub(u.facing.Scale(push.Dot(u.facing), unitLen*unitLen))
	case v.steered && (!u.steered || v.overtakes(u)) && u.team == v.team && !u.standsFirm(v) &&
		v.facing.Dot(e.towards) < 0:
		aside := v.facing.Right()
		if aside.Dot(e.towards) > 0 {
			aside = aside.Scale(-1, 1)
		}
		return push.Add(aside.Scale(int64(u.def.Speed/2)*mine, unitLen*(mine+theirs)))
	default:
		return push
	}
}

// wedged reports whether u has been held up for so long that it drives through a friend in its way: one
// that has no room to step aside, or that makes for the same gap from the other side.
func (e encounter) wedged() bool {
	u, v := e.u, e.v
	inTheWay := !v.steered && !v.standsFirm(u) || v.steered && u.facing.Dot(v.facing) < 0
	return u.course.stalled >= maxStall/2 && u.team == v.team && inTheWay
}

// softness is a unit's readiness to make room for v.
func (u *unit) softness(v *unit) int64 {
	softness := v.def.Radius.Squared() >> 8
	switch {
	case u.rollingOut() || !u.finished():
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
	if u, v := e.u, e.v; u.team == v.team && v.fighting() && (u.fighting() || u.course.stalled >= urgeAfter) {
		v.course.urged = urgeTime
	}
}

// sameRally reports whether u, on its last move, has met an idle friend that was sent to the very same point.
func (e encounter) sameRally() bool {
	u, v := e.u, e.v
	return e.gap < formation.Gap && v.idle() && v.course.goal == u.course.goal && u.team == v.team &&
		u.task.kind == order.Move && len(u.queue) == 0
}

// crowdedOut reports whether u has long pushed against a friend that rests where u is bound, as in a full nook.
func (e encounter) crowdedOut() bool {
	u, v := e.u, e.v
	c := &u.course
	return c.stalled >= maxStall/2 && e.gap < 0 && v.idle() && u.team == v.team && c.phase != lost &&
		c.goal == u.task.pos && u.task.kind.Spec().Targets.Has(order.Formation) &&
		u.pos.Within(c.end, widestCrowd) && v.course.end.Within(c.end, widestCrowd)
}
