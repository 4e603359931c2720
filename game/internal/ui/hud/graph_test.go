package hud

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestIncomeIsARateAndTheRestAreTotals(t *testing.T) {
	const w = rules.Whole
	samples := []view.Sample{
		{Earned: rules.Resources{Mass: 10 * w, Energy: 100 * w}, Army: 50 * w},
		{Earned: rules.Resources{Mass: 40 * w, Energy: 200 * w}, Army: 20 * w, MassKilled: 7 * w},
	}
	end := view.Player{History: view.Span{To: 2}, Army: 5 * w}
	end.Score = view.Score{Earned: rules.Resources{Mass: 56 * w, Energy: 210 * w}, MassKilled: 90 * w}
	f := &view.Frame{Tick: 12 * fixed.Second, SampleInterval: 5 * fixed.Second, Samples: samples}
	f.Players = []view.Player{end}
	want := [][]float64{{0, 2, 6, 8}, {0, 20, 20, 5}, {0, 50, 20, 5}, {0, 0, 7, 90}}
	for i, g := range Graphs() {
		if got := g.Curves(HistoryOf(f))[0]; !slices.Equal(got, want[i]) {
			t.Errorf("%s is %v, not %v", g.Name, got, want[i])
		}
	}
	f.Tick = 10 * fixed.Second
	if !slices.Equal(HistoryOf(f).Ticks, []fixed.Tick{0, 50, 100}) {
		t.Errorf("a match that ends on a sample has the ticks %v", HistoryOf(f).Ticks)
	}
}

func TestAxesStepByRoundNumbers(t *testing.T) {
	for v, want := range map[float64]float64{0: 1, 1: 1, 1.1: 2, 3: 5, 7: 10, 100: 100, 2001: 5000} {
		if got := RoundStep(v); got != want {
			t.Errorf("%v gives %v, not %v", v, got, want)
		}
	}
}
