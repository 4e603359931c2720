package menus

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/replay"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestTheResultHasGraphsAndLeadsToTheReplay(t *testing.T) {
	for _, players := range []int{2, order.MaxSeats} {
		field := apptest.Meadow()
		for i := len(field.Starts); i < players; i++ {
			field.Starts = append(field.Starts, grid.Cell{X: 6 * int32(i), Y: 44}.Corner())
		}
		u := newUser(t, launch.Options{Map: field})
		setup := u.skirmish.setup()
		for i := 1; i < players; i++ {
			setup.Seats[i].Team = 1
		}
		setup.Speed = 1000
		u.Play(client.Config{Setup: setup})
		b := u.battle()
		u.Await("a sample", func() bool { return b.Frame().Tick > b.Frame().SampleInterval })
		b.View.Match.Send(client.Give{Kind: order.Resign})
		if players > 2 {
			u.Click("Totals")
		}
		u.Read("Mass killed")
		u.CheckLayout("the totals")
		for _, m := range scores.Measures {
			u.Click(lang.Text(m.Name))
			u.Read(lang.Text(m.Unit))
			u.CheckLayout(lang.Text(m.Name))
			u.Read("At " + hud.Clock(b.Status().Tick))
		}
		u.Click("Watch the replay")
		u.Await("the replay", func() bool {
			r, ok := u.Scene().(*replay.Replay)
			return ok && r.Setup.Seed == setup.Seed
		})
		u.Control("Timeline")
		u.Press(ebiten.KeyEnd)
		u.Await("its end", func() bool { return u.Scene().(*replay.Replay).Frame().Outcome.Over })
	}
}

func TestOneWhoResignsWhileAlliesFightOnGetsGraphsAtOnceAndFromTheRecord(t *testing.T) {
	u, b := inTeams(t)
	b.Send(client.SetSpeed(1000))
	u.Await("a sample", func() bool { return b.Frame().Tick > b.Frame().SampleInterval })
	b.Send(client.SetSpeed(25))
	b.Send(client.Give{Kind: order.Resign})
	u.Read("The other teams are in the fog")
	u.CheckLayout("the own team's graph")
	if !u.Shows(b.Name(2)) || u.Shows(b.Name(1)) {
		t.Errorf("the result says %q", u.UI.Texts())
	}

	u.Click("Main menu")
	<-b.View.Match.Done()
	u.Click("Saves and replays", "Scores")
	u.Read("Team 2")
	u.Click("Teams")
	u.Read(b.Name(1))
	u.Click("Close", "Watch", "Graphs")
	u.Read("Team 2")
}

func TestADefeatedPlayerIsOfferedAnotherSeatAndNotToContinue(t *testing.T) {
	u, b := inTeams(t)
	b.View.Match.Send(client.Give{Kind: order.Resign})
	u.Click("Main menu")
	<-b.View.Match.Done()
	menu := &title{Menus: u.Menus}
	u.Show(menu)
	u.Await("the last match", func() bool { return menu.last != nil && u.previews.of(u.App, *menu.last) != nil })
	u.Step()
	if u.Shows("Continue") {
		t.Error("the title offers to go on")
	}
	u.Click("Saves and replays")
	u.Read("Defeat")
	u.Click("Take a seat", "Play alone")
	b = u.battle()
	if b.Seat == 0 || !b.Playing() {
		t.Errorf("it goes on in seat %d", b.Seat)
	}
}
