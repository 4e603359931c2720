package maps

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps/internal/survey"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

var builtins = sync.OnceValue(func() (all []*grid.Map) {
	for _, name := range Names() {
		all = append(all, builtin(name))
	}
	return all
})

func eachBuiltin(t *testing.T, test func(*testing.T, *grid.Map)) {
	for _, m := range builtins() {
		t.Run(m.Name, func(t *testing.T) { test(t, m) })
	}
}

func eachCell(r grid.Rect, visit func(grid.Cell)) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			visit(grid.Cell{X: x, Y: y})
		}
	}
}

// drive returns the length of the shortest way, in tenths of a cell, that a square
// of the given size can take from a place to each other, or 0 for none. It steps
// from cell to cell in eight directions, and shares nothing with the check.
func drive(m *grid.Map, from fixed.Vec, size int32) func(to fixed.Vec) int {
	// The side of the largest free square that has each cell at its north-west.
	stride := m.Width + 1
	free := make([]int32, stride*(m.Height+3))
	index := func(c grid.Cell) int32 { return (c.Y+1)*stride + c.X + 1 }
	for n := int32(len(m.Terrain)) - 1; n >= 0; n-- {
		if m.Terrain[n].Passable() {
			i := index(grid.Cell{X: n % m.Width, Y: n / m.Width})
			free[i] = 1 + min(free[i+1], free[i+stride], free[i+stride+1])
		}
	}
	lengths, start := make([]int, len(free)), index(grid.Footprint(from, size).Min)
	lengths[start] = 1
	for queue := []int32{start}; len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		for n := range int32(9) {
			d := grid.Cell{X: n%3 - 1, Y: n/3 - 1}
			next, length := i+d.X+d.Y*stride, lengths[i]+10+4*int(fixed.Abs(d.X*d.Y))
			if (lengths[next] == 0 || length < lengths[next]) && min(free[next], free[i+d.X], free[i+d.Y*stride]) >= size {
				lengths[next] = length
				queue = append(queue, next)
			}
		}
	}
	return func(to fixed.Vec) int { return lengths[index(grid.Footprint(to, size).Min)] }
}

func TestBuiltInMapsOpenByEitherName(t *testing.T) {
	var palettes []grid.Palette
	for i, m := range builtins() {
		palettes = append(palettes, m.Palette)
		if got, err := Open(strings.ToUpper(m.Name)); err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("Open(%q) is not the built-in map: %v", m.Name, err)
		}
		want := Entry{Name: slug(m.Name), Title: m.Name, Players: len(m.Starts), Width: m.Width, Height: m.Height}
		if builtinEntries()[i] != want {
			t.Errorf("the list says %+v, and the file %+v", builtinEntries()[i], want)
		}
	}
	for _, p := range []grid.Palette{grid.Temperate, grid.Desert, grid.Ice, grid.Volcanic} {
		if !slices.Contains(palettes, p) {
			t.Errorf("no map has palette %d", p)
		}
	}
	if files, _ := builtinFiles.ReadDir("."); len(files) != len(Names())+3 {
		t.Errorf("%d files are embedded, for %d names, a template and a tileset", len(files), len(Names()))
	}
}

func TestForSeatsPicksAMapThatFits(t *testing.T) {
	for seats, want := range []int{0, 2, 2, 4, 4, 8, 8, 8, 8, 0} {
		m, err := ForSeats(seats)
		if (err != nil) != (want == 0) || err == nil && len(m.Starts) != want {
			t.Errorf("ForSeats(%d) is not a map for %d: %v", seats, want, err)
		}
	}
}

func TestBuiltInMapsPassTheCheck(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		if found := check(m, waysFrom(survey.New(m), m.Starts), generatedTolerance).Problems; len(found) > 0 {
			t.Error(found)
		}
		if share := len(m.Spots) / len(m.Starts); share < 9 || share > 18 {
			t.Errorf("%d spots a player, want 9 to 18", share)
		}
	})
}

func TestDuelMapsLookTheSameFromTheOtherSide(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		if len(m.Starts) == 2 {
			requireHalfTurn(t, m)
		}
	})
}

func requireHalfTurn(t *testing.T, m *grid.Map) {
	t.Helper()
	turned := *m
	turned.Terrain, turned.Levels = slices.Clone(m.Terrain), slices.Clone(m.Levels)
	turned.Spots, turned.Wrecks = nil, nil
	slices.Reverse(turned.Terrain)
	slices.Reverse(turned.Levels)
	for _, spot := range m.Spots {
		turned.Spots = append(turned.Spots, m.Size().Sub(spot))
	}
	for _, w := range m.Wrecks {
		turned.Wrecks = append(turned.Wrecks, grid.Wreck{Unit: w.Unit, Pos: m.Size().Sub(w.Pos)})
	}
	if Digest(&turned) != Digest(m) || m.Starts[0].Add(m.Starts[1]) != m.Size() {
		t.Errorf("%s is not the same after half a turn", m.Name)
	}
}

func TestTheColossusGetsEverywhereWithoutLongDetours(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		// Six cells leave the four of the colossus room to steer.
		narrow, wide := drive(m, m.Starts[0], 2), drive(m, m.Starts[0], 6)
		for _, other := range m.Starts {
			if wide(other) == 0 || wide(other)*100 > narrow(other)*112 {
				t.Errorf("to %v is %d for a wide unit and %d for a narrow one", grid.CellAt(other), wide(other), narrow(other))
			}
		}
		colossus := drive(m, m.Starts[0], 4)
		for _, spot := range m.Spots {
			if colossus(spot) == 0 {
				t.Errorf("no way to the spot at %v", grid.CellAt(spot))
			}
		}
	})
}

func TestBasesAreRoomy(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		for seat, start := range m.Starts {
			blocked := 0
			eachCell(grid.Footprint(start, 30), func(c grid.Cell) {
				if m.At(c) != grid.Ground && start.Within(c.Centre(), 15*fixed.Cell) {
					blocked++
				}
			})
			if blocked > 0 {
				t.Errorf("%d cells within 15 of seat %d cannot be built on", blocked, seat)
			}
		}
	})
}

func TestUnitsNeverDriveUpAWall(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		eachCell(m.Bounds(), func(c grid.Cell) {
			for _, next := range []grid.Cell{{X: c.X + 1, Y: c.Y}, {X: c.X, Y: c.Y + 1}} {
				if !m.At(c).Passable() || !m.At(next).Passable() {
					continue
				}
				if rise := fixed.Abs(int(m.Levels[m.Index(c)]) - int(m.Levels[m.Index(next)])); rise > 5 {
					t.Errorf("the ground rises %d levels from %v to %v", rise, c, next)
				}
			}
		})
	})
}

func TestWrecksAreOfKnownUnitsAndCanBeReached(t *testing.T) {
	r := assets.Rules()
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		way := drive(m, m.Starts[0], 1)
		for _, w := range m.Wrecks {
			if r.Find(w.Unit) == rules.NoType || way(w.Pos) == 0 {
				t.Errorf("the wreck of a %q at %v is of no use", w.Unit, grid.CellAt(w.Pos))
			}
		}
	})
}

func BenchmarkOpen(b *testing.B) {
	for _, name := range Names() {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				builtin(name)
			}
		})
	}
}
