package ai

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// show has the frame show that the units of a command have its order, and how they are getting on.
func (s *scene) show(c order.Command, conduct view.Conduct) {
	s.frame.Orders = append(s.frame.Orders, view.Order{Kind: c.Kind, Pos: c.Pos, Type: c.Type})
	for _, id := range c.Units {
		u := s.frame.Unit(id)
		u.Orders = view.Span{From: int32(len(s.frame.Orders) - 1), To: int32(len(s.frame.Orders))}
		u.Conduct = conduct
	}
}

func TestABuilderWhoseWayIsBlockedGetsOtherWorkAtOnce(t *testing.T) {
	s := withBase(t, Hard, minute)
	s.plain.Spots = []fixed.Vec{at(72, 30), at(80, 44)}
	engineer := s.add(us, "engineer", 1, 70, 30)
	s.show(s.expect(order.Build, engineer), view.Blocked)
	blockedAt := s.frame.Tick
	if c := s.expect(order.Build, engineer); c.Pos != at(80, 44) || s.frame.Tick > blockedAt+lag {
		t.Errorf("after %d ticks it builds at %v", s.frame.Tick-blockedAt, c.Pos)
	}
}

func TestAReserveUnitIsNotCalledBackWhileItAnswersFire(t *testing.T) {
	for conduct, called := range map[view.Conduct]bool{view.Obeying: true, view.Engaging: false, view.Evading: false} {
		s := withBase(t, Hard, 2*minute)
		tank := s.add(us, "tank", 1, 90, 30)
		s.frame.Unit(tank).Conduct = conduct
		if _, got := s.await(order.AttackMove, tank); got != called {
			t.Errorf("with conduct %d, it is called = %v", conduct, got)
		}
	}
}

func TestAPersonsDoctrineIsUndoneOnTakingOver(t *testing.T) {
	for kind, set := range map[order.Kind]func(*view.Unit){
		order.SetStance: func(u *view.Unit) { u.Doctrine.Stance = order.HoldPosition },
		order.Retreat:   func(u *view.Unit) { u.Doctrine.RetreatAt = 50 },
		order.Prefer:    func(u *view.Unit) { u.Doctrine.Prefers = order.BuilderClass },
		order.SetTarget: func(u *view.Unit) { u.Targets.To = 1 },
	} {
		s := withBase(t, Normal, 3*minute)
		tank := s.gathered("tank", 2)
		set(s.frame.Unit(tank))
		c := s.expect(kind, tank)
		if len(c.Units) != 1 || c.Stance != order.Manoeuvre || c.Count != 0 || c.Class != order.AnyClass || c.Target != 0 {
			t.Errorf("got %+v", c)
		}
	}
}

func TestASpareGeneratorMakesRoomUnderTheUnitLimit(t *testing.T) {
	for units, scraps := range map[int32]bool{30: false, 50: true} {
		s := withBase(t, Normal, 10*minute)
		s.frame.Players[us].Units, s.frame.Players[us].UnitLimit = units, 50
		generators := []order.UnitID{3, 4, 5, 6, 7}
		scrapped := func(id order.UnitID) bool {
			_, found := s.await(order.SelfDestruct, id)
			return found
		}
		if got := slices.ContainsFunc(generators, scrapped); got != scraps {
			t.Errorf("with %d units, it scraps one = %v", units, got)
		}
	}
}
