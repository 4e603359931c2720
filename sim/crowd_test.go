package sim

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// settleUnstuck is settle, and fails if a unit that has somewhere to go stays in one place for a minute.
func (s *scene) settleUnstuck(limit fixed.Tick, ids ...order.UnitID) {
	s.t.Helper()
	places, since := make([]fixed.Vec, len(ids)), make([]fixed.Tick, len(ids))
	s.until(limit, "all orders done", func() bool {
		done := true
		for i, id := range ids {
			u := s.unit(id)
			done = done && u.idle()
			if u.idle() || !u.pos.Within(places[i], 2*fixed.Cell) {
				places[i], since[i] = u.pos, s.tick
			}
			if s.tick-since[i] > 60*second {
				s.t.Fatalf("tick %d: a %s is stuck at %v", s.tick, u.def.Key, grid.CellAt(u.pos))
			}
		}
		return done
	})
}

func (s *scene) wantStill(ids ...order.UnitID) {
	s.t.Helper()
	s.until(40*second, "all at rest", func() bool {
		return !slices.ContainsFunc(ids, func(id order.UnitID) bool {
			return s.unit(id).velocity != fixed.Vec{} || s.unit(id).sortie.mode != atEase
		})
	})
}

func TestTwoMixedArmiesOf400SwapBasesOnTheDuelMaps(t *testing.T) {
	for name, kind := range map[string]order.Kind{
		"twin-fords": order.Move, "red-mesa": order.AttackMove, "cinder-pit": order.AttackMove,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, err := maps.Open(name)
			if err != nil {
				t.Fatal(err)
			}
			s := stage(t, m)
			out, back := s.mixedArmy(400, m.Starts[0]), s.mixedArmy(400, m.Starts[1])
			s.tell(order.Command{Kind: kind, Pos: m.Starts[1]}, out...)
			s.tell(order.Command{Kind: kind, Pos: m.Starts[0]}, back...)
			s.step()
			all, places := slices.Concat(out, back), []fixed.Vec(nil)
			for _, id := range all {
				places = append(places, s.unit(id).task.pos)
			}
			s.settleUnstuck(270*second, all...)
			s.wantStill(all...)
			astray := 0
			for i, id := range all {
				s.wantNear(id, inCells(places[i].X), inCells(places[i].Y), 24)
				if !s.unit(id).pos.Within(places[i], 3*fixed.Cell/2) {
					astray++
				}
			}
			if astray > len(all)/20 {
				t.Errorf("%d of %d are not at their places", astray, len(all))
			}
			t.Logf("at rest after %d ticks, with %d astray", s.tick, astray)
		})
	}
}

func TestAnyGroupGetsAnywhereOnTheBuiltInMaps(t *testing.T) {
	for seed, name := range maps.Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m, err := maps.Open(name)
			if err != nil {
				t.Fatal(err)
			}
			s, chance := stage(t, m), fixed.Rand(seed)
			ids, goal := s.mixedArmy(5+int(chance.Below(50)), m.Starts[0]), m.Starts[0]
			for range 4 {
				goal = s.paths.Space(grid.Land, 4).Reachable(m.Starts[0], m.Clamp(goal.Add(chance.Scatter(120*fixed.Cell))))
				s.tell(order.Command{Kind: []order.Kind{order.Move, order.AttackMove}[chance.Below(2)], Pos: goal}, ids...)
				s.settleUnstuck(400*second, ids...)
				for _, id := range ids {
					s.wantNear(id, inCells(goal.X), inCells(goal.Y), 24)
				}
			}
		})
	}
}

func TestIdleUnitsLetAnArmyThroughAndTakeTheirPostsAgain(t *testing.T) {
	for stance, leash := range map[order.Stance]float64{order.Manoeuvre: 5, order.HoldPosition: 3} {
		s := stage(t, paint(paint(plain(96, 32), 30, 0, 60, 13, grid.Water, 0), 30, 19, 60, 32, grid.Water, 0))
		idle, army := s.block(us, "tank", 12, 4, 42, 14, 1.3), s.mixedArmy(100, at(14, 16))
		s.tell(order.Command{Kind: order.SetStance, Stance: stance}, idle...)
		s.tell(move(80, 16), army...)
		wantPosts := func(cells float64) {
			for i, id := range idle {
				s.wantNear(id, 42+float64(i/4)*1.3, 14+float64(i%4)*1.3, cells)
			}
		}
		s.until(110*second, "all through", func() bool {
			wantPosts(leash)
			low, _ := s.box(army...)
			return t.Failed() || low.X > length(60)
		})
		s.wantStill(idle...)
		wantPosts(0.6)
	}
}

func TestGroupsThatAreSentToOnePlaceComeToRest(t *testing.T) {
	s := stage(t, plain(128, 96))
	first, other := s.mixedArmy(120, at(30, 30)), s.mixedArmy(120, at(110, 80))
	s.tell(move(50, 40), first...)
	s.tell(move(50, 40), other...)
	s.settleUnstuck(120*second, slices.Concat(first, other)...)
	s.wantStill(slices.Concat(first, other)...)
	if overlap := s.worstOverlap(); overlap > 0.06 {
		t.Errorf("two units overlap by %.0f%%", overlap*100)
	}
}
