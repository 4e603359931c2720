package ai

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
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

// withBase is a scene with a commander and a factory, which leaves engineers free for other work.
func withBase(t *testing.T, level Level, tick fixed.Tick) *scene {
	s := newScene(t, level, tick)
	s.add(us, "commander", 1, 30, 30)
	s.add(us, "land_factory", 1, 24, 44)
	for i := range int32(5) {
		s.add(us, "generator", 1, 10+2*i, 10)
	}
	return s
}

func TestABuilderTakesNoSpotThatTheEnemyGuards(t *testing.T) {
	s := withBase(t, Hard, minute)
	s.plain.Spots = []fixed.Vec{at(84, 30), at(60, 66)}
	s.add(them, "gun_turret", 1, 90, 30)
	if c := s.expect(order.Build, s.add(us, "engineer", 1, 70, 36)); c.Pos != at(60, 66) {
		t.Errorf("it builds at %v", c.Pos)
	}
}

func TestAnAllysSpotsAreLeftToIt(t *testing.T) {
	s := withBase(t, Hard, minute)
	s.plain.Spots = []fixed.Vec{at(30, 120), at(70, 40)}
	if c := s.expect(order.Build, s.add(us, "engineer", 1, 30, 100)); c.Pos != at(70, 40) {
		t.Errorf("it builds at %v", c.Pos)
	}
}

func TestASpotWhereBuildingFailedIsLeftForAnother(t *testing.T) {
	s := withBase(t, Hard, minute)
	s.plain.Spots = []fixed.Vec{at(72, 30), at(80, 44)}
	engineer := s.add(us, "engineer", 1, 70, 30)
	first, second := s.expect(order.Build, engineer), s.expect(order.Build, engineer)
	if first.Pos != at(72, 30) || second.Pos != at(80, 44) {
		t.Errorf("it tried %v and then %v", first.Pos, second.Pos)
	}
}

func TestAShortageOfEnergyBringsGenerators(t *testing.T) {
	s := withBase(t, Normal, 2*minute)
	s.plain.Spots = []fixed.Vec{at(40, 30)}
	s.economy(300, 0, 40, 170)
	if c := s.expect(order.Build, s.add(us, "engineer", 1, 34, 30)); c.Type != s.rules.Find("generator") {
		t.Errorf("it builds a %s", s.rules.Type(c.Type).Key)
	}
}

func TestABaseWithoutAnArmyMeetsOneWithTurrets(t *testing.T) {
	s := withBase(t, Hard, minute)
	s.add(them, "tank", 12, 70, 70)
	c := s.expect(order.Build, s.add(us, "engineer", 1, 34, 30))
	if c.Type != s.rules.Find("gun_turret") || distance(c.Pos, at(70, 70)) >= distance(at(30, 30), at(70, 70)) {
		t.Errorf("it builds a %s at %v", s.rules.Type(c.Type).Key, c.Pos)
	}
}

func TestRulesWithoutAircraftStillGetMoreFactories(t *testing.T) {
	s := withBase(t, Hard, 5*minute)
	for i := range s.rules.Units {
		u := &s.rules.Units[i]
		u.Builds = slices.DeleteFunc(u.Builds, func(id rules.TypeID) bool { return id == s.rules.Find("air_factory") })
	}
	s.add(us, "extractor2", 1, 50, 20)
	s.add(us, "reactor", 1, 10, 20)
	s.economy(650, 4000, 16, 920)
	if c := s.expect(order.Build, 1); c.Type != s.rules.Find("land_factory") {
		t.Errorf("it builds a %s", s.rules.Type(c.Type).Key)
	}
}

func TestAFullBaseSpreadsFurtherOut(t *testing.T) {
	s := newScene(t, Hard, 2*minute)
	s.plain.Starts[them] = at(155, 155)
	for y := range int32(160) {
		for x := range int32(160) {
			if distance(at(x, y), s.plain.Starts[us]) <= buildRadius+10 {
				s.plain.Terrain[y*s.plain.Width+x] = grid.Shallows // for driving, not for building
			}
		}
	}
	c := s.expect(order.Build, s.add(us, "engineer", 1, 30, 30))
	if site := grid.CellAt(c.Pos); s.plain.At(site) != grid.Ground || s.mind.front.depth(c.Pos) >= 50 {
		t.Errorf("it builds at %v", site)
	}
}

func TestAGeneratorFollowsAnOpeningWithExtractors(t *testing.T) {
	s := newScene(t, Hard, 15*second)
	s.economy(600, 3400, 7, 20)
	s.mind = New(s.rules, s.plain, us, Hard, 1)
	s.mind.personality.opening = 2
	s.add(us, "extractor", 1, 36, 30)
	s.add(us, "extractor", 1, 24, 30)
	if c := s.expect(order.Build, s.add(us, "commander", 1, 30, 30)); c.Type != s.rules.Find("generator") {
		t.Errorf("it builds a %s", s.rules.Type(c.Type).Key)
	}
}

func TestWrecksAreReclaimed(t *testing.T) {
	s := withBase(t, Normal, minute)
	s.frame.Wrecks = []view.Wreck{{ID: 1, Type: s.rules.Find("heavy_tank"), Pos: at(70, 50), Mass: 120 * rules.Whole}}
	if c := s.expect(order.Reclaim, s.add(us, "engineer", 1, 66, 50)); !c.Pos.Within(at(70, 50), c.Radius) {
		t.Errorf("it reclaims around %v", c.Pos)
	}
}

func TestAbandonedAndDamagedBuildingsAreRepaired(t *testing.T) {
	for name, spoil := range map[string]func(*view.Unit){
		"abandoned": func(u *view.Unit) { u.Built = view.Full / 2 },
		"damaged":   func(u *view.Unit) { u.Health /= 3 },
	} {
		t.Run(name, func(t *testing.T) {
			s := withBase(t, Normal, minute)
			turret := s.add(us, "gun_turret", 1, 70, 50)
			spoil(s.frame.Unit(turret))
			if c := s.expect(order.Repair, s.add(us, "engineer", 1, 66, 50)); c.Target != turret {
				t.Errorf("it repairs %d, not %d", c.Target, turret)
			}
		})
	}
}

func TestABuilderRunsHomeFromTanks(t *testing.T) {
	s := withBase(t, Normal, 3*minute)
	s.add(them, "tank", 3, 88, 80)
	if c := s.expect(order.Move, s.add(us, "engineer", 1, 80, 80)); distance(c.Pos, at(30, 30)) > 55 {
		t.Errorf("it runs to %v", c.Pos)
	}
}

func TestAPersonsSettingsAreUndoneOnTakingOver(t *testing.T) {
	s := withBase(t, Normal, 3*minute)
	factory := s.add(us, "land_factory", 1, 50, 50)
	s.frame.Unit(factory).Switches = order.Paused
	if s.expect(order.Pause, factory).On {
		t.Error("the factory stays paused")
	}
}

func TestTheWidestUnitCanDriveOutOfAFullBase(t *testing.T) {
	s := newScene(t, Hard, 0)
	s.think()
	sites := &s.mind.builders.sites
	copy(sites.grid.taken, sites.grid.unfit)
	keys := strings.Fields("land_factory generator generator reactor generator storage gun_turret shield generator")
	built := grid.New(160, 160)
	var exits []fixed.Vec
	for i := range 120 {
		k := &sites.roster[s.rules.Find(keys[i%len(keys)])]
		pick := sites.search(k, sites.home, buildRadius)
		pos := pick.choice
		site := grid.Footprint(pos, k.Size)
		if !pick.found() || built.Site(site, false) != grid.NoObstacle {
			t.Fatalf("building %d, a %s, has no free site: %v", i, k.Key, pos)
		}
		sites.grid.occupy(k, pos)
		for c := range cellsIn(site) {
			built.Terrain[built.Index(c)] = grid.Rock
		}
		if k.role == landFactory {
			exits = append(exits, at(site.Min.X+2, site.Max.Y+2))
		}
	}
	for _, exit := range exits {
		if !newTerrain(built, exit).admits(s.rules.Type(s.rules.Find("colossus")).Size, at(150, 150)) {
			t.Errorf("there is no way out from %v", grid.CellAt(exit))
		}
	}
}

func TestEasyPutsOffTheColossus(t *testing.T) {
	for level, wanted := range map[Level]bool{Easy: false, Normal: true} {
		s := withBase(t, level, 30*minute)
		s.economy(600, 4000, 150, 3000)
		s.add(us, "land_factory3", 1, 14, 14)
		s.add(us, "extractor2", 10, 10, 40)
		s.add(us, "reactor", 4, 40, 10)
		s.add(us, "heavy_tank", 24, 50, 50)
		s.add(us, "engineer2", 1, 24, 24)
		s.add(us, "tank", 8, 56, 56)
		s.frame.Players[us].Economy.Demand = rules.Resources{}
		s.think()
		s.mind.see(&s.frame)
		jobs := s.mind.builders.planner.plan() // as for a builder that has had its rest
		if got := slices.ContainsFunc(jobs, func(j job) bool { return j.role.isSuperweapon() }); got != wanted {
			t.Errorf("%v: it wants one = %v", level, got)
		}
	}
}
