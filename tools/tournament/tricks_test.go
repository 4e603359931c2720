package main

import (
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func duel(t *testing.T, players string, limit fixed.Tick) *tournament {
	t.Helper()
	match := &tournament{limit: limit}
	if err := match.enter(players, ""); err != nil {
		t.Fatal(err)
	}
	if err := match.load("", "cinder-pit"); err != nil {
		t.Fatal(err)
	}
	return match
}

func TestEachTrickBeatsEasyWithNothingElse(t *testing.T) {
	for _, trick := range tricks() {
		t.Run(trick.name, func(t *testing.T) {
			t.Parallel()
			match := duel(t, trick.name+",easy", 20*minute)
			r, err := match.play(2)
			if err != nil || !r.won(0) {
				t.Fatalf("got %+v, %v", r.outcome, err)
			}
			for id, count := range r.built[0] {
				if count == 0 || trick.until > 0 {
					continue
				}
				if key := match.rules.Type(rules.TypeID(id)).Key; key != "commander" && !slices.Contains(slices.Concat(basics(), trick.book), key) {
					t.Errorf("it built %d of %s", count, key)
				}
			}
		})
	}
}

func TestDestroyedMassGoesToTheTypeThatFired(t *testing.T) {
	match := duel(t, "tank-spam,easy", 20*minute)
	r, err := match.play(2)
	if err != nil {
		t.Fatal(err)
	}
	var lost rules.Amount
	for id, count := range r.built[1][1:] {
		lost += rules.Amount(count) * match.rules.Units[id].Cost.Mass
	}
	if got := r.destroyed[match.rules.Find("tank")]; got < 200*rules.Whole || got > lost || r.destroyed[match.rules.Find("engineer")] != 0 {
		t.Errorf("of %d that the loser built, types destroyed %v", lost, r.destroyed)
	}
}

func TestAFightNeedsTwoSidesAndShots(t *testing.T) {
	r := duel(t, "easy,easy", 0).rules
	for name, c := range map[string]struct{ ours, theirs, shots, want int32 }{
		"a battle": {60, 40, 2, 100}, "a stand-off": {60, 40, 0, 0}, "a rout": {90, 10, 9, 0},
	} {
		f := view.Frame{Shots: make([]view.Shot, c.shots)}
		for i := range c.ours + c.theirs {
			f.Units = append(f.Units, view.Unit{Type: r.Find("tank"), Owner: order.Seat(min(i/c.ours, 1)), Built: view.Full})
		}
		counts := newTally(r, []order.Team{0, 1})
		if counts.takeCensus(&f); counts.largestFight != c.want || counts.mostUnits != 100 {
			t.Errorf("%s: %d of %d units fight", name, counts.largestFight, counts.mostUnits)
		}
	}
}

func TestASheetHasAPanelForEachMinute(t *testing.T) {
	match := duel(t, "easy,easy", (panelsWide+1)*minute)
	match.sheets = filepath.Join(t.TempDir(), "new")
	if _, err := match.play(3); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(filepath.Join(match.sheets, "3.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if picture, err := png.DecodeConfig(file); err != nil || picture.Width/panelSide != panelsWide || picture.Height/panelSide != 2 {
		t.Errorf("got %+v, %v", picture, err)
	}
}
