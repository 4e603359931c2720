package game

import (
	"math"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/platform/store"
)

func TestARememberedWindowOpensOnTheMonitor(t *testing.T) {
	at := func(x, y, width, height int) store.Placement {
		return store.Placement{X: x, Y: y, Width: width, Height: height}
	}
	for name, c := range map[string]struct{ last, want store.Placement }{
		"it fits":               {at(50, 60, 1200, 700), at(50, 60, 1200, 700)},
		"right of a lost one":   {at(2600, 900, 1200, 700), at(166, 68, 1200, 700)},
		"above and to the left": {at(-32000, -32000, 1200, 700), at(0, titleBar, 1200, 700)},
		"from a larger one":     {at(200, 100, 3400, 1900), at(0, titleBar, 1366, 768-titleBar)},
		"nonsense": {
			at(math.MaxInt, math.MinInt, 1, math.MaxInt),
			at(1366-leastWidth, titleBar, leastWidth, 768-titleBar),
		},
	} {
		if got := onScreen(c.last, 1366, 768); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
