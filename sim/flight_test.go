package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestPlanesTurnInCirclesAndNeverStop(t *testing.T) {
	s := stage(t, plain(96, 64))
	id := s.put(us, "bomber", 10, 32)
	s.tell(move(60, 32), id)
	s.run(4 * second)
	s.tell(move(10, 32), id)
	var widest fixed.Dist
	heading := s.unit(id).heading
	for range 30 * second {
		s.step()
		u := s.unit(id)
		if u.heading.Apart(heading) > u.def.Turn || u.velocity.Len() < u.def.Speed/2 {
			t.Fatalf("tick %d: turned by %d at speed %d", s.tick, u.heading.Apart(heading), u.velocity.Len())
		}
		heading, widest = u.heading, max(widest, fixed.Abs(u.pos.Y-length(32)))
	}
	if widest < 7*fixed.Cell {
		t.Errorf("it turned round within %.1f cells", inCells(widest))
	}
	s.wantNear(id, 10, 32, 6)
}

func TestPlanesReachAGoalInsideTheirTurningCircle(t *testing.T) {
	s := stage(t, plain(96, 96))
	id := s.put(us, "heavy_bomber", 10, 48)
	s.tell(move(90, 48), id)
	s.run(5 * second)
	s.tell(order.Command{Kind: order.Move, Pos: s.unit(id).pos.Add(at(0, 6))}, id)
	s.settle(12*second, id)
}

func TestAircraftCrossAnyGroundAtTheirHeight(t *testing.T) {
	s := stage(t, paint(plain(96, 32), 30, 0, 70, 32, grid.Cliff, 48))
	id := s.put(us, "gunship", 10, 16)
	s.tell(move(60, 16), id)
	s.settle(15*second, id)
	if got, want := s.frame(us).Unit(id).Altitude, s.kind("gunship").Altitude; got != want {
		t.Errorf("altitude over the mountain: %d, want %d", got, want)
	}
}

func TestBombersMakeRunAfterRun(t *testing.T) {
	for _, x := range []float64{22.5, 50.5, 93.5} { // too near to line up, in the open, at the edge
		s := stage(t, plain(96, 64))
		id, foe := s.put(us, "bomber", 20, 32), s.target("land_factory", x, 32.5)
		s.put(us, "radar", x, 40)
		s.tell(attack(foe), id)
		s.run(50 * second)
		if dropped, hit := s.count(view.Fired), s.hits(view.StruckUnit); dropped < 5 || hit < dropped-1 {
			t.Errorf("at x=%v: %d bombs dropped, %d hit", x, dropped, hit)
		}
	}
}

func TestABombKeepsItsPlanesSpeedAndFalls(t *testing.T) {
	s := stage(t, plain(96, 32))
	id := s.put(us, "bomber", 10, 16)
	s.tell(order.Command{Kind: order.Attack, Pos: at(50, 16)}, id)
	way := s.firstFlight()
	speed := s.kind("bomber").Speed
	if first := way[1].Sub(way[0]); fixed.Abs(first.X-speed) > speed/5 || first.Z > 0 || way[0].X > length(45) {
		t.Errorf("let go at x=%.1f with a step of %v", inCells(way[0].X), first)
	}
}

func TestDogfightsEndWithAWinner(t *testing.T) {
	for y := 10.0; y < 60; y += 7 {
		s := stage(t, plain(96, 64))
		ours, theirs := s.put(us, "interceptor", 10, 32), s.put(them, "interceptor", 80, y)
		s.tell(attackMove(48, 32), ours)
		s.tell(attackMove(48, 32), theirs)
		s.until(60*second, "one is shot down", func() bool { return s.unit(ours) == nil || s.unit(theirs) == nil })
	}
}

func TestGunshipsHoverApartAndShootFromWhereTheyStand(t *testing.T) {
	s := stage(t, plain(64, 32))
	ships, foe := s.block(us, "gunship", 4, 4, 10, 16, 0), s.target("land_factory3", 40.5, 16.5)
	s.put(us, "radar", 40, 24)
	s.tell(attack(foe), ships...)
	s.run(15 * second)
	before := s.damage(foe)
	s.run(2 * second)
	for i, id := range ships {
		u := s.unit(id)
		if u.velocity.Len() > 8 || u.pos.Within(s.unit(ships[(i+1)%4]).pos, u.def.Radius*3/2) {
			t.Errorf("gunship %d is at %v, moving by %v", i, u.pos, u.velocity)
		}
	}
	if s.damage(foe) <= before {
		t.Error("they do not shoot")
	}
}
