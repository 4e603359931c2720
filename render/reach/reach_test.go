package reach

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// mesa has a plateau two cells high on its western half.
func mesa(side int32) *grid.Map {
	m := grid.New(side, side)
	for i := range m.Levels {
		m.Levels[i] = 16
		if int32(i)%side < side/2 {
			m.Levels[i] = 48
		}
	}
	return m
}

func (o *Outline) traceAll(m *grid.Map, circles []Circle, merged bool) {
	for o.Trace(m, circles, merged); !o.Continue(); {
	}
}

func gunAt(m *grid.Map, x, y float64, radius fixed.Dist) Circle {
	at := fixed.Vec{X: fixed.Dist(x * float64(fixed.Cell)), Y: fixed.Dist(y * float64(fixed.Cell))}
	return Circle{Centre: at, Radius: radius * fixed.Cell, Height: m.HeightAt(at)}
}

// depthAt is by how many cells the nearest gun could still reach beyond a point.
func depthAt(m *grid.Map, circles []Circle, p art.Vec) float32 {
	deepest := float32(math.Inf(-1))
	for _, c := range circles {
		reach := art.Cells(rules.ReachFrom(c.Radius, c.Height, heightAt(m, p)))
		deepest = max(deepest, reach-p.Sub(art.VecOf(c.Centre)).Len())
	}
	return deepest
}

func distanceTo(segments []Segment, p art.Vec) float32 {
	nearest := float32(math.Inf(1))
	for _, s := range segments {
		way, off := s.To.Sub(s.From), p.Sub(s.Centre).Sub(s.From)
		along := max(0, min((way.X*off.X+way.Y*off.Y)/max(way.X*way.X+way.Y*way.Y, 1e-9), 1))
		nearest = min(nearest, off.Sub(way.Times(along)).Len())
	}
	return nearest
}

func TestARingBulgesWhereTheGroundFallsAway(t *testing.T) {
	m := mesa(64)
	var o Outline
	o.traceAll(m, []Circle{gunAt(m, 30, 32, 9)}, false)
	for _, p := range []art.Vec{{X: 21, Y: 32}, {X: 30, Y: 23}, {X: 41, Y: 32}} {
		if got := distanceTo(o.Segments, p); got > .02 {
			t.Errorf("it misses %v by %v", p, got)
		}
	}
	o.traceAll(m, []Circle{gunAt(m, 36, 32, 9)}, false)
	if got := distanceTo(o.Segments, art.Vec{X: 27, Y: 32}); got > .02 {
		t.Errorf("uphill it is %v off", got)
	}
}

func TestRingsThatAreNotMergedStayWhole(t *testing.T) {
	m := mesa(64)
	var o Outline
	o.traceAll(m, []Circle{gunAt(m, 12, 32, 9), gunAt(m, 12, 32, 4)}, false)
	if len(o.Segments) != 2*octants*finestSteps {
		t.Errorf("%d segments", len(o.Segments))
	}
}

func TestTwinsDoNotHideEachOther(t *testing.T) {
	m := mesa(64)
	var o Outline
	o.traceAll(m, []Circle{gunAt(m, 30, 32, 9), gunAt(m, 30, 32, 9)}, true)
	if len(o.Segments) < octants*finestSteps {
		t.Errorf("%d segments", len(o.Segments))
	}
}

func army(m *grid.Map, random *rand.Rand, count int, side float64) (circles []Circle) {
	radii := []fixed.Dist{5, 7, 7, 7, 6, 9, 10, 14, 7, 7, 9, 24}
	for i := range count {
		corner := (float64(m.Width) - side) / 2
		c := gunAt(m, corner+side*random.Float64(), corner+side*random.Float64(), radii[random.IntN(len(radii))])
		c.Unit = order.UnitID(i + 1)
		circles = append(circles, c)
	}
	return circles
}

func TestAUnionsOutlineIsAllOfItsEdgeAndNothingElse(t *testing.T) {
	m := mesa(160)
	var o Outline
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		circles := army(m, random, 2+random.IntN(150), 5+90*random.Float64())
		o.traceAll(m, circles, true)
		for _, s := range o.Segments {
			for _, end := range []art.Vec{s.From, s.To} {
				if depth := depthAt(m, circles, s.Centre.Add(end)); math.Abs(float64(depth)) > .5 {
					t.Fatalf("seed %d: %v lies %v inside", seed, s.Centre.Add(end), depth)
				}
			}
		}
		// A ray from afar meets the outline where it first comes into reach.
		for range 40 {
			way, p := art.Facing(random.Float32()*2*math.Pi).Times(.1), art.VecOf(circles[0].Centre)
			for p = p.Sub(way.Times(1800)); depthAt(m, circles, p) < 0; {
				p = p.Add(way.Times(max(1, -10*(depthAt(m, circles, p)+2))))
			}
			if got := distanceTo(o.Segments, p); got > 1.2 {
				t.Fatalf("seed %d: the edge at %v is %v from the outline", seed, p, got)
			}
		}
	}
}

func TestACrowdHasOneOutlineAndAllocatesNothing(t *testing.T) {
	m := mesa(200)
	circles := army(m, rand.New(rand.NewPCG(1, 0)), 4000, 80)
	var o Outline
	trace := func() {
		circles[0].Centre.X ^= 1
		o.traceAll(m, circles, true)
	}
	trace()
	if got := testing.AllocsPerRun(3, trace); got != 0 || len(o.Segments) > 500 {
		t.Errorf("%v allocations, and %d segments", got, len(o.Segments))
	}
}

func BenchmarkOutline(b *testing.B) {
	m := mesa(512)
	for name, side := range map[string]float64{"10,000 in a crowd": 125, "10,000 all over the map": 500} {
		circles := army(m, rand.New(rand.NewPCG(1, 0)), 10_000, side)
		b.Run(name, func(b *testing.B) {
			var o Outline
			for b.Loop() {
				circles[0].Centre.X ^= 1
				o.traceAll(m, circles, true)
			}
		})
	}
}
