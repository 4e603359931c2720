package sim

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/formation"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
)

// This file puts orders into units' queues and edits them there, by the rules of package orderqueue.

// named returns the id for a new order of a seat: the one that it asks for, if that is its own to give.
func (w *World) named(by order.Seat, asked order.ID) order.ID {
	s := &w.seats[by]
	switch {
	case asked == 0 || asked != order.NewID(by, asked.Namer(), asked.Serial()) || asked.Namer() == order.BySimulation:
		s.unnamed++
		return order.NewID(by, order.BySimulation, s.unnamed)
	case asked.Namer() == order.ByPlayer:
		s.lastOrder = asked
	}
	return asked
}

// tasksOf returns a copy of all a unit's tasks, the current one first. It is good until the next call.
func (w *World) tasksOf(u *unit) []task {
	w.edited = w.edited[:0]
	if !u.idle() {
		w.edited = append(append(w.edited, u.task), u.queue...)
	}
	w.edited = slices.Grow(w.edited, 2) // a patrol's point, and its way home
	return w.edited
}

// setTasks is the counterpart of tasksOf. A unit whose current task is still that goes on undisturbed.
func (u *unit) setTasks(tasks []task) {
	var first task
	if len(tasks) > 0 {
		first, tasks = tasks[0], tasks[1:]
	}
	u.queue = append(u.queue[:0], tasks...)
	if first != u.task {
		u.begin(first)
		for i := range u.queue {
			u.queue[i].waited = 0 // one that was put off has all its patience again
		}
	}
}

// start is for a factory where it sends its units without orders, if nothing is in the way.
func (u *unit) start() fixed.Vec { return orderqueue.Start(u.def, u.pos, u.heading) }

// give runs a command that is an order.
func (w *World) give(by order.Seat, units []*unit, c order.Command) {
	c.Order = w.named(by, c.Order)
	if c.Kind.Spec().Targets.Has(order.Formation) {
		w.march(units, &c)
	} else if t, ok := w.taskFor(units, &c); ok {
		in := orderqueue.NewInserter(&c, t.pos)
		for _, u := range units {
			w.insert(u, &c, in, t, place{})
		}
	}
}

// insert gives a unit the task of a command. Should that open a patrol, home is its place on the way back.
func (w *World) insert(u *unit, c *order.Command, in *orderqueue.Inserter, t task, home place) {
	t.id = c.Order
	if c.Queue && c.Insert == order.Last && t.kind != order.Patrol { // spares a grid's sites a copy of the queue each
		w.handOn(u, t)
		return
	}
	if !w.accepts(u, &t) {
		return
	}
	tasks := w.tasksOf(u)
	slot := orderqueue.Find(in, tasks, u.start())
	back := task{kind: order.Patrol, id: t.id.Home(), home: true, pos: slot.From, place: home}
	u.setTasks(orderqueue.Put(tasks, slot, t, back))
	if !c.Keeps() || c.Insert == order.First {
		u.overruleRetreat()
	}
}

// edit runs a command that names an order.
func (w *World) edit(by order.Seat, units []*unit, c *order.Command) {
	if c.Kind == order.MoveOrder {
		w.moveOrder(by, units, c)
		return
	}
	for _, u := range units {
		switch {
		case c.Kind == order.RemoveOrder:
			u.setTasks(orderqueue.Replace(w.tasksOf(u), c.Order))
		case !u.def.IsFactory(): // whose orders are a route for others
			u.setTasks(orderqueue.Skip(w.tasksOf(u), c.Order))
		}
	}
}

// holder is a unit that has an order.
type holder struct {
	*unit
	held task
	from fixed.Vec // where the order will find it
}

// holdersOf returns those of some units that have an order, or none if it is past moving for any of them.
func (w *World) holdersOf(units []*unit, id order.ID) (holders []holder) {
	for _, u := range units {
		tasks := w.tasksOf(u)
		i := orderqueue.Index(tasks, id)
		if i < 0 {
			continue
		}
		h := holder{u, tasks[i], u.start()}
		if i > 0 {
			h.from = tasks[i-1].pos
		}
		t := &h.held
		if !orderqueue.Movable(t.Shown()) || t.kind == order.Build && w.begunAt(u.team, t.typ, t.pos) != 0 {
			return nil
		}
		// Only a modified program gives one id to different orders.
		if len(holders) == 0 || t.kind == holders[0].held.kind && t.typ == holders[0].held.typ {
			holders = append(holders, h)
		}
	}
	return holders
}

// moveOrder brings the middle of an order's places to the command's point.
func (w *World) moveOrder(by order.Seat, units []*unit, c *order.Command) {
	id := c.Order
	if c.Becomes != 0 {
		id = w.named(by, c.Becomes)
	}
	holders := w.holdersOf(units, c.Order)
	if len(holders) == 0 {
		return
	}
	like, goal := holders[0].held, w.terrain.Clamp(c.Pos)
	if like.kind == order.Build {
		site, allowed := w.siteFor(like.typ, goal)
		if !allowed {
			return
		}
		goal = site
	}
	var middle orderqueue.Centroid
	for _, h := range holders {
		middle.Add(h.held.pos)
	}
	var members []formation.Member
	for i := range holders {
		h, old := &holders[i], holders[i].held
		h.held = task{kind: old.kind, id: id, typ: old.typ, home: old.home, door: old.door, radius: old.radius, pos: goal}
		if old.kind.Spec().Targets.Has(order.Formation) {
			pos := old.pos.Add(goal.Sub(middle.Pos()))
			h.held.pos = w.terrain.Clamp(pos)
			if old.place != (place{}) {
				members = append(members, formation.Member{ID: h.id, Type: h.def, From: h.from, Place: pos})
			}
		}
	}
	for m, p := range w.reform(units, members, &order.Command{Kind: like.kind, Pos: goal}) {
		i, _ := slices.BinarySearchFunc(holders, m.ID, func(h holder, id order.UnitID) int { return cmp.Compare(h.id, id) })
		holders[i].held.pos, holders[i].held.place = m.Place, p
	}
	for _, h := range holders {
		h.setTasks(orderqueue.Replace(w.tasksOf(h.unit), c.Order, h.held))
	}
}

// reform fits the moved places of some of the units to the ground round a command's point, and yields them.
// They are a group of their own from now on, since others may still have the order where it was.
func (w *World) reform(units []*unit, members []formation.Member, c *order.Command) iter.Seq2[formation.Member, place] {
	return func(yield func(formation.Member, place) bool) {
		ground := w.groundFor(units)
		for group, number := range w.numbered(units[0].owner, members) {
			goal, facing := c.Pos, c.Pos.Sub(formation.Middle(group)).Angle()
			if formation.Refit(group, goal, facing, ground) {
				goal = midmost(group)
			} else {
				goal, facing = w.formBlock(group, c, ground)
			}
			for m, p := range placesOf(group, c.Kind, goal, facing, number) {
				if !yield(m, p) {
					return
				}
			}
		}
	}
}
