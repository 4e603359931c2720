package render

import (
	"context"
	"math"
	"sync"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/assets/terrain"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/render/reach"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Without a window Ebitengine only queues what is drawn, so these tests look at what goes into the queue.

var baked = sync.OnceValue(func() *Battlefield {
	r, m := assets.Rules(), grid.New(32, 32)
	atlas, _ := art.Bake(context.Background(), r, func(float64) {})
	land, _ := terrain.Bake(context.Background(), m, func(float64) {})
	return NewBattlefield(NewSprites(r, atlas), m, land, shapes.Bake())
})

// rig is a battlefield that is fed frames by hand.
type rig struct {
	*Battlefield
	frame  view.Frame
	view   camera.View
	screen *ebiten.Image
}

func newRig(t testing.TB) *rig {
	t.Helper()
	b := baked()
	b.scene = scene{rules: b.scene.rules}
	b.renderer.sprites.Batch, b.renderer.marks.Batch = sheet.Batch{}, sheet.Batch{}
	return &rig{
		Battlefield: b, screen: ebiten.NewImage(64, 64),
		frame: view.Frame{Players: []view.Player{{Team: 0}, {Team: 1}}},
		view:  camera.View{Scale: 32, Width: 1024, Height: 1024, Density: 1},
	}
}

func at(x, y float64) fixed.Vec { return camera.Place{X: x, Y: y}.Vec() }

func (r *rig) add(key string, pos fixed.Vec) order.UnitID {
	id, kind := order.UnitID(1<<order.SlotBits+len(r.frame.Units)), r.scene.rules.Find(key)
	r.frame.Units = append(r.frame.Units, view.Unit{
		ID: id, Type: kind, Pos: pos, Health: r.scene.rules.Type(kind).Health, Built: view.Full,
	})
	return id
}

func (r *rig) tick() {
	r.frame.Tick++
	r.Advance(&r.frame)
	r.frame.Events = nil
}

func (r *rig) draw(fraction float64) { r.Draw(r.screen, r.view, fraction, nil) }

// quads returns how many sprites a pass adds.
func (r *rig) quads(pass func()) int {
	r.renderer.set(r.view, 1, &Overlay{})
	before := r.renderer.sprites.Len()
	pass()
	return r.renderer.sprites.Len() - before
}

func TestAUnitMovesOnEveryDrawnFrame(t *testing.T) {
	for _, framesPerTick := range []int{3, 6, 24} {
		r := newRig(t)
		r.add("tank", at(4, 4))
		r.tick()
		last, want := float32(4*32), 8/float32(framesPerTick)
		for range 3 {
			r.frame.Units[0].Pos.X += fixed.Cell / 4
			r.tick()
			for i := 1; i <= framesPerTick; i++ {
				r.draw(float64(i) / float64(framesPerTick))
				x := r.renderer.visible[rules.Driving][0].at.X
				if math.Abs(float64(x-last-want)) > 1e-3 {
					t.Fatalf("at %d frames a tick it moved %v pixels, want %v", framesPerTick, x-last, want)
				}
				last = x
			}
		}
	}
}

func TestAUnitTurnsTheShortWayPastEast(t *testing.T) {
	r := newRig(t)
	r.add("tank", at(4, 4))
	r.frame.Units[0].Heading = 350 * fixed.Degree
	r.tick()
	r.frame.Units[0].Heading = 10 * fixed.Degree
	r.tick()
	if heading := r.scene.units[0].pose(r.scene.tick, .5).Heading; heading.X < .999 {
		t.Errorf("half way it faces %v, want east", heading)
	}
}

func TestAFactoryIsNeverSeenBetweenTwoSides(t *testing.T) {
	r := newRig(t)
	r.add("land_factory", at(8.5, 8.5))
	r.tick()
	r.frame.Units[0].Heading = grid.West.Heading()
	r.tick()
	if door := r.scene.units[0].pose(r.scene.tick, .1).Heading.Right(); door.X > -.999 {
		t.Errorf("its door faces %v, want west", door)
	}
}

func TestNothingSlidesAcrossTheMap(t *testing.T) {
	for name, change := range map[string]func(*view.Frame){
		"a new unit in a dead one's slot": func(f *view.Frame) { f.Units[0].ID += 1 << order.SlotBits },
		"a seek forwards":                 func(f *view.Frame) { f.Tick += 600 },
		"a seek backwards":                func(f *view.Frame) { f.Tick -= 50 },
	} {
		r := newRig(t)
		r.frame.Tick = 100
		r.add("tank", at(4, 4))
		r.tick()
		r.frame.Units[0].Pos = at(20, 20)
		change(&r.frame)
		r.tick()
		r.draw(0)
		if got, _ := r.Where(r.frame.Units[0].ID); got != (camera.Place{X: 20, Y: 20}) {
			t.Errorf("after %s it is drawn at %v", name, got)
		}
	}
}

func TestASecondWeaponGetsATurretThatAimsAndRecoilsByItself(t *testing.T) {
	mod := assets.Rules()
	tank := mod.Type(mod.Find("tank"))
	tank.Weapons = append(tank.Weapons, tank.Weapons[0])
	mod.Units = []rules.Unit{*tank}
	atlas, _ := art.Bake(t.Context(), mod, func(float64) {})
	look := atlas.Looks[1]

	s := scene{rules: mod}
	s.advance(&view.Frame{
		Units:  []view.Unit{{ID: 1, Type: 1, Turrets: [rules.MaxWeapons]fixed.Angle{0, fixed.Quarter}}},
		Events: []view.Event{{Kind: view.Fired, Unit: 1, Type: 1, Weapon: 1}},
	})
	pose := s.units[0].pose(0, 0)
	for _, parts := range [][]art.Part{look.Parts, look.Coarse} {
		main, second := parts[len(parts)-2].Place(&pose), parts[len(parts)-1].Place(&pose)
		if main.Facing.X < .99 || main.At != (art.Vec{}) || second.Facing.Y < .99 || second.At.Y >= 0 {
			t.Errorf("the main turret is placed as %+v, and the second as %+v", main, second)
		}
	}
}

func TestTwinBarrelsRecoilInTurnAndReturn(t *testing.T) {
	r := newRig(t)
	id := r.add("heavy_tank", at(4, 4))
	for _, want := range [][2]float32{{1, 0}, {0, 1}} {
		r.frame.Events = []view.Event{{Kind: view.Fired, Unit: id, Type: r.frame.Units[0].Type}}
		r.tick()
		if got := r.scene.units[0].pose(r.scene.tick, 0).Recoil[0]; got != want {
			t.Errorf("recoil %v, want %v", got, want)
		}
		for range 10 {
			r.tick()
		}
	}
}

func TestAFactoryOpensItsDoorsForAUnitAndClosesThem(t *testing.T) {
	r := newRig(t)
	r.add("land_factory", at(10.5, 10.5))
	r.add("tank", at(10.5, 11))
	for _, step := range []struct {
		flags view.Flags
		want  float32
	}{{0, 0}, {view.RollingOut, 1}, {0, 0}} {
		r.frame.Units[1].Flags = step.flags
		for range 10 {
			r.tick()
		}
		if got := r.scene.units[0].now.open; got != step.want {
			t.Errorf("with flags %b the doors are at %v, want %v", step.flags, got, step.want)
		}
	}
}

func TestAtEveryZoomAUnitIsASpriteOrAnIcon(t *testing.T) {
	r := newRig(t)
	r.add("raider", at(4, 4))
	r.tick()
	var stages [][2]bool
	for r.view.Scale = camera.MaxZoom; r.view.Scale > .5; r.view.Scale *= .97 {
		now := [2]bool{r.quads(r.renderer.drawSurface) > 0, r.quads(func() { r.renderer.drawIcons(true) }) > 0}
		if len(stages) == 0 || stages[len(stages)-1] != now {
			stages = append(stages, now)
		}
	}
	if len(stages) != 3 || [3][2]bool(stages) != [3][2]bool{{true, false}, {true, true}, {false, true}} {
		t.Errorf("zooming out, sprite and icon show as %v", stages)
	}
}

func TestWhatIsOffTheScreenIsNotDrawn(t *testing.T) {
	r := newRig(t)
	r.view.Width = 320
	r.add("land_factory", at(28.5, 4.5))
	r.tick()
	if got := r.quads(r.renderer.drawSurface); got != 0 {
		t.Errorf("%d sprites for a factory far off the screen", got)
	}
	r.view.Width = 26.2 * 32
	if r.quads(r.renderer.drawSurface) == 0 {
		t.Error("a factory whose edge is on the screen is not drawn")
	}
}

func TestPickingFindsWhatIsDrawnUnderTheCursor(t *testing.T) {
	r := newRig(t)
	factory, tank := r.add("land_factory", at(10.5, 10.5)), r.add("tank", at(10.5, 12))
	const blip, ghost = 77, 78
	r.frame.Blips = []view.Blip{{ID: blip, Owner: 1, Pos: at(20, 20)}}
	r.frame.Ghosts = []view.Ghost{{
		ID: ghost, Owner: 1, Type: r.scene.rules.Find("radar"), Pos: at(25, 5), Built: view.Full,
	}}
	r.frame.Wrecks = []view.Wreck{{ID: 5, Type: r.scene.rules.Find("tank"), Pos: at(3, 3)}}
	r.tick()
	r.draw(1)
	for place, want := range map[camera.Place]order.UnitID{
		{X: 8.1, Y: 8.1}: factory, {X: 10.7, Y: 12}: tank, {X: 7.9, Y: 10}: 0,
		{X: 20.1, Y: 20}: blip, {X: 21, Y: 20}: 0, {X: 25.9, Y: 5}: ghost,
	} {
		if got := r.Pick(r.view, r.view.Pixel(place)); got != want {
			t.Errorf("at %v: picked %d, want %d", place, got, want)
		}
	}
	if got := r.PickWreck(r.view, r.view.Pixel(camera.Place{X: 3.2, Y: 3})); got != 5 {
		t.Errorf("picked wreck %d, want 5", got)
	}
	r.view.Scale = 3
	if got := r.Pick(r.view, r.view.Pixel(camera.Place{X: 21.5, Y: 20})); got != blip {
		t.Errorf("from afar, on the blip's icon: picked %d", got)
	}
}

func TestAGhostSharesNoAttentionWithTheUnitThatTookItsSlot(t *testing.T) {
	r := newRig(t)
	tank := r.add("tank", at(4, 4))
	ghost := tank + 1<<order.SlotBits
	r.frame.Ghosts = []view.Ghost{{
		ID: ghost, Owner: 1, Type: r.scene.rules.Find("radar"), Pos: at(25, 5), Built: view.Full,
	}}
	r.tick()
	for _, c := range []struct {
		overlay     Overlay
		tank, ghost highlight
	}{
		{Overlay{Selected: []order.UnitID{tank}, Hover: tank}, selected | hovered, 0},
		{Overlay{Selected: []order.UnitID{tank}, Hover: ghost}, selected, hovered},
		{Overlay{Hover: ghost}, 0, hovered},
		{Overlay{}, 0, 0},
	} {
		r.renderer.set(r.view, 1, &c.overlay)
		onTank, onGhost := r.renderer.highlight.to(tank), r.renderer.highlight.to(ghost)
		if onTank != c.tank || onGhost != c.ghost {
			t.Errorf("with %+v the tank has %b and the ghost %b, want %b and %b", c.overlay, onTank, onGhost, c.tank, c.ghost)
		}
	}
}

// crowd fills the rig with all types of unit, and returns an overlay with something of everything.
func (r *rig) crowd(units int) *Overlay {
	o := &Overlay{
		AllBars: true, Sites: []Site{{Type: r.scene.rules.Find("radar"), State: SiteBlocked}},
		Rings: []Ring{{Radius: 9 * fixed.Cell}}, Lines: []Line{{To: at(9, 9), Dot: true}}, Markers: []Marker{{}},
		Ranges: []Range{{Kind: SkyRange, Hostile: true, Segments: []reach.Segment{{To: art.Square(9)}}}},
		Danger: [order.MaxSeats]danger.Level{danger.Critical},
	}
	for i := range units {
		key := r.scene.rules.Units[i%len(r.scene.rules.Units)].Key
		o.Selected = append(o.Selected, r.add(key, at(float64(i%32), float64(i/32%32))))
	}
	r.tick()
	r.tick()
	return o
}

func TestDrawCallsDoNotGrowWithTheArmy(t *testing.T) {
	calls := func(units int) int {
		r := newRig(t)
		r.Draw(r.screen, r.view, 1, r.crowd(units))
		return r.renderer.sprites.Calls + r.renderer.marks.Calls
	}
	if few, many := calls(40), calls(4000); many != few || many > 6 {
		t.Errorf("%d calls for 40 units and %d for 4,000", few, many)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	r := newRig(t)
	o, s := r.crowd(500), &r.renderer
	collect := func() {
		r.scene.advance(&r.frame)
		s.set(r.view, .5, o)
		s.drawWrecks(nil)
		s.drawShadows()
		s.drawSelection()
		s.drawSurface()
		s.drawSky(nil)
		s.drawPlans(o)
		s.drawSites(o.Sites)
		s.drawIcons(true)
		s.drawBars(true)
		s.markCommanders()
		s.drawRanges(o.Ranges)
		r.occupancy.view = camera.View{}
		r.Occupied(r.view, o, camera.Pixel{}, camera.Pixel{X: 9, Y: 9})
		s.drawMarkers(o.Markers)
	}
	collect()
	s.sprites.Take()
	s.marks.Take()
	sprites, marks := s.sprites.Batch, s.marks.Batch
	if got := testing.AllocsPerRun(5, func() { s.sprites.Batch, s.marks.Batch = sprites, marks; collect() }); got != 0 {
		t.Errorf("%v allocations", got)
	}
}
