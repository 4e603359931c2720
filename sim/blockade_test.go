package sim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// oneFord has a river from x=40 to 48, and a ford two cells wide at y=56.
func oneFord() *grid.Map {
	return paint(paint(plain(96, 80), 40, 0, 48, 80, grid.Water, 0), 40, 55, 48, 57, grid.Ground, 0)
}

func (s *scene) blocked(ids ...order.UnitID) func() bool {
	return func() bool {
		return !slices.ContainsFunc(ids, func(id order.UnitID) bool { return s.unit(id).conduct != view.Blocked })
	}
}

func (s *scene) searches() (n int) {
	for i := range s.routers {
		n += int(s.routers[i].Steps)
	}
	return n
}

func TestAUnitWaitsAtABlockadeAndGoesOnHoweverLateItOpens(t *testing.T) {
	for _, owner := range []order.Seat{us, ally, them} {
		s := stage(t, oneFord())
		engineer, plug := s.put(us, "engineer", 10, 10), s.put(owner, "generator", 44, 56)
		s.tell(move(70, 10), engineer)
		s.until(60*second, "waiting", s.blocked(engineer))
		s.wantNear(engineer, 42.5, 56, 1)
		for range longestWait + second {
			s.step()
			if !s.blocked(engineer)() || s.searches() > 0 {
				t.Fatalf("tick %d: it does not just wait", s.tick)
			}
		}
		s.unit(plug).health = 0
		s.settle(60*second, engineer)
		s.wantNear(engineer, 70, 10, 0.2)
		if s.count(view.GaveUp) > 0 {
			t.Error("it gave up")
		}
	}
}

func TestAUnitMovesUpAsABlockadeIsTakenDown(t *testing.T) {
	s := stage(t, oneFord())
	plugs := []order.UnitID{s.put(us, "generator", 41, 56), s.put(us, "generator", 43, 56), s.put(us, "generator", 47, 56)}
	tank := s.put(us, "tank", 30, 50)
	s.tell(move(70, 50), tank)
	for _, plug := range plugs {
		s.run(10 * second)
		s.wantNear(tank, inCells(s.unit(plug).pos.X)-1.5, 56, 1.2)
		s.unit(plug).health = 0
	}
	s.settle(30*second, tank)
	s.wantNear(tank, 70, 50, 0.2)
}

func TestABlockedUnitTakesAnotherWayThatOpens(t *testing.T) {
	s := stage(t, twoPasses())
	s.put(us, "generator", 32, 8)
	south, tank := s.put(us, "generator", 32, 40), s.put(us, "tank", 4, 8)
	s.tell(move(60, 8), tank)
	s.until(30*second, "waiting", s.blocked(tank))
	s.wantNear(tank, 30.5, 8, 1)
	s.unit(south).health = 0
	s.settle(60*second, tank)
	s.wantNear(tank, 60, 8, 0.2)
}

func TestAnArmyWaitsAtRestBeforeABlockadeAndThenGoesThrough(t *testing.T) {
	s := stage(t, oneFord())
	plug, tanks := s.put(us, "generator", 44, 56), s.block(us, "tank", 100, 10, 6, 6, 1.3)
	s.tell(move(75, 20), tanks...)
	s.until(60*second, "all waiting", s.blocked(tanks...))
	s.run(5 * second)
	for _, id := range tanks {
		s.wantNear(id, 42, 56, 20)
	}
	if overlap := s.worstOverlap(); overlap > 0.06 || !s.blocked(tanks...)() {
		t.Errorf("want all at rest; two overlap by %.0f%%", overlap*100)
	}
	s.unit(plug).health = 0
	s.settle(120*second, tanks...)
	for _, id := range tanks {
		s.wantNear(id, 75, 20, 11)
	}
}

func TestAnAdvanceShootsItsWayThroughABlockade(t *testing.T) {
	for _, kind := range []order.Kind{order.AttackMove, order.Patrol} {
		s := stage(t, oneFord())
		s.put(them, "generator", 43, 56)
		s.put(them, "generator", 47, 56)
		tanks := s.block(us, "tank", 6, 3, 10, 10, 1.5)
		s.tell(order.Command{Kind: kind, Pos: at(70, 10)}, tanks...)
		s.until(150*second, "there", func() bool { return s.unit(tanks[0]).pos.Within(at(70, 10), 5*fixed.Cell) })
	}
}

func TestABlockedUnitGoesOnToItsNextOrderAfterAWhile(t *testing.T) {
	s := stage(t, oneFord())
	s.put(us, "generator", 44, 56)
	tank := s.put(us, "tank", 30, 56)
	s.tell(move(70, 56), tank)
	s.tell(queued(move(20, 40)), tank)
	s.until(20*second, "waiting", s.blocked(tank))
	if took := s.until(30*second, "given up", func() bool { return s.count(view.GaveUp) == 1 }); took < 15*second {
		t.Errorf("it waited only %d ticks", took)
	}
	s.settle(30*second, tank)
	s.wantNear(tank, 20, 40, 0.2)
}

func TestAGoalOnABuildingOrInAWallMeansNextToIt(t *testing.T) {
	for name, goal := range map[string]fixed.Vec{
		"the far side of the blockade": at(44.9, 56), "a factory": at(20.5, 20.5), "the far half of the river": at(44.5, 50),
	} {
		s := stage(t, oneFord())
		s.put(us, "generator", 44, 56)
		s.put(us, "land_factory", 20.5, 20.5)
		tank := s.put(us, "tank", 30, 40)
		s.tell(order.Command{Kind: order.Move, Pos: goal}, tank)
		s.settle(20*second, tank)
		if !s.unit(tank).pos.Within(goal, length(5.5)) || s.count(view.GaveUp) > 0 {
			t.Errorf("%s: it ended at %v, and gave up %d times", name, s.unit(tank).pos, s.count(view.GaveUp))
		}
	}
}

func TestUnitsReportAGoalThatTerrainKeepsThemFarFrom(t *testing.T) {
	for _, count := range []int{1, 9} {
		s := stage(t, paint(plain(96, 48), 40, 0, 48, 48, grid.Water, 0))
		tanks := s.block(us, "tank", count, 3, 10, 20, 1.5)
		s.tell(move(70, 24), tanks...)
		s.settle(40*second, tanks...)
		s.wantNear(tanks[0], 39, 24, 5)
		if got := s.count(view.GaveUp); got != count {
			t.Errorf("%d of %d said that there is no way", got, count)
		}
	}
}

func TestABlockadeFarAlongAMazeIsFound(t *testing.T) {
	s := stage(t, maze(24))
	raider := s.put(us, "raider", 4, 4)
	points, _ := s.groundOf(s.unit(raider)).Route(at(4, 4), at(188, 188))
	room := grid.CellAt(points[len(points)*2/3])
	x, y := float64(room.X/mazePitch*mazePitch), float64(room.Y/mazePitch*mazePitch)
	for i := range 4 {
		s.put(us, "storage", x+2.5+3*float64(i%2), y+2.5+3*float64(i/2))
	}
	var planner nav.Planner
	space := s.spaceOf(s.unit(raider))
	exact := planner.Blockade(space, at(4, 4), at(188, 188), 1<<30)
	coarse := planner.Blockade(space, at(4, 4), at(188, 188), 0)
	for _, b := range []nav.Blockade{exact, coarse} {
		if !b.Stand.Within(at(x+4, y+4), 6*fixed.Cell) || !space.Connected(at(4, 4), b.Stand) {
			t.Errorf("got %+v, want it at the room at (%v, %v)", b, x, y)
		}
	}
}

// Walls of buildings, some of them unseen, cut a map up at random. Nobody may wander for ever, or stay when they fall.
func TestUnitsAmongRandomWallsArriveOrWaitAndAllGoOnWhenTheyFall(t *testing.T) {
	waited := 0
	for seed := range uint64(20) {
		c := &chaos{Rand: fixed.Rand(seed)}
		c.scene = stage(t, c.randomMap())
		var walls, units []order.UnitID
		for range 8 {
			owner := order.Seat(c.Below(3))
			from, step := c.place(c.terrain), fixed.Quarter*fixed.Angle(c.Below(4))
			for i := range fixed.Dist(30) {
				if id, err := c.Place(owner, c.typ("generator"), from.Add(step.Vec(2*i*fixed.Cell)), 0); err == nil {
					walls = append(walls, id)
				}
			}
		}
		for range 8 {
			p, key := c.place(c.terrain), pick(&c.Rand, []string{"raider", "tank", "assault_walker"})
			group := c.block(us, key, 1+int(c.Below(2)*c.Below(12)), 3, inCells(p.X), inCells(p.Y), 1.5)
			c.tell(order.Command{Kind: order.HoldFire, On: true}, group...)
			c.tell(order.Command{Kind: order.Move, Pos: c.place(c.terrain)}, group...)
			units = append(units, group...)
		}
		busy := func(id order.UnitID) bool { return !c.unit(id).idle() && c.unit(id).conduct != view.Blocked }
		c.until(300*second, fmt.Sprint("all there or waiting, seed ", seed), func() bool {
			return !slices.ContainsFunc(units, busy)
		})
		waited += len(slices.DeleteFunc(slices.Clone(units), func(id order.UnitID) bool { return c.unit(id).idle() }))
		c.options.NoFog = true
		for _, id := range walls {
			c.unit(id).cancelled = true
		}
		c.settle(200*second, units...)
	}
	if waited < 50 {
		t.Errorf("only %d units met a blockade", waited)
	}
}
