package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func inArea(kind order.Kind, x, y, radius float64) order.Command {
	return order.Command{Kind: kind, Pos: at(x, y), Radius: length(radius)}
}

func (s *scene) dropWreck(p fixed.Vec, mass rules.Amount) {
	s.addWreck(wreck{typ: s.typ("colossus"), knownTo: s.teamsInMatch(), pos: p, mass: mass})
}

func TestEveryWaitingAircraftIsRepairedSteadilyInEveryWay(t *testing.T) {
	for _, key := range []string{"scout_plane", "interceptor", "bomber", "heavy_bomber", "gunship"} {
		for _, middle := range []fixed.Vec{at(40, 32), at(62, 62)} {
			for way := range 4 {
				s := stage(t, plain(64, 64)).rich()
				builder, hurt := s.put(us, "engineer", 12, 28), s.put(us, key, inCells(middle.X), inCells(middle.Y))
				s.run(10 * second)
				s.unit(hurt).health = 1
				s.kind(key).Work = 30 * rules.Work(second) * s.kind("engineer").BuildPower
				orbit, _ := s.berthOf(s.unit(hurt))
				s.tell([...]order.Command{
					{Kind: order.Repair, Target: hurt},
					{Kind: order.Guard, Target: hurt},
					{Kind: order.Repair, Pos: orbit, Radius: length(2)},
					{Kind: order.Patrol, Pos: orbit},
				}[way], builder)
				s.until(60*second, "work on the "+key, func() bool { return s.unit(builder).labour.job == hurt })
				var driven fixed.Dist
				s.until(31*second, "the "+key+" repaired", func() bool {
					driven += s.unit(builder).velocity.Len()
					return s.damage(hurt) == 0
				})
				if driven > length(16) {
					t.Errorf("way %d: the builder drove %.0f cells after the %s", way, inCells(driven), key)
				}
			}
		}
	}
}

func TestAPlaneThatCirclesOverWaterIsRepairedFromTheShore(t *testing.T) {
	s := stage(t, paint(plain(64, 64), 30, 0, 64, 64, grid.Water, 0), quickly).rich()
	builder, hurt := s.put(us, "engineer", 12, 28), s.put(us, "heavy_bomber", 40, 32)
	s.unit(hurt).health -= 100
	s.tell(order.Command{Kind: order.Repair, Target: hurt}, builder)
	s.until(60*second, "repaired", func() bool { return s.damage(hurt) == 0 })
}

func TestBuildersDoNotChaseWhatIsPassing(t *testing.T) {
	for _, key := range []string{"bomber", "gunship"} {
		for _, kind := range []order.Kind{order.Repair, order.Guard} {
			s := stage(t, plain(64, 64))
			builder, hurt := s.put(us, "engineer", 32, 40), s.put(us, key, 14, 28)
			s.unit(hurt).health = 1
			s.tell(order.Command{Kind: order.Patrol, Pos: at(50, 28)}, hurt)
			s.run(2 * second)
			s.tell(order.Command{Kind: kind, Target: hurt}, builder)
			s.run(40 * second)
			s.wantNear(builder, 32, 40, 0.5)
		}
	}

	s := stage(t, plain(64, 64))
	builder, hurt := s.put(us, "engineer", 10, 10), s.put(us, "tank", 13, 10)
	s.unit(hurt).health = 1
	s.tell(inArea(order.Repair, 12, 10, 4), builder)
	s.run(second)
	s.tell(move(60, 10), hurt)
	s.settle(10*second, builder)
	s.wantNear(builder, 10, 10, 0.5)
}

func TestAnIdleBuilderMendsRetreatedFriendsAndGoesBack(t *testing.T) {
	for _, key := range []string{"tank", "heavy_bomber", "gunship"} {
		for _, stance := range []order.Stance{order.Manoeuvre, order.HoldPosition} {
			for _, gap := range []float64{4, 9, 30} {
				s := stage(t, plain(96, 64), quickly).rich()
				builder, hurt, bystander := s.put(us, "engineer", 40, 32), s.put(us, key, 90, 32), s.put(us, "tank", 38, 32)
				s.unit(hurt).health /= 4
				s.unit(bystander).health /= 4
				s.tell(order.Command{Kind: order.SetStance, Stance: stance}, builder)
				s.tell(order.Command{Kind: order.Retreat, Count: 50, Pos: at(40+gap, 32)}, hurt)
				s.run(100 * second)
				want := gap == 4 || gap == 9 && (stance == order.Manoeuvre || key == "heavy_bomber")
				if mended := s.damage(hurt) == 0; mended != want || s.damage(bystander) == 0 || !s.unit(builder).idle() {
					t.Errorf("a %s %v cells from a builder of stance %d: mended is %v", key, gap, stance, mended)
				}
				s.wantNear(builder, 40, 32, 0.5)
			}
		}
	}
}

func TestEngineersSpreadOverTheWrecksAndThenShareTheLast(t *testing.T) {
	s := stage(t, plain(64, 64))
	for i := range 12 {
		s.dropWreck(at(40+float64(i%4), 30+float64(i/4)), 10*rules.Whole)
	}
	s.dropWreck(at(50, 30), 3000*rules.Whole)
	builders := s.block(us, "engineer", 10, 5, 10, 28, 1.2)
	chosen := func() int {
		wrecks := map[order.WreckID]bool{}
		for _, id := range builders {
			wrecks[s.unit(id).task.wreck] = true
		}
		return len(wrecks)
	}
	for _, id := range builders { // in separate ticks, so that the claims must last
		s.tell(inArea(order.Reclaim, 45, 30, 10), id)
		s.run(3)
	}
	if chosen() != len(builders) {
		t.Errorf("%d engineers drive to %d wrecks", len(builders), chosen())
	}
	s.until(40*second, "all at the large wreck", func() bool {
		return chosen() == 1 && s.unit(builders[0]).task.wreck == s.lastWreck
	})
	s.settle(60*second, builders...)
	s.wantReasons()
}

func TestAnAreaOrderTellsOfWhatItCouldNotReach(t *testing.T) {
	s := stage(t, paint(plain(64, 32), 30, 0, 40, 32, grid.Water, 0))
	s.dropWreck(at(42, 16), rules.Whole)
	s.dropWreck(at(33, 26), rules.Whole)
	builder := s.put(us, "engineer", 28, 16)
	s.tell(inArea(order.Reclaim, 35, 16, 15), builder)
	s.settle(20*second, builder)
	s.wantReasons(view.NoWay)
	if len(s.frame(us).Wrecks) != 1 {
		t.Error("the wreck near the shore is still there")
	}
}

func TestABuilderGoesToAWreckThatWasUsedUpOutOfSight(t *testing.T) {
	s := stage(t, plain(96, 32))
	s.dropWreck(at(80, 16), rules.Whole)
	builder, thief := s.put(us, "engineer", 10, 16), s.put(them, "engineer", 82, 16)
	s.tell(inArea(order.Reclaim, 80, 16, 5), thief)
	s.tell(queued(move(95, 31)), thief)
	s.run(2 * second)
	s.tell(inArea(order.Reclaim, 80, 16, 5), builder)
	s.settle(60*second, builder)
	s.wantNear(builder, 69, 16, 2.5)
}

// A plain look at every wreck is what the index must match.
func TestTheWorkIndexFindsTheNearestWreckThatCanBeHad(t *testing.T) {
	var found int
	for seed := range uint64(30) {
		c := &chaos{Rand: fixed.Rand(seed)}
		s := stage(t, c.randomMap())
		for heap := c.place(s.terrain); len(s.wrecks) < 400; {
			s.dropWreck([...]fixed.Vec{heap, c.place(s.terrain), c.place(s.terrain)}[c.Below(3)], rules.Whole)
			s.wrecks[len(s.wrecks)-1].knownTo = teams(c.Below(4))
		}
		claimed := map[order.WreckID]bool{}
		for range 150 {
			p := c.place(s.terrain)
			u := s.unit(s.put(us, [...]string{"engineer", "engineer2"}[c.Below(2)], inCells(p.X), inCells(p.Y)))
			in := circleArea(c.place(s.terrain), fixed.Dist(c.Below(int32(length(30)))))
			cost := func(k *wreck) int64 {
				if claimed[k.id] {
					return lastResort + k.pos.Sub(u.pos).LenSquared()
				}
				return k.pos.Sub(u.pos).LenSquared()
			}
			var want *wreck
			for i := range s.wrecks {
				k := &s.wrecks[i]
				if k.knownTo&u.team != 0 && k.pos.Within(in.low, in.radius) && (want == nil || cost(k) < cost(want)) &&
					u.canGetWithin(s.spaceOf(u), k.pos, u.def.BuildRange) {
					want = k
				}
			}
			got := s.wreck(order.WreckID(s.nearestWork(u, wreckWork, in)), u.team)
			if (got == nil) != (want == nil) || got != nil && cost(got) != cost(want) {
				t.Fatalf("seed %d: got %+v, want %+v", seed, got, want)
			}
			if got != nil {
				claimed[got.id] = true
				found++
			}
		}
	}
	if found < 2000 {
		t.Errorf("only %d searches found anything", found)
	}
}
