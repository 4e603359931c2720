package effects

import (
	"context"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const side = 256

var (
	texture = sync.OnceValue(shapes.Bake)
	looks   = sync.OnceValue(func() []art.Look {
		atlas, _ := art.Bake(context.Background(), assets.Rules(), func(float64) {})
		return atlas.Looks
	})
)

// bench is effects on an empty map, and the frame that is fed to them.
type bench struct {
	*Effects
	frame view.Frame
	view  camera.View
}

func newBench(t testing.TB, zoom float64) *bench {
	t.Helper()
	colours := []tint{{0, 0, 1, 1}, {1, 0, 0, 1}}
	e := New(assets.Rules(), grid.New(side, side), colours, looks(), texture())
	cam := camera.New(side, side)
	cam.SetZoom(zoom)
	b := &bench{Effects: e, view: cam.View()}
	b.frame = view.Frame{Seat: view.Everyone, Players: []view.Player{{Team: 0}, {Team: 1}}}
	return b
}

// near returns a place so many cells from the middle of the map and of the screen.
func near(x, y float32) fixed.Vec { return fixedOf(vec{X: side/2 + x, Y: side/2 + y}) }

func (b *bench) step(events ...view.Event) {
	b.frame.Tick++
	b.frame.Events = events
	b.Advance(&b.frame)
}

func (b *bench) wait(seconds int) {
	for range seconds * int(fixed.Second) {
		b.step()
	}
}

// compose builds all that a frame draws, and hands each batch to use.
func (b *bench) compose(fraction float64, use func([]ebiten.Vertex)) {
	c := b.begin(b.view, fraction)
	take := func() {
		vertices, _ := c.batch.Take()
		use(vertices)
	}
	b.addMarks(c)
	take()
	b.addClouds(c)
	take()
	c.drawShields(b.bubbles, b.shieldHits)
	take()
	b.addLights(c)
	take()
}

func (b *bench) drawn(fraction float64) (all []ebiten.Vertex) {
	b.compose(fraction, func(vertices []ebiten.Vertex) { all = append(all, vertices...) })
	return all
}

// span returns how far west and east of the middle anything is drawn, in cells.
func (b *bench) span(fraction float64) (west, east float64) {
	west, east = math.Inf(1), math.Inf(-1)
	for _, v := range b.drawn(fraction) {
		x := b.view.Place(camera.Pixel{X: float64(v.DstX)}).X - side/2
		west, east = min(west, x), max(east, x)
	}
	return west, east
}

func (b *bench) death(key string) view.Event {
	return view.Event{
		Kind: view.Died, Type: b.rules.Find(key), Pos: near(0, 0).At(b.rules.Type(b.rules.Find(key)).Altitude),
	}
}

// seeWestOf makes the frame that of seat 0, which sees up to so many cells east of the middle.
func (b *bench) seeWestOf(x int32) {
	b.frame.Seat, b.frame.Sight = 0, view.Coverage{Width: side / 2, Height: side / 2, Bits: make([]uint64, side)}
	for i := range int32(side * side / 4) {
		if i%(side/2) < (side/2+x)/2 {
			b.frame.Sight.Bits[i/64] |= 1 << (i % 64)
		}
	}
}

// war fills the frame with a tick of so many units, of all types, fighting all over the map.
func (b *bench) war(units int) {
	f, d := &b.frame, f32.Random(b.frame.Tick)
	f.Tick++
	f.Units, f.Shots = f.Units[:0], f.Shots[:0]
	f.Events = f.Events[:0]
	for i := range units {
		id := rules.TypeID(1 + i%len(b.rules.Units))
		if id == b.rules.Commander {
			id = b.rules.Find("tank")
		}
		kind, at := b.rules.Type(id), near(float32(i%100-50)*1.3, float32(i/100-units/200)*1.3)
		u := view.Unit{
			ID: order.UnitID(i + 1), Type: id, Owner: order.Seat(i % 2), Pos: at, Built: view.Full, Speed: kind.Speed,
		}
		u.Health, u.Shield = int32(d.Between(0.2, 1.5)*float32(kind.Health)), kind.Shield.Strength
		if kind.IsBuilder() {
			u.Flags, u.WorkAt = view.Building, at.Add(fixed.Vec{X: 3 * fixed.Cell})
		}
		f.Units = append(f.Units, u)
		event := view.Event{
			Type: id, Owner: u.Owner, Unit: u.ID, From: at.At(500), Pos: at.Add(fixed.Vec{X: fixed.Cell}).At(500),
		}
		if kind.Armed() && kind.Weapons[0].Kind != rules.Beam && i%2 == 0 {
			f.Shots = append(f.Shots, view.Shot{ID: uint32(i), Shooter: id, Owner: u.Owner, From: event.From, Pos: event.Pos})
		}
		if kind.Armed() && d.Between(0, 1) < 1/float32(kind.Weapons[0].Reload+4) {
			event.Kind, event.Struck = view.Fired, view.Struck(d.Between(0, 5))
			f.Events = append(f.Events, event)
			event.Kind = view.Hit
			f.Events = append(f.Events, event)
		}
		if kind.Blast.Radius == 0 && d.Between(0, 1) < 0.003 {
			event.Kind = view.Died
			f.Events = append(f.Events, event)
		}
	}
}

func TestEveryWeaponShowsItsShotAndItsImpactFromNearAndFar(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	cam := camera.New(side, side)
	for _, zoom := range []float64{camera.DefaultZoom, 0} {
		cam.SetZoom(zoom)
		b.view = cam.View()
		for i := range b.rules.Units {
			kind := &b.rules.Units[i]
			if !kind.Armed() {
				continue
			}
			b.reset()
			b.step(view.Event{
				Kind: view.Hit, Struck: view.StruckUnit, Type: rules.TypeID(i + 1), From: near(-0.4, 0).At(500),
				Pos: near(0, 0).At(500),
			})
			flying := len(b.drawn(0))
			b.step()
			if hit := len(b.drawn(0)); flying == 0 || hit == 0 {
				t.Errorf("%s at zoom %v: %d corners in flight, %d on impact", kind.Key, zoom, flying, hit)
			}
		}
	}
}

func TestAnImpactWaitsForItsShot(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	tank := b.rules.Find("tank")
	half := art.Cells(b.rules.Type(tank).Weapons[0].Speed) / 2
	b.step(view.Event{Kind: view.Hit, Type: tank, From: near(-half, 0).At(0), Pos: near(0, 0).At(0)})
	for _, list := range b.particles {
		for _, p := range list {
			if got := (p.born - b.start) / tick; got < 0.49 {
				t.Errorf("a particle of kind %d starts %.2f into the tick, and the shell lands at 0.5", p.kind, got)
			}
		}
	}
}

func TestDrawingIsAFunctionOfGameTime(t *testing.T) {
	often, once := newBench(t, camera.DefaultZoom), newBench(t, camera.DefaultZoom)
	for _, b := range []*bench{often, once} {
		b.step(b.death("heavy_tank"))
		for range 3 {
			for frame := 0; b == often && frame < 14; frame++ {
				b.drawn(float64(frame) / 14)
			}
			b.step()
		}
	}
	want := once.drawn(0.5)
	if len(want) == 0 || !slices.Equal(often.drawn(0.5), want) {
		t.Error("the picture depends on how often it was drawn")
	}
	once.Advance(&once.frame)
	if !slices.Equal(once.drawn(0.5), want) {
		t.Error("the picture moves in a pause")
	}
	end := once.drawn(1)
	once.step()
	if start := once.drawn(0); math.Abs(float64(start[len(start)-1].DstX-end[len(end)-1].DstX)) > 0.01 {
		t.Error("the picture jumps between two ticks")
	}
}

func TestExplosionsGrowWithWhatDiedAndAllPass(t *testing.T) {
	b, last := newBench(t, 12), 0.0
	for _, key := range []string{"raider", "assault_walker", "reactor", "commander"} {
		b.reset()
		b.step(b.death(key))
		b.wait(2)
		west, east := b.span(0)
		if east-west <= last {
			t.Errorf("%s spans %.1f cells, and a lesser one %.1f", key, east-west, last)
		}
		last = east - west
	}
	if shake := b.Shake(b.view, 0); shake != (camera.Pixel{}) {
		t.Errorf("still shaking by %v", shake)
	}
	b.wait(601)
	if left := len(b.drawn(0)); left > 0 {
		t.Errorf("%d corners are left", left)
	}
}

func TestACommandersDeathShowsInTheThickestBattle(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	for range 30 {
		b.war(8000)
		b.Advance(&b.frame)
	}
	b.step(b.death("commander"))
	wall := 0
	for _, p := range b.particles[highLayer] {
		if p.kind == fireball && p.born == b.start && p.travel.Len() > 7 {
			wall++
		}
	}
	flash := slices.ContainsFunc(b.particles[lightLayer], func(p particle) bool { return p.size > 12 })
	if _, lit := b.shakeAt(&b.begin(b.view, 0).screen, b.start); wall < 30 || !flash || lit < 0.5 {
		t.Errorf("%d flames in the wall, flash %v, screen lit by %.2f", wall, flash, lit)
	}
}

func TestATracerDoesNotReachBackIntoTheFog(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	b.seeWestOf(0)
	b.step()
	b.newestShot = 9
	b.frame.Shots = []view.Shot{{
		ID: 5, Shooter: b.rules.Find("interceptor"), Owner: 1, From: near(-0.1, 0).At(0), Pos: near(-3, 0).At(0),
	}}
	b.step()
	if _, east := b.span(0); east > 0.2 {
		t.Errorf("it reaches %.2f cells into the fog", east)
	}
}

func TestAWreckBurnsWhileItIsThereAndInSight(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*bench)
		burns  bool
	}{
		"left alone": {func(*bench) {}, true},
		"reclaimed":  {func(b *bench) { b.frame.Wrecks = nil }, false},
		"in the fog": {func(b *bench) { b.seeWestOf(-10) }, false},
	} {
		b := newBench(t, camera.DefaultZoom)
		b.seeWestOf(10)
		b.frame.Wrecks = []view.Wreck{{ID: 1, Pos: near(0, 0)}}
		b.step(b.death("heavy_tank"))
		c.change(b)
		b.wait(6)
		if got := len(b.particles[cloudLayer]) > 0; got != c.burns {
			t.Errorf("%s: burning is %v", name, got)
		}
	}
}

func TestAnotherPlayersFrameWipesEverythingButSeeingAllDoesNot(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	b.seeWestOf(10)
	b.step(b.death("commander"))
	b.frame.Seat = view.Everyone
	b.step()
	if len(b.drawn(0)) == 0 {
		t.Error("the loser does not see the blast")
	}
	b.frame.Seat = 1
	b.step()
	if len(b.drawn(0)) > 0 {
		t.Error("seat 1 sees what seat 0 saw")
	}
}

func TestAnAircraftFallsOntoItsWreck(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	death := b.death("bomber")
	b.frame.Wrecks = []view.Wreck{{ID: 7, Type: death.Type, Pos: near(2, 1)}}
	b.step(death)
	var last Fall
	for last = b.Falling(0)[0]; len(b.falls) > 0; b.step() {
		now := b.Falling(1)[0]
		if now.Altitude >= last.Altitude {
			t.Fatalf("it rose from %v to %v", last.Altitude, now.Altitude)
		}
		last = now
	}
	if last.Wreck != 7 || last.Altitude != 0 || last.At != art.VecOf(near(2, 1)) || len(b.particles[burnLayer]) != 1 {
		t.Errorf("it ended as %+v, with %d marks", last, len(b.particles[burnLayer]))
	}
}

func TestTrackMarksJoinUpWhenAUnitIsPushedSideways(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	for i := range 8 {
		b.frame.Units = []view.Unit{{
			ID: 1, Type: b.rules.Find("tank"), Pos: near(0.2*float32(i), 0.1*float32(i)), Speed: 200, Built: view.Full,
			Health: 300,
		}}
		b.step()
	}
	marks := b.particles[trackLayer]
	if len(marks) != 4 {
		t.Fatalf("%d marks", len(marks))
	}
	for i, mark := range marks[1:] {
		if gap := marks[i].at.Add(marks[i].travel).Sub(mark.at).Len(); gap > 0.001 {
			t.Errorf("a gap of %.2f cells after mark %d", gap, i)
		}
	}
}

func TestAHitRipplesTheShieldThatStoppedIt(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	for i, x := range []float32{-4, 4} {
		b.frame.Units = append(b.frame.Units, view.Unit{
			ID: order.UnitID(i + 1), Type: b.rules.Find("shield"), Pos: near(x, 0), Built: view.Full, Health: 400, Shield: 1,
		})
	}
	b.step(view.Event{
		Kind: view.Hit, Struck: view.StruckShield, Type: b.rules.Find("tank"), From: near(11, 0).At(0),
		Pos: near(10, 0).At(0),
	})
	if len(b.shieldHits) != 1 || b.shieldHits[0].on.id != 2 || b.shieldHits[0].at.X < 0.9 {
		t.Errorf("waves: %+v", b.shieldHits)
	}
}

func TestABlastRipplesOnlyTheShieldsThatItReachesFromOutside(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	shield := b.rules.Find("shield")
	rim := art.Cells(b.rules.Type(shield).Shield.Radius)
	for i, x := range []float32{1, rim + 1, rim + 30} {
		b.frame.Units = append(b.frame.Units, view.Unit{
			ID: order.UnitID(i + 1), Type: shield, Pos: near(x, 0), Built: view.Full, Health: 400, Shield: 1,
		})
	}
	b.step(view.Event{Kind: view.Died, Type: b.rules.Commander, Pos: near(0, 0).At(0)})
	if len(b.shieldHits) != 1 || b.shieldHits[0].on.id != 2 || b.shieldHits[0].at.X > -0.9 {
		t.Errorf("waves: %+v", b.shieldHits)
	}
}

func TestAWarStaysWithinItsBudgetAndAllocatesNothing(t *testing.T) {
	for _, zoom := range []float64{camera.DefaultZoom, 18, 0} {
		b := newBench(t, zoom)
		frame := func() {
			b.war(8000)
			b.Advance(&b.frame)
			b.compose(0.5, func(vertices []ebiten.Vertex) {
				if len(vertices) > 4*maxQuads {
					t.Fatalf("zoom %v: %d quads in a call", zoom, len(vertices)/4)
				}
			})
		}
		for range 40 {
			frame()
		}
		if allocs := testing.AllocsPerRun(10, frame); allocs > 0 {
			t.Errorf("zoom %v: %v allocations a frame", zoom, allocs)
		}
		for l, list := range b.particles {
			if len(list) > capacities[l] {
				t.Errorf("zoom %v: layer %d holds %d", zoom, l, len(list))
			}
		}
	}
}

// BenchmarkWar is 8,000 units that all fight at once: the work for a tick, and that for a drawn frame.
func BenchmarkWar(b *testing.B) {
	for _, c := range []struct {
		name string
		zoom float64
	}{{"near", camera.DefaultZoom}, {"middle", 18}, {"far", 0}} {
		e, quads := newBench(b, c.zoom), 0
		count := func(vertices []ebiten.Vertex) { quads += len(vertices) / 4 }
		for range 40 {
			e.war(8000)
			e.Advance(&e.frame)
			e.compose(0.5, count)
		}
		b.Run(c.name+"/frame", func(b *testing.B) {
			for b.Loop() {
				quads = 0
				e.compose(0.5, count)
			}
			b.ReportMetric(float64(quads), "quads")
		})
		b.Run(c.name+"/tick", func(b *testing.B) {
			for b.Loop() {
				e.frame.Tick++
				e.Advance(&e.frame)
			}
		})
	}
}

func TestAShieldHasItsOwnersColourHoweverWeak(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	for seat := range order.Seat(2) {
		b.frame.Units = append(b.frame.Units, view.Unit{
			ID: order.UnitID(seat + 1), Owner: seat, Type: b.rules.Find("shield"), Built: view.Full, Health: 400, Shield: 1,
		})
	}
	b.step()
	blue, red := b.canvas.shieldColour(b.bubbles[0].owner), b.canvas.shieldColour(b.bubbles[1].owner)
	if blue[2] < 4*blue[0] || red[0] < 4*red[2] {
		t.Errorf("blue's shield is %v, and red's %v", blue, red)
	}
}

func TestAShieldKeepsItsSizeAfterASeekBackwards(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	shield := b.rules.Find("shield")
	b.frame.Units = []view.Unit{{
		ID: 1, Type: shield, Pos: near(0, 0), Built: view.Full, Health: b.rules.Type(shield).Health, Shield: 1,
	}}
	want := camera.Cells(b.rules.Type(shield).Shield.Radius)
	for _, to := range []fixed.Tick{900, 300} {
		b.frame.Tick = to
		b.step()
		if _, radius := b.span(0); math.Abs(radius-want) > 0.01 {
			t.Errorf("at tick %d its radius is %.2f cells, want %.2f", to, radius, want)
		}
	}
}

func TestABubbleFollowsItsUnitBetweenTicks(t *testing.T) {
	b := newBench(t, camera.DefaultZoom)
	b.frame.Units = []view.Unit{{
		ID: 1, Type: b.rules.Find("shield"), Pos: near(0, 0), Built: view.Full, Health: 400, Shield: 1,
	}}
	b.step()
	b.frame.Units[0].Pos = near(1, 0)
	b.step()
	if west, east := b.span(0.25); math.Abs((west+east)/2-0.25) > 0.01 {
		t.Errorf("a quarter of the way, it reaches from %.2f to %.2f", west, east)
	}
}
