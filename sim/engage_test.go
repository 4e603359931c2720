package sim

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// hiddenTarget stages a gun with a building in range that the ground hides, and that could be driven to.
func hiddenTarget(t *testing.T, m *grid.Map, key string, random *fixed.Rand) (s *scene, gun, foe order.UnitID) {
	setup := Setup{Seed: random.Next(), Teams: []order.Team{0, 1}, Empty: true, Options: Options{NoFog: true}}
	s = stageWith(t, assets.Rules(), m, setup)
	def, space := s.kind(key), s.spaces[s.typ(key)]
	for range 100_000 {
		from := (&chaos{Rand: fixed.Rand(random.Next())}).place(m)
		site := grid.Footprint(from.Add(random.Scatter(def.Weapons[0].Range)), 2)
		if !space.Connected(from, site.Centre()) || m.Site(site, false) != grid.NoObstacle || !space.Fits(from) {
			continue
		}
		aim := s.placeTarget(&task{pos: site.Centre(), typ: s.typ("generator")})
		if !s.clearShot(&def.Weapons[0], from.At(m.HeightAt(from)+muzzleHeight(def)), aim) {
			gun = s.put(us, key, inCells(from.X), inCells(from.Y))
			return s, gun, s.put(them, "generator", inCells(site.Centre().X), inCells(site.Centre().Y))
		}
	}
	t.Fatalf("%s hides nothing from a %s", m.Name, key)
	return s, gun, foe
}

func TestWhereverTheGroundHidesItsTargetAGunFindsAShot(t *testing.T) {
	for _, name := range []string{"twin-fords", "red-mesa", "cinder-pit"} {
		m, err := maps.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, key := range []string{"siege_launcher", "tank", "lancer", "skirmisher"} {
			t.Run(name+"/"+key, func(t *testing.T) {
				t.Parallel()
				random := fixed.Rand(1)
				for range 40 {
					s, gun, foe := hiddenTarget(t, m, key, &random)
					s.tell(attack(foe), gun)
					s.until(150*second, "a hit", func() bool { return s.damage(foe) > 0 })
					if wasted := s.hits(view.StruckGround); wasted > 1 {
						t.Errorf("%d shots hit the ground first", wasted)
					}
				}
			})
		}
	}
}

func TestAShotThatAnotherEnemyStopsSilencesNoFriend(t *testing.T) {
	s := stage(t, plain(64, 32))
	rockets := s.block(us, "skirmisher", 12, 3, 8, 15, 1)
	s.put(them, "land_factory3", 15.5, 16.5)
	foe, tank := s.target("tank", 19, 16), s.put(us, "tank", 25, 16)
	s.tell(attack(foe), append(rockets, tank)...)
	alone := 300/36*s.kind("tank").Weapons[0].Reload + 3*second
	s.until(alone, "the tank has killed it at its own rate", s.gone(foe))
}

func TestAnAttackEndsWithItsTargetsSeat(t *testing.T) {
	s := stage(t, plain(128, 32))
	tank, foe := s.put(us, "riot_tank", 10, 10), s.target("raider", 19, 10)
	s.tell(attack(foe), tank)
	s.tell(move(120, 10), foe)
	s.until(20*second, "it is lost", func() bool { return s.unit(tank).conduct == view.Searching })
	s.commands = append(s.commands, order.Issued{Seat: them, Command: order.Command{Kind: order.Resign}})
	s.settle(collapseTime+second, tank)
}

func TestFramesShowSetTargetsWhereTheyWereLastKnown(t *testing.T) {
	s := stage(t, plain(128, 32))
	tank, runner, stayer := s.put(us, "tank", 10, 10), s.target("raider", 20, 10), s.target("tank", 19, 14)
	s.tell(order.Command{Kind: order.SetTarget, Target: runner}, tank)
	s.tell(queued(order.Command{Kind: order.SetTarget, Target: stayer}), tank)
	s.tell(move(120, 10), runner)
	s.run(20 * second)
	f := s.frame(us)
	set := f.TargetsOf(f.Unit(tank))
	if len(set) != 2 || set[0].Target != runner || set[1].Target != stayer || !set[0].Pos.Within(at(23, 10), view.Tile) {
		t.Errorf("the targets are %+v", set)
	}
	s.unit(stayer).health = 0
	s.run(1)
	if slices.ContainsFunc(s.unit(tank).targets, func(t task) bool { return t.target == stayer }) {
		t.Error("a target that died in sight is still set")
	}
	s.tell(order.Command{Kind: order.Stop}, tank)
	s.run(1)
	if len(s.unit(tank).targets) > 0 {
		t.Error("Stop left a target set")
	}
}

func TestAnAttackEndsWhenAnUpgradeTakesTheWeapon(t *testing.T) {
	s := stage(t, plain(64, 32), func(r *rules.Rules) {
		turret := r.Type(r.Find("gun_turret"))
		turret.BuildPower, turret.Upgrade = 1000, r.Find("radar")
	})
	turret := s.put(us, "gun_turret", 10, 10)
	s.tell(order.Command{Kind: order.Attack, Pos: at(16, 10)}, turret)
	s.run(second)
	s.upgrade(s.unit(turret))
	s.settle(second, turret)
}
