package battle

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// ambush is a duel in which the player's commander stands among enemy tanks.
func ambush(t *testing.T, annihilation bool) client.Config {
	c := apptest.Duel()
	s := &c.Setup
	s.Options.Annihilation = annihilation
	apptest.Stage(t, s, func(w apptest.World) {
		for i := range int32(40) {
			w.Put(1, "tank", corner(15+i/10, 5+i%10))
		}
	})
	return c
}

func (u *user) awaitPeril(c client.Config) *Battle {
	u.Play(c)
	u.Step()
	b := u.battle()
	u.Control("Peril")
	b.Send(client.Pause(true))
	u.Await("the pause", func() bool { return b.State.Paused })
	return b
}

func TestTheCommandersDangerOutranksHintsAndLeadsThere(t *testing.T) {
	onEveryScreen(t, func(t *testing.T, u *user) {
		b := u.awaitPeril(ambush(t, false))
		u.CheckLayout("the commander's danger")
		if b.Hint.Title != "" || !u.Shows("without it you are out") {
			t.Errorf("beside the hint %q, the screen says %q", b.Hint.Title, u.UI.Texts())
		}
		commander := apptest.Find(b.Board, "commander")
		if !slices.Contains(b.Beacons, board.Beacon{At: commander.Pos, Colour: widget.Bad}) {
			t.Errorf("no beacon marks it: %v", b.Beacons)
		}
		b.Control.Deselect()
		b.LookAt(fixed.Vec{X: 48 * fixed.Cell, Y: 48 * fixed.Cell})
		u.push("Peril")
		if !slices.Equal(b.Control.Selection(), []order.UnitID{commander.ID}) {
			t.Errorf("the notice selected %v", b.Control.Selection())
		}
		u.Await("the commander to be in sight", func() bool { return u.UI.Window().Contains(b.OnScreen(commander.Pos)) })
	})
}

func TestTheDangerShowsWithoutHintsAndInAnnihilationsOwnWords(t *testing.T) {
	u := newUser(t)
	u.Settings.Hints = false
	u.awaitPeril(ambush(t, true))
	u.Read("you get no other")
}

func TestTheCommandersTileShowsItsHealthInPeace(t *testing.T) {
	u, _ := inTeams(t)
	u.Read("100%")
}
