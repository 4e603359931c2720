package siege

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestTheArmiesFightAtOnceAndStillDoAfterHalfAMinute(t *testing.T) {
	for _, name := range maps.Names()[:2] {
		field, err := maps.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		s, err := Build(setup.Match{Rules: assets.Rules(), Map: field, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		core, err := match.NewCore(client.Config{Setup: s.Setup})
		if err != nil {
			t.Fatal(err)
		}
		var frame view.Frame
		var now time.Duration
		var shots [8]int // in each five seconds
		for core.Tick() < 39*fixed.Second {
			now = max(now, core.Deadline())
			core.Advance(now)
			core.Frame(view.Everyone, &frame)
			shots[frame.Tick/(5*fixed.Second)] += len(frame.Shots)
		}
		for _, n := range shots {
			if n == 0 {
				t.Fatalf("%s: there is a lull: %v", name, shots)
			}
		}
		t.Log(name, shots)
	}
}
