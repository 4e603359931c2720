package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// reclaimRate is the mass that build power 1 reclaims in a second.
const reclaimRate = 2

// labour is the work that a unit does, and that is done on it.
type labour struct {
	job       order.UnitID  // what it works on in this tick
	wreck     order.WreckID // what it reclaims in this tick
	patient   order.UnitID  // the retreated friend that it mends while idle
	lastBatch uint32        // the serial of the last entry of its queue that it named itself
	repaired  rules.Work    // repair short of a point of health, times its full health
	shutIn    fixed.Tick    // since it last reported that there is no way out of a factory
}

func (w *World) employ(u *unit, kind jobKind, target *unit) {
	u.labour.job = target.id
	priority := u.priorityAt(kind, target)
	w.jobs = append(w.jobs, job{kind, priority, u.owner, u.id.Slot(), target.id.Slot(), u.def.BuildPower})
}

// workplace returns where a builder works in this tick.
func (w *World) workplace(u *unit) (fixed.Vec, bool) {
	if target := w.unit(u.labour.job); target != nil {
		return target.pos, true
	}
	if u.labour.wreck != 0 {
		if k := w.wreck(u.labour.wreck, allTeams); k != nil {
			return k.pos, true
		}
	}
	return fixed.Vec{}, false
}

// progress is how a builder's tick went.
type progress uint8

const (
	noWork      progress = iota // there is none, or none is left
	approaching                 // or it waits for an aircraft to come by
	inReach                     // the thing is within its reach
	heldUp                      // buildings are in the way, for now
	unreachable                 // it cannot get near enough
)

func (p progress) underWay() bool { return p == approaching || p == inReach }

// ends reports whether a builder's order ends with the progress of this tick, and tells the player if it failed.
func (w *World) ends(u *unit, p progress) bool {
	return p == noWork || p == unreachable && w.giveUp(u, view.NoWay)
}

// approach brings a builder to within its reach of something round.
func (w *World) approach(u *unit, at fixed.Vec, radius fixed.Dist) progress {
	if u.pos.Within(at, u.def.BuildRange+radius) {
		return inReach
	}
	return w.closeIn(u, at, radius)
}

// closeIn takes a builder towards the middle of something round.
func (w *World) closeIn(u *unit, at fixed.Vec, radius fixed.Dist) progress {
	reach := u.def.BuildRange + radius
	switch {
	case !w.travel(u, trip{goal: at, reach: reach}) || !u.def.Drives() || u.course.end.Within(at, reach):
		return approaching
	case !u.canGetWithin(w.spaceOf(u).Bare(), at, reach) || w.blockedTooLong(u):
		return unreachable
	default:
		return heldUp
	}
}

func (u *unit) canGetWithin(space *nav.Space, at fixed.Vec, reach fixed.Dist) bool {
	_, found := space.ReachableWithin(u.pos, at, reach)
	return found
}

// needs returns the work that a friend has for a builder. Helping a factory
// never ends, so it counts only when asked for.
func (u *unit) needs(assisting bool) (jobKind, bool) {
	switch {
	case u.cancelled:
		return 0, false
	case !u.finished():
		return constructing, true
	case u.health < u.def.Health:
		return repairing, true
	default:
		return producing, u.labour.job == u.id && u.making() != nil && (assisting || u.batches[0].Type == u.def.Upgrade)
	}
}

// orbitSlack is how far a waiting plane may stray beyond its circle.
const orbitSlack = 2 * fixed.Cell

// staysPut reports whether a unit waits where it is. A plane does so by circling the goal of its course.
func (w *World) staysPut(u *unit) bool {
	switch {
	case !u.def.Flies():
		return u.speed == 0
	case u.conduct == view.Mending || u.idle() && u.quarry == 0 && u.conduct == view.Obeying:
		return true
	case u.def.Hovers:
		return u.speed < u.def.Speed/4 && (u.fighting() || u.task.kind == order.Guard)
	default:
		ward := w.unit(u.task.target)
		return u.task.kind == order.Guard && u.quarry == 0 && ward != nil && ward.speed == 0
	}
}

// berthOf returns the circle that a builder must reach to work on a friend: its body, or a waiting plane's orbit.
func (w *World) berthOf(friend *unit) (middle fixed.Vec, radius fixed.Dist) {
	if friend.def.IsPlane() && w.staysPut(friend) {
		middle, radius = w.orbitOf(friend)
		return middle, radius + orbitSlack
	}
	return friend.pos, friend.def.Radius
}

// reaches reports whether a builder can work on a friend from where it is.
func (w *World) reaches(u, friend *unit) bool {
	middle, radius := w.berthOf(friend)
	return u.pos.Within(friend.pos, u.def.BuildRange+friend.def.Radius) ||
		u.pos.Within(middle, u.def.BuildRange+radius) && friend.pos.Within(middle, radius)
}

// goTo brings a builder to a friend. It goes to the middle of a plane's orbit, and after no aircraft that is passing.
func (w *World) goTo(u, friend *unit) progress {
	switch middle, radius := w.berthOf(friend); {
	case friend.def.Flies() && !w.staysPut(friend):
		return approaching
	case !friend.def.IsPlane():
		return w.approach(u, middle, radius)
	case u.pos.Within(middle, u.def.BuildRange):
		return approaching
	default:
		return w.closeIn(u, middle, radius)
	}
}

// workOn has a builder go to a friend and do what that needs.
func (w *World) workOn(u, friend *unit, assisting bool) progress {
	if friend == nil || friend == u {
		return noWork
	}
	kind, needed := friend.needs(assisting)
	if !needed {
		return noWork
	}
	progress := w.goTo(u, friend)
	if w.workInReach(u, kind, friend) {
		return inReach
	}
	return progress
}

// workInReach has a builder work on a friend if that is within its reach, and reports whether it is.
func (w *World) workInReach(u *unit, kind jobKind, friend *unit) bool {
	if !w.reaches(u, friend) {
		return false
	}
	if !u.switches.Has(order.Paused) {
		w.employ(u, kind, friend)
	}
	return true
}

// salvageWreck has a builder go to a wreck and take from it.
func (w *World) salvageWreck(u *unit, id order.WreckID) progress {
	if id == 0 {
		return noWork
	}
	k := w.wreck(id, u.team)
	if k == nil {
		return noWork
	}
	k.claim(u.team)
	progress := w.approach(u, k.pos, 0)
	if progress != inReach || u.switches.Has(order.Paused) {
		return progress
	}
	taken := min(k.mass, rules.Amount(u.def.BuildPower)*reclaimRate)
	w.seats[u.owner].reclaimed += taken
	u.labour.wreck = id
	w.note(Flow{kind: flowReclaimed, by: u.actor(), number: uint32(id), amount: int32(taken)})
	k.mass -= taken
	if k.mass == 0 {
		k.knownTo &^= u.team
	}
	return inReach
}

// assist helps a guarded unit, or with what that does. It reports whether there is anything.
func (w *World) assist(u, guarded *unit) bool {
	// One that helps a damaged builder should not leave the building for it.
	if guarded.labour.job != guarded.id && w.workOn(u, w.unit(guarded.labour.job), true).underWay() {
		return true
	}
	if w.workOn(u, guarded, true).underWay() || w.salvageWreck(u, guarded.labour.wreck).underWay() {
		return true
	}
	if guarded.def.Flies() && u.def.Drives() {
		w.goTo(u, guarded) // it could never keep up as an escort
		return true
	}
	return false
}

func (w *World) repair(u *unit) (done bool) {
	t := &u.task
	if t.radius > 0 {
		return w.workArea(u, repairWork)
	}
	friend := w.unit(t.target)
	if friend != nil {
		t.pos, _ = w.berthOf(friend)
	}
	return w.ends(u, w.workOn(u, friend, false))
}

func (w *World) reclaim(u *unit) (done bool) {
	if u.task.radius > 0 {
		return w.workArea(u, wreckWork)
	}
	return w.ends(u, w.salvageWreck(u, u.task.wreck))
}
