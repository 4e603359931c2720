package play_test

import (
	"bytes"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// allies returns a game of a person, a computer on that side, and an enemy that does nothing.
func allies(t *testing.T) *play.Game {
	t.Helper()
	terrain, err := maps.ForSeats(3)
	if err != nil {
		t.Fatal(err)
	}
	world, err := sim.New(assets.Rules(), terrain, sim.Setup{Seed: 1, Teams: []order.Team{0, 0, 1}})
	if err != nil {
		t.Fatal(err)
	}
	g := &play.Game{World: world}
	g.Minds[1] = ai.New(assets.Rules(), terrain, 1, ai.Hard, 1)
	return g
}

func state(g *play.Game) []byte {
	var snapshot codec.Snapshot
	g.World.Capture(&snapshot)
	return codec.Encode(snapshot.Bytes, g.Minds[1].Walk)
}

func TestAReplayLeavesTheWorldAndTheMindsAsTheMatchDid(t *testing.T) {
	live, replay := allies(t), allies(t)
	answers := 0
	for tick := range 60 * fixed.Second {
		given := 0
		if tick == 30*fixed.Second {
			live.Give(0, order.Command{Kind: order.Ping})
			given++
		}
		turn := live.Step()
		replay.Replay(turn.Commands)
		if turn.Given != given || len(live.Waiting) > 0 || !bytes.Equal(state(live), state(replay)) {
			t.Fatalf("tick %d: %+v", tick, turn)
		}
		for _, c := range turn.Commands[turn.Given:] {
			if c.Command.Kind == order.Ping && tick >= 30*fixed.Second {
				answers++
			}
		}
	}
	if answers != 1 {
		t.Errorf("the ping got %d answers", answers)
	}
}
