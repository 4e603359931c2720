package actions

// InsertOrders steps through the places in a queue at which new orders go.
const InsertOrders Action = "insert_orders"

// orderRows are the actions about orders that are no row of the table of commands.
var orderRows = section(Orders, InMatch, []Row{{
	Action: InsertOrders, Key: "BracketLeft",
	Name: "queue.insert", Use: "queue.insert_use", TouchUse: "queue.insert_touch",
}})
