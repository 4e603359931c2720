package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// firstFlight steps until a shot has flown and ended, and returns where it was after each tick.
func (s *scene) firstFlight() (way []fixed.Vec3) {
	s.t.Helper()
	s.until(20*second, "a shot in the air", func() bool { return len(s.shots) > 0 })
	for id := s.shots[0].id; len(s.shots) > 0 && s.shots[0].id == id; s.step() {
		way = append(way, s.shots[0].pos)
	}
	return way
}

func TestEveryWeaponHitsAStandingTarget(t *testing.T) {
	for _, kind := range stage(t, plain(8, 8)).rules.Units {
		if !kind.Armed() {
			continue
		}
		s := stage(t, plain(96, 64))
		shooter, key := s.put(us, kind.Key, 20, 32), "land_factory"
		if kind.Weapons[0].Targets == rules.Sky {
			key = "gunship"
		}
		x := 20 + min(inCells(kind.Weapons[0].Range)-0.5, 50)
		foe := s.target(key, x, 32)
		s.put(us, "radar", x, 38)
		s.tell(attack(foe), shooter)
		s.until(30*second, kind.Key+" does damage", func() bool { return s.damage(foe) > 0 })
	}
}

func TestShellsRiseAndFallUnderGravity(t *testing.T) {
	s := stage(t, plain(48, 16))
	s.put(us, "mortar", 10, 8)
	s.target("storage", 22.5, 8.5)
	way, top := s.firstFlight(), fixed.Dist(0)
	for i := 2; i < len(way); i++ {
		if pull := (way[i-1].Z - way[i-2].Z) - (way[i].Z - way[i-1].Z); pull != s.rules.Gravity {
			t.Fatalf("pulled by %d in tick %d, want %d", pull, i, s.rules.Gravity)
		}
		top = max(top, way[i].Z)
	}
	if top < 3*fixed.Cell {
		t.Errorf("the arc is %.1f cells high", inCells(top))
	}
}

func TestRocketsFlyStraightAndBeamsHitAtOnce(t *testing.T) {
	s := stage(t, plain(48, 16))
	s.put(us, "skirmisher", 10, 8)
	s.target("storage", 19.5, 8.5)
	way := s.firstFlight()
	for i := 2; i < len(way); i++ {
		if way[i].Sub(way[i-1]) != way[1].Sub(way[0]) {
			t.Fatalf("the rocket changed course in tick %d", i)
		}
	}
	if len(way) < 8 {
		t.Errorf("the rocket flew for only %d ticks", len(way))
	}

	s = stage(t, plain(48, 16))
	s.put(us, "lancer", 10, 8)
	foe := s.target("assault_walker", 29, 8)
	s.until(5*second, "fired", func() bool { return s.count(view.Fired) > 0 })
	if got, want := s.damage(foe), s.kind("lancer").Weapons[0].Damage; got != want {
		t.Errorf("damage in the tick of firing: %d, want %d", got, want)
	}
}

func TestTurretsTurnBeforeTheyFire(t *testing.T) {
	s := stage(t, plain(32, 16))
	tank := s.put(us, "tank", 16, 8)
	s.target("storage", 10.5, 8.5)
	took := s.until(3*second, "fired", func() bool { return s.count(view.Fired) > 0 })
	if u := s.unit(tank); took < 9 || u.heading != 0 || u.guns[0].turret.Apart(fixed.Half) > 10*fixed.Degree {
		t.Errorf("fired backwards after %d ticks, hull at %d, turret at %d", took, u.heading, u.guns[0].turret)
	}
}

func TestGunsLeadAMovingTarget(t *testing.T) {
	s := stage(t, plain(32, 48))
	s.put(us, "skirmisher", 10, 24)
	foe := s.target("heavy_tank", 16, 6)
	s.tell(move(16, 44), foe)
	s.settle(30*second, foe)
	if fired, hit := s.count(view.Fired), s.hits(view.StruckUnit); fired < 3 || hit != fired {
		t.Errorf("%d of %d slow rockets hit a tank that crossed at a steady speed", hit, fired)
	}
}

func TestSlowShotsMissAFastUnitThatTurns(t *testing.T) {
	s := stage(t, plain(32, 48), tweak("raider", func(u *rules.Unit) { u.Health = 100_000 }))
	s.put(us, "skirmisher", 10, 24)
	foe := s.target("raider", 18, 22)
	s.tell(order.Command{Kind: order.Patrol, Pos: at(18, 27)}, foe)
	s.run(60 * second)
	if fired, hit := s.count(view.Fired), s.hits(view.StruckUnit); fired < 15 || hit > fired/2 {
		t.Errorf("%d of %d slow rockets hit a weaving raider", hit, fired)
	}
}

func TestMissilesHomeOnATargetThatTurns(t *testing.T) {
	s := stage(t, plain(64, 64), tweak("bomber", func(u *rules.Unit) { u.Health = 100_000 }))
	s.put(us, "mobile_aa", 26, 32)
	s.target("bomber", 32, 32) // it circles
	s.run(30 * second)
	if fired, hit := s.count(view.Fired), s.hits(view.StruckUnit); fired < 20 || hit < fired*9/10 {
		t.Errorf("%d of %d missiles hit", hit, fired)
	}
}

// ridge has a cliff two cells high across x=15.
func ridge() *grid.Map { return paint(plain(32, 32), 14, 0, 16, 32, grid.Cliff, 32) }

func TestCliffsStopFlatShotsButNotArtillery(t *testing.T) {
	s := stage(t, ridge())
	tank, foe := s.put(us, "tank", 12, 16), s.target("heavy_tank", 18, 16)
	s.run(5 * second)
	if fired := s.count(view.Fired); fired > 0 {
		t.Errorf("unasked, the tank fired %d shots at a cliff", fired)
	}
	s.tell(attack(foe), tank)
	s.settle(30*second, tank)
	if fired := s.count(view.Fired); fired > 0 || !s.gaveUp(tank, view.NoLineOfFire) {
		t.Errorf("ordered to, it fired %d shots at the cliff, or did not say why it stopped", fired)
	}
	s.put(us, "mortar", 8, 16)
	s.until(15*second, "the mortar hits", func() bool { return s.damage(foe) > 0 })
}

func TestTheFastestShotNeverTunnels(t *testing.T) {
	rail := tweak("raider", func(u *rules.Unit) {
		u.Weapons[0].Speed = 10 * fixed.Cell
		u.Weapons[0].Range = 30 * fixed.Cell
		u.Weapons[0].Spread = 0
		u.Weapons[0].Damage = 1
		u.Sight = 40 * fixed.Cell
	})
	for x := 12.0; x < 33; x += 1.3 {
		s := stage(t, plain(48, 16), rail)
		s.put(us, "raider", 4, 8)
		s.target("engineer", x, 8)
		s.run(2 * second)
		if ended := s.count(view.Hit); ended == 0 || s.hits(view.StruckUnit) != ended {
			t.Errorf("at x=%.1f, %d of %d shots hit", x, s.hits(view.StruckUnit), ended)
		}

		s = stage(t, paint(plain(48, 16), int32(x)-3, 0, int32(x)-2, 16, grid.Rock, 0), rail)
		raider, foe := s.put(us, "raider", 4, 8), s.target("engineer", x, 8)
		s.run(1)
		gun := s.unit(raider).mount(0) // no gunner would fire this
		aim := s.unit(foe).asTargetOf(gun.unit.team)
		s.fire(gun, aim, s.solve(gun.weapon, gun.muzzle(), aim))
		s.run(2 * second)
		if s.hits(view.StruckGround) == 0 || s.damage(foe) > 0 {
			t.Errorf("at x=%.1f, a shot went through a rock", x)
		}
	}
}

func TestSplashFadesWithDistanceAndSparesFriends(t *testing.T) {
	s := stage(t, plain(32, 16), tweak("riot_tank", func(u *rules.Unit) { u.Weapons[0].Spread = 0 }))
	gun, friend := s.put(us, "riot_tank", 10, 8), s.put(us, "engineer", 15, 7)
	struck, beside, away := s.target("tank", 15, 8), s.target("tank", 15, 9.2), s.target("tank", 15, 11)
	s.tell(attack(struck), gun)
	s.until(3*second, "a hit", func() bool { return s.damage(struck) > 0 })
	if d := s.damage(beside); d == 0 || d >= s.damage(struck) || s.damage(away) > 0 || s.damage(friend) > 0 {
		t.Errorf("damage: struck %d, beside %d, away %d, friend %d", s.damage(struck), d, s.damage(away), s.damage(friend))
	}
}

func TestFlakBurstsAmongAircraft(t *testing.T) {
	s := stage(t, plain(48, 16))
	s.put(us, "flak", 10, 8)
	a, b, below := s.target("gunship", 20, 7.3), s.target("gunship", 20, 8.7), s.target("tank", 20, 8)
	s.until(3*second, "a burst", func() bool { return s.count(view.Hit) > 0 })
	if s.damage(a) == 0 || s.damage(b) == 0 || s.damage(below) > 0 {
		t.Errorf("one burst did %d and %d to the gunships, and %d to the tank", s.damage(a), s.damage(b), s.damage(below))
	}
}

func shielded(t *testing.T) (s *scene, generator, under order.UnitID) {
	s = stage(t, plain(64, 32))
	s.put(them, "reactor", 60, 4)
	return s, s.put(them, "shield", 40.5, 16.5), s.target("tank", 36, 16)
}

func TestShieldsStopShotsUntilTheyBreakAndThenComeBack(t *testing.T) {
	s, generator, under := shielded(t)
	lancers := s.block(us, "lancer", 2, 2, 20, 15, 2)
	s.put(us, "mortar", 24, 16)
	s.until(20*second, "the shield breaks", func() bool {
		if s.damage(under) > 0 && s.count(view.ShieldBroke) == 0 {
			t.Fatal("a shot came through")
		}
		return s.count(view.ShieldBroke) > 0
	})
	s.until(10*second, "the tank dies", s.gone(under))
	s.tell(order.Command{Kind: order.HoldFire, On: true}, lancers...)
	s.unit(generator).health = s.kind("shield").Health
	s.until(s.kind("shield").Shield.Restart, "the shield is back", func() bool {
		return s.unit(generator) != nil && s.shieldUp(s.unit(generator))
	})
}

func TestShieldsLetOutTheirOwnShotsAndDoNotStopThoseFromInside(t *testing.T) {
	s, _, under := shielded(t)
	s.unit(under).switches.Set(order.HoldingFire, false)
	outside := s.put(us, "engineer", 31, 16)
	s.until(5*second, "a shot gets out", func() bool { return s.damage(outside) > 0 })
	s.put(us, "heavy_tank", 38, 19)
	s.until(5*second, "a shot from inside hits", func() bool { return s.damage(under) > 0 })
}

func TestHighGroundSeesAndShootsFarther(t *testing.T) {
	s := stage(t, paint(plain(64, 32), 0, 0, 20, 32, grid.Ground, 32))
	high, low := s.put(us, "tank", 19.4, 5), s.put(them, "tank", 28, 5)
	s.until(2*second, "the high tank hits", func() bool { return s.damage(low) > 0 })
	if s.frame(them).Unit(high) == nil || s.unit(low).guns[0].target != 0 {
		t.Error("8.6 cells apart, the low tank should see the high one, and not reach it")
	}

	s = stage(t, paint(plain(64, 32), 0, 0, 20, 32, grid.Ground, 32))
	high, low = s.put(us, "tank", 19, 5), s.put(them, "tank", 33, 5)
	if s.frame(us).Unit(low) == nil || s.frame(them).Unit(high) != nil {
		t.Error("14 cells apart, the high tank should see the low one, and not be seen")
	}
}

func TestAnArmyWastesNoVolleyOnTheDoomed(t *testing.T) {
	fourRocketsKill := func(r *rules.Rules) {
		r.Type(r.Find("engineer")).Health = 4 * r.Type(r.Find("skirmisher")).Weapons[0].Damage
	}
	s := stage(t, plain(48, 32), fourRocketsKill)
	s.block(us, "skirmisher", 16, 8, 10, 12, 1)
	for i := range 4 {
		s.target("engineer", 18, 12.5+2*float64(i))
	}
	// Four rockets kill an engineer, so one volley of sixteen is just enough.
	s.run(s.kind("skirmisher").Weapons[0].Reload)
	if left, fired := len(s.all(them, "engineer")), s.count(view.Fired); left > 0 || fired > 16 {
		t.Errorf("after one volley of %d, %d of 4 engineers are left", fired, left)
	}

	s = stage(t, plain(48, 32), fourRocketsKill)
	army, foe := s.block(us, "skirmisher", 16, 8, 10, 12, 1), s.target("engineer", 18, 16)
	s.tell(attack(foe), army...)
	s.until(5*second, "the engineer dies", s.gone(foe))
	if fired := s.count(view.Fired); fired != 4 {
		t.Errorf("%d rockets were fired where 4 kill", fired)
	}
}

func TestGroundCanBeAttacked(t *testing.T) {
	s := stage(t, plain(64, 16))
	mortar := s.put(us, "mortar", 4, 8)
	s.tell(order.Command{Kind: order.Attack, Pos: at(30, 8)}, mortar)
	s.until(30*second, "a shell lands", func() bool { return s.hits(view.StruckGround) > 0 })
	if hit := s.log[len(s.log)-1]; !hit.Pos.Flat().Within(at(30, 8), length(1.5)) {
		t.Errorf("it landed at %v", hit.Pos)
	}
}
