package main

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func TestResultsDoNotDependOnTheNumberOfJobs(t *testing.T) {
	short := tournament{limit: 3 * minute}
	if err := short.load("hard,easy", "", "twin-fords", ""); err != nil {
		t.Fatal(err)
	}
	alone, err := short.playAll(1, 3, 1)
	if err != nil {
		t.Fatal(err)
	}
	together, _ := short.playAll(1, 3, 3)
	for i := range together {
		together[i].cost = alone[i].cost
	}
	if !reflect.DeepEqual(alone, together) {
		t.Errorf("one job gave %+v, and three %+v", alone, together)
	}
	report := strings.Join(strings.Fields(short.report(alone)), " ")
	for _, want := range []string{"undecided: 3 of 3", "length 3 3:00 3:00 3:00 3:00", "commander 0 6 "} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q: %s", want, report)
		}
	}
}

func TestWinsAreCountedByStartOnEachMap(t *testing.T) {
	// The teams swap starts from match to match.
	duel := func(mapName string, first, winner order.Team) result {
		r := result{mapName: mapName, seated: make([]entrant, 2), outcome: view.Outcome{Over: true, Winner: winner}}
		r.teams[0], r.teams[1] = first, 1-first
		return r
	}
	got := starts([]result{duel("Pit", 0, 1), duel("Pit", 1, 0), duel("Once", 0, 0), duel("Pit", 0, 0)})
	if want := rate("start 1 on Pit", 1, 3) + rate("start 2 on Pit", 2, 3); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadPlayersAreRefusedByName(t *testing.T) {
	for _, c := range []struct{ levels, teams, want string }{
		{"hard,brutal", "", `"brutal"`},
		{"hard,tank-span", "", "tank-spam"},
		{"hard", "", "2 to 8 players"},
		{"hard,easy", "1", "1 teams are given for 2 players"},
		{"hard,easy", "1,9", `team "9"`},
	} {
		if _, err := parseEntrants(c.levels, c.teams); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestWilsonsInterval(t *testing.T) {
	if low, high := wilson(8, 10); math.Abs(low-0.490) > 0.001 || math.Abs(high-0.943) > 0.001 {
		t.Errorf("got %.3f to %.3f", low, high)
	}
}
