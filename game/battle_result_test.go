package game

import (
	"testing"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestTheResultHasGraphsAndLeadsToTheReplay(t *testing.T) {
	for _, players := range []int{2, order.MaxSeats} {
		field := meadow()
		for i := len(field.Starts); i < players; i++ {
			field.Starts = append(field.Starts, grid.Cell{X: 6 * int32(i), Y: 44}.Corner())
		}
		u := newUser(t, cli.Launch{Map: field})
		setup := u.skirmish.setup(u.app)
		for i := 1; i < players; i++ {
			setup.Seats[i].Team = 1
		}
		setup.Speed = 1000
		u.play(match.Config{Setup: setup}, nil)
		b := u.battle()
		u.await("a sample", func() bool { return b.frame().Tick > b.frame().SampleInterval })
		b.give(order.Command{Kind: order.Resign})
		u.read("Mass killed")
		u.checkLayout("the totals")
		for _, g := range hud.Graphs() {
			u.click(g.Name)
			u.read(g.Unit)
			u.checkLayout(g.Name)
		}
		u.click("Watch the replay")
		u.await("the replay", func() bool {
			r, ok := u.scene.(*replay)
			return ok && r.recording.Setup.Seed == setup.Seed && r.recording.Outcome().Over
		})
	}
}
