package match

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/fixed"
)

func TestBattlesAreThePeaksOfTheFighting(t *testing.T) {
	rec := &Recording{Record: &record.Record{Snapshots: make([]record.Snapshot, 1)}}
	for tick := fixed.Tick(0); tick < 6000; tick += checkEvery {
		lost := map[fixed.Tick]int32{1000: 900, 1020: 2000, 1060: 900, 1200: 1500, 2500: 30, 4000: 3000}[tick]
		rec.Spans = append(rec.Spans, record.Span{From: tick, To: tick + checkEvery, Check: record.Check{Destroyed: lost, Place: fixed.Vec{X: fixed.Dist(tick)}}})
	}
	want := []Battle{{960, 1080, fixed.Vec{X: 1020}, 3800}, {3960, 4020, fixed.Vec{X: 4000}, 3000}}
	if got := rec.Battles(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
