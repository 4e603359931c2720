package sim

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func duelWith(t *testing.T, setup Setup) *scene {
	m := plain(128, 32)
	m.Starts, setup.Teams = []fixed.Vec{at(8, 16), at(120, 16)}, []order.Team{0, 1}
	return stageWith(t, assets.Rules(), m, setup)
}

func TestWithoutFogAllIsSeenButNoOrders(t *testing.T) {
	s := duelWith(t, Setup{Options: Options{NoFog: true}})
	s.tell(move(100, 16), s.commander(them).id)
	s.run(1)
	if f := s.frame(us); len(f.Units) != 2 || len(f.Orders) > 0 {
		t.Errorf("%d units and %d orders", len(f.Units), len(f.Orders))
	}
}

func TestAnnihilationTakesTheLastUnit(t *testing.T) {
	s := duelWith(t, Setup{Options: Options{Annihilation: true}})
	last := s.put(them, "engineer", 60, 16)
	s.commander(them).health = 0
	s.wantOutcome(view.Outcome{})
	s.unit(last).health = 0
	s.wantOutcome(view.Outcome{Over: true, Winner: 0})
}

func TestAHeadStartIsKeptAndABonusShownToAll(t *testing.T) {
	s := duelWith(t, Setup{Options: Options{HeadStart: 200}, Bonuses: []int32{0, 50}})
	s.run(second)
	ours, theirs := s.seats[us].economy, s.seats[them].economy
	if ours.Stored.Mass != 1950*rules.Whole || theirs.Income.Energy != ours.Income.Energy*3/2 ||
		s.frame(us).Players[them].Bonus != 50 {
		t.Errorf("ours %+v, theirs %+v", ours, theirs)
	}
}

func TestAlliesGiveEachOtherUnitsAndResources(t *testing.T) {
	s := match(t, 0, 1, 0)
	gifts := []order.UnitID{s.commander(us).id, s.put(us, "tank", 12, 12)}
	s.seats[ally].economy.Stored.Mass -= 100 * rules.Whole
	s.seats[them].economy.Stored.Mass = 0
	for _, to := range []order.Seat{them, 9, ally} {
		s.tell(order.Command{Kind: order.GiveUnits, To: to}, gifts...)
		s.say(us, order.Command{Kind: order.GiveResources, To: to,
			Amount: rules.Resources{Mass: 500 * rules.Whole, Energy: -rules.Whole}})
	}
	s.run(1)
	if s.unit(gifts[0]).owner != us || s.unit(gifts[1]).owner != ally || s.seats[ally].units != 2 {
		t.Error("the ally should have got the tank, and not the commander")
	}
	if left := s.stores().Mass / rules.Whole; left != 550 || s.seats[them].economy.Stored.Mass > rules.Whole {
		t.Errorf("%d mass is left, want 550: what the ally had no room for", left)
	}
}

func TestHistoryStaysSmallAndShowsWhenTheMatchIsOver(t *testing.T) {
	s := duelWith(t, Setup{})
	s.put(them, "tank", 110, 16)
	s.run(200 * firstInterval)
	if f := s.frame(us); len(f.HistoryOf(them)) > 0 || len(f.Samples) != 100 || len(f.HistoryOf(us)) != 100 {
		t.Errorf("during the match there are %d samples, %d of them the enemy's", len(f.Samples), len(f.HistoryOf(them)))
	}
	s.say(us, order.Command{Kind: order.Resign})
	s.run(1)
	f := s.frame(us)
	for i, sample := range f.HistoryOf(them) {
		seconds := rules.Amount(i+1) * rules.Amount(f.SampleInterval/second)
		if sample.Earned.Mass != seconds*rules.Whole || sample.Army != s.kind("tank").Cost.Mass {
			t.Fatalf("sample %d: %+v", i, sample)
		}
	}
	if len(f.HistoryOf(them)) != 100 {
		t.Errorf("%d samples", len(f.HistoryOf(them)))
	}
}

func TestAnEnemysArmyValueShowsOnlyOnceTheMatchIsOver(t *testing.T) {
	s := duelWith(t, Setup{})
	s.put(us, "tank", 20, 16)
	s.put(us, "engineer", 22, 16)
	s.put(them, "tank", 24, 16)
	s.put(them, "tank", 110, 16)
	s.run(1)
	armies := func(seat order.Seat) [2]rules.Amount {
		f, tank := s.frame(seat), s.kind("tank").Cost.Mass
		return [2]rules.Amount{f.Players[us].Army / tank, f.Players[them].Army / tank}
	}
	if own, all := armies(us), armies(view.Everyone); own != [2]rules.Amount{1, 0} || all != [2]rules.Amount{1, 2} {
		t.Errorf("a player counts %v tanks, and a spectator %v", own, all)
	}
	s.say(us, order.Command{Kind: order.OfferDraw, On: true})
	s.say(them, order.Command{Kind: order.OfferDraw, On: true})
	s.run(1)
	if got := armies(us); got != [2]rules.Amount{1, 2} {
		t.Errorf("in the end a player counts %v tanks", got)
	}
}

func TestTheFlowTraceTellsWhoHurtWhom(t *testing.T) {
	s := stage(t, plain(32, 16))
	s.put(us, "tank", 10, 8)
	foe := s.target("heavy_tank", 15, 8)
	s.until(3*second, "a hit", func() bool { return s.damage(foe) > 0 })
	var lines []string
	for _, line := range s.Flow() {
		var read Flow
		if err := codec.Decode(codec.Encode(nil, line.Walk), read.Walk); err != nil {
			t.Fatal(err)
		}
		lines = append(lines, read.Describe(s.rules))
	}
	if want := []string{"shot 1 of tank 0 took 36 health from heavy_tank 1"}; !slices.Equal(lines, want) {
		t.Errorf("got %q, want %q", lines, want)
	}
}
