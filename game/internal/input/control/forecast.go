package control

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxForeseen limits the orders in the copy. Further ones show when they have run.
const maxForeseen = 1 << 18

// forecast shows commands before they have run, which is some turns after their click, or when a pause ends.
// It makes a copy of the frame in which orders, queues, switches and choices are as the commands will leave them.
// That is a guess for the eye alone: no unit moves by it, and the frame of a command's tick replaces it.
type forecast struct {
	known  *knowledge
	layout *layout

	seen     *view.Frame
	foreseen view.Frame
	pending  []pendingCommand
	edited   []view.Order  // see copyOf
	room     map[int32]int // of each list that it has stored, by its start among the orders
}

// pendingCommand has been given, but has not yet run.
type pendingCommand struct {
	order.Command
	places map[order.UnitID]fixed.Vec // on its line
}

func (fc *forecast) expect(command order.Command) {
	p := pendingCommand{Command: command}
	if command.Line {
		p.places = make(map[order.UnitID]fixed.Vec, len(command.Units))
		for _, place := range fc.layout.placesFor(nil, &command, 1) {
			p.places[place.Unit] = place.Pos
		}
	}
	fc.pending = append(fc.pending, p)
	fc.foresee(&p)
}

// Settle says that the newest frame shows the outcome of that many more commands, the oldest first.
func (fc *forecast) Settle(commands int) {
	if commands > 0 {
		fc.pending = slices.Delete(fc.pending, 0, commands)
		fc.foreseeAll()
	}
}

func (fc *forecast) foreseeAll() {
	fc.known.frame = fc.seen
	fc.known.revision++
	for i := range fc.pending {
		fc.foresee(&fc.pending[i])
	}
}

func (fc *forecast) foresee(command *pendingCommand) {
	fc.known.revision++
	f := &fc.foreseen
	if fc.known.frame != f {
		units, orders, batches, quotas := f.Units[:0], f.Orders[:0], f.Batches[:0], f.Quotas[:0]
		*f = *fc.seen
		f.Units = append(units, f.Units...)
		f.Orders = append(orders, f.Orders...)
		f.Batches = append(batches, f.Batches...)
		f.Quotas = append(quotas, f.Quotas...)
		fc.known.frame, fc.room = f, map[int32]int{}
	}
	if fc.foreseeProduction(&command.Command) {
		return
	}
	fc.foreseeQueues(command)
	fc.foreseeSharing(&command.Command)
	for u := range f.UnitsOf(command.Units) {
		switch kind := command.Kind; {
		case kind.IsOrder():
		case kind == order.Stop:
			u.Orders, u.Targets = view.Span{}, view.Span{}
		case kind == order.SetTarget:
			fc.foreseeTarget(u, &command.Command)
		case kind == order.SetStance:
			u.Doctrine.Stance = command.Stance
		case kind == order.Prefer:
			u.Doctrine.Prefers = command.Class
		case kind == order.Retreat:
			u.Doctrine.RetreatAt, u.Doctrine.Refuge = uint8(command.Count), command.Pos
		case kind == order.TurnDoor:
			u.Heading = command.Door.Heading()
		default:
			u.Switches.Set(kind.Spec().Switch, command.On)
		}
	}
}
