package scene

import (
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/order"
)

// This file has the keys that say where in a queue an order goes, name it, and edit it by that name.

// queueKeys returns those that a kind of command takes.
func queueKeys(kind order.Kind) []string {
	switch {
	case kind.IsOrder():
		return []string{"insert", "name"}
	case kind.IsEdit():
		return []string{"order", "home"}
	}
	return []string{"insert"}
}

func (t table) insertion() order.Insertion {
	names := [order.Insertions]string{order.Last: "last", order.First: "first", order.LeastDetour: "least_detour"}
	return order.Insertion(t.choice("insert", names[:]...))
}

// orderKeys are an entry's name for its own order, and for the one that it edits.
type orderKeys struct {
	name, edits string
	home        bool
}

func (t table) orderKeys() (keys orderKeys) {
	t.Text("name", datafile.MayHave, &keys.name)
	t.Text("order", datafile.MayHave, &keys.edits)
	keys.home = t.Flag("home", false)
	return keys
}

// identify gives a named order its id, and an edit that of the order which it names.
func (t table) identify(o *scripted, keys orderKeys) {
	c := &o.command
	switch {
	case c.Kind.IsOrder() && t.has("name"):
		if t.orderIDs[keys.name] != 0 {
			t.fail("name", "scene.order_name_taken", datafile.Quoted("Name", keys.name))
		}
		t.orderList = append(t.orderList, keys.name)
		c.Order = order.NewID(o.seat, order.ByScene, uint32(len(t.orderList)))
		t.orderIDs[keys.name] = c.Order
	case c.Kind.IsEdit() && t.has("order"):
		c.Order = t.orderIDs[keys.edits]
		if c.Order == 0 {
			t.fail("order", "scene.no_such_order", datafile.Quoted("Name", keys.edits)).Suggest(keys.edits, t.orderList)
		}
		if keys.home {
			c.Order = c.Order.Home()
		}
	}
}
