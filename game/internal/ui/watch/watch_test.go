package watch_test

import (
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

var fourOnFour = []order.Team{0, 0, 0, 0, 1, 1, 1, 1}

// bothWays runs a test in the viewer, and as the spectator of a live match.
func bothWays(t *testing.T, teams []order.Team, test func(*user)) {
	t.Run("in the viewer", func(t *testing.T) { test(inViewer(t, teams)) })
	t.Run("live", func(t *testing.T) { test(spectating(t, teams)) })
}

func TestTheStandingsAndGraphsFitEveryKindOfMatchAndScreen(t *testing.T) {
	for _, teams := range [][]order.Team{{0, 1}, fourOnFour, {0, 0, 1, 1, 2, 2, 3, 3}, {0, 1, 2, 3, 4, 5, 6, 7}} {
		bothWays(t, teams, func(u *user) {
			allied := len(slices.Compact(slices.Clone(teams))) < len(teams)
			if u.Shows("Team 2") != allied || !u.Shows(u.board.Name(1)) {
				u.T.Errorf("with the teams %v it says %q", teams, u.UI.Texts())
			}
			u.Strike("G")
			u.pick(0, "land_factory")
			u.CheckLayout("the graphs")
			u.Strike("S")
			u.CheckLayout("the totals")
			u.Strike("Escape", "Escape")

			u.CheckTargets("the folded standings")
			u.Touch("Standings")
			u.Control("Player 2")
			u.CheckTargets("the standings")
			u.Touch("Graphs")
			u.CheckTargets("the totals")
			u.Touch("Army")
			u.CheckTargets("the graphs")
		})
	}
}

func TestTheStandingsSumUpTeamsAndTellNothingThatTheFogHides(t *testing.T) {
	bothWays(t, fourOnFour, func(u *user) {
		// Each seat has as many tanks as its number.
		u.Read(u.worth(10) + " Team 1")
		u.Read(u.worth(26) + " Team 2")
		u.Read("72%")

		u.Click("Watch seat 2")
		u.Read("In the fog Team 2")
		u.Strike("G")
		if u.Shows(u.worth(26)) || u.Shows("72%") || !u.Shows(u.worth(10)+" Team 1") || u.board.Followed != 1 {
			u.T.Errorf("it follows seat %d, and says %q", u.board.Followed, u.UI.Texts())
		}
		u.Strike("Digit8")
		u.Read("is in the fog")
		u.Strike("V")
		u.Read("72%")
		u.Strike("P")
		u.Strike("Escape")
		if u.Shows("Team 1") || !u.Shows("72%") {
			u.T.Errorf("folded, it says %q", u.UI.Texts())
		}
	})
}

func TestAFingerGoesToACommanderAndAHoldTakesItsView(t *testing.T) {
	u := inViewer(t, fourOnFour)
	u.TakeUp(apptest.Slates()[0])
	u.Touch("Standings", "Player 7")
	u.wantInSight(u.find(6, "commander"))
	u.Hold("Player 6", func() {})
	u.Await("the view", func() bool { return u.board.Watched == 5 })
	u.Touch("No fog")
	u.Await("no fog", func() bool { return u.board.Watched == view.Everyone })
}

func TestACommanderInDangerStandsOutAndAClickAKeyAndTheCameraGoThere(t *testing.T) {
	config := match(t, fourOnFour, 10)
	u := newUser(t)
	u.view(recorded(t, config))
	u.board.Send(client.Pause(false))
	u.Read("The commander of " + u.board.Name(2) + " is in danger")
	u.board.Send(client.Pause(true))
	u.Await("the pause", func() bool { return u.board.State.Paused })
	for name, goThere := range map[string]func(){
		"a click": func() { u.Click("Player 3") }, "its key": func() { u.Strike("Digit3") },
		"the last alert": func() { u.Strike("L") },
		"the camera":     func() { u.Strike("C"); u.Idle(5 * time.Second) },
	} {
		u.board.View.Camera.SetZoom(camera.MaxZoom)
		u.board.LookAt(u.find(4, "commander").Pos)
		u.Step()
		t.Log(name)
		goThere()
		u.wantInSight(u.find(2, "commander"))
	}
}

func TestTheCameraFollowsTheActionUntilTheWatcherMovesIt(t *testing.T) {
	bothWays(t, fourOnFour, func(u *user) {
		follows := func() bool {
			before := u.board.View.Camera.View()
			u.Idle(300 * time.Millisecond)
			return u.board.View.Camera.View() != before
		}
		for name, move := range map[string]func(){
			"an arrow":    func() { u.In.Held = []ebiten.Key{ebiten.KeyArrowRight}; u.Step() },
			"the wheel":   func() { u.Point(widget.Point{X: 500, Y: 300}); u.In.Wheel = 1; u.Step() },
			"the minimap": func() { u.Click("Minimap") },
			"its key":     func() { u.Strike("C") },
		} {
			u.board.View.Camera.SetZoom(camera.MaxZoom)
			u.Click("Action")
			if !follows() {
				u.T.Fatalf("before %s the camera stands", name)
			}
			move()
			u.Idle(time.Second)
			if follows() {
				u.T.Fatalf("after %s the camera goes on", name)
			}
		}
	})
}

func TestAWatcherSelectsAnyFactoryAndSeesItsQueue(t *testing.T) {
	bothWays(t, fourOnFour, func(u *user) {
		u.pick(5, "land_factory")
		u.Control("agenda 1")
		if !u.Shows("Queue 7") || !u.Shows("Tank") || u.board.Followed != 5 {
			u.T.Errorf("it follows seat %d, and says %q", u.board.Followed, u.UI.Texts())
		}
	})
}

func TestEscapeClosesThenClearsThenOpensTheMenu(t *testing.T) {
	bothWays(t, fourOnFour, func(u *user) {
		u.pick(0, "tank")
		u.Strike("G")
		state := func() [3]bool {
			return [3]bool{u.Shows("Kills"), len(u.board.Control.Selection()) > 0, u.UI.Modal()}
		}
		for _, want := range [][3]bool{{true, true, false}, {false, true, false}, {}, {false, false, true}, {}} {
			if got := state(); got != want {
				u.T.Fatalf("graphs, selection and menu are %v, want %v", got, want)
			}
			u.Strike("Escape")
			u.Step()
		}
	})
}

func TestTheViewersMenuPausesOnlyWhileItIsOpen(t *testing.T) {
	u := inViewer(t, fourOnFour)
	for _, paused := range []bool{false, true} {
		u.board.Send(client.Pause(paused))
		u.Click("Menu", "Controls", "Close", "Units", "Close")
		u.CheckLayout("the menu")
		during := u.board.State.Paused
		u.Click("Resume")
		if !during || u.board.State.Paused != paused {
			t.Errorf("paused: before %t, during %t, after %t", paused, during, u.board.State.Paused)
		}
	}
}

func TestTheGraphEndsAtThePlayheadAndAClickGoesBack(t *testing.T) {
	u := inViewer(t, fourOnFour)
	u.Strike("End", "G")
	u.Read("At 0:25")
	plot := u.Control("Graph").Rect
	u.Tap(&u.In.Left, widget.Point{X: plot.X + plot.W/12, Y: plot.Middle().Y})
	u.Read("tick 100")
	u.Point(widget.Point{X: plot.Right() - 1, Y: plot.Middle().Y})
	u.Read("At 0:10")
}

func TestTheHelpHasEveryKeyOfAWatcherAndNoOrders(t *testing.T) {
	for place, u := range map[actions.Place]*user{
		actions.InViewer: inViewer(t, fourOnFour), actions.Spectating: spectating(t, fourOnFour),
	} {
		u.Strike("F1")
		u.CheckLayout("the help")
		for _, row := range actions.All {
			if row.Place&place != 0 && (row.Series == "" || row.Number == 1) {
				u.Fill("Search", row.Label())
				u.Read(row.Label() + " " + u.Keys.Name(row.Action))
			}
		}
		u.Fill("Search", "double click")
		u.Read("Select a type")
		u.Fill("Search", "patrol")
		u.Read("Nothing has the words")
	}
}

func TestADefeatedPlayerWatchesOnWithTheSameHUD(t *testing.T) {
	config, u := match(t, []order.Team{0, 0, 1}, 0), newUser(t)
	config.Setup.Seats[0].Computer = false
	config.Setup.MaxTicks, config.Setup.Speed = 0, 1000
	u.play(config)
	if u.Shows("Graphs") {
		t.Error("a player has a watcher's tiles")
	}
	u.board.Send(client.Give{Kind: order.Resign})
	u.Click("Watch on", "Graphs")
	u.Read("Defeated")
	u.Read("Team 2")
	if u.board.Followed != 1 {
		t.Errorf("the gauges are those of seat %d", u.board.Followed)
	}
	u.Click("Watch seat 3")
	u.Read("In the fog Team 1")
}

func TestOneWhoIsOutGetsTheEnemysGraphsOnceTheMatchIsDecided(t *testing.T) {
	config, u := match(t, []order.Team{0, 1, 0, 1}, 15), newUser(t)
	config.Setup.Seats[0].Computer = false
	config.Setup.MaxTicks = 0
	u.play(config)
	u.board.Send(client.Give{Kind: order.Resign})
	u.Await("the defeat", func() bool { return u.board.Frame().Players[0].Defeated })
	u.board.Send(client.Pause(true))
	u.Click("Watch on", "Watch seat 3", "Graphs")
	u.Read("The other teams are in the fog")
	u.board.Send(client.SetSpeed(1000))
	u.board.Send(client.Pause(false))
	u.Control("Look around")
	u.Control("Graph")
	if u.Shows("Unknown until") || u.Shows("The other teams are in the fog") {
		t.Errorf("the result says %q", u.UI.Texts())
	}
}
