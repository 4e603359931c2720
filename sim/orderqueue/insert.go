package orderqueue

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// RallyGap is how far from its factory a unit without orders waits.
const RallyGap = 4 * fixed.Cell

// Start returns where a unit's way through its orders begins: where it is, or for a factory before its door.
func Start(t *rules.Unit, pos fixed.Vec, heading fixed.Angle) fixed.Vec {
	if t.IsFactory() {
		return pos.Add(grid.DoorOf(heading).Outwards().Vec(t.Radius + RallyGap))
	}
	return pos
}

// Slot is the place of a new order in a queue.
type Slot struct {
	Dropped int       // entries at the front that end
	Index   int       // in the queue as it is
	From    fixed.Vec // where the order will find the unit
	// OpensLoop says that it is a patrol's first point. The way home to From follows it.
	OpensLoop bool
}

// Inserter finds the slots for the order of one command. Show it the units by rising id.
type Inserter struct {
	command *order.Command
	goal    fixed.Vec
	// A group takes the detour of its first member, or it would split where two are nearly as short.
	detours map[sameQueue]int
}

// sameQueue is what the queues of units that were given the same orders have in common.
type sameQueue struct {
	first, last order.ID
	length      int
}

// NewInserter takes a command that has its id, and the place on the map that it is about.
func NewInserter(c *order.Command, goal fixed.Vec) *Inserter {
	return &Inserter{command: c, goal: goal}
}

// Goal returns the place that a command without a target is about.
func Goal(c *order.Command, m *grid.Map) fixed.Vec {
	if c.Line {
		return m.Clamp(c.Pos).Add(m.Clamp(c.End)).Scale(1, 2)
	}
	return m.Clamp(c.Pos)
}

// Find returns the slot in the queue of a unit with a [Start].
func Find[T Entry](in *Inserter, queue []T, start fixed.Vec) Slot {
	c := in.command
	slot := Slot{Index: len(queue), From: start}
	switch {
	case !c.Keeps():
		slot.Dropped = len(queue)
	case c.Insert != order.Last:
		slot.Dropped = errands(queue)
		slot.Index = slot.Dropped + inserted(in, queue[slot.Dropped:], start)
	case c.Kind == order.Patrol:
		slot.Index = endOfLoop(queue)
	}
	if slot.Index > slot.Dropped {
		slot.From = queue[slot.Index-1].Shown().Pos
	}
	slot.OpensLoop = c.Kind == order.Patrol && !slices.ContainsFunc(queue[slot.Dropped:], isPatrol[T])
	return slot
}

// Put puts an order into its slot, and with it the way home if it opens a loop. A full queue stays as it is.
func Put[T Entry](queue []T, slot Slot, o, home T) []T {
	room := 1 + MaxWaiting - (len(queue) - slot.Dropped)
	if room <= 0 {
		return queue
	}
	queue = slices.Insert(queue, slot.Index, o)
	if slot.OpensLoop && room > 1 {
		queue = slices.Insert(queue, slot.Index+1, home)
	}
	return slices.Delete(queue, 0, slot.Dropped)
}

// endOfLoop returns where a patrol's next point goes: before the way home, however far the loop has turned.
func endOfLoop[T Entry](queue []T) int {
	for i := len(queue) - 1; i > 0; i-- {
		if queue[i].Shown().Home {
			return i
		}
	}
	return len(queue)
}

func inserted[T Entry](in *Inserter, queue []T, start fixed.Vec) int {
	c := in.command
	for i := len(queue) - 1; i >= 0 && c.Follows > 0; i-- {
		if c.Order.Follows(queue[i].Shown().ID, c.Follows) {
			return i + 1
		}
	}
	if c.Insert != order.LeastDetour || len(queue) == 0 {
		return 0
	}
	key := sameQueue{queue[0].Shown().ID, queue[len(queue)-1].Shown().ID, len(queue)}
	index, known := in.detours[key]
	if !known {
		if in.detours == nil {
			in.detours = map[sameQueue]int{}
		}
		index = leastDetour(queue, start, in.goal, c.Kind == order.Patrol)
		in.detours[key] = index
	}
	return index
}

// leastDetour measures in straight lines. A patrol's point goes into the loop, if there is one.
func leastDetour[T Entry](queue []T, start, goal fixed.Vec, patrols bool) (best int) {
	loop := slices.IndexFunc(queue, isPatrol[T])
	joinsLoop := patrols && loop >= 0
	least, before, entrance := fixed.Dist(math.MaxInt32), view.Order{Pos: start}, start
	for i := 0; i <= len(queue) && !endless(before); i++ {
		var after view.Order
		if i < len(queue) {
			after = queue[i].Shown()
		} else if loop >= 0 {
			after.Pos = queue[loop].Shown().Pos
		}
		if i == loop {
			entrance = before.Pos
		}
		detour := goal.Sub(before.Pos).Len()
		if i < len(queue) || loop >= 0 { // or else the way ends there
			detour += after.Pos.Sub(goal).Len() - after.Pos.Sub(before.Pos).Len()
		}
		underWay := after.ID == before.ID || i == 0 && after.Kind == order.Build && after.Target != 0
		if detour < least && !underWay && (!joinsLoop || i > loop) {
			best, least = i, detour
		}
		before = after
	}
	// The leg that closes the loop is the one that the unit is on. What lies ahead on it need not wait a round.
	if joinsLoop && best == len(queue) {
		if next := queue[loop].Shown().Pos; goal.Within(next, entrance.Sub(next).Len()) {
			return loop
		}
	}
	return best
}

// endless reports whether an order goes on until it is called off, so that none behind it would have its turn.
func endless(o view.Order) bool {
	return o.Kind == order.Guard || o.Kind == order.Attack && o.Target == 0 && o.Radius == 0
}
