package ai

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// gathered puts units at the rally point, and returns the first.
func (s *scene) gathered(key string, count int32) order.UnitID { return s.add(us, key, count, 58, 56) }

func TestAnArmyGathersBeforeItAttacks(t *testing.T) {
	for tanks, attacks := range map[int32]bool{2: false, 20: true} {
		s := withBase(t, Hard, 5*minute)
		s.add(them, "extractor", 1, 110, 90)
		c, moved := s.await(order.AttackMove, s.gathered("tank", tanks))
		if moved != attacks || attacks && (len(c.Units) != int(tanks) || distance(c.Pos, at(110, 90)) > 45) {
			t.Errorf("%d tanks: got %+v", tanks, c)
		}
	}
}

func TestALargerArmyGoesInLongerLegs(t *testing.T) {
	leg := func(blocks int32) int32 {
		s := withBase(t, Hard, 5*minute)
		s.add(them, "extractor", 1, 130, 130)
		first := s.gathered("tank", 20)
		for i := range blocks - 1 {
			s.add(us, "tank", 20, 48+i%5*4, 46+i/5*5)
		}
		return distance(s.expect(order.AttackMove, first).Pos, at(58, 56))
	}
	if small, large := leg(1), leg(20); small > minLeg+sectorSide || large < small+2*sectorSide {
		t.Errorf("20 tanks go %d cells, and 400 go %d", small, large)
	}
}

func TestTheReserveGathersOnTheWayToTheArmy(t *testing.T) {
	s := withBase(t, Hard, 5*minute)
	s.frame.Players[ally].Team = 2 // the nearer enemy, due south
	s.plain.Starts[them] = at(150, 30)
	s.think()
	if s.mind.front.rally.Y < cells(50) {
		t.Errorf("without an army out, it gathers at %v", grid.CellAt(s.mind.front.rally))
	}
	s.mind.savedSquads = []squadState{{id: 1, mission: attack, goal: at(120, 30)}}
	s.think()
	if s.mind.front.rally.X < cells(50) || s.mind.front.rally.Y > cells(40) {
		t.Errorf("with an army in the east, it gathers at %v", grid.CellAt(s.mind.front.rally))
	}
}

func TestEasyWaitsSevenMinutesAndThenAttacks(t *testing.T) {
	for tick, attacks := range map[fixed.Tick]bool{3 * minute: false, 8 * minute: true} {
		s := withBase(t, Easy, tick)
		if _, moved := s.await(order.AttackMove, s.gathered("tank", 20)); moved != attacks {
			t.Errorf("at tick %d, attacks = %v", tick, moved)
		}
	}
}

func TestAnAttackGoesForWhatItCanWin(t *testing.T) {
	s := withBase(t, Hard, 5*minute)
	s.add(them, "extractor2", 1, 100, 60)
	s.add(them, "gun_turret", 8, 100, 62)
	s.add(them, "extractor", 1, 70, 110)
	s.expect(order.AttackMove, s.gathered("tank", 14))
	if goal := s.mind.savedSquads[0].goal; goal != at(70, 110) {
		t.Errorf("it goes for %v", goal)
	}
}

func TestAnOutmatchedSquadRetreats(t *testing.T) {
	s := withBase(t, Hard, 5*minute)
	first := s.gathered("tank", 14)
	s.expect(order.AttackMove, first)
	for i := range order.UnitID(14) {
		u := s.frame.Unit(first + i)
		u.Pos = u.Pos.Add(at(36, 36))
	}
	s.add(them, "heavy_tank", 16, 102, 100)
	if c := s.expect(order.Move, first); distance(c.Pos, at(30, 30)) > 50 {
		t.Errorf("it moves to %v", c.Pos)
	}
}

func TestARaidOnTheTeamIsMetWithEnoughAndNoMore(t *testing.T) {
	for _, victim := range []order.Seat{us, ally} {
		s := withBase(t, Normal, 5*minute)
		s.add(victim, "extractor", 1, 30, 84)
		s.add(them, "raider", 3, 36, 86)
		s.gathered("tank", 10)
		commands := s.think()
		i := slices.IndexFunc(commands, func(c order.Command) bool {
			return c.Kind == order.AttackMove && c.Pos.Within(at(36, 86), cells(4))
		})
		if i < 0 || len(commands[i].Units) < 2 || len(commands[i].Units) > 5 {
			t.Errorf("a raid on seat %d: got %+v", victim, commands)
		}
	}
}

// marching has so many tanks set out, and puts them at (x, y).
func (s *scene) marching(tanks, x, y int32) order.UnitID {
	s.Helper()
	first := s.gathered("tank", tanks)
	s.expect(order.AttackMove, first)
	for i := range tanks {
		s.frame.Unit(first + order.UnitID(i)).Pos = at(x+i%4, y+i/4)
	}
	return first
}

func TestNewUnitsFollowTheMainArmy(t *testing.T) {
	s := withBase(t, Hard, 5*minute)
	s.marching(30, 120, 50)
	s.expect(order.AttackMove, s.gathered("tank", 10))
	got := s.mind.savedSquads[len(s.mind.savedSquads)-1]
	if got.mission != reinforce || !got.goal.Within(at(120, 50), cells(8)) {
		t.Errorf("they form %+v", got)
	}
}

func TestTheMainArmyComesBackOnlyForAnArmy(t *testing.T) {
	for intruders, comes := range map[int32]bool{1: false, 20: true} {
		s := withBase(t, Hard, 5*minute)
		s.marching(40, 100, 40)
		s.add(them, "tank", intruders, 20, 52)
		s.think()
		if got := s.mind.savedSquads[0]; got.mission == defend != comes {
			t.Errorf("against %d tanks it is %+v", intruders, got)
		}
	}
}

// produced returns how many of the next 40 units that a factory makes are of one type.
func (s *scene) produced(key string) int {
	s.add(us, "engineer", 12, 20, 20)
	var count int
	for range 40 {
		made := s.rules.Type(s.expect(order.Produce, 2).Type).Key
		s.add(us, made, 1, 20, 20)
		if made == key {
			count++
		}
	}
	return count
}

func TestFactoriesAnswerWhatIsSeen(t *testing.T) {
	for enemy, answer := range map[string]string{
		"bomber": "mobile_aa", "raider": "riot_tank", "riot_tank": "skirmisher", "gun_turret": "mortar",
	} {
		blind, warned := withBase(t, Hard, minute), withBase(t, Hard, minute)
		warned.add(them, enemy, 16, 130, 130)
		if without, with := blind.produced(answer), warned.produced(answer); with <= without {
			t.Errorf("%s: %d against %s, and %d against nothing", answer, with, enemy, without)
		}
	}
}

func TestManySeatsBringCheapUnitsAndALongMatchTopTierOnes(t *testing.T) {
	tanksPerHeavy := func(seats int, at fixed.Tick) int64 {
		s := withBase(t, Hard, at)
		for len(s.frame.Players) < seats {
			s.frame.Players = append(s.frame.Players, view.Player{Team: 1})
			s.plain.Starts = append(s.plain.Starts, s.plain.Starts[them])
		}
		s.think()
		s.mind.see(&s.frame)
		share := func(key string) int64 { return s.mind.production.share(&s.mind.roster[s.rules.Find(key)]) }
		return 100 * share("tank") / share("heavy_tank")
	}
	few, many, late := tanksPerHeavy(3, 10*minute), tanksPerHeavy(4, 10*minute), tanksPerHeavy(4, 40*minute)
	if many < 2*few || late > few/2 {
		t.Errorf("tanks have %d%% of the heavies' share among three, %d%% among four, and %d%% in the end", few, many, late)
	}
}

func TestAnEnemyIsRememberedUntilItsPlaceIsSeenEmpty(t *testing.T) {
	s := withBase(t, Hard, minute)
	tank := s.add(them, "tank", 1, 100, 100)
	s.think()
	s.frame.Units = slices.DeleteFunc(s.frame.Units, func(u view.Unit) bool { return u.ID == tank })
	s.think()
	if s.mind.intel.threat.at(at(100, 100)) == 0 {
		t.Error("it was forgotten in the fog")
	}
	for i := range s.frame.Sight.Bits {
		s.frame.Sight.Bits[i] = ^uint64(0)
	}
	s.think()
	if s.mind.intel.threat.at(at(100, 100)) != 0 {
		t.Error("it is still feared in plain sight")
	}
}

func TestNothingFollowsASpentArmy(t *testing.T) {
	s := withBase(t, Hard, 10*minute)
	s.add(us, "extractor2", 2, 20, 20)
	first := s.marching(40, 120, 50)
	s.frame.Units = s.frame.Units[:first+2]
	s.add(them, "tank", 40, 140, 140)
	s.think()
	if c, moved := s.await(order.AttackMove, s.add(us, "tank", 14, 58, 56)); moved {
		t.Errorf("got %+v", c)
	}
}

func TestNewUnitsAreNotFedToAnArmyInTheBase(t *testing.T) {
	for defenders, fights := range map[int32]bool{2: false, 16: true} {
		s := withBase(t, Normal, 8*minute)
		s.frame.Unit(1).Pos = at(8, 8)
		s.add(us, "extractor", 1, 38, 38)
		s.add(them, "tank", 20, 42, 42)
		s.add(us, "tank", defenders, 20, 20)
		s.think()
		if got := len(s.mind.savedSquads) > 0; got != fights {
			t.Errorf("%d defenders form %+v", defenders, s.mind.savedSquads)
		}
	}
}

func TestAFarOutpostIsLeftToTheAllyNearIt(t *testing.T) {
	for place, defends := range map[fixed.Vec]bool{at(90, 140): false, at(44, 130): true, at(130, 40): true} {
		s := withBase(t, Normal, 5*minute)
		x, y := int32(place.X/fixed.Cell), int32(place.Y/fixed.Cell)
		s.add(ally, "extractor", 1, x, y)
		s.add(them, "raider", 3, x+4, y)
		s.gathered("tank", 4)
		s.think()
		if got := len(s.mind.savedSquads) > 0 && s.mind.savedSquads[0].mission == defend; got != defends {
			t.Errorf("for (%d, %d) it forms %+v", x, y, s.mind.savedSquads)
		}
	}
}
