package sim

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func (s *scene) wantReasons(want ...view.Reason) {
	s.t.Helper()
	if got := s.reasons(); !slices.Equal(got, want) {
		s.t.Errorf("orders were given up for the reasons %v, want %v", got, want)
	}
}

func (s *scene) wantConnected(id order.UnitID, x, y float64) {
	s.t.Helper()
	if u := s.unit(id); !s.groundOf(u).Connected(u.pos, at(x, y)) {
		s.t.Errorf("the %s at %v is cut off from (%v, %v)", u.def.Key, u.pos, x, y)
	}
}

// cove is a pocket of 6×6 cells round (31, 11), which a generator on (31, 15) closes.
func cove() *grid.Map {
	m := paint(plain(64, 64), 0, 1, 64, 16, grid.Water, 0)
	return paint(paint(m, 28, 8, 34, 14, grid.Ground, 0), 30, 14, 32, 16, grid.Ground, 0)
}

func TestABuilderLeavesTheRingThatItCloses(t *testing.T) {
	s := stage(t, plain(64, 64), quickly).rich()
	builder := s.put(us, "engineer", 31, 31)
	var ring []order.Command
	for i := 0.0; i < 8; i += 2 {
		for _, p := range [][2]float64{{27 + i, 27}, {35, 27 + i}, {35 - i, 35}, {27, 35 - i}} {
			ring = append(ring, queued(s.building("generator", p[0], p[1])))
		}
	}
	for _, c := range ring {
		s.tell(c, builder)
	}
	s.settle(120*second, builder)
	s.wantConnected(builder, 5, 5)
	s.wantReasons()
	if built := len(s.all(us, "generator")); built != len(ring) {
		t.Errorf("%d of %d generators stand", built, len(ring))
	}
}

func TestABuilderClosesAPassFromTheSideOfItsNextOrder(t *testing.T) {
	for _, x := range []float64{8, 88} {
		m := paint(paint(plain(96, 64), 47, 0, 49, 31, grid.Water, 0), 47, 33, 49, 64, grid.Water, 0)
		s := stage(t, m, quickly).rich()
		builder := s.put(us, "engineer", 44, 32)
		s.tell(s.building("generator", 48, 32), builder)
		s.tell(queued(move(x, 10)), builder)
		s.settle(60*second, builder)
		s.wantNear(builder, x, 10, 1)
		s.wantReasons()
	}
}

func TestFriendsAreCalledOutOfAPocketUnlessTheyHoldTheirPosition(t *testing.T) {
	s := stage(t, cove(), quickly).rich()
	friends, guard := s.block(us, "tank", 6, 2, 29.5, 10.5, 1.3), s.put(us, "tank", 28.5, 8.5)
	s.tell(order.Command{Kind: order.SetStance, Stance: order.HoldPosition}, guard)
	s.tell(s.building("generator", 31, 15), s.put(us, "engineer", 35, 18))
	s.until(siteTimeout, "built", s.has(us, "generator", 1))
	for _, id := range friends {
		s.wantConnected(id, 5, 60)
	}
	s.wantConnected(guard, 31, 11)
}

func TestSteppingOffASiteKeepsEveryOrder(t *testing.T) {
	s := stage(t, plain(64, 64), quickly).rich()
	holding, busy := s.put(us, "tank", 30.5, 30.5), s.put(us, "engineer", 29.5, 29.5)
	builder := s.put(us, "engineer", 26, 30)
	s.tell(order.Command{Kind: order.SetStance, Stance: order.HoldPosition}, holding)
	s.dropWreck(at(30, 26), 6000*rules.Whole)
	s.seats[us].economy.Stored.Mass /= 4
	for i := range maxTasks {
		s.tell(queued(order.Command{Kind: order.Patrol, Pos: at(29.5, 35+float64(i%20))}), busy)
	}
	s.until(5*second, "reclaiming at a halt", func() bool {
		return s.unit(busy).labour.wreck != 0 && s.unit(busy).speed == 0
	})
	f := s.frame(us)
	before := f.OrdersOf(f.Unit(busy))
	s.tell(s.building("land_factory", 30.5, 30.5), builder)
	s.until(10*second, "built", s.has(us, "land_factory", 1))
	f = s.frame(us)
	if after := f.OrdersOf(f.Unit(busy)); len(before) != maxTasks+1 || !slices.Equal(after, before) {
		t.Errorf("%d orders became %d others", len(before), len(after))
	}
}

func TestABuildOrderThatFailsTellsWhy(t *testing.T) {
	for name, c := range map[string]struct {
		obstruct func(s *scene)
		want     view.Reason
	}{
		"a building":     {func(s *scene) { s.put(ally, "radar", 31, 11) }, view.SiteTaken},
		"an enemy on it": {func(s *scene) { s.target("engineer", 31, 9) }, view.SiteTaken},
		"water":          {func(s *scene) { s.tell(s.building("generator", 4, 4), s.all(us, "engineer")...) }, view.NoWay},
	} {
		t.Run(name, func(t *testing.T) {
			s := stage(t, paint(cove(), 3, 3, 5, 5, grid.Ground, 0), quickly).rich()
			builder := s.put(us, "engineer", 31, 20)
			s.tell(s.building("generator", 31, 10), builder)
			c.obstruct(s)
			s.settle(60*second, builder)
			s.wantReasons(c.want)
		})
	}
}

func TestAHelperTellsThatNobodyBeganItsBuilding(t *testing.T) {
	s := stage(t, plain(64, 64))
	junior, senior := s.put(us, "engineer", 20, 20), s.put(us, "engineer2", 50, 50)
	s.tell(s.building("shield", 24, 20), junior, senior)
	s.tell(order.Command{Kind: order.Stop}, senior)
	s.settle(2*siteTimeout, junior)
	s.wantReasons(view.NotBegun)
}

func TestABuilderWaitsWhileBuildingsCutOffItsWork(t *testing.T) {
	for _, kind := range []order.Kind{order.Build, order.Repair, order.Reclaim} {
		s := stage(t, cove(), quickly, tweak("engineer", func(u *rules.Unit) { u.BuildRange = length(2) })).rich()
		plug, builder, hurt := s.put(us, "radar", 31, 15), s.put(us, "engineer", 40, 24), s.put(us, "tank", 33, 9)
		s.unit(hurt).health /= 2
		s.dropWreck(at(32, 10), rules.Whole)
		s.tell(order.Command{Kind: kind, Type: s.typ("generator"), Pos: at(30, 9), Radius: length(5)}, builder)
		s.run(60 * second)
		if u := s.unit(builder); u.task.kind != kind || u.conduct != view.Blocked {
			t.Fatalf("kind %d: its task is %d, and its conduct %d", kind, u.task.kind, u.conduct)
		}
		s.unit(plug).health = 0
		s.settle(30*second, builder)
		s.wantReasons()
		done := map[order.Kind]bool{
			order.Build:   len(s.all(us, "generator")) == 1,
			order.Repair:  s.damage(hurt) == 0,
			order.Reclaim: s.wreck(1, 1) == nil,
		}
		if !done[kind] {
			t.Errorf("kind %d: the work is not done", kind)
		}
	}
}

func TestASiteThatAnUnseenBuildingHoldsIsAsAFreeOneUntilItIsSeen(t *testing.T) {
	for _, sight := range []float64{10, 2} {
		shortSighted := tweak("engineer", func(u *rules.Unit) { u.Sight = length(sight) })
		free, held := stage(t, plain(64, 32), shortSighted), stage(t, plain(64, 32), shortSighted)
		var builder order.UnitID
		for _, s := range []*scene{free, held} {
			builder = s.put(us, "engineer", 10, 16)
			s.tell(s.building("generator", 50, 16), builder)
		}
		blocker := held.put(them, "radar", 51, 16)
		for held.frame(us).Unit(blocker) == nil && free.count(view.Started) == 0 {
			if a, b := free.unit(builder), held.unit(builder); a.pos != b.pos || a.task != b.task {
				t.Fatalf("tick %d: it is at %v, and at %v if the site is free", held.tick, b.pos, a.pos)
			}
			free.step()
			held.step()
		}
		held.settle(10*second, builder)
		held.wantReasons(view.SiteTaken)
		if held.frame(us).Unit(blocker) == nil {
			t.Errorf("with a sight of %v, it gave up for what it does not see", sight)
		}
	}
}

func TestAmongRandomWallsNoBuildingShutsInItsBuilderOrAFriend(t *testing.T) {
	var built, rescued int
	for seed := range uint64(150) {
		c := &chaos{Rand: fixed.Rand(seed)}
		s := stage(t, c.clutter(), quickly).rich()
		open, space := at(5, 58), s.spaces[s.typ("tank")]
		near := func(p fixed.Vec) fixed.Vec { return space.Reachable(open, p.Add(c.Scatter(length(4)))) }
		key := [...]string{"generator", "storage", "land_factory"}[c.Below(3)]
		var site grid.Rect
		cramped := func(f foothold) bool { return s.prospectOf(f.pos, space, site, destination{}).room < crampedRoom }
		for range 100 {
			site = grid.Footprint(near(at(32, 32).Add(c.Scatter(length(10)))), s.kind(key).Size)
			if s.paths.Open(site) && slices.ContainsFunc(s.footholdsRound(site, space, 1, 1), cramped) {
				break
			}
		}
		if !s.paths.Open(site) {
			continue
		}
		var units []order.UnitID
		for _, kind := range []string{"engineer", "tank", "tank", "raider"} {
			p := near(site.Centre())
			units = append(units, s.put(us, kind, inCells(p.X), inCells(p.Y)))
			if cramped(foothold{pos: p}) && site.Nearest(p) != p {
				rescued++
			}
		}
		s.tell(order.Command{Kind: order.Build, Type: s.typ(key), Pos: site.Centre()}, units[0])
		s.settle(60*second, units...)
		built += len(s.all(us, key))
		for _, id := range units {
			if u := s.unit(id); !space.Connected(u.pos, open) || len(s.all(us, key)) == 0 {
				t.Errorf("seed %d: the %s is at %v, with %d %s at %v", seed, u.def.Key, u.pos, len(s.all(us, key)), key, site)
			}
		}
	}
	if built < 100 || rescued < 20 {
		t.Errorf("%d were built, and %d units would have been shut in: too few to tell", built, rescued)
	}
}

func TestASiteInTheMidstOfAnArmyIsCleared(t *testing.T) {
	for key, gap := range map[string]float64{"tank": 1, "heavy_tank": 1.5, "assault_walker": 2, "colossus": 4} {
		s := stage(t, plain(96, 96), quickly).rich()
		s.block(us, key, 196, 14, 48-6.5*gap, 48-6.5*gap, gap)
		s.tell(s.building("land_factory", 48.5, 48.5), s.put(us, "engineer", 48.5, 42))
		s.until(siteTimeout, "a factory among the "+key+"s", s.has(us, "land_factory", 1))
	}
}
