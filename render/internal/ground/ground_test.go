package ground

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestTheShadersCompileForEveryPalette(t *testing.T) {
	for palette := grid.Temperate; palette <= grid.Volcanic; palette++ {
		m := grid.New(16, 16)
		m.Palette = palette
		baked, _ := terrain.Bake(t.Context(), m, func(float64) {})
		New(m, baked).Close() // it panics on an error
	}
}

func (a area) size() float64 { return (a.high.X - a.low.X) * (a.high.Y - a.low.Y) }

func visibleFrom(cam *camera.Camera) area {
	low, high := cam.View().Bounds()
	return area{low, high}.intersect(area{high: camera.Place{X: grid.MaxSide, Y: grid.MaxSide}})
}

func TestTheScreenIsAlwaysCoveredByTilesThatHoldWhatItShows(t *testing.T) {
	for _, screen := range [][3]int{{1280, 720, 1}, {3840, 2160, 2}, {7680, 4320, 3}} {
		rng, c, cam := rand.New(rand.NewPCG(1, 2)), newCache(), camera.New(grid.MaxSide, grid.MaxSide)
		cam.Resize(screen[0], screen[1], float64(screen[2]))
		painted := map[*slot]tile{}
		for frame := range 1500 {
			switch rng.IntN(12) {
			case 0:
				cam.LookAt(camera.Place{X: rng.Float64() * grid.MaxSide, Y: rng.Float64() * grid.MaxSide})
			case 1, 2:
				cam.Pinch(math.Exp(rng.NormFloat64()*0.6), camera.Pixel{})
			default:
				cam.Pan(rng.NormFloat64()*60, rng.NormFloat64()*60)
			}
			visible := visibleFrom(cam)
			c.plan(visible, cam.View().Scale)
			for _, s := range c.paint {
				painted[s] = s.tile
			}
			var covered float64
			for _, p := range c.show {
				covered += p.area.size()
				if from := painted[p.from].area().grow(1e-9); p.area.intersect(from) != p.area {
					t.Fatalf("%v, frame %d: %v is shown from a slot that holds %v", screen, frame, p.area, from)
				}
			}
			if math.Abs(covered/visible.size()-1) > 1e-9 || len(c.paint) > 3*paintsPerFrame {
				t.Fatalf("%v, frame %d: covered %v of %v cells, painting %d tiles",
					screen, frame, covered, visible.size(), len(c.paint))
			}
		}
	}
}

func TestAStillViewGetsSharpAndThenCostsNothing(t *testing.T) {
	for _, zoom := range []float64{0, 3, 17, camera.DefaultZoom, camera.MaxZoom} {
		c, cam := newCache(), camera.New(grid.MaxSide, grid.MaxSide)
		cam.SetZoom(zoom)
		plan := func() { c.plan(visibleFrom(cam), cam.View().Scale) }
		for range 8 {
			plan()
		}
		if allocs := testing.AllocsPerRun(5, plan); allocs > 0 || len(c.paint) > 0 {
			t.Errorf("zoom %v: %v allocations, %d tiles painted", zoom, allocs, len(c.paint))
		}
		for _, p := range c.show {
			if got := p.from.tile.scale() / cam.View().Scale; got < 0.9 || got > 2 {
				t.Fatalf("zoom %v: %.2f painted pixels to one of the screen", zoom, got)
			}
		}
	}
}

// seeing returns a frame of seat 0 that sees a square map up to so many cells from the west.
func seeing(tick fixed.Tick, side, cells int32) *view.Frame {
	sight := view.Coverage{Width: (side + 1) / 2, Height: (side + 1) / 2}
	sight.Bits = make([]uint64, sight.Stride()*sight.Height)
	for y := range sight.Height {
		for x := range (cells + 1) / 2 {
			sight.Bits[y*sight.Stride()+x/64] |= 1 << (x % 64)
		}
	}
	return &view.Frame{Tick: tick, Sight: sight}
}

func TestFogIsSoftAndHalfwayAtTheEdgeOfSight(t *testing.T) {
	f := newFog(41, 41)
	f.advance(seeing(1, 41, 20))
	for x, want := range map[float64]float32{0: 1, 17: 1, 20: 0.5, 23: 0, 41: 0} {
		for _, y := range []float64{0, 20, 41} {
			if got := f.at(camera.Place{X: x, Y: y}); math.Abs(float64(got-want)) > 0.02 {
				t.Errorf("light at (%v, %v) is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestFogLiftsOverAFewTicksAndThenRests(t *testing.T) {
	f, place := newFog(40, 40), camera.Place{X: 30, Y: 20}
	f.advance(seeing(1, 40, 10))
	for tick := fixed.Tick(2); tick <= 5; tick++ {
		before := f.at(place)
		f.advance(seeing(tick, 40, 40))
		if step := f.at(place) - before; step <= 0 || step > 0.5 {
			t.Errorf("tick %d lit it by %v", tick, step)
		}
	}
	if changed, _ := f.advance(seeing(6, 40, 40)); changed || f.at(place) != 1 {
		t.Errorf("light %v, changed %v", f.at(place), changed)
	}
}

func TestFogJumpsToAnotherSeatsSight(t *testing.T) {
	f, place := newFog(40, 40), camera.Place{X: 30, Y: 20}
	f.advance(&view.Frame{Tick: 1, Seat: view.Everyone})
	if got := f.at(place); got != 1 {
		t.Errorf("light for everyone is %v", got)
	}
	if _, jumped := f.advance(seeing(2, 40, 10)); !jumped || f.at(place) != 0 {
		t.Errorf("light %v, jumped %v", f.at(place), jumped)
	}
}

// BenchmarkFog is a tick in which the sight changes, on a map of 512 cells.
func BenchmarkFog(b *testing.B) {
	f, frames := newFog(512, 512), []*view.Frame{seeing(0, 512, 200), seeing(0, 512, 204)}
	for tick := fixed.Tick(1); b.Loop(); tick++ {
		frames[tick%2].Tick = tick
		f.advance(frames[tick%2])
	}
}
