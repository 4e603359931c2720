package control

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// draw presses a button and moves along a path, which takes shares from 0 to 1. The button stays down.
func (p *player) draw(button *Button, steps int, path func(along float64) fixed.Vec) {
	p.hold(button, path(0), path(0))
	for i := range steps {
		p.hover(path(float64(i+1) / float64(steps)))
	}
}

// bow is a path from (10, 30) to (40, 30) that bulges by so many cells.
func bow(depth float64) func(float64) fixed.Vec {
	return func(along float64) fixed.Vec { return at(10+30*along, 30+depth*math.Sin(math.Pi*along)) }
}

func TestADragBendsOnlyWhereItIsMeantTo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		path  func(float64) fixed.Vec
		bends bool
	}{
		"a wrist's arc":    {bow(1.5), false},
		"a tremble":        {func(a float64) fixed.Vec { return at(10+30*a, 30+random.Float64()/4) }, false},
		"too far and back": {func(a float64) fixed.Vec { return at(40-40*math.Abs(a-0.75), 30) }, false},
		"a crescent":       {bow(6), true},
		"a closed ring": {func(a float64) fixed.Vec {
			return at(30+8*math.Cos(2*math.Pi*a), 30+8*math.Sin(2*math.Pi*a))
		}, true},
		"a long scribble": {func(float64) fixed.Vec { return at(random.Float64()*80-8, random.Float64()*80-8) }, true},
	} {
		p := newPlayer(t)
		p.command("tank", "tank")
		p.draw(&p.in.Right, 3*maxTrail, c.path)
		p.letGo(&p.in.Right)
		got := p.Take().Commands[0]
		offMap := slices.ContainsFunc(got.Bends, func(b fixed.Vec) bool { return b != p.field.Clamp(b) })
		if !got.Line || len(got.Bends) > 0 != c.bends || len(got.Bends) > order.MaxBends || offMap {
			t.Errorf("%s gives %+v", name, got)
		}
		if len(p.trail) > maxTrail {
			t.Errorf("%s leaves a trail of %d", name, len(p.trail))
		}
	}
}

func TestThePreviewShowsThePlacesThatTheSimulationGives(t *testing.T) {
	for key, kind := range map[string]order.Kind{"M": order.Move, "A": order.AttackMove, "P": order.Patrol} {
		p := newMatch(t)
		p.place(me, "land_factory", at(25, 37))
		for i := range 60 {
			p.place(me, []string{"tank", "mortar", "raider"}[i%3], at(14+float64(i%10)*2, 6+float64(i/10)*2))
		}
		p.tick()
		p.key("F2", key)
		p.draw(&p.in.Left, 50, bow(8))
		preview := slices.Clone(p.marks().Curve.Places)
		p.letGo(&p.in.Left)
		check := func(when string, f *view.Frame) {
			t.Helper()
			for _, want := range preview {
				if got := f.OrdersOf(f.Unit(want.Unit))[0]; got.Kind != kind || got.Pos != want.Pos {
					t.Fatalf("%s, %s: got %+v, want %+v", key, when, got, want)
				}
			}
		}
		check("foreseen", p.Frame())
		p.tick()
		check("after the tick", &p.shown)
		if len(preview) != 60 || p.marks().Curve.Points != nil {
			t.Errorf("%s: the preview had %d places, and ends as %+v", key, len(preview), p.marks().Curve)
		}
	}
}

// draggingAnArmy has begun a line for so many units.
func draggingAnArmy(units int) *player {
	p := newPlayer(nil)
	p.field = grid.New(512, 512)
	for i := range units {
		p.add(me, []string{"tank", "mortar", "raider"}[i%3], 100+float64(i%100)*1.5, 20+float64(i/100)*1.5)
	}
	p.key("F2")
	p.hold(&p.in.Right, at(50, 300), at(60, 300))
	return p
}

func TestALargeArmysPreviewHasItsShapeAtOnceAndEveryPlaceAtRest(t *testing.T) {
	const units = 5000
	p := draggingAnArmy(units)
	p.hover(at(200, 300))
	preview := func() (count int, depth fixed.Dist) {
		for _, place := range p.marks().Curve.Places {
			count, depth = count+1, max(depth, 300*fixed.Cell-place.Pos.Y)
		}
		return count, depth
	}
	few, roughly := preview()
	p.in.Now += restTime
	p.step()
	all, depth := preview()
	if few > maxLivePlaces || all != units || fixed.Abs(roughly-depth) > depth/5 {
		t.Errorf("first %d places, %d deep, and then %d, %d deep", few, roughly, all, depth)
	}
}

// BenchmarkDrawingACurve times a drawn frame of a drag with 10,000 units selected, and reports the slowest.
func BenchmarkDrawingACurve(b *testing.B) {
	p := draggingAnArmy(10000)
	var marks Marks
	var slowest time.Duration
	for i := 0.0; b.Loop(); i++ {
		start := time.Now()
		p.in.Pointer.At = at(250+150*math.Sin(i/100), 300+40*math.Sin(i/37))
		p.step()
		p.Marks(&marks)
		slowest = max(slowest, time.Since(start))
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}
