package hud

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestAShortageTellsThePaceOfEachPriorityThatIsAtWork(t *testing.T) {
	for want, funding := range map[string][order.Priorities]view.Funding{
		"Short of mass: working at 40%": {order.LowPriority: {Power: 10, Pace: 400}},
		"Short of mass: high priority at 80%, low at 0%": {
			order.HighPriority: {Power: 10, Pace: 800}, order.LowPriority: {Power: 10},
		},
	} {
		var e Economy
		e.Observe(view.Economy{
			Income: rules.Resources{Mass: 400}, Demand: rules.Resources{Mass: 1000}, Pace: 400, Funding: funding,
		})
		if got := e.Shortage(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
