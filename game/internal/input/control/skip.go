package control

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
)

// skip ends each unit's current order, and reports whether any has one. Every order gets a command of its own:
// a unit that has gone on meanwhile may be at the very order that another is to skip.
func (s *shared) skip() bool {
	var ids []order.ID
	units := map[order.ID][]order.UnitID{}
	for u, t := range s.selection.commanded() {
		if id := orderqueue.Current(s.known.frame.OrdersOf(u)); id != 0 && !t.IsFactory() {
			if units[id] == nil {
				ids = append(ids, id)
			}
			units[id] = append(units[id], u.ID)
		}
	}
	for _, id := range ids {
		s.out.send(order.Command{Kind: order.Skip, Units: units[id], Order: id})
	}
	return len(ids) > 0
}
