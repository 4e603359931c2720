package framebench

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/sim/rules"
)

func TestTheBattleIsMixedAndUnderWayWhenMeasuringStarts(t *testing.T) {
	b, err := Stage(601)
	if err != nil {
		t.Fatal(err)
	}
	newest := func() (f *client.Frame) {
		for next := b.NextFrame(); next != nil; next = b.NextFrame() {
			f = next
		}
		return f
	}
	f, types := newest(), map[rules.TypeID]bool{}
	for _, u := range f.Units {
		types[u.Type] = true
	}
	// Beams kill in the very first tick. The spotters come on top.
	const spotters = 2
	if placed := len(f.Units) + len(f.Wrecks); placed != 601+spotters || len(types) != len(army)+1 {
		t.Errorf("%d units of %d types, want 601 of %d", placed, len(types), len(army))
	}
	for b.Status().Tick < FightingFrom {
		b.Step()
	}
	f = newest()
	if len(f.Shots) < 20 || len(f.Wrecks) == 0 {
		t.Errorf("%d shots in the air and %d wrecks", len(f.Shots), len(f.Wrecks))
	}

	dead := len(f.Wrecks)
	if err := b.Reinforce(); err != nil {
		t.Fatal(err)
	}
	f = newest()
	if len(f.Units)+len(f.Wrecks)-dead < 601+spotters {
		t.Errorf("%d units after reinforcing", len(f.Units))
	}
}
