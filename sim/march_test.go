package sim

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// box returns the corners of the rectangle round the living ones of some units.
func (s *scene) box(ids ...order.UnitID) (low, high fixed.Vec) {
	low = fixed.Vec{X: math.MaxInt32, Y: math.MaxInt32}
	for _, id := range ids {
		if u := s.unit(id); u != nil {
			low = fixed.Vec{X: min(low.X, u.pos.X), Y: min(low.Y, u.pos.Y)}
			high = fixed.Vec{X: max(high.X, u.pos.X), Y: max(high.Y, u.pos.Y)}
		}
	}
	return low, high
}

// untilPast steps until all of some units are east of x.
func (s *scene) untilPast(x float64, ids ...order.UnitID) fixed.Tick {
	s.t.Helper()
	return s.until(150*second, "far enough east", func() bool {
		low, _ := s.box(ids...)
		return low.X > length(x)
	})
}

// mixedArmy places count units of all roles and sizes, jumbled, in a square round a place.
func (s *scene) mixedArmy(count int, round fixed.Vec) (ids []order.UnitID) {
	s.t.Helper()
	keys := strings.Fields("tank mortar tank mobile_aa heavy_tank skirmisher tank raider tank riot_tank")
	side := int(fixed.Sqrt(int64(count)))
	for i := range count {
		key := keys[i%len(keys)]
		switch {
		case i%190 == 100:
			key = "colossus"
		case i%23 == 22:
			key = "assault_walker"
		}
		p := s.terrain.Clamp(round.Add(at(float64(i%side-side/2)*1.4, float64(i/side-side/2)*1.4)))
		p = s.paths.Space(grid.Land, s.kind(key).Size).Reachable(round, p)
		ids = append(ids, s.put(us, key, inCells(p.X), inCells(p.Y)))
	}
	return ids
}

func TestUnitsGoToTheCurveThatWasDrawn(t *testing.T) {
	s := stage(t, plain(64, 64))
	tanks := s.block(us, "tank", 3, 3, 10, 30, 2)
	s.tell(order.Command{Kind: order.Move, Line: true, Pos: at(30, 12), Bends: []fixed.Vec{at(50, 32)}, End: at(30, 52)},
		tanks...)
	s.settle(40*second, tanks...)
	s.wantNear(tanks[0], 30, 12, 0.3)
	s.wantNear(tanks[1], 50, 32, 1)
	s.wantNear(tanks[2], 30, 52, 0.3)
}

func TestRanksSortThemselvesOnTheWay(t *testing.T) {
	s := stage(t, plain(160, 48))
	tanks := s.block(us, "tank", 24, 8, 8, 20, 1.2)
	rear := slices.Concat(s.block(us, "mortar", 8, 8, 12, 20, 1.2), s.block(us, "mobile_aa", 4, 4, 13.5, 21, 2))
	s.tell(attackMove(150, 24), slices.Concat(tanks, rear)...)
	s.untilPast(50, tanks...)
	_, front := s.box(tanks...)
	if _, foremost := s.box(rear...); foremost.X > front.X-2*fixed.Cell {
		t.Errorf("the tanks' front is at x=%.1f, and that of the rest at %.1f", inCells(front.X), inCells(foremost.X))
	}
}

func TestAGroupNarrowsForAGapAndOpensOutAgain(t *testing.T) {
	m := plain(200, 64)
	for _, wall := range []struct{ x, gap int32 }{{60, 36}, {150, 24}} {
		paint(paint(m, wall.x, 0, wall.x+4, 64, grid.Water, 0), wall.x, wall.gap, wall.x+4, wall.gap+4, grid.Ground, 0)
	}
	s := stage(t, m)
	tanks := s.block(us, "tank", 80, 10, 8, 20, 1.2)
	s.tell(attackMove(185, 40), tanks...)
	for _, x := range []float64{30, 100} {
		s.untilPast(x, tanks...)
		if low, high := s.box(tanks...); high.Y-low.Y < 9*fixed.Cell || high.X-low.X > 20*fixed.Cell {
			t.Errorf("past x=%v the group is %.1f wide and %.1f deep", x, inCells(high.Y-low.Y), inCells(high.X-low.X))
		}
	}
	s.settle(90*second, tanks...)
}

func TestAGroupGoesAtThePaceOfTheSlowestThatIsStillInIt(t *testing.T) {
	leavings := map[string]func(s *scene, id order.UnitID){
		"dies":          func(s *scene, id order.UnitID) { s.unit(id).health = 0 },
		"is given away": func(s *scene, id order.UnitID) { s.tell(order.Command{Kind: order.GiveUnits, To: ally}, id) },
		"is sent off":   func(s *scene, id order.UnitID) { s.tell(attackMove(4, 4), id) },
		"retreats": func(s *scene, id order.UnitID) {
			s.tell(order.Command{Kind: order.Retreat, Count: 50, Pos: at(4, 4)}, id)
			s.unit(id).health = 1
		},
	}
	orders := map[string][]order.Command{
		"an advance":  {attackMove(120, 16)},
		"queued legs": {attackMove(24, 16), queued(attackMove(40, 16)), queued(attackMove(120, 16))},
		"a patrol":    {{Kind: order.Patrol, Pos: at(40, 16)}},
	}
	for how, leave := range leavings {
		for name, commands := range orders {
			t.Run("one "+how+" on "+name, func(t *testing.T) {
				s := stage(t, plain(128, 32))
				raiders, lancer := s.block(us, "raider", 4, 4, 12, 14, 1.2), s.put(us, "lancer", 10, 16)
				for _, c := range commands {
					s.tell(c, append(raiders, lancer)...)
				}
				s.run(8 * second)
				if !s.unit(raiders[0]).pos.Within(s.unit(lancer).pos, 5*fixed.Cell) {
					t.Fatal("the raiders did not wait for the lancer")
				}
				leave(s, lancer)
				var driven fixed.Dist
				for range 20 * second {
					s.step()
					driven += s.unit(raiders[0]).velocity.Len()
				}
				if want := s.kind("raider").Speed * 200 * 85 / 100; driven < want {
					t.Errorf("a raider drove %.0f cells, want %.0f", inCells(driven), inCells(want))
				}
			})
		}
	}
}

func TestThoseWhoFellBehindCatchUp(t *testing.T) {
	for _, key := range []string{"tank", "mortar"} { // one with speed to spare, and one of the slowest
		s := stage(t, plain(200, 32))
		group := slices.Concat(s.block(us, "tank", 12, 6, 22, 13, 1.2), s.block(us, "mortar", 6, 6, 20, 13, 1.2))
		late := s.all(us, key)[0]
		s.tell(attackMove(190, 16), group...)
		s.run(second)
		s.unit(late).pos.X -= 15 * fixed.Cell
		s.untilPast(120, group...)
		if low, high := s.box(group...); high.X-low.X > 10*fixed.Cell {
			t.Errorf("a %s still trails by %.1f cells", key, inCells(high.X-low.X))
		}
	}
}

func TestOneThatIsShutInHoldsNobodyUp(t *testing.T) {
	s := stage(t, plain(128, 32))
	free, caught := s.block(us, "tank", 3, 3, 12, 20, 1.2), s.put(us, "tank", 12, 14)
	s.unit(caught).switches.Set(order.HoldingFire, true)
	for i := range 8 {
		p := at(12, 14).Add((fixed.Angle(i) * fixed.Quarter / 2).Vec(length(1.1)))
		s.target("engineer", inCells(p.X), inCells(p.Y))
	}
	s.tell(order.Command{Kind: order.HoldFire, On: true}, free...)
	s.tell(attackMove(112, 18), append(free, caught)...)
	if took := s.settle(90*second, free...); took > 54*second {
		t.Errorf("a drive of 46 seconds took %d ticks", took)
	}
	s.wantNear(caught, 12, 14, 2)
}

func TestAircraftKeepWithTheArmyOnAnAdvanceOrPatrol(t *testing.T) {
	for _, kind := range []order.Kind{order.AttackMove, order.Patrol} {
		s := stage(t, paint(plain(160, 96), 70, 0, 76, 60, grid.Water, 0))
		tanks := s.block(us, "tank", 9, 3, 20, 30, 1.2)
		air := []order.UnitID{s.put(us, "gunship", 18, 30), s.put(us, "interceptor", 18, 33), s.put(us, "bomber", 16, 30)}
		s.tell(order.Command{Kind: kind, Pos: at(130, 30)}, slices.Concat(tanks, air)...)
		for range 130 * second {
			s.step()
			for _, id := range air {
				u := s.unit(id)
				if !u.pos.Within(s.unit(tanks[4]).pos, 2*escortRange+s.turningRoom(u)) {
					t.Fatalf("tick %d: the %s is at %v, and the army at %v", s.tick, u.def.Key, u.pos, s.unit(tanks[4]).pos)
				}
			}
		}
		if kind == order.AttackMove {
			s.settle(second, air...)
		}
	}
}

func TestAGunshipNeverLeavesTheMap(t *testing.T) {
	s := stage(t, plain(48, 48))
	ships := s.block(us, "gunship", 30, 5, 20, 20, 1)
	for _, c := range []order.Command{
		move(0, 0), {Kind: order.Move, Line: true, Pos: at(-9, 60), End: at(60, 60)}, move(48, 0), {Kind: order.Stop},
	} {
		s.tell(c, ships...)
		s.until(30*second, "all there", func() bool {
			if low, high := s.box(ships...); low != s.terrain.Clamp(low) || high != s.terrain.Clamp(high) {
				t.Fatalf("tick %d: the gunships are between %v and %v", s.tick, low, high)
			}
			return !slices.ContainsFunc(ships, func(id order.UnitID) bool { return !s.unit(id).idle() })
		})
	}
}

func TestAircraftThatWaitAtTheEdgeComeToBeOverTheMap(t *testing.T) {
	for _, key := range []string{"gunship", "scout_plane", "interceptor", "bomber", "heavy_bomber"} {
		s := stage(t, plain(64, 64))
		cornered, outside := s.put(us, key, 30, 30), s.put(us, key, 30, 40)
		s.unit(outside).pos = at(74, 40)
		s.tell(move(0, 0), cornered)
		s.tell(order.Command{Kind: order.Stop}, outside)
		s.run(25 * second)
		for range 10 * second {
			s.step()
			for _, id := range []order.UnitID{cornered, outside} {
				if p := s.unit(id).pos; p != s.terrain.Clamp(p) {
					t.Fatalf("tick %d: a %s waits at %v", s.tick, key, p)
				}
			}
		}
	}
}

func TestGunshipsStayOverAnArmyThatIsSentToALongLine(t *testing.T) {
	s := stage(t, plain(160, 128))
	tanks, ships := s.block(us, "tank", 9, 3, 20, 63, 1.2), s.block(us, "gunship", 2, 2, 18, 63, 2)
	line := order.Command{Kind: order.AttackMove, Line: true, Pos: at(140, 14), End: at(140, 114)}
	s.tell(line, slices.Concat(tanks, ships)...)
	s.run(15 * second)
	low, high := s.box(tanks...)
	for _, id := range ships {
		if p := s.unit(id).pos; p.Y < low.Y-4*fixed.Cell || p.Y > high.Y+4*fixed.Cell || p.X > high.X+4*fixed.Cell {
			t.Errorf("a gunship is at %v, and the army between %v and %v", p, low, high)
		}
	}
	s.settle(70*second, ships...)
	s.wantNear(ships[0], 140, 14, 1)
}

func TestAPatrolComesBackAsBroadAsItWentOut(t *testing.T) {
	s := stage(t, paint(plain(128, 80), 60, 0, 64, 40, grid.Water, 0))
	tanks := s.block(us, "tank", 36, 6, 10, 20, 1.2)
	s.tell(order.Command{Kind: order.Patrol, Pos: at(112, 24)}, tanks...)
	s.untilPast(100, tanks...)
	s.until(60*second, "back round the lake", func() bool {
		_, high := s.box(tanks...)
		return high.X < length(68)
	})
	if low, high := s.box(tanks...); high.Y-low.Y < 5*fixed.Cell || high.X-low.X > 13*fixed.Cell {
		t.Errorf("the group is %.1f wide and %.1f deep", inCells(high.Y-low.Y), inCells(high.X-low.X))
	}
}

func TestTheUnarmedStayBehindAFight(t *testing.T) {
	s := stage(t, plain(128, 32), tweak("engineer", func(u *rules.Unit) { u.Builder = rules.Builder{} }))
	tanks, unarmed := s.block(us, "tank", 8, 8, 12, 12, 1.2), s.block(us, "engineer", 3, 3, 10, 14, 2)
	foe := s.target("land_factory3", 50.5, 16.5)
	s.tell(attackMove(120, 16), slices.Concat(tanks, unarmed)...)
	s.until(200*second, "the factory falls", func() bool {
		_, front := s.box(tanks...)
		if _, foremost := s.box(unarmed...); foremost.X > front.X+fixed.Cell {
			t.Fatalf("tick %d: they are at x=%.1f, and the tanks at %.1f", s.tick, inCells(foremost.X), inCells(front.X))
		}
		return s.unit(foe) == nil
	})
	s.settle(70*second, unarmed...)
}

// BenchmarkAdvance reports the shape of a mixed army on its way between the bases of each duel map:
// the mean width and depth of its middle nine tenths, in cells, and when its first and last units arrive.
func BenchmarkAdvance(b *testing.B) {
	for _, name := range []string{"twin-fords", "red-mesa", "cinder-pit"} {
		b.Run(name, func(b *testing.B) {
			m, err := maps.Open(name)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				s := stage(b, m)
				ids := s.mixedArmy(120, m.Starts[0])
				s.tell(order.Command{Kind: order.AttackMove, Pos: m.Starts[1]}, ids...)
				s.run(15 * second)
				var width, depth mean
				s.until(300*second, "one is there", func() bool {
					shape := s.shapeOf(ids)
					depth.add(shape.X)
					width.add(shape.Y)
					return slices.ContainsFunc(ids, func(id order.UnitID) bool { return s.unit(id).idle() })
				})
				b.ReportMetric(inCells(width.value()), "wide")
				b.ReportMetric(inCells(depth.value()), "deep")
				b.ReportMetric(float64(s.tick/second), "s-first")
				s.settle(300*second, ids...)
				b.ReportMetric(float64(s.tick/second), "s-last")
			}
		})
	}
}

// shapeOf returns the extent of the middle nine tenths of a moving group, along and across its way.
func (s *scene) shapeOf(ids []order.UnitID) fixed.Vec {
	var way fixed.Vec
	for _, id := range ids {
		way = way.Add(s.unit(id).velocity)
	}
	var along, across []fixed.Dist
	for _, id := range ids {
		p := s.unit(id).pos.Rotate(-way.Angle())
		along, across = append(along, p.X), append(across, p.Y)
	}
	slices.Sort(along)
	slices.Sort(across)
	low, high := len(ids)/20, len(ids)-1-len(ids)/20
	return fixed.Vec{X: along[high] - along[low], Y: across[high] - across[low]}
}
