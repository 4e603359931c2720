package sim

import (
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const tankParts = `
[unit.tank.shield]
strength = 5000
radius = 2
regain = 0
restart = 5

[unit.tank.weapons.anti_air]
kind = "bullet"
targets = ["sky"]
damage = 1
reload = 0.5
range = 10
speed = 30
turn = 360
offset = -0.25
`

// modded stages a scene with lines added to the built-in rules file: each after a header, or at the end.
func modded(t *testing.T, m *grid.Map, header, lines string) *scene {
	t.Helper()
	text := assets.RulesText() + lines
	if header != "" {
		text = strings.Replace(assets.RulesText(), header, header+"\n"+lines, 1)
	}
	r, err := rules.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return stageWith(t, r, m, Setup{Seed: 1, Teams: []order.Team{0, 1, 0}, Empty: true})
}

func TestEachWeaponHasItsOwnTargetAimAndReload(t *testing.T) {
	s := modded(t, plain(32, 32), "", tankParts)
	tank := s.put(us, "tank", 16, 16)
	east, north := s.target("land_factory", 23, 16), s.target("gunship", 16, 9)
	s.run(10 * second)
	var fired [2]int
	for _, e := range s.log {
		if e.Kind == view.Fired {
			fired[e.Weapon]++
		}
	}
	if s.damage(east) == 0 || s.damage(north) == 0 || fired[0] != 7 || fired[1] != 20 {
		t.Errorf("%v shots did %d and %d damage", fired, s.damage(east), s.damage(north))
	}
	aims := s.frame(us).Unit(tank).Turrets
	if aims[0].Vec(length(1)).X < length(0.9) || aims[1].Vec(length(1)).Y > length(-0.9) {
		t.Errorf("the turrets point at %v, want east and north", aims)
	}
}

func TestAnAttackClosesInForTheWeaponThatCanHit(t *testing.T) {
	s := modded(t, plain(48, 16), "", tankParts)
	tank, foe := s.put(us, "tank", 4, 8), s.target("gunship", 40, 8)
	s.put(us, "radar", 4, 4)
	s.put(us, "reactor", 4, 13)
	s.run(2)
	s.tell(attack(foe), tank)
	s.until(30*second, "the gunship hit", func() bool { return s.damage(foe) > 0 })
	s.run(3 * second)
	s.wantNear(tank, 30.5, 8, 1)
}

func TestAShieldMovesWithItsUnitAndLetsNothingThrough(t *testing.T) {
	s := modded(t, plain(64, 32), "", tankParts)
	s.kind("tank").Shield.Strength = 1_000_000
	factory := s.put(us, "land_factory", 6, 10)
	s.put(us, "commander", 2, 2)
	s.tell(turnDoor(grid.South), factory)
	s.tell(s.producing("tank", 1), factory)
	s.tell(order.Command{Kind: order.Patrol, Pos: at(60, 16)}, factory)
	for x := 24.0; x < 60; x += 8 {
		s.put(them, "gun_turret", x, 24)
		s.put(them, "mortar", x, 28)
	}
	s.until(20*second, "a tank made", s.has(us, "tank", 1))
	tank := s.all(us, "tank")[0]
	s.unit(tank).switches.Set(order.HoldingFire, true)
	s.run(90 * second)
	if s.damage(tank) != 0 || s.hits(view.StruckShield) < 100 {
		t.Errorf("the tank took %d damage, and its shield %d hits", s.damage(tank), s.hits(view.StruckShield))
	}
}

func TestEachMovementKeepsToItsOwnTerrain(t *testing.T) {
	const header = "[unit.raider.movement]"
	lake := func() *grid.Map { return paint(plain(48, 32), 16, 0, 32, 28, grid.Water, 0) }

	s := modded(t, lake(), header, `terrain = ["ground", "water"]`)
	hovering, tracked := s.put(us, "raider", 8, 8), s.put(us, "tank", 8, 4)
	s.tell(move(40, 8), hovering)
	s.tell(move(40, 4), tracked)
	if short, long := s.settle(60*second, hovering), s.settle(60*second, tracked); short > 12*second || long < short {
		t.Errorf("across the lake took %d ticks, and round it %d more", short, long)
	}

	s = modded(t, lake(), header, `terrain = ["water"]`)
	boat := s.put(us, "raider", 8, 8)
	s.wantNear(boat, 16.5, 8, 1)
	s.tell(move(40, 20), boat)
	s.settle(20*second, boat)
	s.wantNear(boat, 31.5, 20, 1)
}

func TestTheLayerAndNotTheMovementSaysWhatCanHitAUnit(t *testing.T) {
	s := modded(t, plain(32, 32), "[unit.gunship]", `layer = "surface"`)
	low, high := s.target("gunship", 16, 16), s.target("scout_plane", 16, 16)
	s.kind("scout_plane").Health, s.unit(high).health = 10_000, 10_000
	s.put(us, "aa_turret", 22, 16)
	s.run(5 * second)
	if s.damage(low) != 0 || s.damage(high) == 0 {
		t.Errorf("anti-air did %d damage on the surface, and %d in the sky", s.damage(low), s.damage(high))
	}
	s.put(us, "gun_turret", 10, 16)
	s.until(5*second, "the gunship hit", func() bool { return s.damage(low) > 0 })
}

func TestAnAircraftCanHaveEveryAbility(t *testing.T) {
	s := modded(t, paint(plain(64, 16), 16, 0, 24, 16, grid.Water, 0), "[unit.gunship]", `
build = {power = 50, range = 4, builds = ["radar"]}
income = {mass = 5, energy = 50}
storage = {mass = 500, energy = 5000}
radar = {range = 40}
shield = {strength = 90, radius = 2, regain = 0, restart = 1}`)
	flier, hidden := s.put(us, "gunship", 4, 8), s.target("tank", 60, 8)
	s.tell(s.building("radar", 30, 8), flier)
	s.until(20*second, "a radar beyond the water", s.has(us, "radar", 1))
	f := s.frame(us)
	onRadar := slices.ContainsFunc(f.Blips, func(b view.Blip) bool { return b.ID == hidden })
	if e := f.Players[us].Economy; !onRadar || f.Unit(flier).Shield != 90 || e.Income.Mass == 0 || e.Capacity.Mass == 0 {
		t.Errorf("got blips %v, %+v and %+v", f.Blips, f.Unit(flier), e)
	}
}
