package maps

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

func eachBuiltin(t *testing.T, test func(*testing.T, *grid.Map)) {
	for _, m := range Builtin() {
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

// drive returns the length of the shortest way, in tenths of a cell, that a
// square of the given size can take from a place to each other, or 0 for none.
func drive(m *grid.Map, from fixed.Vec, size int32) func(to fixed.Vec) int {
	fits := func(c grid.Cell) bool {
		ok := true
		eachCell(grid.Rect{Min: c, Max: grid.Cell{X: c.X + size, Y: c.Y + size}}, func(c grid.Cell) { ok = ok && m.At(c).Passable() })
		return ok
	}
	lengths := make([]int, len(m.Terrain))
	start := grid.Footprint(from, size).Min
	lengths[m.Index(start)] = 1
	for queue := []grid.Cell{start}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		eachCell(grid.Rect{Min: c, Max: grid.Cell{X: c.X + 1, Y: c.Y + 1}}.Grow(1).Intersect(m.Bounds()), func(next grid.Cell) {
			length := lengths[m.Index(c)] + 10
			if next.X != c.X && next.Y != c.Y {
				length += 4
			}
			known := &lengths[m.Index(next)]
			if (*known == 0 || length < *known) && fits(next) && fits(grid.Cell{X: c.X, Y: next.Y}) && fits(grid.Cell{X: next.X, Y: c.Y}) {
				*known = length
				queue = append(queue, next)
			}
		})
	}
	return func(to fixed.Vec) int { return lengths[m.Index(grid.Footprint(to, size).Min)] }
}

func TestBuiltInMapsOpenByEitherName(t *testing.T) {
	var palettes []grid.Palette
	for i, m := range Builtin() {
		palettes = append(palettes, m.Palette)
		for _, name := range []string{Names()[i], m.Name, strings.ToUpper(m.Name)} {
			if got, err := Open(name); err != nil || !reflect.DeepEqual(got, m) {
				t.Errorf("Open(%q) is not the built-in map: %v", name, err)
			}
		}
	}
	for _, p := range []grid.Palette{grid.Temperate, grid.Desert, grid.Ice, grid.Volcanic} {
		if !slices.Contains(palettes, p) {
			t.Errorf("no map has palette %d", p)
		}
	}
	if files, _ := builtinFiles.ReadDir("."); len(files) != len(Names())+1 {
		t.Errorf("%d files are embedded, for %d names and a tileset", len(files), len(Names()))
	}
}

func TestForSeatsPicksTheSmallestMapThatFits(t *testing.T) {
	for seats, want := range []int{0, 2, 2, 4, 4, 8, 8, 8, 8, 0} {
		m, err := ForSeats(seats)
		if (err != nil) != (want == 0) || err == nil && len(m.Starts) != want {
			t.Errorf("ForSeats(%d) is not a map for %d: %v", seats, want, err)
		}
	}
}

func TestMapsLookTheSameFromTheOtherSide(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		turn := func(p fixed.Vec) fixed.Vec { return m.Size().Sub(p) }
		if len(m.Starts) > 2 {
			turn = func(p fixed.Vec) fixed.Vec { return fixed.Vec{X: m.Size().Y - p.Y, Y: p.X} }
		}
		eachCell(m.Bounds(), func(c grid.Cell) {
			i, j := m.Index(c), m.Index(grid.CellAt(turn(c.Centre())))
			if m.Terrain[i] != m.Terrain[j] || m.Levels[i] != m.Levels[j] {
				t.Fatalf("cell %v differs from its twin", c)
			}
		})
		for _, places := range [][]fixed.Vec{m.Starts, m.Spots} {
			for _, p := range places {
				if !slices.Contains(places, turn(p)) {
					t.Errorf("the start or spot at %v has no twin", grid.CellAt(p))
				}
			}
		}
		for _, w := range m.Wrecks {
			if !slices.ContainsFunc(m.Wrecks, func(o grid.Wreck) bool { return o.Unit == w.Unit && o.Pos == turn(w.Pos) }) {
				t.Errorf("the wreck at %v has no twin", grid.CellAt(w.Pos))
			}
		}
		for seat := 0; seat < len(m.Starts); seat += 2 {
			if m.Starts[seat].Add(m.Starts[seat+1]) != m.Size() {
				t.Errorf("seats %d and %d are not opposite", seat, seat+1)
			}
		}
	})
}

func TestEverySeatIsEquallyNearToMass(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		share := len(m.Spots) / len(m.Starts)
		if share < 12 || share > 14 {
			t.Errorf("%d spots a player, want 12 to 14", share)
		}
		var toShare, toAll []int
		for _, start := range m.Starts {
			way := drive(m, start, grid.SpotSize)
			var lengths []int
			for _, spot := range m.Spots {
				lengths = append(lengths, way(spot))
			}
			slices.Sort(lengths)
			if lengths[3] > 130 {
				t.Errorf("the fourth spot is %d cells from the start", lengths[3]/10)
			}
			toShare, toAll = append(toShare, sum(lengths[:share])), append(toAll, sum(lengths))
		}
		for _, ways := range [][]int{toShare, toAll} {
			if slices.Max(ways)*100 > slices.Min(ways)*102 {
				t.Errorf("the seats' ways to mass differ by over 2%%: %v", ways)
			}
		}
	})
}

func sum(values []int) (total int) {
	for _, v := range values {
		total += v
	}
	return total
}

func TestTheColossusGetsEverywhereWithoutLongDetours(t *testing.T) {
	eachBuiltin(t, func(t *testing.T, m *grid.Map) {
		for _, start := range m.Starts[:min(3, len(m.Starts))] {
			// Six cells leave the four of the colossus room to steer.
			narrow, wide := drive(m, start, 2), drive(m, start, 6)
			for _, other := range m.Starts {
				if wide(other) == 0 || wide(other)*100 > narrow(other)*112 {
					t.Errorf("from %v to %v is %d for a wide unit and %d for a narrow one", grid.CellAt(start), grid.CellAt(other), wide(other), narrow(other))
				}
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
				if m.At(c) != grid.Ground {
					blocked++
				}
			})
			if blocked > 0 {
				t.Errorf("%d of the 30×30 cells around seat %d cannot be built on", blocked, seat)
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
