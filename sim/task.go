package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxTasks limits a unit's queue of orders.
const maxTasks = orderqueue.MaxWaiting

// task is an order as one unit holds it.
type task struct {
	kind   order.Kind
	typ    rules.TypeID // to build; or of the building to attack, once that has been seen
	home   bool         // the point at which a patrol began
	door   grid.Side    // of a factory to build
	aside  bool         // a step off a building site, which comes even before a retreat
	id     order.ID     // 0 for an errand that the unit gave itself
	waited fixed.Tick   // for a building site, or for a target out of sight
	pos    fixed.Vec    // the unit's own goal; for a target, where that was last known to be
	radius fixed.Dist   // of an area
	target order.UnitID
	wreck  order.WreckID
	place  place
}

// accepts reports whether a unit can do a task, or hand it on as a rally order.
func (w *World) accepts(u *unit, t *task) bool {
	switch spec := t.kind.Spec(); {
	case t.target == u.id:
		return false
	case u.def.IsFactory():
		return !spec.Targets.Has(order.Site)
	case spec.Targets.Has(order.Enemy) && t.radius > 0:
		return u.def.Armed()
	case spec.Targets.Has(order.Enemy):
		return u.def.Hits(w.layerOfTarget(t))
	default:
		return spec.Heeds.Includes(u.subject())
	}
}

// layerOfTarget returns where an attack's target is. A remembered building is there whether or not it stands.
func (w *World) layerOfTarget(t *task) rules.Layers {
	if t.typ != rules.NoType {
		return w.rules.Type(t.typ).Layer
	}
	if enemy := w.unit(t.target); enemy != nil {
		return enemy.def.Layer
	}
	return rules.Surface
}

// handOn queues a task behind a unit's others, if it can do that and has room.
func (w *World) handOn(u *unit, t task) {
	switch {
	case !w.accepts(u, &t):
	case u.idle():
		u.begin(t)
	case len(u.queue) < maxTasks:
		u.queue = append(u.queue, t)
	}
}

// begin makes t the current task.
func (u *unit) begin(t task) {
	u.task = t
	u.quarry, u.sortie = 0, sortie{}
	if !u.rollingOut() {
		u.course = course{goal: u.pos}
	}
}

// next goes on to the following task. After the last, the course still tells where the unit was sent.
func (u *unit) next() {
	if len(u.queue) == 0 {
		u.quarry, u.sortie = 0, u.lastStretch()
		u.task = task{}
		return
	}
	done := u.task
	u.begin(u.queue[0])
	u.queue = slices.Delete(u.queue, 0, 1)
	if done.kind == order.Patrol {
		u.queue = append(u.queue, done)
	}
}

// giveUp tells a unit's team why it cannot carry out its task, which is done with that.
func (w *World) giveUp(u *unit, why view.Reason) (done bool) {
	goal := w.terrain.Clamp(u.task.pos)
	w.events = append(w.events, view.Event{
		Kind: view.GaveUp, Reason: why, Type: u.typ, Owner: u.owner, Unit: u.id, Pos: goal.At(w.terrain.HeightAt(goal)),
	})
	return true
}

// interrupt puts a task before all others. For a step aside even a full queue has room.
func (u *unit) interrupt(t task) {
	if len(u.queue) >= maxTasks && !t.aside {
		return
	}
	if !u.idle() && !u.task.aside {
		u.queue = slices.Insert(u.queue, 0, u.task)
	}
	u.begin(t)
}

// runTasks lets each unit get on with its task. Units decide here how they want
// to move, what to work on and whom to hunt; the later stages carry it out.
func (w *World) runTasks() {
	w.hunters = w.hunters[:0]
	for i := range w.seats {
		w.seats[i].triedShots, w.seats[i].reserveCalls = 0, 0
	}
	for i := range w.units {
		u := &w.units[i]
		u.steered, u.watchful = false, false
		u.conduct = view.Obeying
		u.labour.job, u.labour.wreck = 0, 0
		if !w.active(u) {
			continue
		}
		if u.task.kind == order.Attack || len(u.queue) > 0 || len(u.targets) > 0 || u.sortie.foe != rules.NoType {
			w.track(u)
		}
		switch {
		case u.rollingOut():
			w.followRally(u)
			w.rollOut(u)
		case u.def.IsBuilding():
			w.runBuilding(u)
			if u.task.kind == order.Attack && !u.def.IsFactory() && w.attack(u) {
				u.next()
			}
		case u.doctrine.RetreatAt > 0 && w.withdraw(u):
		case u.sortie.mode != atEase && w.react(u):
		case u.idle():
			w.standBy(u)
		case w.runTask(u):
			u.next()
		case u.conduct == view.Blocked:
			w.keepWatch(u)
		}
	}
	w.serveRequests()
	w.releaseRoutes()
}

// runTask works on a mobile unit's task for a tick, and reports whether it is done.
func (w *World) runTask(u *unit) (done bool) {
	switch u.task.kind {
	case order.Patrol:
		w.keepWatch(u)
		fallthrough
	case order.AttackMove:
		return !w.skirmish(u) && !w.workAlongWay(u) && w.proceed(u)
	case order.Attack:
		return w.attack(u)
	case order.Guard:
		return w.guard(u)
	case order.Repair:
		return w.repair(u)
	case order.Reclaim:
		return w.reclaim(u)
	case order.Build:
		return w.build(u)
	default:
		if u.task.aside {
			return w.keepAside(u)
		}
		return w.proceed(u)
	}
}

// proceed heads for the task's goal, and reports whether the unit is there, or has given up.
func (w *World) proceed(u *unit) (done bool) {
	switch {
	case !w.travel(u, trip{goal: u.task.pos, place: u.task.place, passing: len(u.queue) > 0}):
		return false
	case u.course.access == cutOff || w.blockedTooLong(u):
		return w.giveUp(u, view.NoWay)
	default:
		return u.course.access == accessible
	}
}

// travel moves a unit in its own way, and reports whether it is as near as it can get now.
// Its course's access then tells how near that is.
func (w *World) travel(u *unit, t trip) (arrived bool) {
	switch {
	case u.def.Drives():
		return w.drive(u, t)
	case u.def.IsBuilding():
		return false
	case u.def.Hovers:
		return w.hover(u, t)
	default:
		return w.cruise(u, t)
	}
}
