package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// yard is a scene with a mass spot at (10, 30), no income, and stores that are half full.
func yard(t *testing.T, changes ...func(*rules.Rules)) *scene {
	m := plain(64, 64)
	m.Spots = []fixed.Vec{at(10, 30)}
	big := tweak("storage", func(u *rules.Unit) {
		u.Stores = rules.Resources{Mass: 40_000 * rules.Whole, Energy: 400_000 * rules.Whole}
	})
	s := stage(t, m, append(changes, big)...)
	s.put(us, "storage", 60.5, 60.5)
	s.stores().Mass /= 2
	s.stores().Energy /= 2
	return s
}

func (s *scene) stores() *rules.Resources { return &s.seats[us].economy.Stored }

func (s *scene) wantSpent(before, want rules.Resources) {
	s.t.Helper()
	if got := before.Sub(*s.stores()); got != want {
		s.t.Errorf("spent %+v, want %+v", got, want)
	}
}

// begun steps until something of ours is under construction, and returns it.
func (s *scene) begun() (id order.UnitID) {
	s.t.Helper()
	s.until(20*second, "a site", func() bool {
		for i := range s.units {
			if u := &s.units[i]; u.exists() && !u.finished() {
				id = u.id
			}
		}
		return id != 0
	})
	return id
}

func TestBuildingPaysAsItGoesAndCostsExactlyItsPrice(t *testing.T) {
	s := yard(t)
	before, engineer := *s.stores(), s.put(us, "engineer", 20, 20)
	s.tell(s.building("gun_turret", 24, 20), engineer)
	turret := s.begun()
	s.run(26 * second)
	cost := s.kind("gun_turret").Cost
	s.wantSpent(before, rules.Resources{Mass: cost.Mass / 2, Energy: cost.Energy / 2})
	s.until(26*second, "finished", s.has(us, "gun_turret", 1))
	s.wantSpent(before, cost)
	if s.damage(turret) != 0 {
		t.Errorf("the new turret lacks %d health", s.damage(turret))
	}
}

func TestEveryTypeCanBeMadeByCommandsAlone(t *testing.T) {
	r := assets.Rules()
	made := map[rules.TypeID]bool{r.Commander: true}
	for i, maker := range r.Units {
		for _, product := range append(maker.Builds, maker.Upgrade) {
			if product == rules.NoType || made[product] {
				continue
			}
			made[product] = true
			key := r.Type(product).Key
			s := yard(t, tweak(maker.Key, func(u *rules.Unit) { u.BuildPower *= 20 }))
			if maker.IsBuilder() {
				y := map[bool]float64{true: 30, false: 20}[r.Type(product).OnSpot]
				s.tell(s.building(key, 10, y), s.put(us, maker.Key, 20, 20))
			} else {
				y := map[bool]float64{true: 30, false: 20}[maker.OnSpot]
				s.tell(s.producing(key, 1), s.put(us, r.Units[i].Key, 10, y))
			}
			s.until(70*second, maker.Key+" makes "+key, s.has(us, key, 1))
		}
	}
	if len(made) != len(r.Units) {
		t.Errorf("only %d of %d types can be made", len(made), len(r.Units))
	}
}

func TestAssistingAddsBuildPower(t *testing.T) {
	s := yard(t)
	lead, helpers := s.put(us, "engineer", 20, 20), s.block(us, "engineer", 3, 3, 21, 19, 1)
	s.tell(s.building("gun_turret", 24, 20), lead)
	s.tell(order.Command{Kind: order.Guard, Target: lead}, helpers...)
	if took := s.until(60*second, "finished", s.has(us, "gun_turret", 1)); took > 14*second {
		t.Errorf("four engineers took %d ticks for 52 seconds of work", took)
	}

	factory := s.put(us, "land_factory", 18.5, 14.5)
	s.tell(s.producing("heavy_tank", 1), factory) // too high a tier
	s.tell(s.producing("riot_tank", 1), factory)
	s.tell(order.Command{Kind: order.Guard, Target: factory}, append(helpers, lead)...)
	if took := s.until(60*second, "produced", s.has(us, "riot_tank", 1)); took > 13*second {
		t.Errorf("a factory with four engineers took %d ticks for 24 seconds of work", took)
	}
}

func TestALowerTierBuilderHelpsButCannotBegin(t *testing.T) {
	s := yard(t)
	junior := s.put(us, "engineer", 20, 20)
	s.tell(s.building("shield", 24, 20), junior)
	s.run(second)
	if !s.unit(junior).idle() {
		t.Fatal("an engineer took an order for tier 2")
	}
	s.tell(s.building("shield", 24, 20), junior, s.put(us, "engineer2", 10, 20))
	s.until(58*second, "finished by both", s.has(us, "shield", 1))
}

func TestAShortageSlowsAllWorkInProportion(t *testing.T) {
	for _, short := range []string{"mass", "energy"} {
		power := func(p rules.Work) func(*rules.Unit) { return func(u *rules.Unit) { u.BuildPower = p } }
		s := yard(t, tweak("land_factory", power(2000)), tweak("land_factory2", power(4000)),
			tweak("extractor", func(u *rules.Unit) { u.Makes.Mass = 200 }), tweak("generator", func(u *rules.Unit) {
				u.Makes.Energy = 2000
			}))
		small, big := s.put(us, "land_factory", 30.5, 10.5), s.put(us, "land_factory2", 40.5, 10.5)
		s.tell(s.producing("riot_tank", 1), small, big)
		if short == "mass" {
			s.put(us, "extractor", 10, 30)
			s.stores().Mass = 0
		} else {
			s.put(us, "generator", 20, 30)
			s.stores().Energy = 0
		}
		s.run(10 * second)
		e := s.frame(us).Players[us].Economy
		want := min(e.Income.Mass*1000/e.Demand.Mass, 1000)
		if short == "energy" {
			want = e.Income.Energy * 1000 / e.Demand.Energy
		}
		if fixed.Abs(rules.Amount(e.Pace)-want) > 3 || want > 400 {
			t.Errorf("short of %s: pace %d, want %d", short, e.Pace, want)
		}
		if a, b := s.unit(small).batches[0].Done, s.unit(big).batches[0].Done; a == 0 || fixed.Abs(b-2*a) > a/50 {
			t.Errorf("short of %s: build powers 20 and 40 did %d and %d", short, a, b)
		}
	}
}

func TestStorageCapsWhatIsKept(t *testing.T) {
	m := plain(32, 32)
	m.Starts = []fixed.Vec{at(5, 5), at(25, 25)}
	s := stageWith(t, assets.Rules(), m, Setup{Teams: []order.Team{0, 1}})
	start := rules.Resources{Mass: 650 * rules.Whole, Energy: 4000 * rules.Whole}
	s.run(second)
	if *s.stores() != start {
		t.Errorf("stored %+v, want %+v", *s.stores(), start)
	}
	store := s.put(us, "storage", 10.5, 4.5)
	*s.stores() = start
	s.run(10 * second)
	s.wantSpent(start, rules.Resources{Mass: -10 * rules.Whole, Energy: -200 * rules.Whole})
	s.unit(store).health = 0
	s.run(2)
	s.wantSpent(start, rules.Resources{})
}

func TestPausingStopsWorkAndCancellingReturnsTheMass(t *testing.T) {
	s := yard(t)
	engineer, factory, extractor := s.put(us, "engineer", 20, 20), s.put(us, "land_factory", 40.5, 10.5),
		s.put(us, "extractor", 10, 30)
	s.kind("extractor").Makes = rules.Resources{}
	before := *s.stores()
	s.tell(s.building("gun_turret", 24, 20), engineer)
	s.tell(s.producing("tank", 3), factory)
	s.tell(s.producing("extractor2", 1), extractor)
	turret := s.begun()
	s.run(5 * second)
	s.tell(order.Command{Kind: order.Pause, On: true}, engineer, factory, extractor)
	paused := *s.stores()
	s.run(5 * second)
	s.wantSpent(paused, rules.Resources{})

	s.tell(order.Command{Kind: order.Cancel}, turret, extractor)
	s.tell(s.producing("tank", -5), factory)
	s.run(1)
	s.wantSpent(before, rules.Resources{Energy: before.Energy - paused.Energy})
	if s.unit(turret) != nil || len(s.wrecks) > 0 || len(s.unit(factory).batches) > 0 || paused == before {
		t.Error("cancelling left something behind, or nothing had been spent")
	}
}

func TestFactoriesWorkThroughTheirQueueAndRepeatIt(t *testing.T) {
	s := yard(t)
	factory := s.put(us, "land_factory", 30.5, 10.5)
	s.tell(s.producing("raider", 2), factory)
	s.tell(s.producing("tank", 1), factory)
	s.tell(order.Command{Kind: order.Repeat, On: true}, factory)
	s.tell(move(50, 40), factory)
	s.until(60*second, "two rounds", s.has(us, "tank", 2))
	if raiders := len(s.all(us, "raider")); raiders != 4 {
		t.Errorf("%d raiders with two tanks", raiders)
	}
	s.tell(order.Command{Kind: order.Cancel}, factory)
	made := append(s.all(us, "raider"), s.all(us, "tank")...)
	s.settle(40*second, made...)
	for _, id := range made {
		s.wantNear(id, 50, 40, 4)
	}
}

func TestAQueueMayCountOnItsUpgrade(t *testing.T) {
	s := yard(t)
	factory := s.put(us, "land_factory", 30.5, 10.5)
	for range 2 {
		s.tell(s.producing("land_factory2", 1), factory)
	}
	s.tell(s.producing("heavy_tank", 1), factory)
	s.tell(s.producing("tank", 1), factory)
	s.run(1)
	if len(s.unit(factory).batches) != 3 || s.unit(factory).batches[0].Count != 1 {
		t.Fatalf("queue: %v", s.unit(factory).batches)
	}
	s.tell(s.producing("land_factory2", -1), factory)
	s.run(1)
	if len(s.unit(factory).batches) != 1 {
		t.Errorf("without the upgrade, the queue is %v", s.unit(factory).batches)
	}
}

func TestUnitsLeaveAFactoryWhoseExitIsCrowdedOrWalledUp(t *testing.T) {
	s := yard(t, tweak("land_factory3", func(u *rules.Unit) { u.BuildPower *= 4 }))
	open, walled := s.put(us, "land_factory3", 20.5, 10.5), s.put(us, "land_factory3", 45.5, 10.5)
	s.block(us, "tank", 20, 4, 18.5, 13.6, 1)
	s.put(us, "land_factory", 45.5, 15.5)
	s.tell(s.producing("assault_walker", 2), open, walled)
	s.tell(s.producing("raider", 30), open, walled)
	s.until(60*second, "all made", s.has(us, "raider", 60))
	s.settle(20*second, append(s.all(us, "raider"), s.all(us, "assault_walker")...)...)
	s.run(5 * second)
	if s.worstOverlap() > 0.1 {
		t.Errorf("two units overlap by %.0f%%", s.worstOverlap()*100)
	}
}

func TestBuildingsStandOnlyWhereTheyMay(t *testing.T) {
	s := yard(t)
	paint(s.terrain, 20, 28, 22, 30, grid.Shallows, 0)
	s.put(us, "generator", 16, 24)
	engineer := s.put(us, "engineer", 15, 28)
	for _, c := range []struct {
		key  string
		x, y float64
		want grid.Obstacle
	}{
		{"extractor", 14, 32, grid.NeedsSpot}, {"generator", 11, 30, grid.CoversSpot}, {"generator", 20, 28, grid.BadGround},
		{"generator", 0, 30, grid.BadGround}, {"radar", 17, 24, grid.Occupied},
	} {
		if _, got := s.frame(us).Site(s.rules, s.terrain, s.typ(c.key), at(c.x, c.y)); got != c.want {
			t.Errorf("%s at (%v, %v): the frame says %d, want %d", c.key, c.x, c.y, got, c.want)
		}
		s.tell(s.building(c.key, c.x, c.y), engineer)
		s.settle(10*second, engineer)
		if s.count(view.Started) > 0 {
			t.Fatalf("%s was begun at (%v, %v)", c.key, c.x, c.y)
		}
	}
}

func TestWrecksHoldSixtyPercentAndAreReclaimedWhole(t *testing.T) {
	s := yard(t)
	engineer := s.put(us, "engineer", 20, 20)
	for _, id := range append(s.block(them, "tank", 3, 3, 26, 18, 2), s.put(them, "tank", 20, 28)) {
		s.unit(id).health = 0
	}
	s.run(1)
	before := *s.stores()
	s.tell(order.Command{Kind: order.Reclaim, Pos: at(26, 20), Radius: length(4)}, engineer)
	s.settle(20*second, engineer)
	s.wantSpent(before, rules.Resources{Mass: -3 * s.kind("tank").Cost.Mass * 6 / 10})

	left := s.frame(us).Wrecks
	if len(left) != 1 {
		t.Fatalf("%d wrecks are left, want the one outside the circle", len(left))
	}
	s.tell(order.Command{Kind: order.Reclaim, Wreck: left[0].ID}, engineer)
	s.settle(20*second, engineer)
	if len(s.frame(us).Wrecks) > 0 {
		t.Error("the wreck is still there")
	}
}

func TestAUnitsWreckRustsAwayInAndOutOfSight(t *testing.T) {
	for _, watched := range []bool{true, false} {
		s := yard(t)
		s.rules.WreckLife = 50 * second
		// As the map's are.
		s.addWreck(wreck{typ: s.typ("tank"), knownTo: s.teamsInMatch(), pos: at(40, 40), mass: rules.Whole})
		witness := s.put(us, "engineer", 40, 36)
		s.unit(s.put(them, "heavy_tank", 42, 36)).health = 0
		s.run(1)
		s.unit(witness).health = 0
		s.run(1)
		if watched {
			s.put(us, "radar", 44, 36)
		}
		whole := s.kind("heavy_tank").Cost.Mass * 6 / 10
		for _, want := range []struct {
			after fixed.Tick
			mass  rules.Amount
		}{{39 * second, whole}, {6*second - 2, whole / 2}} {
			s.run(want.after)
			if got := s.frame(us).Wrecks[1].Mass; fixed.Abs(got-want.mass) > whole/50 {
				t.Errorf("watched %v: it holds %d at tick %d, want about %d", watched, got, s.tick, want.mass)
			}
		}
		s.run(6 * second)
		if len(s.wrecks) != 1 || s.wrecks[0].mass != rules.Whole {
			t.Errorf("watched %v: the wrecks are %+v, want only the map's, and that whole", watched, s.wrecks)
		}
	}
}

func TestWithoutALifeInTheRulesWrecksStay(t *testing.T) {
	s := yard(t)
	s.rules.WreckLife = 0
	s.unit(s.put(us, "tank", 20, 20)).health = 0
	s.run(1000 * second)
	if len(s.wrecks) != 1 || s.wrecks[0].mass != s.kind("tank").Cost.Mass*6/10 {
		t.Errorf("the wrecks are %+v, want the tank's, whole", s.wrecks)
	}
}

func TestRepairRestoresHealthAtHalfThePrice(t *testing.T) {
	s := yard(t)
	engineer, tank := s.put(us, "engineer", 20, 20), s.put(ally, "heavy_tank", 30, 20)
	s.unit(tank).health /= 2
	before := *s.stores()
	s.tell(order.Command{Kind: order.Repair, Target: tank}, engineer)
	s.settle(100*second, engineer)
	spent, want := before.Mass-s.stores().Mass, s.kind("heavy_tank").Cost.Mass/4
	if s.damage(tank) > 0 || fixed.Abs(spent-want) > want/20 {
		t.Errorf("spent %d, want about %d; it still lacks %d health", spent, want, s.damage(tank))
	}
}

func TestBuildersTidyUpAnAreaOrTheirWay(t *testing.T) {
	for _, c := range []order.Command{{Kind: order.Repair, Pos: at(30, 22), Radius: length(6)}, attackMove(50, 20)} {
		s := yard(t)
		engineer, hurt := s.put(us, "engineer", 20, 20), s.block(us, "tank", 2, 2, 30, 22, 3)
		for _, id := range hurt {
			s.unit(id).health -= 20
		}
		s.unit(s.put(us, "tank", 40, 24)).health = 0
		s.tell(c, engineer)
		s.settle(60*second, engineer)
		reclaimed := len(s.wrecks) == 0
		if s.damage(hurt[0])+s.damage(hurt[1]) > 0 || reclaimed != (c.Kind == order.AttackMove) {
			t.Errorf("kind %d: damage %d and %d, reclaimed: %v", c.Kind, s.damage(hurt[0]), s.damage(hurt[1]), reclaimed)
		}
	}
}

func TestWithoutEnergyRadarAndShieldsGoDown(t *testing.T) {
	s := yard(t)
	s.put(us, "radar", 10, 10)
	shield := s.put(us, "shield", 20.5, 10.5)
	s.put(them, "tank", 45, 10)
	working := func() (radar, bubble bool) {
		f := s.frame(us)
		return len(f.Blips) > 0, f.Unit(shield).Shield > 0
	}
	s.stores().Energy = 100 * rules.Whole
	s.put(us, "generator", 30, 40) // too little for both
	s.run(2 * second)
	for range 20 * second {
		s.step()
		if radar, bubble := working(); radar || bubble {
			t.Fatalf("tick %d: radar %v, shield %v", s.tick, radar, bubble)
		}
	}
	s.put(us, "reactor", 40, 40)
	s.run(2)
	if radar, bubble := working(); !radar || !bubble {
		t.Errorf("with a reactor: radar %v, shield %v", radar, bubble)
	}
}

func TestTheUnitLimitStopsProductionPolitely(t *testing.T) {
	s := yard(t)
	s.unitLimit = 5
	engineer, factory := s.put(us, "engineer", 20, 20), s.put(us, "land_factory", 40.5, 10.5)
	s.tell(s.producing("raider", 3), factory)
	s.until(20*second, "at the limit", s.has(us, "raider", 2))
	s.tell(s.building("radar", 24, 20), engineer)
	s.run(1)
	before := *s.stores()
	s.run(25 * second)
	s.wantSpent(before, rules.Resources{})
	if p := s.frame(us).Players[us]; p.Units != 5 || p.UnitLimit != 5 || s.count(view.LimitReached) != 3 {
		t.Errorf("%d of %d units, with %d notices", p.Units, p.UnitLimit, s.count(view.LimitReached))
	}
	for _, id := range s.all(us, "raider") {
		s.unit(id).health = 0
	}
	s.until(30*second, "both go on", func() bool { return len(s.all(us, "radar")) == 1 && len(s.all(us, "raider")) == 1 })
}

// cramped is a scene whose one store holds 650 mass, and is full.
func cramped(t *testing.T) *scene {
	s := yard(t)
	s.kind("storage").Stores.Mass = 650 * rules.Whole
	s.run(1)
	return s
}

// paidUp steps with the store filled anew in each tick, and returns the mass that was spent.
func (s *scene) paidUp(ticks fixed.Tick) (paid rules.Amount) {
	for range ticks {
		s.step()
		paid += s.seats[us].economy.Spent.Mass
		s.stores().Mass = s.seats[us].economy.Capacity.Mass
	}
	return paid
}

func TestARefundIsWholeHoweverSmallTheStore(t *testing.T) {
	upgrade := func(s *scene) order.UnitID {
		factory := s.put(us, "land_factory2", 40.5, 10.5)
		s.tell(s.producing("land_factory3", 1), factory)
		return factory
	}
	for name, begin := range map[string]func(*scene) (order.UnitID, order.Command){
		"a cancelled upgrade": func(s *scene) (order.UnitID, order.Command) {
			return upgrade(s), order.Command{Kind: order.Cancel}
		},
		"an upgrade taken off the queue": func(s *scene) (order.UnitID, order.Command) {
			return upgrade(s), s.producing("land_factory3", -1)
		},
		"a cancelled site": func(s *scene) (order.UnitID, order.Command) {
			s.tell(s.building("gun_turret", 24, 20), s.put(us, "engineer", 20, 20))
			return s.begun(), order.Command{Kind: order.Cancel}
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := cramped(t)
			id, undo := begin(s)
			paid := s.paidUp(40 * second)
			want := s.stores().Mass + paid
			s.tell(undo, id)
			s.run(10 * second)
			if got := s.stores().Mass; got != want || paid == 0 {
				t.Errorf("%d was paid and %d is stored, want %d", paid, got, want)
			}
		})
	}
}

func TestASurplusIsSpentAndIncomeNeverAddsToIt(t *testing.T) {
	s := cramped(t)
	s.put(us, "extractor", 10, 30)
	factory := s.put(us, "land_factory", 40.5, 10.5)
	capacity := s.seats[us].economy.Capacity.Mass
	s.stores().Mass = capacity + 20*rules.Whole
	s.run(second)
	if got := s.stores().Mass - capacity; got != 20*rules.Whole {
		t.Errorf("the surplus of 20,000 became %d", got)
	}
	s.tell(s.producing("tank", 3), factory)
	s.until(120*second, "the surplus spent", func() bool { return s.stores().Mass < capacity })
	s.run(180 * second)
	if got := s.stores().Mass; got != capacity {
		t.Errorf("the store filled up to %d, want %d", got, capacity)
	}
}

func TestReclaimIsKeptByAFullStore(t *testing.T) {
	s := cramped(t)
	engineer, mass := s.put(us, "engineer", 20, 20), 30*rules.Whole
	s.addWreck(wreck{typ: s.typ("heavy_tank"), knownTo: only(0), pos: at(22, 20), mass: mass})
	want := s.stores().Mass + mass
	s.tell(order.Command{Kind: order.Reclaim, Wreck: s.lastWreck}, engineer)
	s.settle(60*second, engineer)
	if got := s.stores().Mass; got != want {
		t.Errorf("%d is stored, want %d", got, want)
	}
}

func TestAStoreThatIsGivenAwayLeavesWhatItHeld(t *testing.T) {
	s := cramped(t)
	before := *s.stores()
	s.tell(order.Command{Kind: order.GiveUnits, To: ally}, s.all(us, "storage")...)
	s.run(second)
	s.wantSpent(before, rules.Resources{})
}

func TestAStoreThatIsDestroyedTakesWhatItHeld(t *testing.T) {
	s := cramped(t)
	s.unit(s.all(us, "storage")[0]).health = 0
	s.run(second)
	if *s.stores() != (rules.Resources{}) {
		t.Errorf("%+v is left", *s.stores())
	}
}
