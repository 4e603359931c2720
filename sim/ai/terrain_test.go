package ai

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/grid"
)

// walled returns a map cut from north to south at x = 36, but for a gap at its south end.
func walled(gap int32) *terrain {
	m := grid.New(80, 80)
	for y := range 80 - gap {
		m.Terrain[m.Index(grid.Cell{X: 36, Y: y})] = grid.Cliff
	}
	return newTerrain(m, at(32, 4))
}

func TestDistancesGoRoundCliffs(t *testing.T) {
	if got := walled(3).travel(at(38, 4)); got < 140 || got > 180 {
		t.Errorf("the way to the other side of the wall is %d cells, not about 150", got)
	}
	if got := walled(0).travel(at(38, 4)); got != unreachable {
		t.Errorf("the way through the wall is %d cells", got)
	}
}

func TestAGapAdmitsOnlyWhatFits(t *testing.T) {
	l := walled(3)
	for width, want := range map[int32]bool{1: true, 2: true, 4: false} {
		if got := l.admits(width, at(60, 4)); got != want {
			t.Errorf("width %d: got %v", width, got)
		}
	}
}

func TestAnArmyGoesRoundAGapThatOneUnitTakes(t *testing.T) {
	m := walled(10).Map
	for x := range int32(12) {
		for y := range int32(40) {
			m.Terrain[m.Index(grid.Cell{X: 30 + x, Y: 24 + y})] = grid.Cliff
		}
		m.Terrain[m.Index(grid.Cell{X: 30 + x, Y: 52})] = grid.Ground
	}
	l, goal := newTerrain(m, at(20, 52)), at(52, 52)
	alone, army := l.fromHome.along(goal, 24), l.armyRoutes.along(goal, 24)
	if alone.Y > cells(56) || army.Y < cells(60) {
		t.Errorf("one unit goes by %v, and an army by %v", alone, army)
	}
}
