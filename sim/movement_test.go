package sim

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// drivenBy steps until a unit is idle, and returns the cells that it drove.
func (s *scene) drivenBy(id order.UnitID, limit fixed.Tick) (cells float64) {
	s.t.Helper()
	s.until(limit, "arrived", func() bool {
		cells += inCells(s.unit(id).velocity.Len())
		return s.unit(id).idle()
	})
	return cells
}

func TestUnitsDriveAtAnyAngle(t *testing.T) {
	s := stage(t, plain(64, 64))
	tank := s.put(us, "tank", 4, 4)
	s.tell(move(52, 24), tank)
	if driven := s.drivenBy(tank, 40*second); driven > 52.1 {
		t.Errorf("drove %.1f cells along a line of 52", driven)
	}
	s.wantNear(tank, 52, 24, 0.2)
}

func TestUnitsAccelerateTurnAndBrake(t *testing.T) {
	s := stage(t, plain(64, 64))
	id := s.put(us, "tank", 32, 32)
	s.tell(move(10, 32), id)
	before, top := *s.unit(id), fixed.Dist(0)
	s.until(30*second, "stopped", func() bool {
		u := s.unit(id)
		if change := u.speed - before.speed; change > u.def.Acceleration || -change > brakePower*u.def.Acceleration {
			t.Fatalf("tick %d: speed went from %d to %d", s.tick, before.speed, u.speed)
		}
		if u.heading.Apart(before.heading) > u.def.Turn {
			t.Fatalf("tick %d: heading went from %d to %d", s.tick, before.heading, u.heading)
		}
		before, top = *u, max(top, u.speed)
		return u.idle() && u.speed == 0
	})
	if top != s.kind("tank").Speed {
		t.Errorf("top speed %d, want %d", top, s.kind("tank").Speed)
	}
	s.wantNear(id, 10, 32, 0.2)
}

func TestUnitsFindTheWayThroughAMaze(t *testing.T) {
	s := stage(t, drawn(`
		.#........#.
		.#.######.#.
		.#.#....#.#.
		.#.#.##.#.#.
		.#.#.#..#...
		.#.#.######.
		.#.#......#.
		...######...`))
	raider := s.put(us, "raider", 0.5, 0.5)
	s.tell(move(6.5, 4.5), raider)
	s.settle(60*second, raider)
	s.wantNear(raider, 6.5, 4.5, 0.2)
}

func TestEachWidthTakesTheNearestGapThatFits(t *testing.T) {
	for key, gapY := range map[string]float64{"tank": 10.5, "assault_walker": 21, "colossus": 36} {
		m := paint(plain(48, 48), 22, 0, 26, 48, grid.Water, 0)
		paint(m, 22, 10, 26, 11, grid.Ground, 0)
		paint(m, 22, 20, 26, 22, grid.Ground, 0)
		paint(m, 22, 34, 26, 38, grid.Ground, 0)
		s := stage(t, m)
		id := s.put(us, key, 8, 6)
		s.tell(move(40, 6), id)
		s.until(60*second, key+" in a gap", func() bool { return s.unit(id).pos.X > length(24) })
		s.wantNear(id, 24, gapY, 0.6)
		s.settle(60*second, id)
		s.wantNear(id, 40, 6, 0.2)
	}
}

// twoPasses has a wall with a pass of two cells at y=8 and another at y=40.
func twoPasses() *grid.Map {
	m := paint(plain(64, 48), 30, 0, 34, 48, grid.Water, 0)
	return paint(paint(m, 30, 7, 34, 9, grid.Ground, 0), 30, 39, 34, 41, grid.Ground, 0)
}

func TestRoutesAreRepairedWhenABuildingClosesAPass(t *testing.T) {
	s := stage(t, twoPasses())
	tank := s.put(us, "tank", 4, 16)
	s.tell(move(60, 16), tank)
	s.run(2 * second)
	s.put(us, "generator", 32, 8)
	s.until(60*second, "arrived", func() bool {
		if u := s.unit(tank); u.pos.Y < length(13) {
			t.Fatalf("it drove on towards the closed pass, to %v", u.pos)
		}
		return s.unit(tank).idle()
	})
	s.wantNear(tank, 60, 16, 0.2)
}

func TestRoutesAreRepairedWhenAPassOpens(t *testing.T) {
	s := stage(t, twoPasses())
	tank, plug := s.put(us, "tank", 4, 8), s.put(us, "radar", 32, 8)
	s.tell(move(60, 8), tank)
	s.run(second)
	s.unit(plug).health = 0
	if driven := s.drivenBy(tank, 60*second); driven > 60 {
		t.Errorf("drove %.0f cells, though the straight way had opened", driven)
	}
}

func TestAGroupSharesItsRoute(t *testing.T) {
	s := stage(t, paint(plain(96, 96), 46, 0, 50, 70, grid.Water, 0))
	tanks := s.block(us, "tank", 100, 10, 10, 10, 1.2)
	s.tell(move(80, 15), tanks...)
	s.run(5 * second)
	if len(s.routes) > 3 {
		t.Errorf("100 tanks use %d routes", len(s.routes))
	}
	s.settle(120*second, tanks...)
	for _, id := range tanks {
		s.wantNear(id, 80, 15, 11)
	}
}

func TestAGroupKeepsItsShape(t *testing.T) {
	s := stage(t, plain(96, 64))
	wedge := [][2]float64{{14, 20}, {12, 18}, {12, 22}, {10, 16}, {10, 24}, {12, 20}}
	var ids []order.UnitID
	for i, p := range wedge {
		ids = append(ids, s.put(us, []string{"raider", "riot_tank"}[i%2], p[0], p[1]))
	}
	s.tell(attackMove(11.667+60, 30), ids...)
	s.until(60*second, "arrived", func() bool {
		for i, id := range ids {
			if offset := s.unit(id).pos.Sub(s.unit(ids[0]).pos); !offset.Within(at(wedge[i][0]-14, wedge[i][1]-20), fixed.Cell) {
				t.Fatalf("tick %d: unit %d is at %v from the leader", s.tick, i, offset)
			}
		}
		return s.unit(ids[0]).idle()
	})
	s.wantNear(ids[0], 74, 30, 0.3)
}

func TestAGroupSettlesWithoutJitterOrOverlap(t *testing.T) {
	s := stage(t, paint(plain(96, 96), 60, 30, 66, 44, grid.Rock, 0))
	ids := slices.Concat(s.block(us, "tank", 60, 6, 4, 4, 3), s.block(us, "raider", 40, 8, 10, 60, 1),
		s.block(us, "assault_walker", 8, 2, 40, 80, 3))
	s.tell(move(57, 40), ids...)
	s.settle(70*second, ids...)
	s.run(3 * second)
	for range 5 * second {
		s.step()
		for _, id := range ids {
			if u := s.unit(id); u.velocity != (fixed.Vec{}) {
				t.Fatalf("tick %d: a %s still moves by %v", s.tick, u.def.Key, u.velocity)
			}
		}
	}
	if overlap := s.worstOverlap(); overlap > 0.06 {
		t.Errorf("two units overlap by %.0f%%", overlap*100)
	}
	for _, id := range ids {
		s.wantNear(id, 57, 40, 13)
	}
}

func TestALineOrderSpreadsUnitsAlongIt(t *testing.T) {
	s := stage(t, plain(64, 64))
	tanks := s.block(us, "tank", 5, 5, 10, 28, 1.2)
	s.tell(order.Command{Kind: order.Move, Line: true, Pos: at(40, 50), End: at(40, 10)}, tanks...)
	s.settle(40*second, tanks...)
	for i, id := range tanks {
		s.wantNear(id, 40, 10+10*float64(i), 0.3)
	}
}

func TestUnitsOnOneSpotPart(t *testing.T) {
	s := stage(t, plain(32, 32))
	s.block(us, "tank", 20, 20, 16, 16, 0)
	s.run(8 * second)
	if overlap := s.worstOverlap(); overlap > 0.06 {
		t.Errorf("two units overlap by %.0f%%", overlap*100)
	}
}

func TestTwoGroupsOf200PassInAGapSixCellsWide(t *testing.T) {
	for _, thickness := range []int32{2, 12} {
		m := paint(plain(120, 60), 60-thickness/2, 0, 60+thickness/2, 60, grid.Cliff, 0)
		s := stage(t, paint(m, 50, 27, 70, 33, grid.Ground, 0))
		east, west := s.block(us, "tank", 200, 14, 12, 22, 1.2), s.block(us, "tank", 200, 14, 91, 22, 1.2)
		s.tell(move(100, 30), east...)
		s.tell(move(20, 30), west...)
		took := s.settle(180*second, slices.Concat(east, west)...)
		t.Logf("through a wall of %d in %d ticks", thickness, took)
		for i := range east {
			s.wantNear(east[i], 100, 30, 17)
			s.wantNear(west[i], 20, 30, 17)
		}
	}
}

func TestRearRanksWorkTheirWayIntoRange(t *testing.T) {
	// The valley is six wide, so there is no going round: the front must close in.
	s := stage(t, paint(paint(plain(64, 20), 1, 0, 64, 7, grid.Water, 0), 1, 13, 64, 20, grid.Water, 0))
	tanks, foe := s.block(us, "tank", 24, 6, 10, 7.5, 1), s.target("colossus", 40, 10)
	s.put(us, "radar", 4, 10)
	s.tell(attack(foe), tanks...)
	s.until(35*second, "all 24 in range", func() bool {
		return !slices.ContainsFunc(tanks, func(id order.UnitID) bool { return s.unit(id).guns[0].target != foe })
	})
}

func TestQueuedOrdersRunInTurnAndStopDropsThem(t *testing.T) {
	s := stage(t, plain(48, 48))
	tank := s.put(us, "tank", 4, 4)
	s.tell(move(20, 4), tank)
	s.tell(queued(move(20, 20)), tank)
	s.tell(queued(move(4, 20)), tank)
	for _, p := range []fixed.Vec{at(20, 4), at(20, 20)} {
		s.until(10*second, "at the next point", func() bool { return s.unit(tank).pos.Within(p, 2*fixed.Cell) })
	}
	s.tell(order.Command{Kind: order.Stop}, tank)
	s.run(5 * second)
	s.wantNear(tank, 20, 20, 3)
}

func TestPatrolLoopsThroughItsPointsAndItsStart(t *testing.T) {
	for _, key := range []string{"raider", "scout_plane", "gunship"} {
		s := stage(t, plain(64, 64))
		id := s.put(us, key, 10, 10)
		s.tell(order.Command{Kind: order.Patrol, Pos: at(50, 10)}, id)
		s.tell(order.Command{Kind: order.Patrol, Pos: at(50, 50), Queue: true}, id)
		for range 2 {
			for _, p := range []fixed.Vec{at(50, 10), at(50, 50), at(10, 10)} {
				s.until(19*second, key+" at the next point", func() bool { return s.unit(id).pos.Within(p, 4*fixed.Cell) })
			}
		}
	}
}

func TestUnitsGatherRoundARallyPoint(t *testing.T) {
	s := stage(t, plain(64, 32))
	var tanks []order.UnitID
	for range 40 {
		tanks = append(tanks, s.put(us, "tank", 4, 16))
		s.tell(move(30, 16), tanks[len(tanks)-1])
		s.run(3 * second)
	}
	s.settle(20*second, tanks...)
	for _, id := range tanks {
		s.wantNear(id, 30, 16, 6)
	}
}

func TestArmiesDoNotPileUpInAFight(t *testing.T) {
	s := stage(t, plain(96, 64), tweak("tank", func(u *rules.Unit) { u.Health *= 10 }))
	s.tell(attackMove(80, 32), s.block(us, "tank", 300, 20, 15, 20, 1.2)...)
	s.tell(attackMove(16, 32), s.block(them, "tank", 300, 20, 64, 20, 1.2)...)
	for range 6 {
		s.run(5 * second)
		piled := 0
		for _, b := range s.land.bodies {
			// Within reach of its centre is itself, and any other that overlaps it by a seventh or more.
			if len(s.land.gather(nil, b.pos, fixed.Dist(b.radius)*5/7, allTeams)) > 1 {
				piled++
			}
		}
		if piled > len(s.land.bodies)/20 {
			t.Errorf("tick %d: %d of %d tanks overlap another", s.tick, piled, len(s.land.bodies))
		}
	}
}

func TestRoutesGoRoundAColossusUntilItIsFinished(t *testing.T) {
	s := stage(t, paint(twoPasses(), 30, 6, 34, 10, grid.Ground, 0))
	colossus, tank := s.startConstruction(us, s.typ("colossus"), at(32, 8), grid.AnySide), s.put(us, "tank", 20, 8)
	s.tell(move(44, 8), tank)
	s.settle(60*second, tank)
	s.wantNear(tank, 44, 8, 0.2)

	s.construct(s.unit(colossus.id), s.kind("colossus").Work)
	s.tell(move(10, 8), colossus.id)
	s.settle(30*second, colossus.id)
	s.wantNear(colossus.id, 10, 8, 0.2)
}
