package control

import "github.com/ackack-rts/ackack/sim/order"

// fingers have no buttons, no Shift and no place while they are in the air. So they do not
// go through [Controller.Update], but say in whole gestures what they want.
type fingers struct {
	known    *knowledge
	input    *inputState
	gesture  *gesture
	selector *selector
	orders   *orders
	mouse    *mouse
}

// Latches returns the switches themselves.
func (f *fingers) Latches() *Latches { return &f.input.latches }

// Lift takes the place of Update in a frame, and tells what the window shows.
func (f *fingers) Lift(screen Area) {
	f.input.Screen = screen
	f.input.Pointer.Covered = true
}

// Tap selects the player's own units, and gives the obvious order about all else. Where no order is
// obvious it is a left click. With an order aimed it is [Controller.Direct].
func (f *fingers) Tap(p Pointer) {
	kind, _ := f.orders.obvious(p)
	u := f.known.frame.Unit(p.Unit)
	if f.gesture.aim == (aim{}) && (kind == order.None || u != nil && u.Owner == f.known.frame.Seat) {
		f.selector.click(p.Unit)
	} else {
		f.Direct(p)
	}
}

// Direct gives the aimed order, or else the obvious one: also about the player's own units.
func (f *fingers) Direct(p Pointer) {
	f.Sketch(p, p)
	f.gesture.drag.right = f.gesture.aim.kind == order.None
	f.Commit()
}

// Sketch shows what a drag would do: a box, or the aimed order's line, row or circle. It stays until
// the next one, [Controller.Commit], [Controller.Erase], or until something else is aimed.
func (f *fingers) Sketch(from, to Pointer) {
	f.input.Pointer = to
	f.gesture.drag = drag{active: true, from: from}
	f.gesture.drag.moved = !to.At.Within(from.At, f.gesture.slop()*to.Point)
}

// Commit carries the sketch out. A building that does not fit stays, to be moved.
func (f *fingers) Commit() {
	switch {
	case !f.gesture.drag.active:
	case f.gesture.aim.ping:
		f.mouse.pingAt(f.gesture.drag.from.At)
	case f.gesture.aim.kind == order.Build && f.orders.objection() != "":
		f.orders.fire()
		return
	default:
		f.mouse.release()
	}
	f.gesture.Erase()
}
