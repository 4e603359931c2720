package sim

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file is the work that builders find for themselves: in an area, along their way, and while idle.

// Steps of searching for work after which a seat's builders begin no search in a tick.
// Those that only look about stop sooner, so that they never hold up an order.
const (
	orderedWorkBudget = 60_000
	casualWorkBudget  = orderedWorkBudget / 2
)

// idleLookPeriod is the time between two looks of a builder that is idle or held up.
const idleLookPeriod = 2 * fixed.Second

func (w *World) canSeekWork(u *unit, budget int32) bool { return w.work.steps[u.owner] < budget }

// nearestWork returns the id of the nearest work in an area that a builder can get at, or 0.
// It shares work with another builder only if there is no other.
func (w *World) nearestWork(u *unit, kind workKind, in area) uint32 {
	can := worker{from: u.pos, reach: u.def.BuildRange}
	if u.def.Drives() {
		can.space = w.spaceOf(u)
	}
	if id := w.seekWork(u, kind, in, can); id != 0 {
		return id
	}
	can.shares = true
	return w.seekWork(u, kind, in, can)
}

// aimAt makes some work the one that a task is at, or none.
func (t *task) aimAt(kind workKind, id uint32) {
	if kind == wreckWork {
		t.wreck = order.WreckID(id)
	} else {
		t.target = order.UnitID(id)
	}
}

// tend has a builder work on a friend that it chose itself, for as long as that stays put or within reach.
func (w *World) tend(u, friend *unit) progress {
	if friend == nil || !w.staysPut(friend) && !w.reaches(u, friend) {
		return noWork
	}
	return w.workOn(u, friend, false)
}

// workArea has a builder repair or reclaim all that there is in its task's area.
// When buildings cut off all that is left, it goes up to them and waits.
func (w *World) workArea(u *unit, kind workKind) (done bool) {
	t := &u.task
	if t.waited == 0 { // for a tick, in which the claims of its last order lapse
		t.waited++
		return false
	}
	progress := w.salvageWreck(u, t.wreck)
	if kind == repairWork {
		progress = w.tend(u, w.unit(t.target))
	}
	if progress.underWay() || progress == heldUp && !w.every(idleLookPeriod, u) || !w.canSeekWork(u, orderedWorkBudget) {
		return false
	}
	in := circleArea(t.pos, t.radius)
	id := w.nearestWork(u, kind, in)
	if id == 0 && progress == heldUp {
		return false
	}
	if id == 0 && progress == noWork && u.def.Drives() {
		id = w.seekWork(u, kind, in, worker{w.spaceOf(u).Bare(), u.pos, u.def.BuildRange, true})
	}
	t.aimAt(kind, id)
	if id == 0 && w.seekWork(u, kind, in, worker{shares: true}) != 0 {
		return w.giveUp(u, view.NoWay)
	}
	return id == 0
}

// workAlongWay has a builder repair and reclaim along its way, and reports whether there is anything.
func (w *World) workAlongWay(u *unit) bool {
	if !u.def.IsBuilder() || u.switches.Has(order.Paused) {
		return false
	}
	t, economy := &u.task, &w.seats[u.owner].economy
	hasRoom := economy.Stored.Mass < economy.Capacity.Mass*19/20
	if w.tend(u, w.unit(t.target)).underWay() || hasRoom && w.salvageWreck(u, t.wreck).underWay() {
		return true
	}
	justFinished := t.target != 0 || t.wreck != 0
	t.target, t.wreck = 0, 0
	if (justFinished || w.every(fixed.Second, u)) && w.canSeekWork(u, casualWorkBudget) {
		sight := circleArea(u.pos, u.def.Sight)
		t.aimAt(repairWork, w.nearestWork(u, repairWork, sight))
		if t.target == 0 && hasRoom {
			t.aimAt(wreckWork, w.nearestWork(u, wreckWork, sight))
		}
	}
	return t.target != 0 || t.wreck != 0
}

// mendRetreated has an idle builder repair the nearest friend in its sight that waits at its refuge, and reports
// whether it is at that. One that holds its position repairs only what it reaches from there.
func (w *World) mendRetreated(u *unit) bool {
	if !u.def.IsBuilder() || u.switches.Has(order.Paused) {
		return false
	}
	justFinished := u.labour.patient != 0
	if w.mend(u, w.unit(u.labour.patient)) {
		return true
	}
	u.labour.patient = 0
	if !justFinished && !w.every(idleLookPeriod, u) || !w.canSeekWork(u, casualWorkBudget) {
		return false
	}
	radius := u.def.Sight
	if u.doctrine.Stance == order.HoldPosition {
		radius = u.def.BuildRange
	}
	u.labour.patient = order.UnitID(w.nearestWork(u, mendingWork, circleArea(u.pos, radius)))
	return w.mend(u, w.unit(u.labour.patient))
}

func (w *World) mend(u, patient *unit) bool {
	if patient == nil || patient.conduct != view.Mending || patient.health == patient.def.Health {
		return false
	}
	if u.doctrine.Stance == order.HoldPosition {
		return w.workInReach(u, repairing, patient)
	}
	return w.workOn(u, patient, false).underWay()
}
