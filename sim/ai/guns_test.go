package ai

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
)

func TestAStrategicGunPicksWhatIsWorthMostToShell(t *testing.T) {
	s := withBase(t, Hard, 20*minute)
	gun := s.add(us, "strategic_gun", 1, 40, 40)
	s.add(them, "extractor", 1, 80, 80)
	costliest := s.add(them, "extractor2", 1, 90, 80)
	s.add(them, "heavy_tank", 1, 80, 90)
	if c := s.expect(order.Attack, gun); c.Target != costliest {
		t.Errorf("it aims at unit %d, want %d", c.Target, costliest)
	}
}

func TestTwoGunsShellDifferentTargets(t *testing.T) {
	s := withBase(t, Hard, minute/2) // with nothing long unseen, chance plays no part
	s.add(us, "strategic_gun", 2, 40, 40)
	s.add(them, "extractor2", 2, 90, 80)
	var targets []order.UnitID
	for _, c := range s.think() {
		if c.Kind == order.Attack {
			targets = append(targets, c.Target)
		}
	}
	if len(targets) != 2 || targets[0] == targets[1] {
		t.Errorf("they aim at %v", targets)
	}
}

func TestGunsGoForACommanderOnlyIfTheyCanKillIt(t *testing.T) {
	for guns, kills := range map[int32]bool{1: false, 3: true} {
		s := withBase(t, Hard, 20*minute)
		gun := s.add(us, "strategic_gun", guns, 40, 40)
		s.add(them, "extractor2", 1, 90, 80)
		s.frame.Sight.Bits[2*42] = 1 << 46 // the middle of its sector
		commander := s.add(them, "commander", 1, 95, 87)
		if c := s.expect(order.Attack, gun); (c.Target == commander) != kills {
			t.Errorf("%d guns aim at unit %d", guns, c.Target)
		}
		if !kills {
			continue
		}
		s.frame.Units = s.frame.Units[:len(s.frame.Units)-1]
		if c := s.expect(order.Attack, gun); c.Target != 0 || c.Pos != at(95, 87) {
			t.Errorf("once it is in the fog, they get %+v", c)
		}
	}
}
