package main

import (
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
)

func duel(t *testing.T, players string, limit fixed.Tick) *tournament {
	t.Helper()
	match := &tournament{limit: limit}
	if err := match.load(players, "", "cinder-pit", ""); err != nil {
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
				if key := match.rules.Type(id).Key; key != "commander" && !slices.Contains(trick.keys(), key) {
					t.Errorf("it built %d of %s", count, key)
				}
			}
		})
	}
}
