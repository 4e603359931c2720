package sim

import "github.com/ackack-rts/ackack/sim/order"

// followRally keeps a factory's orders to guard a unit at where that unit is. Once it is gone, new units go on to
// the next order, or else advance to where it fell. That holds for a unit that is still rolling out, too.
func (w *World) followRally(u *unit) {
	for u.task.kind == order.Guard && w.unit(u.task.target) == nil && len(u.queue) > 0 {
		u.next()
	}
	w.followRallyUnit(&u.task)
	for i := range u.queue {
		w.followRallyUnit(&u.queue[i])
	}
}

func (w *World) followRallyUnit(t *task) {
	if t.kind != order.Guard {
		return
	}
	if ward := w.unit(t.target); ward != nil {
		t.pos = w.terrain.Clamp(ward.pos)
	} else {
		t.kind, t.target = order.AttackMove, 0
	}
}

// copyRally gives a factory the orders of another. A patrol from the model's door starts at its own.
func (w *World) copyRally(u, model *unit) {
	u.queue = u.queue[:0]
	u.begin(task{})
	if !model.idle() {
		w.handOn(u, model.task)
	}
	for _, t := range model.queue {
		if t.home && t.pos == model.start() {
			t.pos = u.start()
		}
		w.handOn(u, t)
	}
}

// rally hands a factory's orders to a unit that it made. Without any, the unit makes room for the next.
func (w *World) rally(made, factory *unit) {
	made.doctrine = factory.doctrine
	if !factory.idle() {
		w.handOn(made, factory.task)
	}
	for _, t := range factory.queue {
		if t.home && t.pos == factory.start() && made.rollingOut() {
			t.pos = w.rallyBeyond(made, factory)
		}
		w.handOn(made, t)
	}
	switch {
	case !made.idle():
	case made.rollingOut():
		w.handOn(made, task{kind: order.Move, pos: made.course.end}) // and from there on; see emerge
	default:
		w.handOn(made, task{kind: order.Move, pos: w.terrain.Clamp(factory.start())})
	}
}
