package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// northPass is the pass of twoPasses that a generator at (32, 8) closes.
func northPass() grid.Rect { return grid.Footprint(at(32, 8), 2) }

// glimpse lets us see a place for a moment.
func (s *scene) glimpse(x, y float64) {
	s.t.Helper()
	scout := s.put(ally, "engineer", x, y)
	s.step()
	s.unit(scout).cancelled = true
	s.step()
}

func TestAUnitLearnsOfABuildingOnlyWhenItSeesIt(t *testing.T) {
	s := stage(t, twoPasses())
	engineer, plug := s.put(us, "engineer", 2, 8), s.put(them, "generator", 32, 8)
	s.tell(move(60, 8), engineer)
	s.until(20*second, "in sight", func() bool { return s.frame(us).Unit(plug) != nil })
	if y := s.unit(engineer).pos.Y; y != length(8) {
		t.Errorf("it had already turned aside, to y=%.1f", inCells(y))
	}
	s.settle(90*second, engineer)
	s.wantNear(engineer, 60, 8, 0.2)
}

func TestAGhostIsDrivenRoundWhetherOrNotItStands(t *testing.T) {
	for _, stands := range []bool{true, false} {
		s := stage(t, twoPasses())
		plug := s.put(them, "generator", 32, 8)
		s.glimpse(38, 8)
		if !stands {
			s.unit(plug).health = 0
		}
		engineer := s.put(us, "engineer", 2, 8)
		s.tell(move(60, 8), engineer)
		s.until(60*second, "across", func() bool { return s.unit(engineer).pos.X > length(32) })
		s.wantNear(engineer, 32, 40, 1)
	}
}

func TestRoutesAreNotSharedWithEnemies(t *testing.T) {
	s := stage(t, twoPasses())
	s.put(them, "generator", 32, 8)
	theirs, ours := s.put(them, "engineer", 2, 14), s.put(us, "engineer", 2, 12)
	s.tell(move(60, 12), theirs)
	s.step()
	s.tell(move(60, 12), ours)
	s.run(5 * second)
	if a, b := s.unit(ours).pos.Y, s.unit(theirs).pos.Y; a > length(12) || b < length(16) {
		t.Errorf("ours is at y=%.1f, and theirs, which knows of the generator, at y=%.1f", inCells(a), inCells(b))
	}
}

func TestABlipIsNotOnTheChartButEndsAGhostWhenItGoes(t *testing.T) {
	s := stage(t, twoPasses())
	s.put(us, "reactor", 4, 30)
	s.put(us, "radar", 4, 20)
	plug := s.put(them, "generator", 32, 8)
	s.run(second)
	if len(s.frame(us).Blips) != 1 || !s.charts[0].Open(northPass()) {
		t.Fatal("want a blip that closes nothing")
	}
	s.glimpse(38, 8)
	if len(s.frame(us).Ghosts) != 1 || s.charts[0].Open(northPass()) {
		t.Fatal("want a ghost that closes the pass")
	}
	s.unit(plug).health = 0
	s.step()
	if len(s.frame(us).Ghosts) != 0 || !s.charts[0].Open(northPass()) {
		t.Error("the ghost has outlived its blip")
	}
}

func TestAColossusIsRememberedOnItsSiteUntilItIsMetElsewhere(t *testing.T) {
	s := stage(t, plain(96, 32))
	colossus := s.startConstruction(them, s.typ("colossus"), at(80, 8), grid.AnySide)
	id, site := colossus.id, colossus.site()
	s.glimpse(74, 8)
	s.construct(s.unit(id), s.kind("colossus").Work)
	s.tell(order.Command{Kind: order.HoldFire, On: true}, id)
	s.tell(move(20, 8), id)
	s.put(us, "engineer", 30, 14)
	s.run(10 * second)
	if s.charts[0].Open(site) || !s.charts[1].Open(site) {
		t.Error("want the site closed for those who remember it, and open for its owner")
	}
	s.until(60*second, "in sight", func() bool { return s.frame(us).Unit(id) != nil })
	if !s.charts[0].Open(site) || len(s.frame(us).Ghosts) > 0 {
		t.Error("it is in two places at once")
	}
}

func TestABlindUnitFeelsItsWayRoundABuilding(t *testing.T) {
	for _, key := range []string{"engineer", "assault_walker", "colossus"} {
		s := stage(t, plain(64, 32), tweak(key, func(u *rules.Unit) { u.Sight = 0 }))
		id := s.put(us, key, 10, 16.5)
		s.put(them, "land_factory", 30.5, 16.5)
		s.tell(order.Command{Kind: order.HoldFire, On: true}, id)
		s.tell(move(50, 16.5), id)
		s.settle(50*second, id)
		s.wantNear(id, 50, 16.5, 0.2)
	}
}

func TestWithoutFogRoutesFollowEveryBuildingAtOnce(t *testing.T) {
	setup := Setup{Teams: []order.Team{0, 1}, Empty: true, Options: Options{NoFog: true}}
	s := stageWith(t, assets.Rules(), twoPasses(), setup)
	engineer := s.put(us, "engineer", 2, 16)
	s.tell(move(60, 16), engineer)
	s.run(second)
	plug := s.startConstruction(them, s.typ("generator"), at(32, 8), grid.AnySide).id
	s.run(2)
	if aim := s.unit(engineer).course.aim; aim.Y < length(30) {
		t.Errorf("it heads for %v, though that pass is closed", aim)
	}
	s.unit(plug).health = 0
	s.run(2)
	if aim := s.unit(engineer).course.aim; aim.Y > length(16) {
		t.Errorf("it heads for %v, though the near pass is open", aim)
	}
}
