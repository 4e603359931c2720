package maps

import (
	"flag"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
)

var sweep = flag.Int("sweep", 0, "test so many generated maps, of all sizes")

func TestGeneratedMapsAreFair(t *testing.T) {
	count, largest := 14, 130
	if *sweep > 0 {
		count, largest = *sweep, MaxSize
	}
	units := assets.Rules()
	for n := range count {
		// The steps share no factor, so that every style meets every number of players at all sizes.
		r := Recipe{Styles()[n%len(Styles())], MinPlayers + n%7, MinSize + n*101%(largest-MinSize+1), uint64(n)}
		m, err := Generate(r)
		if err != nil {
			t.Fatal(err)
		}
		if found := Check(m).Problems; len(found) > 0 || len(m.Starts) != r.Players || int(m.Width) != r.Size {
			t.Errorf("%s has %d starts, %d cells a side, and the problems %v", r, len(m.Starts), m.Width, found)
		}
		if slices.ContainsFunc(m.Wrecks, func(w grid.Wreck) bool { return units.Find(w.Unit) == rules.NoType }) {
			t.Errorf("%s has the wreck of an unknown unit", r)
		}
		if r.Players%2 == 0 {
			requireHalfTurn(t, m)
		}
		requireFairByAnotherMeasure(t, m)
	}
}

func requireFairByAnotherMeasure(t *testing.T, m *grid.Map) {
	t.Helper()
	toEnemies, nearest := make([][]int, len(m.Starts)), make([]int, len(m.Starts))
	for _, start := range m.Starts {
		way := drive(m, start, 1)
		var lengths []int
		for _, other := range m.Starts {
			lengths = append(lengths, way(other))
		}
		for n, length := range slices.Sorted(slices.Values(lengths)) {
			toEnemies[n] = append(toEnemies[n], length)
		}
	}
	for n, lengths := range toEnemies {
		if slices.Min(lengths) == 0 || slices.Max(lengths)*100 > slices.Min(lengths)*110 {
			t.Errorf("%s: the ways to enemy %d are %v", m.Name, n, lengths)
		}
	}
	for _, spot := range m.Spots {
		start := slices.MinFunc(m.Starts, func(a, b fixed.Vec) int { return int(a.Sub(spot).Len() - b.Sub(spot).Len()) })
		nearest[slices.Index(m.Starts, start)]++
	}
	if slices.Min(nearest) != slices.Max(nearest) || nearest[0] < 3 {
		t.Errorf("%s: the starts are nearest to %v spots", m.Name, nearest)
	}
}

// These must hold on every platform. They change only with the generator, and then every shared seed does.
func TestASeedAlwaysGivesTheSameMap(t *testing.T) {
	for name, want := range map[string]string{
		"highlands-2-112-1":               "361753a683adf727",
		"rivers-3-129-2":                  "daf329f79eeb02ef",
		"islands-4-160-3":                 "0ac012f0306bd847",
		"crater-5-176-4":                  "12ce4e012e8046e9",
		"canyons-6-120-5":                 "1d97e9b325e56d82",
		"lakes-7-96-18446744073709551615": "71d312fcfabda478",
	} {
		if m, err := Open(name); err != nil {
			t.Error(err)
		} else if got := Digest(m).String(); got != want || m.Name != name {
			t.Errorf("%s is %s, with the digest %s", name, m.Name, got)
		}
	}
}

func TestAGeneratedFileReadsAsTheGeneratedMap(t *testing.T) {
	for _, r := range []Recipe{{Players: 3, Size: 111, Seed: 5}, {"Crater", 2, 97, 6}} {
		file, err := GenerateFile(r)
		if err != nil {
			t.Fatal(err)
		}
		got := mustRead(t, string(file))
		if want, _ := Open(got.Name); !reflect.DeepEqual(got, want) {
			t.Errorf("the file of %s is another map", r)
		}
	}
}

func TestARecipeOutOfRangeIsNamed(t *testing.T) {
	for want, r := range map[string]Recipe{
		"2 to 8 players, not 9":             {Players: 9, Size: 200},
		"96 to 512 cells a side, not 95":    {Players: 2, Size: 95},
		`"moon"; the choices are highlands`: {Style: "moon", Players: 2, Size: 96},
	} {
		if _, err := Generate(r); !strings.Contains(lang.Error(err), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, r := range []Recipe{{Players: 2, Size: SizeFor(2)}, {Players: 7, Size: MaxSize}, {Players: 8, Size: MaxSize}} {
		b.Run(strings.Join(strings.Split(r.String(), "-")[1:3], "-"), func(b *testing.B) {
			for b.Loop() {
				r.Seed++
				if _, err := Generate(r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
