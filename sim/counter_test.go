package sim

import (
	"fmt"
	"math"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// counters returns who beats whom: the promises of the design, whatever the rules file says.
func counters() [][2]string {
	return [][2]string{
		{"raider", "skirmisher"}, {"raider", "mortar"}, {"riot_tank", "raider"}, {"skirmisher", "riot_tank"},
		{"mortar", "gun_turret"}, {"mobile_aa", "bomber"}, {"siege_launcher", "shield"}, {"siege_launcher", "gun_turret"},
		{"flak", "gunship"}, {"assault_walker", "tank"}, {"assault_walker", "raider"},
		{"lancer", "heavy_tank"}, {"lancer", "assault_walker"}, {"raider", "lancer"}, {"tank", "lancer"},
		{"interceptor", "scout_plane"}, {"interceptor", "bomber"}, {"interceptor", "gunship"},
		{"interceptor", "heavy_bomber"},
		{"bomber", "engineer"}, {"bomber", "mortar"}, {"gunship", "tank"}, {"gunship", "heavy_tank"},
		{"heavy_bomber", "reactor"}, {"heavy_bomber", "colossus"},
		{"tank", "raider"}, {"tank", "skirmisher"}, {"tank", "mortar"}, {"riot_tank", "tank"},
		{"gun_turret", "raider"}, {"gun_turret", "tank"}, {"aa_turret", "bomber"},
	}
}

func TestTheRulesTellPlayersJustTheCountersThatAreTested(t *testing.T) {
	r, tested := assets.Rules(), map[[2]string]bool{}
	for _, pair := range counters() {
		tested[pair] = true
	}
	for _, kind := range r.Units {
		for _, beaten := range kind.Beats {
			pair := [2]string{kind.Key, r.Type(beaten).Key}
			if !tested[pair] {
				t.Errorf("%s is said to beat %s, untested", pair[0], pair[1])
			}
			delete(tested, pair)
		}
	}
	for pair := range tested {
		t.Errorf("players are not told that %s beats %s", pair[0], pair[1])
	}
}

// army places as many units as a mass buys, in a block around a point.
func (s *scene) army(owner order.Seat, key string, mass rules.Amount, x float64) []order.UnitID {
	kind := s.kind(key)
	count := int((mass + kind.Cost.Mass/2) / kind.Cost.Mass)
	file := int(math.Ceil(math.Sqrt(float64(2 * count))))
	gap := 2*inCells(kind.Radius) + 0.4
	if kind.IsBuilding() {
		gap = float64(kind.Size + 1)
	}
	return s.block(owner, key, count, file, x, 48-gap*float64(file)/2, gap)
}

// worth returns the share of its mass that an army has left, counting damage.
func (s *scene) worth(ids []order.UnitID) (share float64) {
	for _, id := range ids {
		if u := s.unit(id); u != nil {
			share += float64(u.health) / float64(u.def.Health) / float64(len(ids))
		}
	}
	return share
}

// hunt keeps an army attack-moving to its enemy, as a player would.
func (s *scene) hunt(army, enemy []order.UnitID) {
	var idle []order.UnitID
	for _, id := range army {
		if u := s.unit(id); u != nil && u.idle() && u.def.Armed() {
			idle = append(idle, id)
		}
	}
	for _, id := range enemy {
		if foe := s.unit(id); foe != nil && len(idle) > 0 {
			s.tell(order.Command{Kind: order.AttackMove, Pos: foe.pos}, idle...)
			return
		}
	}
}

// duel fights two armies of equal mass to the end, and returns what each has left.
func duel(t *testing.T, winner, loser string, scale rules.Amount, seed uint64) (won, lost float64) {
	s := stageWith(t, assets.Rules(), plain(128, 96), Setup{Seed: seed, Teams: []order.Team{0, 1}, Empty: true})
	dearest := max(s.kind(winner).Cost.Mass, s.kind(loser).Cost.Mass)
	mass := max(scale*600*rules.Whole/dearest, scale) * dearest
	if loser == "colossus" {
		mass = dearest
	}
	for seat, x := range []float64{4, 124} {
		s.put(order.Seat(seat), "reactor", x, 4)
	}
	// Long guns need a spotter, and both sides get one.
	s.put(us, "radar", 44, 88)
	s.put(them, "radar", 84, 88)
	ours, theirs := s.army(us, winner, mass, 36), s.army(them, loser, mass, 76)
	for s.tick < 180*second && s.worth(ours) > 0 && s.worth(theirs) > 0 {
		if s.tick%(2*fixed.Second) == 0 {
			s.hunt(ours, theirs)
			s.hunt(theirs, ours)
		}
		s.step()
	}
	return s.worth(ours), s.worth(theirs)
}

func TestCountersHoldAtEqualMass(t *testing.T) {
	for _, pair := range counters() {
		t.Run(fmt.Sprintf("%s beats %s", pair[0], pair[1]), func(t *testing.T) {
			t.Parallel()
			for scale := range rules.Amount(3) {
				won, lost := duel(t, pair[0], pair[1], 1<<scale, uint64(scale))
				t.Logf("size %d: %.0f%% against %.0f%% left", 1<<scale, won*100, lost*100)
				if lost > 0 || won < 0.15 {
					t.Fail()
				}
			}
		})
	}
}
