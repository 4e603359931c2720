package sim

import (
	"fmt"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// flowKind tells what a line of the flow trace says.
type flowKind uint8

const (
	flowOrdered flowKind = iota
	flowRouted
	flowWorked
	flowReclaimed
	flowMade
	flowFired
	flowMissed
	flowHit
	flowAbsorbed
	flowBlast
	flowDied
)

// actor is a unit in the flow trace.
type actor struct {
	id  order.UnitID
	typ rules.TypeID
}

func (u *unit) actor() actor { return actor{u.id, u.typ} }

// Flow is a line of the flow trace, which tells how the values in a world came
// about. It is a few integers until it is described, and is no part of the state.
type Flow struct {
	kind   flowKind
	by, to actor
	number uint32 // of the shot, wreck or route, or the kind of command
	amount int32
}

// Flow returns the trace of the last step, in the order in which things happened. The next step overwrites it.
func (w *World) Flow() []Flow { return w.flow }

func (w *World) note(f Flow) { w.flow = append(w.flow, f) }

// Units returns who acted, and on whom. Either may be zero.
func (f Flow) Units() (by, to order.UnitID) { return f.by.id, f.to.id }

// Walk writes, reads or prints the line.
func (f *Flow) Walk(w *codec.Walker) {
	codec.Int(w, "kind", &f.kind)
	codec.Int(w, "by", &f.by.id)
	codec.Int(w, "by_type", &f.by.typ)
	codec.Int(w, "to", &f.to.id)
	codec.Int(w, "to_type", &f.to.typ)
	codec.Int(w, "number", &f.number)
	codec.Int(w, "amount", &f.amount)
}

// Describe puts the line into words. Units are numbered by their slots, as in [Print].
func (f Flow) Describe(r *rules.Rules) string {
	by, to := f.by.name(r), f.to.name(r)
	switch f.kind {
	case flowOrdered:
		return fmt.Sprintf("%s and %d more got a command of kind %d", by, f.amount-1, f.number)
	case flowRouted:
		return fmt.Sprintf("%s found route %d, at step %d of its seat", by, f.number, f.amount)
	case flowWorked:
		return fmt.Sprintf("%s put %d work into %s", by, f.amount, to)
	case flowReclaimed:
		return fmt.Sprintf("%s took %d thousandths of mass from wreck %d", by, f.amount, f.number)
	case flowMade:
		return fmt.Sprintf("%s came into the world", by)
	case flowFired:
		return fmt.Sprintf("%s fired shot %d at %s, on a bearing of %d", by, f.number, to, f.amount)
	case flowMissed:
		return fmt.Sprintf("shot %d of %s struck no unit", f.number, by)
	case flowHit:
		return fmt.Sprintf("shot %d of %s took %d health from %s", f.number, by, f.amount, to)
	case flowAbsorbed:
		if f.number == 0 {
			return fmt.Sprintf("the blast of %s took %d from the bubble of %s", by, f.amount, to)
		}
		return fmt.Sprintf("shot %d of %s took %d from the bubble of %s", f.number, by, f.amount, to)
	case flowBlast:
		return fmt.Sprintf("the blast of %s took %d health from %s", by, f.amount, to)
	case flowDied:
		return fmt.Sprintf("%s left the world", by)
	default:
		return fmt.Sprintf("an unknown line of kind %d", f.kind)
	}
}

func (p actor) name(r *rules.Rules) string {
	switch {
	case p.id == 0:
		return "the ground"
	case r.Has(p.typ):
		return fmt.Sprintf("%s %d", r.Type(p.typ).Key, p.id.Slot())
	default:
		return fmt.Sprintf("unit %d", p.id.Slot())
	}
}
