package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// This file brings the snapshots of older formats up to date, where a new field's zero is not enough.

// recountBuilt corrects the scores of formats 1 and 2, which left commanders and gifts out of what was built.
func (w *World) recountBuilt() {
	for i := range w.seats {
		w.seats[i].score.Built = w.seats[i].score.Lost
	}
	for i := range w.units {
		if u := &w.units[i]; u.finished() {
			w.seats[u.owner].score.Built++
		}
	}
}

// moveRollingOut makes a phase of the course from what was a switch up to format 3.
func (w *World) moveRollingOut() {
	const rollingOut order.Switches = 1 << 3
	for i := range w.units {
		if u := &w.units[i]; u.switches.Has(rollingOut) {
			u.switches.Set(rollingOut, false)
			u.course.phase = leavingFactory
		}
	}
}

// readOnlyGun reads the one gun that a unit had up to format 3, which also held its quarry.
func (u *unit) readOnlyGun(w *codec.Walker) {
	var hasGun bool
	w.Bool("gun", &hasGun)
	if hasGun {
		u.guns[0].walk(w)
		codec.Int(w, "quarry", &u.quarry)
	}
}

// outdateRoutes has all units plan anew. Up to format 4 routes belonged to no team, and knew of every building.
func (w *World) outdateRoutes() {
	for i := range w.routes {
		w.routes[i].outdated = len(w.routes[i].corners) > 0
	}
}

// readFormat4 reads what followed the kind of a task, up to format 4.
func (t *task) readFormat4(w *codec.Walker) {
	codec.Int(w, "type", &t.typ)
	w.Bool("home", &t.home)
	codec.Int(w, "waited", &t.waited)
	w.Vec("pos", &t.pos)
	codec.Int(w, "radius", &t.radius)
	codec.Int(w, "target", &t.target)
	codec.Int(w, "wreck", &t.wreck)
	codec.Optional(w, "place", &t.place, (*place).walk)
}

// nameBatches gives ids to the entries of queues. Up to format 5 they had none, and in
// place of the last one's serial a building held the work that was done on the first.
func (w *World) nameBatches() {
	for i := range w.units {
		u := &w.units[i]
		for k := range u.batches {
			u.batches[k].ID.Serial = uint32(k + 1)
		}
		if len(u.batches) > 0 {
			u.batches[0].Done = rules.Work(u.labour.lastBatch)
		}
		u.labour.lastBatch = uint32(len(u.batches))
	}
}

// nameOrders gives ids to the orders of the formats up to 5. Those that were given together get one, as far as that
// shows: the members of a group, which up to format 4 only their common goal tells, and those with the very same order.
func (w *World) nameOrders() {
	type likeness struct {
		owner order.Seat
		task  task
	}
	ids := map[likeness]order.ID{}
	for i := range w.units {
		u := &w.units[i]
		tasks := w.tasksOf(u)
		for j := range tasks {
			t := &tasks[j]
			if t.aside {
				continue
			}
			like := likeness{u.owner, task{kind: t.kind, place: place{group: t.place.group}}}
			if t.place.group == 0 {
				like.task = task{kind: t.kind, typ: t.typ, pos: t.pos.Sub(t.place.offset), radius: t.radius}
			}
			if ids[like] == 0 || slices.ContainsFunc(tasks[:j], func(other task) bool { return other.id == ids[like] }) {
				ids[like] = w.named(u.owner, 0)
			}
			t.id = ids[like]
		}
		if len(tasks) > 0 {
			u.task = tasks[0]
			copy(u.queue, tasks[1:])
		}
		if area := u.area(); area != nil && area.target != 0 {
			u.task.id = area.id
		}
	}
}

// addSeatsToGroups puts into each group's number the seat that counted it. Up to format 5 that was always the owner.
func (w *World) addSeatsToGroups() {
	for i := range w.units {
		u := &w.units[i]
		add := func(p *place) {
			if p.group != 0 {
				p.group |= uint32(u.owner) << groupBits
			}
		}
		add(&u.task.place)
		for k := range u.queue {
			add(&u.queue[k].place)
		}
	}
}
