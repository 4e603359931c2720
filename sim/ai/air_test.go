package ai

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
)

func TestBombersAvoidAntiAir(t *testing.T) {
	s := withBase(t, Hard, 6*minute)
	s.add(them, "extractor2", 1, 100, 30)
	s.add(them, "aa_turret", 4, 102, 32)
	open := s.add(them, "extractor", 1, 70, 120)
	if c := s.expect(order.Attack, s.add(us, "bomber", 3, 30, 30)); c.Target != open {
		t.Errorf("they attack %d, not %d", c.Target, open)
	}
}

func TestInterceptorsMeetBombers(t *testing.T) {
	s := withBase(t, Normal, 6*minute)
	raider := s.add(them, "bomber", 1, 40, 40)
	if c := s.expect(order.Attack, s.add(us, "interceptor", 3, 60, 60)); c.Target != raider {
		t.Errorf("they attack %d, not %d", c.Target, raider)
	}
}

func TestBombersGoAndLookForACommanderInTheFog(t *testing.T) {
	s := withBase(t, Hard, 9*minute)
	bombers := s.add(us, "heavy_bomber", 6, 30, 30)
	s.add(them, "commander", 1, 120, 120)
	s.think()
	s.frame.Units = s.frame.Units[:len(s.frame.Units)-1]
	if c := s.expect(order.Move, bombers); c.Pos != at(120, 120) {
		t.Errorf("they fly to %v", c.Pos)
	}
}
