package apptest

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// World is one in which a test places what it needs.
type World struct {
	*sim.World
	t     *testing.T
	rules *rules.Rules
}

// Put adds a finished unit.
func (w World) Put(seat order.Seat, key string, at fixed.Vec) order.UnitID {
	w.t.Helper()
	id, err := w.Place(seat, w.rules.Find(key), at, 0)
	if err != nil {
		w.t.Fatal(key, err)
	}
	return id
}

// Stage has a match begin with what fill adds to its world, or to a new one.
func Stage(t *testing.T, s *setup.Match, fill func(World)) {
	t.Helper()
	start := sim.Setup{Options: s.Options}
	for _, seat := range s.Seats {
		start.Teams = append(start.Teams, seat.Team)
	}
	world, err := sim.New(s.Rules, s.Map, start)
	if s.World != nil {
		world, err = sim.Restore(s.Rules, s.Map, s.World)
	}
	if err != nil {
		t.Fatal(err)
	}
	fill(World{world, t, s.Rules})
	var snapshot codec.Snapshot
	world.Capture(&snapshot)
	s.World = snapshot.Bytes
}
