package match

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/view"
)

func threeStarts() setup.Match {
	m := grid.New(64, 64)
	for _, start := range []grid.Cell{{X: 8, Y: 8}, {X: 56, Y: 8}, {X: 56, Y: 56}} {
		m.Starts = append(m.Starts, start.Corner())
	}
	return setup.Match{Rules: assets.Rules(), Map: m, Seats: []setup.Seat{{}, {Team: 1}}}
}

func TestOptionsAndBonusesReachTheWorldThroughTheSetUpsBytes(t *testing.T) {
	sent := threeStarts()
	sent.Options, sent.Seats[1].Bonus = sim.Options{NoFog: true, Annihilation: true, HeadStart: 100}, 50
	var read setup.Match
	if err := codec.Decode(codec.Encode(nil, sent.Walk), read.Walk); err != nil || read.Options != sent.Options {
		t.Fatalf("read %+v, %v", read.Options, err)
	}
	g, err := newGame(&read, nil)
	if err != nil {
		t.Fatal(err)
	}
	var f view.Frame
	g.World.Frame(0, &f)
	if len(f.Units) != 2 || f.Players[1].Bonus != 50 {
		t.Errorf("seat 1 sees %d units, and a bonus of %d", len(f.Units), f.Players[1].Bonus)
	}
}

func TestPlacingSeatsLeavesTheSharedMapAlone(t *testing.T) {
	s := threeStarts()
	shared, was := s.Map, slices.Clone(s.Map.Starts)
	s.Place([]setup.Seat{{Start: 2}, {Start: 0}})
	if !slices.Equal(s.Map.Starts, []fixed.Vec{was[2], was[0], was[1]}) || !slices.Equal(shared.Starts, was) {
		t.Errorf("the match has %v, and the shared map %v", s.Map.Starts, shared.Starts)
	}
}
