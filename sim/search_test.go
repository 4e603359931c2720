package sim

import (
	"flag"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// Every run tries the same cases. Others: -rapid.seed N.
func init() { _ = flag.Set("rapid.seed", "1") }

// crowdedIndex returns bodies of all sizes and three teams, around where one word of tiles meets the next.
func crowdedIndex(t *rapid.T) *index {
	x := newIndex(grid.New(160, 24))
	random := fixed.Rand(rapid.Uint64().Draw(t, "seed"))
	widest := rapid.Int32Range(1, 2200).Draw(t, "widest")
	for slot := range rapid.IntRange(0, 200).Draw(t, "count") {
		u := unit{id: order.UnitID(slot), pos: somewhere(&random)}
		u.def = &rules.Unit{}
		u.team = only(order.Team(slot % 3))
		x.add(&u, fixed.Dist(1+random.Below(widest)))
	}
	x.build()
	return &x
}

func somewhere(random *fixed.Rand) fixed.Vec {
	return fixed.Vec{X: 116*fixed.Cell + fixed.Dist(random.Below(24<<10)), Y: fixed.Dist(random.Below(24 << 10))}
}

func TestPairsAreThoseThatComparingAllWouldFind(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, gap := crowdedIndex(t), fixed.Dist(rapid.Int32Range(0, 2500).Draw(t, "gap"))
		var got, want []int32
		for a, b := range x.pairs(gap, new([]body)) {
			got = append(got, min(a, b)<<16|max(a, b))
		}
		for i, a := range x.built {
			for _, b := range x.built[i+1:] {
				if a.pos.Within(b.pos, fixed.Dist(a.radius+b.radius)+gap) {
					want = append(want, a.slot<<16|b.slot)
				}
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) {
			t.Fatalf("got %x, want %x", got, want)
		}
	})
}

func TestSearchesFindWhatLookingAtAllWould(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, random := crowdedIndex(t), fixed.Rand(rapid.Uint64().Draw(t, "search"))
		p, reach, wanted := somewhere(&random), fixed.Dist(random.Below(20<<10)), teams(random.Below(8))
		want := slices.DeleteFunc(slices.Clone(x.bodies), func(b body) bool {
			return b.team&wanted == 0 || !p.Within(b.pos, reach+fixed.Dist(b.radius))
		})
		if got := x.gather(nil, p, reach, wanted); !slices.Equal(got, want) {
			t.Fatalf("gathered %v, want %v", got, want)
		}
		nearest, bound := int64(math.MaxInt64), int64(math.MaxInt64)
		for _, b := range want {
			nearest = min(nearest, b.pos.Sub(p).LenSquared())
		}
		for b := range x.outwards(p, reach, wanted, &bound) {
			bound = b.pos.Sub(p).LenSquared()
		}
		if bound != nearest {
			t.Fatalf("the nearest outwards is at %d, want %d", bound, nearest)
		}
	})
}
