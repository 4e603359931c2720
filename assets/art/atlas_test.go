package art

import (
	"bytes"
	"context"
	"errors"
	"image"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
)

func bake(r *rules.Rules) *Atlas {
	atlas, _ := Bake(context.Background(), r, func(float64) {})
	return atlas
}

var roster = sync.OnceValues(func() (*rules.Rules, *Atlas) {
	r := assets.Rules()
	return r, bake(r)
})

// sample returns the grey, the cover and the share of team colour at a place in a sprite. The team is mid-grey.
func (a *Atlas) sample(level *Level, p Vec) (grey, cover, team float32) {
	p = p.Sub(level.Corner).Times(level.Density)
	at := level.Rect.Min.Add(image.Pt(int(floor(p.X)), int(floor(p.Y))))
	if !at.In(level.Rect) {
		return 0, 0, 0
	}
	colour := a.Sheets[Colour].RGBAAt(at.X, at.Y)
	team = float32(a.Sheets[Surface].RGBAAt(at.X, at.Y).B) / 255
	return (.3*float32(colour.R)+.59*float32(colour.G)+.11*float32(colour.B))/255 + team*.4, float32(colour.A) / 255, team
}

// eachPlace visits a square about the origin, twenty times in a cell.
func eachPlace(reach float32, visit func(Vec)) {
	for y := -reach; y < reach; y += .05 {
		for x := -reach; x < reach; x += .05 {
			visit(Vec{x, y})
		}
	}
}

func TestEveryUnitHasADrawingAndAnIconOfItsOwn(t *testing.T) {
	r, atlas := roster()
	models, icons := map[*Model]string{}, map[*Sprite]string{}
	for i, u := range r.Units {
		look := atlas.Looks[i+1]
		if name := nameFor(&u); name != u.Key {
			t.Errorf("%s is drawn as %s", u.Key, name)
		}
		if other, taken := models[look.Model]; taken {
			t.Errorf("%s has the drawing of %s", u.Key, other)
		}
		if other, taken := icons[look.Icon]; taken {
			t.Errorf("%s has the icon of %s", u.Key, other)
		}
		models[look.Model], icons[look.Icon] = u.Key, u.Key
	}
}

func TestRolesDifferInGreyAtPlayingSize(t *testing.T) {
	r, atlas := roster()
	for i, u := range r.Units {
		for j, v := range r.Units[:i] {
			if u.Locomotion != v.Locomotion || designs()[u.Key].glyph == designs()[v.Key].glyph && u.IsBuilding() {
				continue // the tiers of a building are meant to be alike
			}
			a, b := atlas.Looks[i+1], atlas.Looks[j+1]
			var either, differing float32
			eachPlace(max(a.Reach, b.Reach), func(p Vec) {
				greyA, coverA, _ := atlas.sample(a.Whole.Level(16), p)
				greyB, coverB, _ := atlas.sample(b.Whole.Level(16), p)
				if coverA > .5 || coverB > .5 {
					either++
					if (coverA > .5) != (coverB > .5) || f32.Abs(greyA-greyB) > .15 {
						differing++
					}
				}
			})
			if differing < .4*either {
				t.Errorf("%s and %s differ in only %.0f%% of their area", u.Key, v.Key, 100*differing/either)
			}
		}
	}
}

func TestEveryMachineShowsItsTeamColour(t *testing.T) {
	r, atlas := roster()
	for i, u := range r.Units {
		look := atlas.Looks[i+1]
		var area, coloured float32
		eachPlace(look.Reach, func(p Vec) {
			_, cover, team := atlas.sample(look.Whole.Level(16), p)
			area, coloured = area+cover, coloured+team
		})
		if coloured < area/8 {
			t.Errorf("%s is %.0f%% team colour, want an eighth at least", u.Key, 100*coloured/area)
		}
	}
}

func TestAnUnknownUnitIsDrawnByItsRole(t *testing.T) {
	r, _ := roster()
	for key, want := range map[string]string{
		"tank": "tank", "flak": "mobile_aa", "engineer2": "engineer", "heavy_bomber": "bomber", "gunship": "gunship",
		"reactor": "generator", "strategic_gun": "gun_turret", "land_factory3": "land_factory", "extractor2": "extractor",
	} {
		u, ofAnotherClass := *r.Type(r.Find(key)), "raider"
		if u.Drives() {
			ofAnotherClass = "radar"
		}
		for _, art := range []string{"no such art", ofAnotherClass} {
			u.Art = art
			if got := nameFor(&u); got != want {
				t.Errorf("a %s with the art %q is drawn as %s, want %s", key, art, got, want)
			}
		}
	}
}

func TestADrawingIsScaledToItsUnit(t *testing.T) {
	r, _ := roster()
	small, large := *r.Type(r.Find("generator")), *r.Type(r.Find("generator"))
	large.Size, large.Radius = 6, 3*fixed.Cell
	looks := bake(&rules.Rules{Units: []rules.Unit{small, large}}).Looks
	if looks[1].Model != looks[2].Model || looks[1].Scale != 1 || looks[2].Scale != 3 {
		t.Errorf("scales %v and %v, want 1 and 3 of one model", looks[1].Scale, looks[2].Scale)
	}
}

func TestTheLargestRosterFitsEveryGraphicsCard(t *testing.T) {
	r, _ := roster()
	var large rules.Rules
	for i := range rules.MaxTypes {
		u := r.Units[i%len(r.Units)]
		u.Tier = uint8(1 + i/len(r.Units)%3)
		large.Units = append(large.Units, u)
	}
	if size := bake(&large).Sheets[Colour].Rect.Size(); size.X > 4096 || size.Y > 4096 {
		t.Errorf("the atlas is %v", size)
	}
}

func TestBakingAgainGivesTheSamePixels(t *testing.T) {
	r, _ := roster()
	few := &rules.Rules{Units: r.Units[:4]}
	first, second := bake(few), bake(few)
	for sheet := range first.Sheets {
		if !bytes.Equal(first.Sheets[sheet].Pix, second.Sheets[sheet].Pix) {
			t.Errorf("sheet %d differs", sheet)
		}
	}
}

func TestABarrelAimsAndRecoilsWhateverTheHullDoes(t *testing.T) {
	barrel := Part{Motion: Turret, Pivot: Vec{X: 1}, travel: Vec{X: -.5}, barrel: 2, Frames: []*Sprite{nil}}
	pose := Pose{Heading: Vec{0, 1}, Aims: [rules.MaxWeapons]Vec{{-1, 0}}}
	pose.Recoil[0][0] = 1
	if got := barrel.Place(&pose); got.At != (Vec{0, 1}) || got.Facing != pose.Aims[0] {
		t.Errorf("on the other barrel's shot it is %+v", got)
	}
	pose.Recoil[0][1] = 1
	if got := barrel.Place(&pose); got.At != (Vec{.5, 1}) {
		t.Errorf("on its own shot it is at %v", got.At)
	}
}

func TestPolygonsMeasureDistanceInsideAndOut(t *testing.T) {
	notched := body(2, 1, -2, 1, -1, 0)
	distances := map[Vec]float32{{3, 0}: 1, {0, -3}: 2, {1.5, 0}: -.5, {0, .75}: -.25, {-2, 0}: f32.Sqrt(.5), {0, 0}: -1}
	for p, want := range distances {
		if got := notched.distance(p.X, p.Y); f32.Abs(got-want) > 1e-5 {
			t.Errorf("at %v: got %v, want %v", p, got, want)
		}
	}
}

func BenchmarkBake(b *testing.B) {
	r := assets.Rules()
	for b.Loop() {
		b.ReportMetric(float64(bake(r).Sheets[Colour].Rect.Dy()), "rows")
	}
}

func TestLandUnitsThatTouchDoNotOverlap(t *testing.T) {
	r, atlas := roster()
	for i, u := range r.Units {
		if !u.Drives() || u.Size > 2 {
			continue // the legs of the largest straddle their neighbours
		}
		look := atlas.Looks[i+1]
		var area, outside float32
		eachPlace(look.Reach, func(p Vec) {
			_, cover, _ := atlas.sample(look.Whole.Level(16), p)
			area += cover
			if f32.Hypot(p.X, p.Y)*look.Scale > Cells(u.Radius) {
				outside += cover
			}
		})
		if outside > area/5 {
			t.Errorf("%.0f%% of a %s lies outside its radius, want a fifth at most", 100*outside/area, u.Key)
		}
	}
}

func TestEveryDesignIsListedOnce(t *testing.T) {
	listed := slices.Sorted(slices.Values(slices.Concat(names[:]...)))
	if want := slices.Sorted(maps.Keys(designs())); !slices.Equal(listed, want) {
		t.Errorf("got %v, want %v", listed, want)
	}
}

func TestBakingStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	reports := 0
	_, err := Bake(ctx, assets.Rules(), func(float64) {
		reports++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || reports != 1 {
		t.Errorf("got %v after %d units", err, reports)
	}
}

func TestAUnitWalksIfItIsDrawnWithLegs(t *testing.T) {
	r := assets.Rules()
	for _, c := range []struct {
		key, art string
		walks    bool
	}{
		{"tank", "tank", false}, {"commander", "commander", true}, {"skirmisher", "skirmisher", true},
		{"assault_walker", "assault_walker", true}, {"lancer", "lancer", true}, {"colossus", "colossus", true},
		{"tank", "skirmisher", true}, {"lancer", "tank", false}, {"lancer", "no such art", true},
	} {
		u := *r.Type(r.Find(c.key))
		u.Art = c.art
		if bake(&rules.Rules{Units: []rules.Unit{u}}).Looks[1].Walks() != c.walks {
			t.Errorf("a %s with the art %q: walks is %v", c.key, c.art, !c.walks)
		}
	}
}
