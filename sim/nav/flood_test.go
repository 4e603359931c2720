package nav

import (
	"math"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

func TestAFloodForetellsWhatABuildingWouldCutOff(t *testing.T) {
	random, parted := fixed.Rand(6), 0
	var flood Flood
	for round := range 150 {
		m := randomMap(&random)
		sp, after := New(m).Space(grid.Land, 1<<(round%3)), New(m)
		site := grid.Footprint(anyFreeCell(&random, sp), 2+random.Below(20)).Intersect(m.Bounds())
		after.Block(site)
		then := after.Space(grid.Land, sp.width)
		from := anyFreeCell(&random, then)
		if !then.Fits(from) {
			continue
		}
		flood.Start(sp, from, site)
		for range 40 {
			p := anyFreeCell(&random, sp)
			want := then.Connected(from, p)
			if got := flood.Reaches(p); got != want {
				t.Fatalf("round %d: reaches %v from %v: got %v", round, p, from, got)
			}
			if !want && then.Fits(p) && sp.Connected(from, p) {
				parted++
			}
		}
		if got, want := flood.Room(math.MaxInt32), len(costsFrom(then, then.cellOf(from))); int(got) != want {
			t.Fatalf("round %d: room for %d cells, want %d", round, got, want)
		}
	}
	if parted < 20 {
		t.Errorf("only %d places were cut off, too few to tell", parted)
	}
}
