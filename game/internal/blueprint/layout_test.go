package blueprint

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/grid"
)

func TestATurnKeepsEachDoorOnItsWall(t *testing.T) {
	r, menu := usual("engineer")
	for seed := range uint64(50) {
		l := layoutOf(scatter(r, menu, rand.New(rand.NewPCG(seed, 0))))
		turned := l.Facing(grid.West)
		requireApart(t, turned)
		for i, p := range l.Pieces {
			if p.Door == grid.AnySide {
				continue
			}
			was, is := p.Site.Strip(p.Door, 1), turned.Pieces[i].Site.Strip(turned.Pieces[i].Door, 1)
			if !is.Contains(grid.Cell{X: l.Height - 1 - was.Min.Y, Y: was.Min.X}) {
				t.Fatalf("seed %d: the ground before a door was %v, and is %v", seed, was, is)
			}
		}
		if back := turned.Facing(grid.East); !reflect.DeepEqual(back, l) {
			t.Fatalf("seed %d: four turns make %v of %v", seed, back, l)
		}
	}
}

func TestADragRepeatsALayoutInItsShape(t *testing.T) {
	r, _ := usual("engineer")
	for _, c := range []struct {
		key   string
		shape Shape
		to    grid.Cell
		want  [][2]int32
	}{
		{"generator", Row, grid.Cell{X: 14, Y: 12}, [][2]int32{{9, 9}, {11, 10}, {13, 11}}},
		{"generator", Grid, grid.Cell{X: 6, Y: 12}, [][2]int32{{9, 9}, {7, 9}, {5, 9}, {5, 11}, {7, 11}, {9, 11}}},
		{"generator", Outline, grid.Cell{X: 14, Y: 6},
			[][2]int32{{9, 9}, {11, 9}, {13, 9}, {13, 7}, {13, 5}, {11, 5}, {9, 5}, {9, 7}}},
		{"generator", Outline, grid.Cell{X: 10, Y: 14}, [][2]int32{{9, 9}, {9, 11}, {9, 13}}},
		{"generator", Outline, grid.Cell{X: 10, Y: 10}, [][2]int32{{9, 9}}},
		{"land_factory", Grid, grid.Cell{X: 17, Y: 17}, [][2]int32{{8, 8}, {15, 8}, {15, 15}, {8, 15}}},
	} {
		var got [][2]int32
		from := grid.Cell{X: 10, Y: 10}.Corner()
		for corner := range Single(r, r.Find(c.key), grid.AnySide).Copies(r, c.shape, from, c.to.Corner()) {
			got = append(got, [2]int32{corner.X, corner.Y})
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("shape %d of %s to %v: got %v", c.shape, c.key, c.to, got)
		}
	}
}

func TestALaneIsAsWideAsWhatTheLastTierMakes(t *testing.T) {
	r, _ := usual("engineer")
	r.Type(r.Find("lancer")).Size = 4
	if got := Single(r, r.Find("land_factory"), grid.AnySide).lane(r); got != 4 {
		t.Errorf("got %d", got)
	}
}

func TestCopiesNeverOverlap(t *testing.T) {
	r, menu := usual("engineer")
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		l := layoutOf(scatter(r, menu, random)[:1+seed%3])
		place := func() grid.Cell { return grid.Cell{X: random.Int32N(60), Y: random.Int32N(60)} }
		var all []Piece
		for corner := range l.Copies(r, Shape(random.IntN(int(Shapes))), place().Centre(), place().Corner()) {
			for _, p := range l.Pieces {
				all = append(all, p.Moved(corner))
			}
		}
		requireApart(t, layoutOf(all))
	}
}

// orderOn reads a map on which # is rock and letters are sites, and returns the letters in build order.
func orderOn(drawing string) (letters string) {
	rows := strings.Fields(drawing)
	field := grid.Rect{Max: grid.Cell{X: int32(len(rows[0])), Y: int32(len(rows))}}
	sites := make([]grid.Rect, 0, 26)
	for letter := byte('a'); strings.IndexByte(drawing, letter) >= 0; letter++ {
		for c := range field.Cells() {
			if rows[c.Y][c.X] == letter {
				sites = append(sites, square(c, 1))
			}
		}
	}
	for _, i := range BuildOrder(sites, field, func(c grid.Cell) bool { return rows[c.Y][c.X] != '#' }) {
		letters += string(rune('a' + i))
	}
	return letters
}

func TestTheBuildOrderWallsNoSiteIn(t *testing.T) {
	for _, c := range []struct{ what, drawing, want string }{
		{"a grid is built as it was dragged", "..... .abc. .fed. .ghi. .....", "abcdefghi"},
		{"a ring closes after what is in it", "..... .abc. .hid. .gfe. .....", "abcdefgih"},
		{"a dead end is filled from its back", ".#### .abc# .####", "cba"},
		{"what nobody can touch comes first", "....### .ab.#c# ....###", "cab"},
	} {
		if got := orderOn(c.drawing); got != c.want {
			t.Errorf("%s: got %s, want %s", c.what, got, c.want)
		}
	}
}
