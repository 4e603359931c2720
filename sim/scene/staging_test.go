package scene

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestUnitsStandInRowsEastAndSouthOfTheirPlace(t *testing.T) {
	for entry, want := range map[string][]fixed.Vec{
		"type = 'tank'":                           {at(10, 20)},
		"type = 'tank', count = 4":                {at(10, 20), at(11.5, 20), at(10, 21.5), at(11.5, 21.5)},
		"type = 'tank', count = 5":                {at(10, 20), at(11.5, 20), at(13, 20), at(10, 21.5), at(11.5, 21.5)},
		"type = 'tank', count = 2, abreast = 1":   {at(10, 20), at(10, 21.5)},
		"type = 'bomber', count = 2, spacing = 4": {at(10, 20), at(14, 20)},
		"type = 'generator', count = 2":           {at(10, 20), at(12, 20)},
	} {
		var got []fixed.Vec
		for _, u := range staged(t, "size = [32, 32]\nunits = [{ at = [10, 20], "+entry+" }]").frame().Units {
			got = append(got, u.Pos)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", entry, got, want)
		}
	}
}

func TestUnitsHaveTheirSettingsFromTheFirstTick(t *testing.T) {
	f := played(t, `size = [32, 32]
seconds = 0.1
units = [
  { type = "tank", at = [4, 4] },
  { type = "tank", at = [8, 4], seat = 7, facing = "north", health = 25, hold_fire = true, stance = "hold_position" },
  { type = "tank", at = [4, 28], facing = 90 },
  { type = "land_factory", at = [24.5, 20.5], door = "east" },
]`).frame()
	plain, set := f.Units[0], f.Units[1]
	if plain.Heading != 0 || plain.Owner != 0 || plain.Switches != 0 || len(f.Players) != 8 || f.Players[7].Team != 7 {
		t.Errorf("got %+v among %d seats", plain, len(f.Players))
	}
	if set.Heading != 3*fixed.Quarter || set.Health != 25 || set.Doctrine.Stance != order.HoldPosition ||
		!set.Switches.Has(order.HoldingFire) {
		t.Errorf("got %+v", set)
	}
	if f.Units[2].Heading != fixed.Quarter || grid.DoorOf(f.Units[3].Heading) != grid.East {
		t.Errorf("the headings are %d and %d", f.Units[2].Heading, f.Units[3].Heading)
	}
}

func TestSeatsBeyondTheListOfTeamsHaveTheirOwn(t *testing.T) {
	s := parse(t, "size = [8, 8]\nteams = [1, 1]\nunits = [{ seat = 3, type = 'tank', at = [4, 4] }]")
	if want := []order.Team{1, 1, 0, 2}; !slices.Equal(s.Setup.Teams, want) {
		t.Errorf("got %v, want %v", s.Setup.Teams, want)
	}
}

func TestGroundIsPaintedInOrderOverAMapAndBuriesItsSpots(t *testing.T) {
	m := parse(t, `map = "meadow"
spots = [[20, 20]]
ground = [{ terrain = "cliff", level = 24, from = [0, 0], to = [12, 12] }, { from = [2, 2], to = [3, 3] }]`).Map
	for c, want := range map[grid.Cell]grid.Terrain{{X: 11, Y: 11}: grid.Cliff, {X: 12, Y: 11}: 0, {X: 2, Y: 2}: 0} {
		if m.At(c) != want || (m.Levels[m.Index(c)] == 24) != (want == grid.Cliff) {
			t.Errorf("%v is %d at level %d", c, m.At(c), m.Levels[m.Index(c)])
		}
	}
	if err := m.Validate(); err != nil || !slices.Equal(m.Spots, []fixed.Vec{at(20, 20)}) {
		t.Errorf("the spots are %v: %v", m.Spots, err)
	}
}

func TestNobodyIsDefeatedAndStoresStartFull(t *testing.T) {
	r := played(t, `size = [64, 32]
seconds = 7
units = [{ name = "chief", type = "commander", at = [4, 4] }, { type = "extractor", at = [60, 28] }]
orders = [{ units = "chief", do = "self_destruct" }]
expect = [{ seat = 0, mass = 650, energy = 4000, second = 0 }, { alive = 1 }]`)
	if v := r.Verdicts(); r.World.Defeated(0) || r.World.Outcome().Over || !v[0].Held || !v[1].Held {
		t.Errorf("got %+v and %+v", r.World.Outcome(), v)
	}
}

func BenchmarkStagingALargeScene(b *testing.B) {
	for b.Loop() {
		staged(b, `size = [1024, 1024]
units = [
  { type = "tank", at = [4, 4], count = 40000 },
  { seat = 1, type = "generator", at = [400, 400], count = 4000, spacing = 4 },
]`)
	}
}
