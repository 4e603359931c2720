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
	want := [][]float64{{0, 2, 6}, {0, 20, 20}, {0, 50, 20}, {0, 0, 7}}
	for i, g := range Graphs() {
		if got := g.Curve(samples, 5*fixed.Second); !slices.Equal(got, want[i]) {
			t.Errorf("%s is %v, not %v", g.Name, got, want[i])
		}
	}
}

func TestAxesStepByRoundNumbers(t *testing.T) {
	for v, want := range map[float64]float64{0: 1, 1: 1, 1.1: 2, 3: 5, 7: 10, 100: 100, 2001: 5000} {
		if got := RoundStep(v); got != want {
			t.Errorf("%v gives %v, not %v", v, got, want)
		}
	}
}
