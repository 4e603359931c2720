package ai

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestAStandInLeavesAloneWhatAHelperCommands(t *testing.T) {
	for by, leftAlone := range map[order.Seat]bool{ally: true, them: false} {
		s := withBase(t, Easy, 3*minute)
		s.frame.Players[us].Helpers.Set(ally, true)
		tank := s.add(us, "tank", 5, 30, 30)
		s.think()
		s.mind.Hear([]order.Issued{{Seat: by, Command: order.Command{Kind: order.Stop, Units: []order.UnitID{tank}}}})
		ordered := func(seconds int) (ever bool) {
			for end := s.frame.Tick + second*fixed.Tick(seconds); s.frame.Tick < end; {
				s.ping(ally, 60, 100)
				for _, c := range s.think() {
					ever = ever || slices.Contains(c.Units, tank)
				}
			}
			return ever
		}
		if ordered(20) == leftAlone {
			t.Errorf("after an order of seat %d, leaving the tank alone should be %t", by, leftAlone)
		}
		if leftAlone && !ordered(60) {
			t.Error("an idle tank is never taken back")
		}
	}
}

func TestAFactoryThatKeepsAHelpersQuotaIsNotIdle(t *testing.T) {
	s := withBase(t, Easy, 3*minute)
	s.frame.Players[us].Helpers.Set(ally, true)
	factory := s.add(us, "land_factory", 1, 30, 30)
	s.think()
	s.frame.Quotas = []view.Quota{{Type: s.frame.Unit(factory).Type, Want: 1}}
	s.frame.Unit(factory).Quotas.To = 1
	quota := order.Command{Kind: order.SetQuota, Units: []order.UnitID{factory}}
	s.mind.Hear([]order.Issued{{Seat: ally, Command: quota}})
	for end := s.frame.Tick + 2*loanGrace; s.frame.Tick < end; {
		for _, c := range s.think() {
			if slices.Contains(c.Units, factory) {
				t.Fatalf("it is told %+v", c)
			}
		}
	}
}
