package main

import (
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestDestroyedMassGoesToTheTypeThatFired(t *testing.T) {
	match := duel(t, "tank-spam,easy", 20*minute)
	r, err := match.play(2)
	if err != nil {
		t.Fatal(err)
	}
	var lost rules.Amount
	for id, count := range r.built[1] {
		lost += rules.Amount(count) * match.rules.Type(id).Cost.Mass
	}
	byTanks, byEngineers := r.destroyed[match.rules.Find("tank")], r.destroyed[match.rules.Find("engineer")]
	if byTanks < 200*rules.Whole || byTanks > lost || byEngineers != 0 {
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
		counts := tally{rules: r, teams: [order.MaxSeats]order.Team{0, 1}}
		counts.countUnits(&f)
		if counts.largestFight != c.want || counts.mostUnits != 100 {
			t.Errorf("%s: %d of %d units fight", name, counts.largestFight, counts.mostUnits)
		}
	}
}
