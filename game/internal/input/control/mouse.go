package control

import (
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// mouse turns buttons into gestures and pings, and carries a finished gesture out.
type mouse struct {
	known    *knowledge
	input    *inputState
	out      *outbox
	gesture  *gesture
	selector *selector
	orders   *orders

	pingKey bool // went down in this frame
}

func (m *mouse) point() {
	in, d := m.input, &m.gesture.drag
	if in.Right.Pressed && (m.gesture.aim != aim{} || d.active && !d.right) {
		m.gesture.Disarm()
		return
	}
	if !d.active && !in.Pointer.Covered && (in.Left.Pressed || in.Right.Pressed) {
		*d = drag{active: true, right: !in.Left.Pressed, from: in.Pointer}
	}
	if !d.active {
		return
	}
	button := in.Left
	if d.right {
		button = in.Right
	}
	d.moved = d.moved || !in.Pointer.At.Within(d.from.At, m.gesture.slop()*in.Pointer.Point)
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
	case m.gesture.aim.kind != order.None:
		if m.orders.fire() {
			m.gesture.aim.queued = true
			if !m.input.queues() {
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

// Pinging reports whether this frame's keys, or a click in it, would ping.
func (m *mouse) Pinging() bool { return m.pingKey || m.clickPings() }

func (m *mouse) clickPings() bool {
	return m.gesture.aim.ping || m.input.Alt && m.gesture.aim.kind == order.None && !m.gesture.drag.active
}

// ping reports whether it has used the frame's click.
func (m *mouse) ping() bool {
	clicked := m.input.Left.Pressed && m.clickPings()
	if m.input.Pointer.Covered || !clicked && !m.pingKey {
		return false
	}
	m.pingAt(m.input.Pointer.At)
	return clicked
}

func (m *mouse) pingAt(p fixed.Vec) {
	m.out.asked.Ping, m.out.asked.PingAt = true, m.known.field.Clamp(p)
	m.gesture.aim.ping = false
}
