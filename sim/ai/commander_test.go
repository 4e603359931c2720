package ai

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
)

func TestAStrongSquadTurnsOnTheCommander(t *testing.T) {
	s := withBase(t, Normal, 9*minute)
	enemy := s.add(them, "commander", 1, 70, 66)
	if c := s.expect(order.Attack, s.gathered("heavy_tank", 12)); c.Target != enemy {
		t.Errorf("it attacks %d, not %d", c.Target, enemy)
	}
}

func TestAnArmyKeepsOutOfTheBlastWhileOtherEnemiesAreLeft(t *testing.T) {
	const army = 200
	for _, lastEnemy := range []bool{true, false} {
		s := withBase(t, Hard, 9*minute)
		if !lastEnemy {
			s.frame.Players[ally].Team = 2
		}
		enemy := s.add(them, "commander", 1, 84, 80)
		for i := range int32(army / 20) {
			s.add(us, "tank", 20, 56+i%5*4, 60+i/5*5)
		}
		blast := s.rules.Type(s.rules.Commander).Blast.Radius
		var snipers, spared int
		for end := s.frame.Tick + minute/2; snipers == 0 && s.frame.Tick < end; {
			for _, c := range s.think() {
				if c.Kind == order.Attack && c.Target == enemy {
					snipers = len(c.Units)
				} else if c.Kind == order.Move && !c.Pos.Within(at(84, 80), blast+cells(10)) {
					spared = len(c.Units)
				}
			}
		}
		if snipers+spared != army || snipers < 30 || lastEnemy != (snipers > army/2) {
			t.Errorf("last enemy %v: %d attack and %d keep away", lastEnemy, snipers, spared)
		}
	}
}

func TestAScratchedCommanderIsRepaired(t *testing.T) {
	s := withBase(t, Normal, minute)
	s.frame.Units[0].Health = percent(s.frame.Units[0].Health, 90)
	if c := s.expect(order.Repair, s.add(us, "engineer", 1, 34, 30)); c.Target != s.frame.Units[0].ID {
		t.Errorf("it repairs %d", c.Target)
	}
}

func TestTheCommanderRunsFromAnArmy(t *testing.T) {
	s := withBase(t, Normal, 9*minute)
	s.add(them, "heavy_tank", 12, 42, 40)
	if c := s.expect(order.Move, 1); distance(c.Pos, at(42, 40)) < 22 {
		t.Errorf("it runs to %v", c.Pos)
	}
}

func TestAHurtCommanderKeepsOutOfTheOthersBlast(t *testing.T) {
	s := withBase(t, Hard, 9*minute)
	s.add(us, "gun_turret", 8, 28, 24)
	s.frame.Unit(1).Health = 3500
	s.add(them, "commander", 1, 38, 34)
	if c := s.expect(order.Move, 1); distance(c.Pos, at(38, 34)) <= 12 {
		t.Errorf("it runs to %v", c.Pos)
	}
}

func TestAWoundedCommanderIsWorthALostFight(t *testing.T) {
	for health, strikes := range map[int32]bool{12000: false, 500: true} {
		s := withBase(t, Normal, 5*minute)
		first := s.marching(20, 100, 100)
		s.frame.Unit(s.add(them, "commander", 1, 118, 112)).Health = health
		s.add(them, "tank", 30, 120, 116)
		if _, got := s.await(order.Attack, first); got != strikes {
			t.Errorf("at %d health, strikes = %v", health, got)
		}
	}
}

func TestAWoundedCommanderIsFollowedIntoTheFog(t *testing.T) {
	s := withBase(t, Normal, 5*minute)
	first := s.marching(20, 100, 100)
	s.frame.Unit(s.add(them, "commander", 1, 124, 90)).Health = 2000
	s.think()
	s.frame.Units = s.frame.Units[:len(s.frame.Units)-1]
	if c := s.expect(order.Move, first); c.Pos != at(124, 90) {
		t.Errorf("they go to %v", c.Pos)
	}
}

func TestTheCommanderDoesNotRunIntoACorner(t *testing.T) {
	s := withBase(t, Normal, 9*minute)
	s.frame.Unit(1).Pos = at(20, 20)
	s.add(them, "heavy_tank", 12, 30, 30)
	if c := s.expect(order.Move, 1); c.Pos.Within(at(0, 0), cells(24)) {
		t.Errorf("it runs to %v", c.Pos)
	}
}

func TestTheCommanderRunsBehindItsArmy(t *testing.T) {
	s := withBase(t, Normal, 9*minute)
	s.add(us, "heavy_tank", 30, 10, 62)
	s.add(them, "heavy_tank", 12, 48, 30)
	if c := s.expect(order.Move, 1); !c.Pos.Within(at(12, 66), cells(14)) {
		t.Errorf("it runs to %v", c.Pos)
	}
}

func TestTheCommanderFightsBesideItsArmyUntilItIsHurt(t *testing.T) {
	for health, want := range map[int32]order.Kind{12000: order.AttackMove, 5000: order.Move} {
		s := withBase(t, Hard, 4*minute)
		s.frame.Unit(1).Health = health
		s.add(us, "tank", 12, 26, 32)
		s.add(them, "commander", 1, 40, 38)
		s.add(them, "tank", 8, 40, 40)
		s.expect(want, 1)
	}
}

func TestTurretsMeetTanksButNotMortars(t *testing.T) {
	for enemy, wanted := range map[string]bool{"tank": true, "mortar": false} {
		s := withBase(t, Hard, 4*minute)
		s.add(them, enemy, 16, 64, 64)
		s.add(us, "tank", 30, 130, 100) // too far off to help
		s.think()
		if _, got := s.mind.builders.planner.emergencyTurret(); got != wanted {
			t.Errorf("against %s, a turret is wanted = %v", enemy, got)
		}
	}
}
