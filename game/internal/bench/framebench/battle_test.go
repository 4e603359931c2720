package framebench

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestTheBattleIsMixedAndUnderWayWhenMeasuringStarts(t *testing.T) {
	b, err := Stage(assets.Rules(), 601)
	if err != nil {
		t.Fatal(err)
	}
	f, types := b.Frame(), map[rules.TypeID]bool{}
	for _, u := range f.Units {
		types[u.Type] = true
	}
	// Beams kill in the very first tick.
	if placed := len(f.Units) + len(f.Wrecks); placed != 601 || len(types) != len(army) {
		t.Errorf("%d units of %d types, want 601 of %d", placed, len(types), len(army))
	}
	for b.Frame().Tick < FightingFrom {
		b.Step()
	}
	if f = b.Frame(); len(f.Shots) < 20 || len(f.Wrecks) == 0 {
		t.Errorf("%d shots in the air and %d wrecks", len(f.Shots), len(f.Wrecks))
	}

	dead := len(f.Wrecks)
	if err := b.Reinforce(); err != nil {
		t.Fatal(err)
	}
	if f = b.Frame(); len(f.Units)+len(f.Wrecks)-dead < 601 {
		t.Errorf("%d units after reinforcing", len(f.Units))
	}
}
