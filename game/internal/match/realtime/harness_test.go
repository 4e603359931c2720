package realtime

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

const ms = time.Millisecond

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// field is a set-up for two on a small, flat map. An empty name makes a computer's seat.
func field(names ...string) setup.Match {
	s := setup.Match{Rules: assets.Rules(), Map: grid.New(96, 96), Seed: 1}
	for i, name := range names {
		s.Map.Starts = append(s.Map.Starts, grid.Cell{X: int32(12 + 70*i), Y: 12}.Centre())
		s.Seats = append(s.Seats, setup.Seat{Name: name, Team: order.Team(i), Computer: name == "", Level: ai.Hard})
	}
	return s
}

// turn has a core that is alone take its next turn, whenever that is due.
func turn(c *match.Core) time.Duration {
	now := max(c.Deadline(), 0)
	c.Advance(now)
	return now
}

// recorded plays a match to its end, and returns its record and the checksum of each tick.
func recorded(t *testing.T, setup setup.Match, commands ...order.Command) (*record.Match, []codec.Checksum) {
	c, err := match.NewCore(client.Config{Setup: setup})
	check(t, err)
	for _, command := range commands {
		check(t, c.Submit(0, command))
	}
	w := c.Record(time.Time{})()
	var sums []codec.Checksum
	for now := time.Duration(0); !c.Closed(now); w.Add(c.Recorded(now)...) {
		sums = append(sums[:c.Tick()], c.Result().Checksum)
		now = turn(c)
	}
	w.End()
	rec, err := record.Open(record.Read(w.Bytes()))
	check(t, err)
	return rec, sums
}
