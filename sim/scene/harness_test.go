package scene

import (
	"errors"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// sources have the built-in rules, and the map "meadow", with a mass spot at (10, 10).
func sources() Sources {
	missing := errors.New("it is not there")
	return Sources{
		Rules: func(file string) (*rules.Rules, error) {
			if file != "" {
				return nil, missing
			}
			return assets.Rules(), nil
		},
		Map: func(name string) (*grid.Map, error) {
			if name != "meadow" {
				return nil, missing
			}
			m := grid.New(32, 32)
			m.Starts, m.Spots = []fixed.Vec{at(4, 4)}, []fixed.Vec{at(10, 10)}
			return m, nil
		},
	}
}

func at(x, y float64) fixed.Vec {
	return fixed.Vec{X: fixed.Dist(x * float64(fixed.Cell)), Y: fixed.Dist(y * float64(fixed.Cell))}
}

func parse(t testing.TB, text string) *Scene {
	t.Helper()
	s, err := Parse([]byte(text), sources())
	if err != nil {
		t.Fatal(lang.Error(err))
	}
	return s
}

func staged(t testing.TB, text string) *Run {
	t.Helper()
	r, err := Stage(parse(t, text))
	if err != nil {
		t.Fatal(lang.Error(err))
	}
	return r
}

func played(t testing.TB, text string) *Run {
	t.Helper()
	r := staged(t, text)
	for game := (play.Game{World: r.World, Director: r}); !r.Over(); {
		game.Step()
	}
	return r
}

func (r *Run) frame() *view.Frame {
	var f view.Frame
	r.World.Frame(view.Everyone, &f)
	return &f
}

func (r *Run) checksum() codec.Checksum {
	var snapshot codec.Snapshot
	r.World.Capture(&snapshot)
	return snapshot.Sum()
}

func wantAllHeld(t *testing.T, text string) {
	t.Helper()
	verdicts := played(t, text).Verdicts()
	if len(verdicts) == 0 {
		t.Error("the scene expects nothing")
	}
	for _, v := range verdicts {
		if !v.Held {
			t.Error(lang.Message(v.Message()))
		}
	}
}
