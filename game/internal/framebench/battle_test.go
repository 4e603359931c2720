package framebench

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestTheBattleIsMixedAndUnderWayWhenMeasuringStarts(t *testing.T) {
	w, _, err := stageBattle(assets.Rules(), 601)
	if err != nil {
		t.Fatal(err)
	}
	var f view.Frame
	w.Frame(view.Everyone, &f)
	types := map[rules.TypeID]bool{}
	for _, u := range f.Units {
		types[u.Type] = true
	}
	// Beams kill in the very first tick.
	if placed := len(f.Units) + len(f.Wrecks); placed != 601 || len(types) != len(army) {
		t.Errorf("%d units of %d types, want 601 of %d", placed, len(types), len(army))
	}
	for w.Tick() < fightingFrom {
		w.Step(nil)
	}
	if w.Frame(view.Everyone, &f); len(f.Shots) < 20 || len(f.Wrecks) == 0 {
		t.Errorf("%d shots in the air and %d wrecks", len(f.Shots), len(f.Wrecks))
	}
}
