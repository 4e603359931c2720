package control

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
)

// Cue is a sound that answers the player at once.
type Cue uint8

// The cues.
const (
	Silence Cue = iota
	Selected
	Ordered
	Placed
	Refused
)

// Output is what the player has asked for.
type Output struct {
	Commands []order.Command
	Cue      Cue
	Refusal  string // why, if the cue is Refused
	Notice   string // what has come of something that was done
	Look     bool   // the camera is to centre on LookAt
	LookAt   fixed.Vec
	Close    bool // and to come near enough to work there
	Ping     bool // the team is to be shown PingAt
	PingAt   fixed.Vec
	Stroke   []fixed.Vec // a line that the team is to be shown

	EraseDrawings bool
}

// outbox gathers what the player asks for, until it is taken.
type outbox struct {
	forecast *forecast
	input    *inputState

	asked   Output
	markers []Marker
	serial  uint32 // of the last order that was named
	// fresh is the last order given, until the pointer has left its handle. What the hand does there next is not an edit.
	fresh order.ID
}

// Take returns what has been asked for since it was last called.
func (o *outbox) Take() Output {
	out := o.asked
	o.asked = Output{}
	return out
}

// send issues a command, unless no unit is left to take it.
func (o *outbox) send(command order.Command) {
	if len(command.Units) > 0 {
		o.issue(command)
	}
}

// newID goes on from the seat's last order, which may be of the time before a save or a rejoin.
func (o *outbox) newID() order.ID {
	f := o.forecast.seen
	o.serial = max(o.serial, f.Players[f.Seat].LastOrder.Serial()) + 1
	return order.NewID(f.Seat, order.ByPlayer, o.serial)
}

func (o *outbox) issue(command order.Command) {
	if command.Kind.IsOrder() {
		command.Order = o.newID()
		o.fresh = command.Order
	}
	o.asked.Commands = append(o.asked.Commands, command)
	o.asked.Cue = Ordered
	o.input.latches.Add = false
	o.forecast.expect(command)
}

// give sends the orders of one gesture to where in the queues the modifiers say, and marks where they lead.
// Several stay together there, in their own order.
func (o *outbox) give(commands ...order.Command) {
	var given uint16
	for _, command := range commands {
		if len(command.Units) == 0 {
			continue
		}
		command = o.queued(command)
		if command.Insert != order.Last {
			command.Follows = given
		}
		command.Queue = command.Queue || given > 0
		o.issue(command)
		o.mark(command.Kind, command.Pos)
		given++
	}
}

// sendAlong gives an order to the selected units that cannot take part in a gesture's own. A guard never ends,
// so none is inserted before orders that the player gave.
func (o *outbox) sendAlong(command order.Command) {
	command = o.queued(command)
	if command.Kind == order.Guard && command.Insert != order.Last {
		f := o.forecast.known.frame
		hasOrders := func(id order.UnitID) bool { return orderqueue.Current(f.OrdersOf(f.Unit(id))) != 0 }
		command.Units = slices.DeleteFunc(command.Units, hasOrders)
	}
	o.send(command)
}

// queued returns an order with the place in the queue that the modifiers ask for.
func (o *outbox) queued(command order.Command) order.Command {
	command.Queue, command.Insert = o.input.keeps(), o.input.insertion()
	return command
}

func (o *outbox) refuse(why msg.Code, args ...msg.Arg) {
	o.asked.Cue, o.asked.Refusal = Refused, lang.Text(why, args...)
}

func (o *outbox) tell(what msg.Code, args ...msg.Arg) { o.asked.Notice = lang.Text(what, args...) }

func (o *outbox) look(at fixed.Vec) { o.asked.Look, o.asked.LookAt = true, at }

func (o *outbox) mark(kind order.Kind, pos fixed.Vec) {
	o.markers = append(o.markers, Marker{kind, pos, o.input.Now})
}

func (o *outbox) expire() {
	o.markers = slices.DeleteFunc(o.markers, func(m Marker) bool { return o.input.Now-m.At > markerLife })
}
