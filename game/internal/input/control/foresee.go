package control

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// A command runs some turns after its click, or when a pause ends. Until then the
// controller works with a copy of the frame in which orders, queues and switches
// are as the command will leave them. That is a guess for the eye alone: no unit
// moves by it, and the frame of the command's tick replaces it.

// maxForeseen limits the orders in the copy. Further ones show when they have run.
const maxForeseen = 1 << 18

// Frame returns the newest frame, amended by the commands that have yet to run. It is good until the next input or frame.
func (c *Controller) Frame() *view.Frame { return c.frame }

// Settle says that the newest frame shows the outcome of that many more commands, the oldest first.
func (c *Controller) Settle(commands int) {
	if commands > 0 {
		c.pending = slices.Delete(c.pending, 0, commands)
		c.foreseeAll()
	}
}

func (c *Controller) foreseeAll() {
	c.frame, c.hand.fresh = c.seen, false
	for i := range c.pending {
		c.foresee(&c.pending[i])
	}
}

func (c *Controller) foresee(command *order.Command) {
	c.hand.fresh = false
	f := &c.foreseen
	if c.frame != f {
		units, orders, batches := f.Units[:0], f.Orders[:0], f.Batches[:0]
		*f = *c.seen
		f.Units, f.Orders, f.Batches = append(units, f.Units...), append(orders, f.Orders...), append(batches, f.Batches...)
		c.frame = f
	}
	var units []*view.Unit
	for _, id := range command.Units {
		if u := f.Unit(id); u != nil {
			units = append(units, u)
		}
	}
	way := command.End.Sub(command.Pos)
	if command.Line {
		slices.SortStableFunc(units, func(a, b *view.Unit) int { return cmp.Compare(a.Pos.Dot(way), b.Pos.Dot(way)) })
	}
	for i, u := range units {
		switch kind := command.Kind; {
		case kind.IsOrder():
			o := view.Order{Kind: kind, Pos: command.Pos, Radius: command.Radius, Target: command.Target, Type: command.Type}
			if command.Line {
				o.Pos = o.Pos.Add(way.Scale(int64(i), int64(max(len(units)-1, 1))))
			} else if target := f.Unit(o.Target); target != nil {
				o.Pos = target.Pos
			}
			c.foreseeOrder(u, o, command.Queue)
		case kind == order.Stop:
			u.Orders = view.Span{}
		case kind == order.Cancel:
			u.Queue, u.Progress = view.Span{}, 0
		case kind == order.Produce:
			c.foreseeBatch(u, view.Batch{Type: command.Type, Count: command.Count})
		default:
			u.Switches.Set(kind.Spec().Switch, command.On)
		}
	}
}

func (c *Controller) foreseeOrder(u *view.Unit, o view.Order, queue bool) {
	f := c.frame
	if len(f.Orders) >= maxForeseen {
		return
	}
	from := int32(len(f.Orders))
	if queue {
		f.Orders = append(f.Orders, f.OrdersOf(u)...)
	} else if c.rules.Type(u.Type).IsBuilder() {
		u.Flags &^= view.Building // or its new site would pass for one that is begun
	}
	f.Orders = append(f.Orders, o)
	u.Orders = view.Span{From: from, To: int32(len(f.Orders))}
}

// foreseeBatch adds to the end of a building's queue, or with a negative count takes off it.
func (c *Controller) foreseeBatch(u *view.Unit, change view.Batch) {
	f := c.frame
	queue, first := slices.Clone(f.QueueOf(u)), rules.NoType
	if len(queue) > 0 {
		first = queue[0].Type
	}
	switch last := len(queue) - 1; {
	case change.Count < 0:
		for i := last; i >= 0; i-- {
			if queue[i].Type == change.Type {
				taken := min(queue[i].Count, -change.Count)
				queue[i].Count, change.Count = queue[i].Count-taken, change.Count+taken
			}
		}
		queue = slices.DeleteFunc(queue, func(b view.Batch) bool { return b.Count == 0 })
	case last >= 0 && queue[last].Type == change.Type:
		queue[last].Count += change.Count
	default:
		queue = append(queue, change)
	}
	if len(queue) == 0 || queue[0].Type != first {
		u.Progress = 0
	}
	from := int32(len(f.Batches))
	f.Batches = append(f.Batches, queue...)
	u.Queue = view.Span{From: from, To: int32(len(f.Batches))}
}
