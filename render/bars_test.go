package render

import (
	"math/rand/v2"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/danger"
	"github.com/ackack-rts/ackack/sim/view"
)

// fills returns how full each bar is that is drawn for the rig's units.
func (r *rig) fills(o *Overlay) (shares []float32) {
	s := &r.renderer
	s.set(r.view, 1, o)
	s.drawIcons(true)
	s.drawBars(o.AllBars)
	s.markCommanders()
	sprites, _ := s.sprites.Take()
	marks, _ := s.marks.Take()
	for i := 0; i < len(sprites); i += 4 {
		if mode(sprites[i].Custom3) == gauge {
			shares = append(shares, sprites[i].Custom2)
		}
	}
	for i := 0; i < len(marks); i += 4 {
		if marks[i].Custom2 < 0 {
			shares = append(shares, -1-marks[i].Custom2)
		}
	}
	return shares
}

func (r *rig) atEveryZoom(try func()) {
	for r.view.Scale = camera.MaxZoom; r.view.Scale > .5; r.view.Scale *= .985 {
		try()
	}
}

func TestTheDamagedHaveOneBarAtEveryZoomAndTheUnhurtNone(t *testing.T) {
	for _, key := range []string{"raider", "gunship", "gun_turret"} {
		r := newRig(t)
		r.add(key, at(4, 4))
		r.add(key, at(8, 4))
		enemy := &r.frame.Units[1]
		enemy.Owner, enemy.Health = 1, enemy.Health/2
		for range 100 { // long after the hit
			r.tick()
		}
		r.atEveryZoom(func() {
			if got := r.fills(&Overlay{}); len(got) != 1 || got[0] < .49 || got[0] > .51 {
				t.Fatalf("%s, at %v pixels a cell: bars of %v", key, r.view.Scale, got)
			}
		})
	}
}

func TestWhatIsBeingBuiltCountsAsDamagedOnlyOnceItIsHit(t *testing.T) {
	r := newRig(t)
	r.add("gun_turret", at(4, 4))
	site := &r.frame.Units[0]
	site.Built = view.Full / 2
	for _, wantBars := range []int{1, 2} {
		site.Health /= 2
		r.tick()
		if got := r.fills(&Overlay{}); len(got) != wantBars || got[0] < .49 || got[0] > .51 {
			t.Errorf("with %d health it has bars of %v", site.Health, got)
		}
	}
}

func TestACommanderAlwaysHasItsBarAndInDangerAnAlarm(t *testing.T) {
	r := newRig(t)
	r.add("commander", at(4, 4))
	r.tick()
	marks := func(level danger.Level) int {
		o := &Overlay{}
		o.Danger[0] = level
		r.renderer.set(r.view, 1, o)
		r.renderer.markCommanders()
		vertices, _ := r.renderer.marks.Take()
		return len(vertices)
	}
	r.atEveryZoom(func() {
		if got := r.fills(&Overlay{}); len(got) != 1 || got[0] != 1 {
			t.Fatalf("at %v pixels a cell: bars of %v", r.view.Scale, got)
		}
		if safe := marks(danger.Safe); marks(danger.Scratched) != safe || marks(danger.Endangered) <= safe {
			t.Fatalf("at %v pixels a cell its alarm does not follow its danger", r.view.Scale)
		}
	})
}

func TestWhereverAUnitOrItsBarIsDrawnInATickCountsAsOccupied(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		r, o := newRig(t), &Overlay{}
		units := r.scene.rules.Units
		r.add(units[random.IntN(len(units))].Key, at(6, 6))
		u := &r.frame.Units[0]
		u.Health /= 2
		r.tick()
		if !r.scene.rules.Type(u.Type).IsBuilding() {
			u.Pos = at(5+2*random.Float64(), 5+2*random.Float64())
		}
		r.tick()
		r.view.Density = float64(1 + random.IntN(2))
		r.view.Scale = r.view.Density * (2 + 30*random.Float64()*random.Float64())
		r.view.Corner = camera.Place{X: -100 / r.view.Scale, Y: -100 * (1 + random.Float64()) / r.view.Scale}
		s := &r.renderer
		s.set(r.view, random.Float32(), o)
		s.drawIcons(true)
		s.drawBars(false)
		icons, _ := s.sprites.Take()
		bars, _ := s.marks.Take()
		check := func(quads []ebiten.Vertex, margin float32) {
			for i, v := range quads {
				// From a quad's corner towards its middle, past its empty margin.
				x, y := v.DstX+margin*float32(1-i%2*2), v.DstY+margin*float32(1-i/2%2*2)
				if p := (camera.Pixel{X: float64(x), Y: float64(y)}); !r.Occupied(r.view, o, p, p) {
					t.Fatalf("%s in %+v: %v counts as free", r.scene.rules.Type(u.Type).Key, r.view, p)
				}
			}
		}
		check(icons, 2*s.density)
		check(bars, fringe+1)
		far := camera.Pixel{X: 900, Y: 900}
		if place, _ := r.Where(u.ID); !r.Occupied(r.view, o, r.view.Pixel(place), far) || r.Occupied(r.view, o, far, far) {
			t.Fatalf("%s in %+v: its place is free, or all else is taken", r.scene.rules.Type(u.Type).Key, r.view)
		}
	}
}
