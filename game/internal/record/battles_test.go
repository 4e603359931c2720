package record

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
)

func TestBattlesAreThePeaksOfTheFighting(t *testing.T) {
	rec := &Match{Record: &Record{Snapshots: make([]Snapshot, 1)}}
	for tick := fixed.Tick(0); tick < 6000; tick += (2 * fixed.Second) {
		lost := map[fixed.Tick]int32{1000: 900, 1020: 2000, 1060: 900, 1200: 1500, 2500: 30, 4000: 3000}[tick]
		rec.Spans = append(
			rec.Spans,
			Span{
				From:  tick,
				To:    tick + (2 * fixed.Second),
				Check: Check{Destroyed: lost, Place: fixed.Vec{X: fixed.Dist(tick)}},
			},
		)
	}
	want := []Battle{
		{From: 960, To: 1080, Place: fixed.Vec{X: 1020}, Destroyed: 3800},
		{From: 3960, To: 4020, Place: fixed.Vec{X: 4000}, Destroyed: 3000},
	}
	if got := rec.Battles(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
