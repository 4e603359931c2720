package blueprint

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

// usual returns a copy of the built-in rules whose types may be changed, and what a builder builds.
func usual(builder string) (*rules.Rules, []rules.TypeID) {
	r := *assets.Rules()
	r.Units = slices.Clone(r.Units)
	return &r, r.Type(r.Find(builder)).Builds
}

func requireApart(t *testing.T, l Layout) {
	t.Helper()
	bounds := grid.Rect{Max: grid.Cell{X: l.Width, Y: l.Height}}
	for i, p := range l.Pieces {
		covered := slices.ContainsFunc(l.Pieces[:i], func(o Piece) bool { return o.Site.Overlaps(p.Site) })
		if covered || p.Site.Intersect(bounds) != p.Site {
			t.Fatalf("%v does not fit among %v", p, l)
		}
	}
}

// scatter returns buildings that lie apart.
func scatter(r *rules.Rules, menu []rules.TypeID, random *rand.Rand) (pieces []Piece) {
	for range 40 {
		kind := menu[random.IntN(len(menu))]
		p := Piece{Type: kind, Site: square(grid.Cell{X: random.Int32N(20), Y: random.Int32N(15)}, r.Type(kind).Size)}
		if r.Type(kind).IsFactory() {
			p.Door = grid.South + grid.Side(random.IntN(4))
		}
		if !slices.ContainsFunc(pieces, func(o Piece) bool { return o.Site.Overlaps(p.Site) }) {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

func TestAnUpgradeIsLaidAsItsFirstTierAndAReactorIsNoGenerator(t *testing.T) {
	r, menu := usual("engineer")
	f := new(sample()).Fit(r, menu)
	want := []Change{
		{"land_factory2", r.Find("land_factory2"), r.Find("land_factory"), 1},
		{"reactor", r.Find("reactor"), rules.NoType, 1},
	}
	factory := Piece{r.Find("land_factory"), square(grid.Cell{Y: 3}, 5), grid.East}
	if !slices.Equal(f.Changes, want) || len(f.Pieces) != 4 || f.Pieces[2] != factory {
		t.Errorf("got %+v", f)
	}
}

func TestAMissingTypeIsReplacedOnlyByTheOneOfItsRoleAndSize(t *testing.T) {
	r, menu := usual("engineer2")
	solar, flak := r.Find("generator"), r.Find("aa_turret")
	r.Type(solar).Key = "solar"
	r.Type(flak).Key = "flak_tower"
	r.Type(r.Find("gun_turret")).Weapons = r.Type(flak).Weapons // so that there are two to choose from
	r.Type(r.Find("reactor")).Key = "fusion"
	r.Type(r.Find("tank")).Key = "reactor" // and that key is no building's
	r.Type(r.Find("land_factory2")).Key = "plant"
	b := sample()
	want := []Change{
		{"generator", 0, solar, 1}, {"land_factory2", 0, r.Find("land_factory"), 1},
		{"reactor", 0, r.Find("fusion"), 1}, {"aa_turret", 0, 0, 1},
	}
	if got := b.Fit(r, menu).Changes; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if !reflect.DeepEqual(b, sample()) {
		t.Errorf("the blueprint has become %+v", b)
	}
}

func TestOtherSizesKeepBuildingsApartAndLanesOpen(t *testing.T) {
	gap := func(a, b grid.Rect) int32 { return b.Min.X - a.Max.X }
	for seed := range uint64(200) {
		r, menu := usual("engineer")
		random := rand.New(rand.NewPCG(seed, 0))
		pieces := scatter(r, menu, random)
		b := New("", r, pieces)
		if f := b.Fit(r, menu); !reflect.DeepEqual(f, Fitted{Layout: layoutOf(slices.Clone(pieces))}) {
			t.Fatalf("seed %d: under its own rules it is %+v", seed, f)
		}
		for _, kind := range menu {
			r.Type(kind).Size = 1 + random.Int32N(maxSize)
		}
		f := b.Fit(r, menu)
		requireApart(t, f.Layout)
		for i := range pieces {
			for j := range pieces {
				was, is := gap(pieces[i].Site, pieces[j].Site), gap(f.Pieces[i].Site, f.Pieces[j].Site)
				if was >= 0 && is < was {
					t.Fatalf("seed %d: a gap of %d has become %d", seed, was, is)
				}
			}
		}
	}
}
