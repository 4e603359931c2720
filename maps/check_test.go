package maps

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// plain is a fair duel on open ground.
func plain() *grid.Map {
	m := grid.New(100, 60)
	m.Starts = []fixed.Vec{at(15, 30), at(85, 30)}
	m.Spots = []fixed.Vec{at(10, 24), at(90, 36), at(30, 50), at(70, 10)}
	return m
}

func fill(m *grid.Map, x0, y0, x1, y1 int32, t grid.Terrain) {
	r := grid.Rect{Min: grid.Cell{X: x0, Y: y0}, Max: grid.Cell{X: x1, Y: y1}}
	eachCell(r, func(c grid.Cell) { m.Terrain[m.Index(c)] = t })
}

func TestTheCheckNamesEachProblemWithItsCell(t *testing.T) {
	wall := func(gap int32) func(*grid.Map) {
		return func(m *grid.Map) {
			fill(m, 49, 0, 51, 60, grid.Water)
			fill(m, 49, 28, 51, 28+gap, grid.Shallows)
		}
	}
	for _, c := range []struct {
		spoil func(*grid.Map)
		want  string
	}{
		{func(*grid.Map) {}, ""},
		{wall(4), ""},
		{wall(3), "cell (85, 30): units 4 cells wide cannot reach start 1 from start 2; they get no nearer than cell (53, "},
		{wall(1), "cell (85, 30): units 2 cells wide cannot reach"},
		{wall(0), "cell (85, 30): land units cannot reach"},
		{func(m *grid.Map) {
			fill(m, 46, 0, 54, 8, grid.Forest)
			fill(m, 49, 3, 51, 5, grid.Ground)
			m.Spots = append(m.Spots, at(50, 4))
		}, "cell (50, 4): this mass spot is blocked"},
		{func(m *grid.Map) {
			fill(m, 46, 0, 54, 8, grid.Rock)
			m.Wrecks = []grid.Wreck{{Unit: "tank", Pos: at(50, 4)}}
		}, "cell (50, 4): this wreck is blocked"},
		{func(m *grid.Map) { fill(m, 0, 28, 28, 45, grid.Shallows) }, "cell (15, 30): start 1 has no room for a base"},
		{func(m *grid.Map) { m.Spots = m.Spots[1:] },
			"cell (15, 30): unequal mass: start 1 has 1 spot within a drive of 36 cells, and start 2 has 2"},
		{func(m *grid.Map) { m.Spots[0] = at(10, 10) }, "cell (15, 30): unequal mass: start 1 drives a mean of 22 cells"},
		{func(m *grid.Map) { m.Spots = append(m.Spots, at(58, 58)) },
			"cell (15, 30): unequal mass: start 1 can claim 2 spots, and start 2 is clearly the nearest to 3"},
		{func(m *grid.Map) { m.Spots = nil }, "start 1 has no mass"},
		{func(m *grid.Map) { m.Starts = m.Starts[:1] }, "this is the only start"},
		{func(m *grid.Map) { m.Starts = append(m.Starts, at(40, 30)) },
			"cell (85, 30): unequal distances: start 2 drives 44 cells to its nearest enemy, and start 1 only 24"},
	} {
		m := plain()
		c.spoil(m)
		var found []string
		for _, p := range Check(m).Problems {
			found = append(found, fmt.Sprintf("cell (%d, %d): %s", p.Cell.X, p.Cell.Y, lang.Message(p.Message)))
		}
		if (len(found) == 0) != (c.want == "") || !strings.Contains(fmt.Sprint(found), c.want) {
			t.Errorf("got %v, want %q", found, c.want)
		}
	}
}

func TestDistancesAreAsDrivenAtAnyAngle(t *testing.T) {
	m := grid.New(140, 140)
	for direction := fixed.Angle(0); direction < fixed.Quarter; direction += 5 * fixed.Degree {
		m.Starts = []fixed.Vec{at(10.5, 10.5), at(10.5, 10.5).Add(direction.Vec(100 * fixed.Cell))}
		if got := Check(m).Starts[0].ToEnemies[0]; got < 99*fixed.Cell || got > 104*fixed.Cell {
			t.Errorf("100 cells at %d degrees measure %d", direction/fixed.Degree, got/fixed.Cell)
		}
	}
}

func TestTheDigestIsOfWhatDecidesPlay(t *testing.T) {
	for change, c := range []struct {
		do      func(*grid.Map)
		matters bool
	}{
		{func(m *grid.Map) { m.Name, m.Palette = "Other", grid.Ice }, false},
		{func(m *grid.Map) { slices.Reverse(m.Spots) }, false},
		{func(m *grid.Map) { slices.Reverse(m.Starts) }, true},
		{func(m *grid.Map) { m.Levels[7]++ }, true},
		{func(m *grid.Map) { m.Terrain[7]++ }, true},
		{func(m *grid.Map) { m.Spots = m.Spots[1:] }, true},
		{func(m *grid.Map) { m.Wrecks = []grid.Wreck{{Unit: "tank"}} }, true},
	} {
		m := plain()
		c.do(m)
		if (Digest(m) != Digest(plain())) != c.matters {
			t.Errorf("change %d: want it to matter: %v", change, c.matters)
		}
	}
}

func TestTheTemplateIsAFairMap(t *testing.T) {
	if found := Check(mustRead(t, string(Template()))).Problems; len(found) > 0 {
		t.Error(found)
	}
}
