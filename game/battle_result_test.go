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
			u.read("At " + hud.Clock(b.ending.tick))
		}
		u.click("Watch the replay")
		u.await("the replay", func() bool {
			r, ok := u.scene.(*replay)
			return ok && r.recording.Setup.Seed == setup.Seed && r.recording.Outcome().Over
		})
	}
}

func TestADefeatedPlayerIsOfferedAnotherSeatAndNotToContinue(t *testing.T) {
	u, b := inTeams(t)
	b.give(order.Command{Kind: order.Resign})
	u.click("Main menu")
	<-b.view.runner.Done()
	menu := &title{}
	u.show(menu)
	u.await("the last match", func() bool { return menu.last.entry != nil && u.records.previews.of(u.app, *menu.last.entry) != nil })
	if u.step(); u.shows("Continue") {
		t.Error("the title offers to go on")
	}
	u.click("Saves and replays")
	u.read("Defeat")
	u.click("Take a seat", "Play alone")
	if b = u.battle(); b.seat == 0 || !b.playing() {
		t.Errorf("it goes on in seat %d", b.seat)
	}
}
