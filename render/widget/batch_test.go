package widget

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// painted is a shape or a picture, known by the red of its colour.
type painted struct {
	id     int
	covers image.Rectangle
}

func paintedInOrder(p *painter) (all []painted) {
	next := 0
	shapesUpTo := func(end int) {
		for ; next < end; next += 4 {
			a, b := p.vertices[next], p.vertices[next+3]
			covers := image.Rect(int(a.DstX), int(a.DstY), int(b.DstX), int(b.DstY))
			all = append(all, painted{int(a.ColorR*255 + 0.5), covers})
		}
	}
	for _, s := range p.steps {
		shapesUpTo(s.vertices)
		if s.picture != nil {
			covers := image.Rect(int(s.at.X), int(s.at.Y), int(s.at.Right()), int(s.at.Bottom()))
			all = append(all, painted{int(s.tint >> 24), covers})
		}
	}
	shapesUpTo(len(p.vertices))
	return all
}

func blankUI(t *testing.T) *UI {
	t.Helper()
	u, err := New()
	if err != nil {
		t.Fatal(err)
	}
	u.Begin(Input{}, 1000, 1000, 1)
	return u
}

func TestBatchingKeepsTheOrderOfAllThatOverlaps(t *testing.T) {
	u, picture := blankUI(t), ebiten.NewImage(1, 1)
	random := rand.New(rand.NewPCG(1, 2))
	for id := range 250 {
		r := Rect{float64(random.IntN(500)), float64(random.IntN(500)), float64(1 + random.IntN(90)), 40}
		colour := Colour(id<<24 | 0xff)
		if id%100 == 99 {
			u.Raise()
		}
		if random.IntN(3) == 0 {
			u.Picture(r, picture, colour)
		} else {
			u.Fill(r, 0, colour)
		}
	}
	before := paintedInOrder(&u.painter)
	u.painter.batch()
	after := paintedInOrder(&u.painter)
	for i, upper := range after {
		for _, lower := range after[:i] {
			if lower.id > upper.id && (lower.covers.Overlaps(upper.covers) || (lower.id+1)/100 != (upper.id+1)/100) {
				t.Errorf("%v has come above %v", upper, lower)
			}
		}
	}
	slices.SortFunc(after, func(a, b painted) int { return a.id - b.id })
	if !slices.Equal(before, after) {
		t.Error("something was lost or changed")
	}
}

func TestARowOfTilesTakesAsManyCallsAsOne(t *testing.T) {
	u, picture := blankUI(t), ebiten.NewImage(1, 1)
	for i := range 15 {
		tile := Rect{60 * float64(i), 0, 50, 50}
		u.Fill(tile, 3, Raised)
		u.Picture(tile, picture, White)
		u.Bar(tile.CutBottom(3, 0), 1, Good)
		u.Text(tile, "12", Body())
	}
	u.painter.batch()
	if u.Calls() != 4 {
		t.Errorf("%d calls, want one each for plates, pictures, bars and text", u.Calls())
	}
}
