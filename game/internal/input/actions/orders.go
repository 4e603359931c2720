package actions

// The actions about queues of orders.
const (
	InsertOrders Action = "insert_orders" // steps through the places in a queue at which new orders go
	RemoveOrder  Action = "remove_order"
)

// orderRows are the actions about orders that are no row of the table of commands.
var orderRows = section(Orders, InMatch, []Row{{
	Action: InsertOrders, Key: "BracketLeft",
	Name: "queue.insert", Use: "queue.insert_use", TouchUse: "queue.insert_touch",
}, {
	Action: RemoveOrder, Key: "Alt+Backslash",
	Name: "queue.remove", Use: "queue.remove_use", TouchUse: "queue.remove_touch",
}})
