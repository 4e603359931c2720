package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// reclaimRate is the mass that build power 1 reclaims in a second.
const reclaimRate = 2

// labour is the work that a unit does, and that is done on it.
type labour struct {
	job      order.UnitID  // what it works on in this tick
	wreck    order.WreckID // what it reclaims in this tick
	output   rules.Work    // done on the first entry of its queue
	repaired rules.Work    // repair short of a point of health, times its full health
}

func (w *World) employ(u *unit, kind jobKind, target *unit) {
	u.labour.job = target.id
	w.jobs = append(w.jobs, job{kind, u.owner, u.id.Slot(), target.id.Slot(), u.def.BuildPower})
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
	approaching progress = iota
	inReach              // the thing is within its reach
	unreachable          // it cannot get near enough
)

// approach brings a builder to within its reach of something round.
func (w *World) approach(u *unit, at fixed.Vec, radius fixed.Dist) progress {
	switch {
	case u.pos.Within(at, u.def.BuildRange+radius):
		return inReach
	case w.travel(u, trip{goal: at}) && u.def.Drives() && !u.course.end.Within(at, u.def.BuildRange+radius):
		return unreachable
	default:
		return approaching
	}
}

func (w *World) canGetAt(u *unit, at fixed.Vec, radius fixed.Dist) bool {
	return u.def.Flies() || w.spaceOf(u).Reachable(u.pos, at).Within(at, u.def.BuildRange+radius)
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
		return producing, u.labour.job == u.id && len(u.batches) > 0 && (assisting || u.batches[0].Type == u.def.Upgrade)
	}
}

// workOn has a builder go to a friend and do what that needs. It reports whether there is work that it can do.
func (w *World) workOn(u, friend *unit, assisting bool) bool {
	if friend == nil || friend == u {
		return false
	}
	kind, needed := friend.needs(assisting)
	if !needed {
		return false
	}
	progress := w.approach(u, friend.pos, friend.def.Radius)
	if progress == inReach && !u.switches.Has(order.Paused) {
		w.employ(u, kind, friend)
	}
	return progress != unreachable
}

// salvageWreck has a builder go to a wreck and take from it. It reports whether there is more to take.
func (w *World) salvageWreck(u *unit, id order.WreckID) bool {
	if id == 0 {
		return false
	}
	k := w.wreck(id, u.team)
	if k == nil {
		return false
	}
	progress := w.approach(u, k.pos, 0)
	if progress != inReach || u.switches.Has(order.Paused) {
		return progress != unreachable
	}
	taken := min(k.mass, rules.Amount(u.def.BuildPower)*reclaimRate)
	w.seats[u.owner].reclaimed += taken
	u.labour.wreck = id
	w.note(Flow{kind: flowReclaimed, by: u.actor(), number: uint32(id), amount: int32(taken)})
	k.mass -= taken
	if k.mass == 0 {
		k.knownTo &^= u.team
	}
	return true
}

// assist helps a guarded unit, or with what that does.
func (w *World) assist(u, guarded *unit) bool {
	// One that helps a damaged builder should not leave the building for it.
	if guarded.labour.job != guarded.id && w.workOn(u, w.unit(guarded.labour.job), true) {
		return true
	}
	return w.workOn(u, guarded, true) || w.salvageWreck(u, guarded.labour.wreck)
}

func (w *World) repair(u *unit) (done bool) {
	t := &u.task
	if friend := w.unit(t.target); w.workOn(u, friend, false) {
		if t.radius == 0 {
			t.pos = friend.pos
		}
		return false
	}
	if t.radius == 0 {
		return true
	}
	t.target = w.nearestRepairable(u, t.pos, t.radius)
	return t.target == 0
}

func (w *World) reclaim(u *unit) (done bool) {
	t := &u.task
	if w.salvageWreck(u, t.wreck) {
		return false
	}
	if t.radius == 0 {
		return true
	}
	t.wreck = w.nearestWreck(u, t.pos, t.radius)
	return t.wreck == 0
}

// workAlongWay has a builder repair and reclaim along its way, and reports whether there is anything.
func (w *World) workAlongWay(u *unit) bool {
	if !u.def.IsBuilder() || u.switches.Has(order.Paused) {
		return false
	}
	t, economy := &u.task, &w.seats[u.owner].economy
	hasRoom := economy.Stored.Mass < economy.Capacity.Mass*19/20
	if w.workOn(u, w.unit(t.target), false) || hasRoom && w.salvageWreck(u, t.wreck) {
		return true
	}
	justFinished := t.target != 0 || t.wreck != 0
	t.target, t.wreck = 0, 0
	if justFinished || w.every(fixed.Second, u) {
		t.target = w.nearestRepairable(u, u.pos, u.def.Sight)
		if t.target == 0 && hasRoom {
			t.wreck = w.nearestWreck(u, u.pos, u.def.Sight)
		}
	}
	return t.target != 0 || t.wreck != 0
}

// nearestRepairable returns the nearest friend in an area that is damaged or unfinished, and is not on the move, or 0.
func (w *World) nearestRepairable(u *unit, centre fixed.Vec, radius fixed.Dist) (nearest order.UnitID) {
	var best int64
	for _, b := range w.near(centre, radius, u.team, rules.AllLayers) {
		friend := &w.units[b.slot]
		kind, needed := friend.needs(false)
		if !needed || kind == producing || friend == u || friend.speed > 0 || friend.def.Flies() {
			continue
		}
		distance := b.pos.Sub(u.pos).LenSquared()
		if (nearest == 0 || distance < best) && w.canGetAt(u, b.pos, friend.def.Radius) {
			nearest, best = friend.id, distance
		}
	}
	return nearest
}
