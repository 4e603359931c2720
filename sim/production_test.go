package sim

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func (s *scene) quota(key string, want int32) order.Command {
	return order.Command{Kind: order.SetQuota, Type: s.typ(key), Count: want}
}

func (s *scene) inTurn(key string) order.Command {
	c := s.producing(key, 1)
	c.InTurn = true
	return c
}

func priority(p order.Priority) order.Command {
	return order.Command{Kind: order.SetPriority, Priority: p}
}

// varyProduction fills in the fields for factories, and now and then makes the command an edit of the actor's queue.
func (c *chaos) varyProduction(cmd *order.Command, actor *unit) {
	cmd.InTurn, cmd.Priority = c.oneIn(3), order.Priority(c.Below(int32(order.Priorities)+1))
	if cmd.Kind == order.Produce && c.oneIn(3) {
		cmd.Insert = order.Insertion(c.Below(int32(order.Insertions) + 1))
	}
	if cmd.Kind == order.Produce && c.oneIn(2) {
		cmd.Kind = order.ResizeBatch + order.Kind(c.Below(int32(order.SetPriority-order.ResizeBatch)+1))
	}
	if n := int32(len(actor.batches)); n > 0 && !c.oneIn(5) {
		cmd.Batch, cmd.Before = actor.batches[c.Below(n)].ID, actor.batches[c.Below(n)].ID
	}
	for tries := 0; cmd.Kind == order.CopyFactory && tries < 50; tries++ {
		if model := c.anyUnit(); model.exists() && model.def.IsFactory() {
			cmd.Target = model.id
		}
	}
}

func TestUnitsThatArePutFirstCostTheUpgradeInHandNothing(t *testing.T) {
	s := yard(t)
	before, factory := *s.stores(), s.put(us, "land_factory", 30.5, 10.5)
	s.tell(s.producing("land_factory2", 1), factory)
	s.run(10 * second)
	done, first := s.unit(factory).batches[0].Done, s.producing("mobile_aa", 2)
	first.Insert = order.First
	s.tell(first, factory)
	s.until(60*second, "the anti-air", s.has(us, "mobile_aa", 2))
	if got := s.unit(factory).batches[0].Done; got != done+s.kind("land_factory").BuildPower {
		t.Errorf("the upgrade had %d work, and goes on with %d", done, got)
	}
	s.until(300*second, "the upgrade", s.has(us, "land_factory2", 1))
	antiAir := s.kind("mobile_aa").Cost
	s.wantSpent(before, s.kind("land_factory2").Cost.Add(antiAir).Add(antiAir))
}

func TestTwentyFactoriesFillAQuotaExactlyAndRefillIt(t *testing.T) {
	s := yard(t)
	before, factories := *s.stores(), s.block(us, "land_factory", 20, 4, 14.5, 4.5, 9)
	s.tell(s.quota("raider", 7), factories...)
	s.run(30 * second)
	for _, id := range s.all(us, "raider")[:3] {
		s.unit(id).health = 0
	}
	s.run(30 * second)
	cost := s.kind("raider").Cost
	s.wantSpent(before, rules.Resources{Mass: 10 * cost.Mass, Energy: 10 * cost.Energy})
	if got := len(s.all(us, "raider")); got != 7 {
		t.Errorf("there are %d raiders", got)
	}
}

func TestADirectOrderGoesBeforeAQuotaAndAnotherFactoryStepsIn(t *testing.T) {
	s := yard(t)
	before, factories := s.stores().Mass, s.block(us, "land_factory", 2, 1, 14.5, 4.5, 9)
	s.tell(s.quota("tank", 1), factories...)
	s.run(2 * second)
	s.tell(s.producing("mortar", 3), factories[0])
	s.run(1)
	if got := s.unit(factories[0]).making().Type; got != s.typ("mortar") {
		t.Errorf("it is making type %d", got)
	}
	s.until(60*second, "the tank", s.has(us, "tank", 1))
	if len(s.all(us, "mortar")) == 3 {
		t.Error("the quota waited for the busy factory")
	}
	s.run(120 * second)
	want := s.kind("tank").Cost.Mass + 3*s.kind("mortar").Cost.Mass
	if tanks, spent := len(s.all(us, "tank")), before-s.stores().Mass; tanks != 1 || spent != want {
		t.Errorf("%d tanks for %d mass, want one for %d", tanks, spent, want)
	}
}

func TestQuotasShareAFactoryWithEachOtherAndWithALoop(t *testing.T) {
	s := yard(t, tweak("land_factory", func(u *rules.Unit) { u.BuildPower *= 4 }))
	factory := s.put(us, "land_factory", 30.5, 10.5)
	s.tell(s.quota("tank", 2), factory)
	s.tell(s.quota("engineer", 2), factory)
	s.tell(s.producing("raider", 1), factory)
	s.tell(order.Command{Kind: order.Repeat, On: true}, factory)
	s.until(60*second, "two engineers", s.has(us, "engineer", 2))
	if len(s.all(us, "tank")) == 0 {
		t.Error("one quota was filled before the other was begun")
	}
	s.until(90*second, "the loop going on", s.has(us, "raider", 12))
	if tanks, engineers := len(s.all(us, "tank")), len(s.all(us, "engineer")); tanks != 2 || engineers != 2 {
		t.Errorf("%d tanks and %d engineers", tanks, engineers)
	}
}

func TestAQuotaEndsWithACancelOrAGift(t *testing.T) {
	for _, end := range []order.Command{{Kind: order.Cancel}, {Kind: order.GiveUnits, To: ally}} {
		s := yard(t)
		before, factory := s.stores().Mass, s.put(us, "land_factory", 30.5, 10.5)
		s.tell(s.quota("tank", 2), factory)
		s.run(2 * second)
		s.tell(end, factory)
		s.run(second)
		if s.frame(us).Unit(factory).HasPlans() || s.stores().Mass != before {
			t.Errorf("kind %d left %+v, and cost %d", end.Kind, s.unit(factory).batches, before-s.stores().Mass)
		}
	}
}

func TestUpgradesInTurnGoOneAtATimeWhateverEndsThem(t *testing.T) {
	s := yard(t)
	all := s.block(us, "land_factory", 5, 1, 14.5, 4.5, 9)
	upgrading := func(want ...order.UnitID) {
		t.Helper()
		s.run(2)
		got := slices.DeleteFunc(slices.Clone(all), func(id order.UnitID) bool {
			return s.unit(id) == nil || s.unit(id).making() == nil
		})
		if !slices.Equal(got, want) {
			t.Fatalf("tick %d: %v are upgrading, want %v", s.tick, got, want)
		}
	}
	s.tell(s.inTurn("land_factory2"), all[3])
	s.tell(s.inTurn("land_factory2"), all...)
	upgrading(all[3])
	s.tell(order.Command{Kind: order.Pause, On: true}, all[3])
	upgrading()
	s.unit(all[3]).health = 0
	s.run(1)
	upgrading(all[0])
	s.tell(order.Command{Kind: order.Cancel}, all[0])
	upgrading(all[1])
	s.until(300*second, "an upgrade", s.has(us, "land_factory2", 1))
	upgrading(all[2])
	s.tell(s.producing("land_factory2", 1), all[4])
	upgrading(all[2], all[4])
}

func TestAnUnfinishedFactoryCopiesAnother(t *testing.T) {
	s := yard(t)
	model, engineer := s.put(us, "land_factory", 40.5, 10.5), s.put(us, "engineer", 20, 20)
	for _, c := range []order.Command{
		s.producing("raider", 2), s.quota("tank", 3), priority(order.LowPriority), {Kind: order.Repeat, On: true},
		{Kind: order.SetStance, Stance: order.Roam}, {Kind: order.Patrol, Pos: at(50, 50)}, {Kind: order.Pause, On: true},
	} {
		s.tell(c, model)
	}
	s.tell(s.building("land_factory", 24.5, 20.5), engineer)
	site := s.begun()
	s.tell(order.Command{Kind: order.CopyFactory, Target: model}, site)
	s.run(1)
	u, theirs := s.unit(site), s.unit(model)
	if u.switches != order.Repeating|order.PaidLast || u.doctrine != theirs.doctrine ||
		!slices.Equal(u.quotas, theirs.quotas) || u.task.pos != theirs.task.pos || u.queue[0].pos != u.start() {
		t.Errorf("the copy is %+v", *u)
	}
	s.until(200*second, "its loop and its quota", func() bool {
		return len(s.all(us, "raider")) >= 3 && len(s.all(us, "tank")) > 0
	})
}

func TestAnEnemysFactoryCannotBeCopied(t *testing.T) {
	s := yard(t)
	ours, theirs := s.put(us, "land_factory", 30.5, 10.5), s.put(them, "land_factory", 36.5, 10.5)
	s.tell(s.producing("tank", 5), theirs)
	s.tell(order.Command{Kind: order.CopyFactory, Target: theirs}, ours)
	s.run(1)
	if len(s.unit(ours).batches) > 0 {
		t.Error("its queue was given away")
	}
}

func TestAHelperWorksAtItsFactorysPriorityUnlessItHasItsOwn(t *testing.T) {
	s := yard(t)
	factory, helpers := s.put(us, "land_factory", 30.5, 10.5), s.block(us, "engineer", 2, 2, 26, 10, 1.5)
	s.tell(s.producing("tank", 9), factory)
	s.tell(priority(order.LowPriority), factory)
	s.tell(priority(order.HighPriority), helpers[0])
	s.tell(order.Command{Kind: order.Guard, Target: factory}, helpers...)
	s.run(3 * second)
	one := int64(s.kind("engineer").BuildPower)
	both := one + int64(s.kind("land_factory").BuildPower)
	want := [order.Priorities]view.Funding{
		order.HighPriority: {Power: one, Pace: view.Full}, order.LowPriority: {Power: both, Pace: view.Full},
	}
	if got := s.seats[us].economy.Funding; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestInAnyShortagePrioritiesArePaidInOrderAndNothingIsLost(t *testing.T) {
	for seed := range fixed.Rand(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s, random := yard(t), seed
			factories := s.block(us, "land_factory2", 9, 3, 14.5, 4.5, 12)
			for _, id := range factories {
				s.tell(s.producing([]string{"tank", "heavy_tank", "engineer"}[random.Below(3)], 99), id)
			}
			for range 20 * second {
				if random.Below(10) == 0 {
					s.tell(priority(order.Priority(random.Below(3))), factories[random.Below(9)])
				}
				*s.stores() = rules.Resources{Mass: rules.Amount(random.Below(9000)), Energy: rules.Amount(random.Below(60_000))}
				before, _ := s.wealth()
				s.step()
				if after, _ := s.wealth(); after != before {
					t.Fatalf("tick %d: %+v became %+v", s.tick, before, after)
				}
				requirePaidInOrder(t, &s.seats[us].economy)
			}
		})
	}
}

func requirePaidInOrder(t *testing.T, e *view.Economy) {
	t.Helper()
	starved := false
	for _, priority := range order.ByPriority() {
		f := e.Funding[priority]
		if starved && f.Pace > 0 || f.Power > 0 && f.Pace < view.Full && e.Pace == view.Full {
			t.Fatalf("the funding is %+v, and the pace %d", e.Funding, e.Pace)
		}
		starved = starved || f.Power > 0 && f.Pace < view.Full
	}
}

func BenchmarkQuotasOfAThousandFactories(b *testing.B) {
	s := stage(b, plain(512, 512))
	s.unitLimit = MaxUnitLimit
	factories := s.block(us, "land_factory", 1000, 40, 4.5, 4.5, 8)
	s.block(us, "raider", 40_000, 250, 220, 4, 1.5)
	s.tell(s.quota("tank", 500), factories...)
	s.run(2)
	for b.Loop() {
		for _, id := range factories {
			s.keepers = append(s.keepers, id.Slot())
		}
		s.collect()
		s.planProduction()
	}
}
