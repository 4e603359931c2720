package commands

import (
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

var priorityWords = [order.Priorities]wording{
	order.NormalPriority: {"priority", "", "factories.normal", "factories.normal_use"},
	order.HighPriority:   {"high", "factories.high", "factories.high", "factories.high_use"},
	order.LowPriority:    {"low", "factories.low", "factories.low", "factories.low_use"},
}

var priorities = Choice{
	Values: []Value{Value(order.NormalPriority), Value(order.HighPriority), Value(order.LowPriority)},
	Option: func(v Value) Option { return priorityWords[v].option() },
	Of:     func(u *view.Unit) Value { return Value(u.Switches.Priority()) },
	Put:    func(c *order.Command, v Value) { c.Priority = order.Priority(v) },
}
