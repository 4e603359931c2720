package control

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	// tapTime is the longest press of the ping's key that still pings. Who holds it longer meant to draw.
	tapTime = 800 * time.Millisecond
	// In points of the screen: how far a click may slip and still ping, and a line differ from the hand's way.
	strokeSlop, strokeError = 8, 1
)

// pen shows the team things on the map: a click pings a place, and a drag draws a line.
// It is in hand while the ping's key is down or a ping is aimed, and leaves the selection alone.
type pen struct {
	*shared

	pingStruck bool // the key went down in this frame
	held       heldKey
	stroke     stroke
}

// heldKey is a press of the ping's key.
type heldKey struct {
	down, used bool // used by a click, so that letting go does not ping
	over       Pointer
	since      time.Duration
	lasted     time.Duration // until it was last seen down, so that a slow frame makes no tap long
}

// stroke is a line being drawn. It is zero while there is none.
type stroke struct {
	trail trail
	point fixed.Dist // the length of a point of the screen
	moved bool       // too far for a click
	aimed bool       // it ends with the aim
}

// Pinging reports whether this frame's keys, or a click in it, would ping or draw.
func (p *pen) Pinging() bool { return p.pingStruck || p.inHand() || p.altPings() }

func (p *pen) inHand() bool { return p.held.down || p.gesture.aim.ping }

func (p *pen) altPings() bool {
	return p.input.Alt && p.gesture.aim.kind == order.None && !p.gesture.drag.active
}

// Drawing reports whether a button or a finger is down for a line.
func (p *pen) Drawing() bool { return p.stroke.trail != nil }

// Stroke returns the line being drawn. It is good until the next input.
func (p *pen) Stroke() []fixed.Vec {
	if !p.stroke.moved {
		return nil
	}
	return p.stroke.trail
}

// write takes a frame of the mouse, and reports whether it has used the buttons.
func (p *pen) write() (used bool) {
	in := p.input
	if p.pingStruck {
		p.held = heldKey{down: true, over: in.Pointer, since: in.Now}
	}
	free := !in.Pointer.Covered && !p.gesture.drag.active
	used = true
	switch {
	case p.Drawing(), free && in.Left.Pressed && p.inHand():
		p.followMouse()
	case free && in.Left.Pressed && p.altPings():
		p.pingAt(in.Pointer.At)
	case free && in.Right.Pressed && p.held.down:
		p.EraseDrawings()
	default:
		used = false
	}
	p.held.used = p.held.used || used
	if in.PingHeld {
		p.held.lasted = in.Now - p.held.since
	} else if p.held.down {
		if !p.held.used && !p.held.over.Covered && p.held.lasted <= tapTime {
			p.pingAt(p.held.over.At)
		}
		p.held = heldKey{}
	}
	return used
}

func (p *pen) followMouse() {
	in := p.input
	p.Draw(in.Pointer, in.Pointer)
	switch {
	case in.Right.Pressed, p.stroke.aimed && !p.gesture.aim.ping:
		p.DropStroke()
	case in.Left.Released:
		p.FinishStroke(in.Pointer)
	case !in.Left.Down:
		p.DropStroke()
	}
}

// Draw takes the line on to a place. If none is being drawn, it begins one.
func (p *pen) Draw(from, to Pointer) {
	s, field := &p.stroke, p.known.field
	if !p.Drawing() {
		*s = stroke{trail: trail{field.Clamp(from.At)}, point: from.Point, aimed: !p.held.down}
	}
	at := field.Clamp(to.At)
	s.trail.extend(at, to.Point)
	s.point = min(s.point, to.Point)
	s.moved = s.moved || !at.Within(s.trail[0], strokeSlop*to.Point)
}

// FinishStroke shows the team the line, or pings if that is only a dot. An aim lasts for further lines.
func (p *pen) FinishStroke(end Pointer) {
	if s := p.stroke; s.moved {
		way := append(slices.Clip(s.trail), p.known.field.Clamp(end.At))
		p.out.asked.Stroke = simplified(way, strokeError*s.point, client.MaxStrokePoints)
	} else {
		p.pingAt(s.trail[0])
	}
	p.DropStroke()
}

// DropStroke forgets the line being drawn.
func (p *pen) DropStroke() { p.stroke = stroke{} }

// EraseDrawings takes all the player's lines off the map.
func (p *pen) EraseDrawings() { p.out.asked.EraseDrawings = true }

func (p *pen) pingAt(at fixed.Vec) {
	p.out.asked.Ping, p.out.asked.PingAt = true, p.known.field.Clamp(at)
	p.gesture.aim.ping = false
}
