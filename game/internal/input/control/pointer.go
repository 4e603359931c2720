package control

import (
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// aim is an order that waits for its target.
type aim struct {
	kind   order.Kind
	build  rules.TypeID
	door   grid.Side      // of a factory to be built, once the player has turned it
	value  commands.Value // of a choice
	list   order.Kind     // the choice whose list is open, instead of an order
	ping   bool           // likewise
	ways   bool           // likewise: the list of the ways to select is open
	queued bool           // one was given with Shift, so the aim ends when Shift does

	// blueprint is the ID of one to be built, in place of a type. The door is then where its south side faces.
	blueprint string
}

func (a aim) lists() bool { return a.list != order.None || a.ways }

// drag is a button that is down. A click acts on what was under the pointer at the press.
type drag struct {
	active, right, moved bool
	from                 Pointer

	order   order.ID  // on whose handle it began
	carries bool      // that order along
	offset  fixed.Vec // from the pointer to the order
}

// How far the pointer must travel, in points, to make a click a drag. A hurried
// order often slips a little, and must not become a line for that.
const (
	boxSlop   = 5
	rowSlop   = 7 // from afar a whole row is shorter than orderSlop
	orderSlop = 22
)

// gesture is the order being aimed, and the drag in progress.
type gesture struct {
	known *knowledge
	input *inputState

	aim    aim
	drag   drag
	trail  trail    // of the drag
	picked order.ID // whose handle was clicked
}

// Aim returns the order that waits for a target, if any, and for Build its type, or NoType for a blueprint.
func (g *gesture) Aim() (order.Kind, rules.TypeID) { return g.aim.kind, g.aim.build }

func (g *gesture) arm(a aim) { g.aim, g.drag, g.picked = a, drag{}, 0 }

// Listed returns the command whose list of values is open, if any.
func (g *gesture) Listed() order.Kind { return g.aim.list }

// Disarm drops the order being aimed, an open list and any drag, and reports whether there was one.
func (g *gesture) Disarm() bool {
	busy := g.aim != aim{} || g.drag.active || g.picked != 0
	g.arm(aim{})
	return busy
}

func (g *gesture) slop() fixed.Dist {
	switch {
	case g.drag.carries && g.drag.from.Unit != 0: // a click on the unit may be meant
		return orderSlop
	case g.aim.kind == order.None && !g.drag.right:
		return boxSlop
	case g.aim.kind == order.Build && g.aim.blueprint == "" && !g.known.rules.Type(g.aim.build).OnSpot:
		return rowSlop
	}
	return orderSlop
}

// span returns where the gesture starts and ends on the map. Without a drag both are one place.
func (g *gesture) span() (from, to fixed.Vec) {
	from = g.known.field.Clamp(g.subject().At)
	if g.drag.moved {
		return from, g.known.field.Clamp(g.input.Pointer.At)
	}
	return from, from
}

func (g *gesture) begin(from Pointer, right bool) {
	g.drag = drag{active: true, right: right, from: from}
	g.picked = 0
	g.trail = append(g.trail[:0], g.known.field.Clamp(from.At))
}

// follow takes the drag to the pointer, and reports whether that is too far from its start for a click.
func (g *gesture) follow() bool {
	p := g.input.Pointer
	g.trail.extend(g.known.field.Clamp(p.At), p.Point)
	return !p.At.Within(g.drag.from.At, g.slop()*p.Point)
}

// curve returns the line that the drag has drawn, from its start through any bends to its end.
func (g *gesture) curve() []fixed.Vec {
	_, end := g.span()
	return g.trail.curveTo(end, g.input.Pointer.Point)
}

// subject returns what a click is, or would be, about.
func (g *gesture) subject() Pointer {
	if g.drag.active {
		return g.drag.from
	}
	return g.input.Pointer
}

// Box returns the fixed corner of the selection box, if one is being dragged.
func (g *gesture) Box() (fixed.Vec, bool) {
	return g.drag.from.At, g.drag.moved && !g.drag.right && !g.drag.carries && g.aim.kind == order.None
}

// Dragging reports whether a button that went down on the map is still down.
func (g *gesture) Dragging() bool { return g.drag.active }

// Erase drops the sketch, and keeps the aim.
func (g *gesture) Erase() { g.drag = drag{} }

// AimPing makes the next click a ping, and drags until then lines.
func (g *gesture) AimPing() { g.arm(aim{ping: true}) }

// AimsPing reports whether a ping waits for its click.
func (g *gesture) AimsPing() bool { return g.aim.ping }

// mouse turns buttons into gestures, and carries a finished gesture out.
type mouse struct {
	*shared
	selector *selector
	orders   *orders
	editor   *editor
}

func (m *mouse) point() {
	in, d := m.input, &m.gesture.drag
	if in.Right.Pressed && (m.gesture.aim != aim{} || d.active && !d.right) {
		m.gesture.Disarm()
		return
	}
	if !d.active && !in.Pointer.Covered && (in.Left.Pressed || in.Right.Pressed) {
		if m.gesture.aim.lists() {
			m.gesture.Disarm()
			return
		}
		m.gesture.begin(in.Pointer, !in.Left.Pressed)
		if !d.right {
			m.editor.grab(m.editor.hovered())
		}
	}
	if !d.active {
		return
	}
	button := in.Left
	if d.right {
		button = in.Right
	}
	d.moved = m.gesture.follow() || d.moved
	if button.Released {
		m.release()
	}
	if button.Released || !button.Down {
		*d = drag{}
	}
}

func (m *mouse) release() {
	d := m.gesture.drag
	switch {
	case m.editor.release():
	case m.gesture.aim.kind != order.None:
		if m.orders.fire() {
			m.gesture.aim.queued = true
			if !m.input.queues() || commands.Of(m.gesture.aim.kind).Choice != nil {
				m.gesture.aim = aim{}
			}
		}
	case d.right && d.moved:
		m.orders.march(order.Move)
	case d.right:
		m.orders.obey(d.from)
	case d.moved:
		m.selector.box(between(d.from.At, m.input.Pointer.At))
	default:
		m.selector.click(d.from.Unit)
	}
}

// fingers have no buttons, no Shift and no place while they are in the air. So they do not
// go through [Controller.Update], but say in whole gestures what they want.
type fingers struct {
	*shared
	selector *selector
	orders   *orders
	mouse    *mouse
	pen      *pen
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
	if f.gesture.aim == (aim{}) && (kind == order.None || u != nil && f.known.frame.MayCommand(u.Owner)) {
		f.selector.click(p.Unit)
	} else {
		f.Direct(p)
	}
}

// Direct gives the aimed order, or else the obvious one: also about the player's own units.
func (f *fingers) Direct(p Pointer) {
	if f.gesture.aim.lists() {
		f.gesture.Disarm()
		return
	}
	f.Sketch(p, p)
	f.gesture.drag.right = f.gesture.aim.kind == order.None
	f.Commit()
}

// Sketch shows what a drag would do: a box, or the aimed order's line, row or circle. It stays until
// the next one, [Controller.Commit], [Controller.Erase], or until something else is aimed.
// Sketches that begin at the same place draw one curve.
func (f *fingers) Sketch(from, to Pointer) {
	f.input.Pointer = to
	g := f.gesture
	if !g.drag.active || g.drag.from != from {
		g.begin(from, false)
	}
	mayCloseLoop := g.drag.moved && g.aim.kind.Spec().Targets.Has(order.Formation)
	g.drag.moved = g.follow() || mayCloseLoop
}

// Commit carries the sketch out. A building that does not fit stays, to be moved.
func (f *fingers) Commit() {
	switch {
	case !f.gesture.drag.active:
	case f.gesture.aim.ping:
		f.pen.pingAt(f.gesture.drag.from.At)
	case f.gesture.aim.kind == order.Build && f.orders.objection() != "":
		f.orders.fire()
		return
	default:
		f.mouse.release()
	}
	f.gesture.Erase()
}
