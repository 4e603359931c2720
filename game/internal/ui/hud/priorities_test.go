package hud

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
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

func TestAFactoryWhoseQuotaIsMetIsNotCalledIdle(t *testing.T) {
	r := assets.Rules()
	f := frameOf(r, "land_factory")
	f.Quotas, f.Units[0].Quotas.To = []view.Quota{{Type: r.Find("tank"), Want: 1}}, 1
	wasting := Economy{Mass: Gauge{Supply: Wasting, Wasted: 7}, Pace: 100}
	if advice := advise(&Coach{}, f, wasting, wastePatience+1).Text; advice == "" || strings.Contains(advice, "idle") {
		t.Errorf("the advice is %q", advice)
	}
	if text, worrying := Activity(r, f, &f.Units[0]); text != "Quota met" || worrying {
		t.Errorf("its panel says %q", text)
	}
}
