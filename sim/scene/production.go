package scene

import (
	"math"

	"github.com/ackack-rts/ackack/sim/order"
)

// This file has the keys of the commands for factories.

func priorityNames() [order.Priorities]string {
	return [...]string{order.NormalPriority: "normal", order.HighPriority: "high", order.LowPriority: "low"}
}

// productionKeys is keysOf for those commands.
func productionKeys(kind order.Kind) (takes []string, needs [][]string) {
	switch kind {
	case order.Produce:
		return []string{"count", "batch", "in_turn"}, [][]string{{"type"}}
	case order.ResizeBatch:
		return nil, [][]string{{"batch"}, {"count"}}
	case order.MoveBatch:
		return []string{"before"}, [][]string{{"batch"}}
	case order.SkipBatch:
		return nil, [][]string{{"batch"}}
	case order.SetQuota:
		return nil, [][]string{{"type"}, {"count"}}
	case order.CopyFactory:
		return nil, [][]string{{"target"}}
	case order.SetPriority:
		return nil, [][]string{{"priority"}}
	default:
		return nil, nil
	}
}

func (t table) production(c *order.Command) {
	priorities := priorityNames()
	c.Batch, c.Before = t.batch("batch"), t.batch("before")
	c.InTurn = t.Flag("in_turn", false)
	c.Priority = order.Priority(t.choice("priority", priorities[:]...))
}

// batch reads a number of the scene's own choice for an entry of a queue. No player's game names one like it.
func (t table) batch(key string) order.BatchID {
	if !t.has(key) {
		return order.BatchID{}
	}
	return order.BatchID{Author: math.MaxUint8, Serial: uint32(t.whole(key, 1, maxCount, 1))}
}
