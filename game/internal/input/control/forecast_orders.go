package control

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file foresees units' queues of orders, by the rules that the simulation has for them.

func (fc *forecast) foreseeQueues(command *pendingCommand) {
	f := fc.known.frame
	switch {
	case command.Kind.IsOrder():
		fc.foreseeOrder(command)
	case command.Kind == order.MoveOrder:
		fc.foreseeMove(&command.Command)
	case command.Kind == order.RemoveOrder:
		for u := range f.UnitsOf(command.Units) {
			fc.setOrders(u, orderqueue.Replace(fc.copyOf(f.OrdersOf(u)), command.Order))
		}
	case command.Kind == order.Skip:
		for u := range f.UnitsOf(command.Units) {
			if !fc.known.rules.Type(u.Type).IsFactory() {
				fc.setOrders(u, orderqueue.Skip(fc.copyOf(f.OrdersOf(u)), command.Order))
			}
		}
	}
}

// slotsFor yields the units of an order, and where in its queue each would have it.
func (k *knowledge) slotsFor(c *order.Command) iter.Seq2[*view.Unit, orderqueue.Slot] {
	return func(yield func(*view.Unit, orderqueue.Slot) bool) {
		in := orderqueue.NewInserter(c, k.goalOf(c))
		for _, id := range slices.Sorted(slices.Values(c.Units)) {
			if u := k.frame.Unit(id); u != nil && !yield(u, orderqueue.Find(in, k.frame.OrdersOf(u), k.startOf(u))) {
				return
			}
		}
	}
}

func (k *knowledge) goalOf(c *order.Command) fixed.Vec {
	if target := k.frame.Unit(c.Target); target != nil {
		return target.Pos
	}
	return orderqueue.Goal(c, k.field)
}

func (k *knowledge) startOf(u *view.Unit) fixed.Vec {
	return orderqueue.Start(k.rules.Type(u.Type), u.Pos, u.Heading)
}

func (fc *forecast) foreseeOrder(c *pendingCommand) {
	o := view.Order{
		ID: c.Order, Kind: c.Kind, Pos: fc.known.goalOf(&c.Command), Radius: c.Radius,
		Target: c.Target, Type: c.Type, Door: c.Door,
	}
	for u, slot := range fc.known.slotsFor(&c.Command) {
		if c.Line {
			o.Pos = c.places[u.ID]
		}
		home := view.Order{ID: o.ID.Home(), Kind: order.Patrol, Pos: slot.From, Home: true}
		fc.setOrders(u, orderqueue.Put(fc.copyOf(fc.known.frame.OrdersOf(u)), slot, o, home))
	}
}

func (fc *forecast) foreseeMove(c *order.Command) {
	f := fc.known.frame
	var middle orderqueue.Centroid
	for u := range f.UnitsOf(c.Units) {
		if o, holds := orderOf(f, u, c.Order); holds && !orderqueue.Movable(o) {
			return
		} else if holds {
			middle.Add(o.Pos)
		}
	}
	for u := range f.UnitsOf(c.Units) {
		if o, holds := orderOf(f, u, c.Order); holds {
			o.ID, o.Target = cmp.Or(c.Becomes, o.ID), 0
			o.Pos = fc.known.field.Clamp(o.Pos.Add(c.Pos.Sub(middle.Pos())))
			fc.setOrders(u, orderqueue.Replace(fc.copyOf(f.OrdersOf(u)), c.Order, o))
		}
	}
}

func orderOf(f *view.Frame, u *view.Unit, id order.ID) (o view.Order, holds bool) {
	if i := orderqueue.Index(f.OrdersOf(u), id); i >= 0 {
		return f.OrdersOf(u)[i], true
	}
	return o, false
}

func (fc *forecast) foreseeTarget(u *view.Unit, c *order.Command) {
	var targets []view.Order
	if c.Target != 0 {
		if c.Keeps() {
			targets = fc.copyOf(fc.known.frame.TargetsOf(u))
		}
		set := view.Order{Kind: order.SetTarget, Pos: c.Pos, Target: c.Target}
		targets = slices.Insert(targets, c.TargetIndex(len(targets)), set)
	}
	fc.store(&u.Targets, targets)
}

// copyOf returns a list that may be edited. It is good until the next call.
func (fc *forecast) copyOf(orders []view.Order) []view.Order {
	fc.edited = append(slices.Grow(fc.edited[:0], len(orders)+2), orders...) // a patrol adds two
	return fc.edited
}

func (fc *forecast) setOrders(u *view.Unit, orders []view.Order) {
	before := fc.known.frame.OrdersOf(u)
	goesOn := len(before) > 0 && len(orders) > 0 && before[0] == orders[0]
	if !goesOn && fc.known.rules.Type(u.Type).IsBuilder() {
		u.Flags &^= view.Building // or its new site would pass for one that is begun
	}
	fc.store(&u.Orders, orders)
}

// store leaves a list that grows room to grow further, or a grid's hundreds of orders would each take a copy of it.
func (fc *forecast) store(list *view.Span, orders []view.Order) {
	f := fc.known.frame
	switch {
	case len(orders) == 0:
		*list = view.Span{}
	case list.From < list.To && len(orders) <= fc.room[list.From]:
		list.To = list.From + int32(copy(f.Orders[list.From:], orders))
	case len(f.Orders) < maxForeseen:
		from, spare := int32(len(f.Orders)), int(list.To-list.From)
		f.Orders = append(append(f.Orders, orders...), make([]view.Order, spare)...)
		fc.room[from] = len(orders) + spare
		*list = view.Span{From: from, To: from + int32(len(orders))}
	}
}
