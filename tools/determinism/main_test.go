package main

import (
	"io"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func mustStart(t *testing.T, r *rules.Rules, terrain *grid.Map, seed uint64) *match {
	t.Helper()
	m, err := newMatch(r, terrain, seed)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func content(t *testing.T) (*rules.Rules, *grid.Map) {
	t.Helper()
	terrain, err := maps.ForSeats(seats)
	if err != nil {
		t.Fatal(err)
	}
	return assets.Rules(), terrain
}

// The matches share their rules and map, as a rematch does.
func TestASecondMatchInOneProcessEqualsTheFirst(t *testing.T) {
	r, terrain := content(t)
	var first, second strings.Builder
	for i, out := range []io.Writer{&first, io.Discard, &second} {
		if err := mustStart(t, r, terrain, uint64(i%2)).play(out, 40*fixed.Second); err != nil {
			t.Fatal(err)
		}
	}
	again := strings.Split(second.String(), "\n")
	for i, line := range strings.Split(first.String(), "\n") {
		if line != again[i] {
			t.Fatalf("the first match had\n%s\nand the second\n%s", line, again[i])
		}
	}
}

func TestEveryWeaponFiresInTheMatch(t *testing.T) {
	r, terrain := content(t)
	m, fired := mustStart(t, r, terrain, 1), map[rules.TypeID]bool{}
	var f view.Frame
	for m.World.Tick() < defaultTicks {
		m.Step()
		m.World.Frame(view.Everyone, &f)
		for _, e := range f.Events {
			fired[e.Type] = fired[e.Type] || e.Kind == view.Fired
		}
	}
	for i := range r.Units {
		if unit := &r.Units[i]; unit.Armed() && !fired[rules.TypeID(i+1)] {
			t.Errorf("no %s fired", unit.Key)
		}
	}
}
