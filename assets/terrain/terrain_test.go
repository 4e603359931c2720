package terrain

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// scrambled returns a map on which every cell is of any terrain: the worst case for smooth borders.
func scrambled(width, height int32) *grid.Map {
	m := grid.New(width, height)
	for i := range m.Terrain {
		m.Terrain[i], m.Levels[i] = grid.Terrain(f32.Hash(i, 0, 0)%6), grid.Level(f32.Hash(i, 1, 0))
	}
	return m
}

// plateau returns a plain with a square plateau from 12 to 28, ringed by two cells of cliff.
func plateau() *grid.Map {
	m := grid.New(40, 40)
	for i := range m.Terrain {
		x, y := i%40, i/40
		ring := min(x-12, y-12, 27-x, 27-y)
		switch {
		case ring >= 0:
			m.Levels[i] = 24
		case ring >= -2:
			m.Terrain[i], m.Levels[i] = grid.Cliff, grid.Level(24+8*ring)
		}
	}
	return m
}

func baked(m *grid.Map) *Fields { return bakeFields(m, func(float64) {}) }

func TestTheMiddleOfEveryCellShowsItsTerrain(t *testing.T) {
	for _, m := range []*grid.Map{scrambled(61, 47), plateau()} {
		f := baked(m)
		for name, region := range map[string]struct {
			field      *image.RGBA
			channel    channel
			one, other grid.Terrain
		}{
			"cliff": {f.Shape, intoCliff, grid.Cliff, grid.Cliff}, "wet": {f.Cover, intoWet, grid.Shallows, grid.Water},
			"deep": {f.Cover, intoDeep, grid.Water, grid.Water}, "rock": {f.Cover, intoRock, grid.Rock, grid.Rock},
			"forest": {f.Cover, intoForest, grid.Forest, grid.Forest},
		} {
			shown := newPlane(region.field.Rect.Dx(), region.field.Rect.Dy(), func(x, y int) float32 {
				return sample{float32(region.field.Pix[region.field.PixOffset(x, y)+int(region.channel)]) / 255}.distance(0)
			}).splined()
			for i, terrain := range m.Terrain {
				x, y := i%int(m.Width), i/int(m.Width)
				depth := shown.at(x+Margin, y+Margin)
				if terrain != region.one && terrain != region.other {
					depth = -depth
				}
				if depth < 0.15 {
					t.Fatalf("%s: the middle of cell (%d, %d), terrain %d, is %.2f cells on its own side", name, x, y, terrain, depth)
				}
			}
		}
	}
}

func TestCliffsCastTheirShadowsToTheSouthEast(t *testing.T) {
	f := baked(plateau())
	for _, c := range []struct {
		where  string
		x, y   float32
		shaded bool
	}{
		{"east", 30.5, 22, true}, {"south", 22, 30.5, true},
		{"west", 9.5, 20, false}, {"north", 20, 9.5, false}, {"top", 26.5, 26.5, false}, {"far east", 34, 22, false},
	} {
		if got := sampleAt(f.Tone, c.x, c.y).distance(intoShadow) > 0; got != c.shaded {
			t.Errorf("%s: shaded is %v", c.where, got)
		}
	}
}

func TestAPlateauIsLighterThanThePlain(t *testing.T) {
	high, low := sampleAt(baked(plateau()).Tone, 20, 20), sampleAt(baked(grid.New(40, 40)).Tone, 20, 20)
	if high[halfLight] < 1.1*low[halfLight] {
		t.Errorf("light is %.2f on the plateau and %.2f on the plain", high[halfLight], low[halfLight])
	}
}

func TestTreesAndBouldersStandOnEveryCellThatTheyBlockAndOnNoOther(t *testing.T) {
	m := scrambled(40, 40)
	f := baked(m)
	for i, terrain := range m.Terrain {
		cell := grid.Cell{X: int32(i % 40), Y: int32(i / 40)}
		var count [Marker]int
		for _, p := range f.Props(nil, cell, 0) {
			count[p.Kind]++
			if floor(p.X) != int(cell.X) || floor(p.Y) != int(cell.Y) || p.Radius+0.5*p.Height > PropReach+0.4 {
				t.Fatalf("%+v strays from %v", p, cell)
			}
		}
		if (count[Tree] > 0) != (terrain == grid.Forest) || (count[Boulder] > 0) != (terrain == grid.Rock) {
			t.Fatalf("%v, of terrain %d, has %d trees and %d boulders", cell, terrain, count[Tree], count[Boulder])
		}
	}
}

func TestWetFindsWaterOnlyWhereItIs(t *testing.T) {
	m := grid.New(40, 40)
	m.Terrain[m.Index(grid.Cell{X: 30, Y: 30})] = grid.Shallows
	f := baked(m)
	if !f.Wet(image.Rect(25, 25, 60, 60)) || f.Wet(image.Rect(-20, -20, 25, 25)) {
		t.Error("the pool is not where the map has it")
	}
}

func TestAllSceneryIsDrawnAndStaysInsideItsFrame(t *testing.T) {
	for palette := grid.Temperate; palette <= grid.Volcanic; palette++ {
		sheet := bakeScenery(palette, func(float64) {})
		for kind := Tree; kind <= Marker; kind++ {
			for variant := range variants {
				frame, covered := kind.Frame(variant), 0
				for i := range frame.Dx() * frame.Dy() {
					at := frame.Min.Add(image.Pt(i%frame.Dx(), i/frame.Dx()))
					if sheet.RGBAAt(at.X, at.Y).A == 0 {
						continue
					}
					covered++
					if !at.In(frame.Inset(1)) {
						t.Fatalf("palette %d, kind %d, variant %d touches its frame", palette, kind, variant)
					}
				}
				if covered < frame.Dx()*frame.Dy()/20 {
					t.Errorf("palette %d, kind %d, variant %d covers only %d pixels", palette, kind, variant, covered)
				}
			}
		}
	}
}

func TestThePictureShowsTheMapInProportion(t *testing.T) {
	m := grid.New(120, 60)
	for i := range m.Terrain {
		if i%120 >= 80 {
			m.Terrain[i] = grid.Water
		}
	}
	m.Spots = []fixed.Vec{grid.Cell{X: 20, Y: 30}.Corner()}
	img := Picture(m, 60)
	if got := img.Rect.Size(); got != image.Pt(60, 30) {
		t.Fatalf("size %v", got)
	}
	if c := img.RGBAAt(25, 5); c.G <= c.B {
		t.Errorf("grass is %v", c)
	}
	if c := img.RGBAAt(55, 5); c.B <= c.G {
		t.Errorf("water is %v", c)
	}
	if got, want := img.RGBAAt(10, 15), (color.RGBA{0x6f, 0xe6, 0xb4, 255}); got != want {
		t.Errorf("the mass spot is %v, want %v", got, want)
	}
	if !bytes.Equal(img.Pix, Picture(m, 60).Pix) {
		t.Error("a second picture differs")
	}
}

func TestPicturesOfAnySizeAndShape(t *testing.T) {
	for _, size := range [][2]int32{{grid.MinSide, grid.MinSide}, {grid.MinSide, grid.MaxSide}, {33, 601}} {
		m := scrambled(size[0], size[1])
		m.Spots = []fixed.Vec{{}, m.Size()}
		for _, side := range []int{1, 33, 200} {
			if img := Picture(m, side); img.Rect.Dy() != side || !img.Opaque() {
				t.Errorf("a map of %v at %d gave %v", size, side, img.Rect)
			}
		}
	}
}

// BenchmarkBake is all the work on the processor before a map of 512 cells can be drawn.
func BenchmarkBake(b *testing.B) {
	m := scrambled(512, 512)
	for b.Loop() {
		_, _ = Bake(b.Context(), m, func(float64) {})
	}
}

func BenchmarkPicture(b *testing.B) {
	m := scrambled(352, 352)
	for b.Loop() {
		Picture(m, 300)
	}
}
