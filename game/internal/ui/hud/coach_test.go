package hud

import (
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

// advise shows a coach the same frame for a while.
func advise(c *Coach, f *view.Frame, e Economy, ticks fixed.Tick) Hint {
	r, m := assets.Rules(), grid.New(48, 48)
	for range ticks {
		f.Tick++
		c.Observe(r, m, f, &e)
	}
	return c.Advice()
}

func TestAdviceWaitsExplainsAndGoesAway(t *testing.T) {
	r := assets.Rules()
	wasting := Economy{Mass: Gauge{Supply: Wasting, Wasted: 7}, Pace: 100}
	for _, c := range []struct {
		unit string
		e    Economy
		want string
	}{
		{"commander", Economy{Energy: Gauge{Supply: Short, Income: 20, Demand: 80}, Pace: 25},
			"asks for 80 energy a second, and you make 20"},
		{"commander", Economy{Mass: Gauge{Supply: Short, Income: 3, Demand: 12}, Pace: 25},
			"asks for 12 mass a second, and you make 3"},
		{"commander", Economy{Mass: Gauge{Supply: Short}, Pace: 90}, ""},
		{"commander", wasting, "lose 7 mass a second. Build a factory"},
		{"land_factory", wasting, "factory is idle"},
	} {
		var coach Coach
		f := frameOf(r, c.unit)
		if early := advise(&coach, f, c.e, 2*fixed.Second); early != (Hint{}) {
			t.Errorf("after two seconds: %+v", early)
		}
		got := advise(&coach, f, c.e, wastePatience).Text
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("got %q, want %q", got, c.want)
		}
		if late := advise(&coach, f, Economy{}, adviceLinger+1); late != (Hint{}) {
			t.Errorf("once it is mended: %+v", late)
		}
	}
}

func TestTheHuntLeadsToTheLastSightingAndThenToUnseenGround(t *testing.T) {
	r := assets.Rules()
	var coach Coach
	empty := frameOf(r, "tank")
	if got := advise(&coach, empty, Economy{}, 2*huntPatience); got != (Hint{}) {
		t.Errorf("before any enemy was seen: %+v", got)
	}
	base, last := frameOf(r, "commander"), grid.Cell{X: 40, Y: 40}.Corner()
	base.Tick, base.Ghosts = empty.Tick, make([]view.Ghost, baseSize)
	base.Units[0].Owner, base.Units[0].Pos = 1, last
	if got := advise(&coach, base, Economy{}, 2*huntPatience); got != (Hint{}) {
		t.Errorf("while the base stands: %+v", got)
	}
	empty.Tick = base.Tick
	if got := advise(&coach, empty, Economy{}, huntPatience); !got.Marked || got.Mark != last {
		t.Errorf("once it has fallen: %+v", got)
	}
	empty.Sight = view.Coverage{Width: 24, Height: 24, Bits: make([]uint64, 24)}
	for y := 12; y < 24; y++ {
		empty.Sight.Bits[y] = 1<<24 - 1
	}
	if got := advise(&coach, empty, Economy{}, 1); got.Mark != (grid.Cell{X: 42, Y: 18}).Corner() {
		t.Errorf("with the south in sight: %+v", got)
	}
}

func TestAnAirRaidIsExplainedUnlessAntiAirIsThere(t *testing.T) {
	r := assets.Rules()
	for guard, want := range map[string]string{"tank": "Air raid", "mobile_aa": ""} {
		f := &view.Frame{Players: []view.Player{{Team: 0}, {Team: 1}}, Events: []view.Event{{Kind: view.Attacked}}}
		f.Units = []view.Unit{{Type: r.Find(guard)}, {Owner: 1, Type: r.Find("bomber")}}
		if got := advise(new(Coach), f, Economy{}, 1); got.Title != want || want != "" && got.Build != r.Find("aa_turret") {
			t.Errorf("beside a %s: %+v", guard, got)
		}
	}
}

func TestAWoundedCommanderIsMentionedUntilItIsRepaired(t *testing.T) {
	var coach Coach
	f := frameOf(assets.Rules(), "commander")
	f.Units[0].Health = 1500
	if got := advise(&coach, f, Economy{}, woundPatience+1); got.Title != "Repair your commander" {
		t.Errorf("got %+v", got)
	}
	f.Units[0].Health++
	if got := advise(&coach, f, Economy{}, adviceLinger+1); got != (Hint{}) {
		t.Errorf("while it is repaired: %+v", got)
	}
}
