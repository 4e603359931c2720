package battle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/apptest"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// onEveryScreen runs a test in some windows and on all slates.
func onEveryScreen(t *testing.T, test func(*testing.T, *user)) {
	for _, size := range [][2]int{{800, 480}, {1024, 600}, {1280, 720}, {1920, 1080}} {
		t.Run(fmt.Sprint("window ", size), func(t *testing.T) {
			u := newUser(t)
			u.Width, u.Height = size[0], size[1]
			test(t, u)
		})
	}
	for _, slate := range apptest.Slates() {
		t.Run(fmt.Sprint("slate ", slate), func(t *testing.T) {
			u := newUser(t)
			u.TakeUp(slate)
			test(t, u)
		})
	}
}

// nearCorner is a duel in which the player starts as near a corner, and has spots as far off, as on any built-in map.
func nearCorner(start grid.Cell) client.Config {
	c, m := apptest.Duel(), grid.New(96, 96)
	m.Starts = []fixed.Vec{start.Corner(), grid.Cell{X: 96 - start.X, Y: 96 - start.Y}.Corner()}
	for _, way := range []grid.Cell{{X: -2, Y: 10}, {X: -10, Y: -2}, {X: 9, Y: 3}, {X: 1, Y: -10}} {
		m.Spots = append(m.Spots, start.Corner().Add(way.Corner()))
	}
	c.Setup.Map = m
	return c
}

func TestTheFirstHintHidesNoneOfTheSpotsThatItSpeaksOf(t *testing.T) {
	onEveryScreen(t, func(t *testing.T, u *user) {
		for start, practice := range map[grid.Cell]bool{{X: 18, Y: 19}: true, {X: 78, Y: 77}: false} {
			c := nearCorner(start)
			c.Practice = practice
			u.Play(c)
			u.Step()
			b := u.battle()
			if practice {
				b.hints.tutorial.GoTo(4)
			}
			u.Read("Claim mass")
			u.CheckLayout("the first hint")
			for _, spot := range c.Setup.Map.Spots {
				for _, corner := range []fixed.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}} {
					if at := b.OnScreen(spot.Add(corner.Scale(int64(fixed.Cell), 1))); !b.InSight(u.UI, at) {
						t.Errorf("from %v, a spot is hidden at %.0f; the hint is at %.0f", start, at, b.HintPanel)
					}
				}
			}
		}
	})
}

// hintOnly is a scene of nothing but a battle's hint.
type hintOnly struct {
	blank
	battle *Battle
}

func (s hintOnly) Update(a *app.App) {
	l := board.LayOut(a.UI)
	s.battle.hints.showPanel(a, &l)
}

func TestNoHintIsCutShort(t *testing.T) {
	text := strings.Repeat("Some words that fill a line. ", 8) + "The end."
	onEveryScreen(t, func(t *testing.T, u *user) {
		match := apptest.Duel().Setup
		b := &Battle{live: live{Board: &board.Board{Setup: &match}}}
		b.hints.live = &b.live
		u.Show(hintOnly{battle: b})
		for _, b.Hint = range []hud.Hint{
			{Title: "Repair your commander", Text: text, Marked: true},
			{Title: "Train an engineer", Text: text, Goal: "Extractors: 0 of 3", Step: 10, Steps: 12, Marked: true},
			{Title: "Claim mass", Text: text, Goal: "Extractors: 0 of 3", Step: 4, Steps: 12, Marked: true, Spots: true},
		} {
			for _, b.hints.folded = range []string{b.Hint.Title, ""} {
				u.CheckLayout(b.Hint.Title)
				whole := u.Shows(text) && u.Shows(b.Hint.Goal)
				if !u.Shows(b.Hint.Title) || b.hints.folded == "" && !whole {
					t.Errorf("of %+v there shows %q", b.Hint, u.UI.Texts())
				}
			}
		}
	})
}
