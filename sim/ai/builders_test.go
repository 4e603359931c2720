package ai

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestTheCommanderOpensOnTheNearestMassSpot(t *testing.T) {
	s := newScene(t, Normal, 0)
	s.plain.Spots = []fixed.Vec{at(60, 30), at(34, 32)}
	s.economy(650, 4000, 1, 20)
	c := s.expect(order.Build, s.add(us, "commander", 1, 30, 30))
	if c.Type != s.rules.Find("extractor") || c.Pos != at(34, 32) {
		t.Errorf("got a %s at %v", s.rules.Type(c.Type).Key, c.Pos)
	}
}

func TestACommandOnItsWayIsNotGivenAgain(t *testing.T) {
	s := newScene(t, Hard, 0)
	s.add(us, "commander", 1, 30, 30)
	s.add(us, "land_factory", 1, 44, 44)
	if first := s.think(); !slices.ContainsFunc(first, func(c order.Command) bool { return c.Kind == order.Produce }) {
		t.Fatalf("the factory got no work: %+v", first)
	}
	for range 2 {
		if again := s.think(); len(again) > 0 {
			t.Errorf("at tick %d, got %+v", s.frame.Tick, again)
		}
	}
}
