package ai

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestAMindEndsTheQuotasAndPrioritiesThatAPersonLeft(t *testing.T) {
	s := newScene(t, Normal, 5*minute)
	s.add(us, "commander", 1, 30, 30)
	factory := s.add(us, "land_factory", 1, 40, 30)
	s.frame.Quotas = []view.Quota{{Type: s.rules.Find("engineer"), Want: 99}}
	s.frame.Unit(factory).Quotas.To = 1
	s.frame.Unit(factory).Switches.SetPriority(order.LowPriority)
	quota, priority := s.expect(order.SetQuota, factory), s.expect(order.SetPriority, factory)
	if quota.Type != rules.NoType || priority.Priority != order.NormalPriority {
		t.Errorf("it gave %+v and %+v", quota, priority)
	}
}
