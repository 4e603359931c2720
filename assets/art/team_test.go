package art

import (
	"math"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets/vision"
	"github.com/ackack-rts/ackack/sim/order"
)

func TestTeamColoursStayApartForColourBlindPlayers(t *testing.T) {
	const least = 22 // CIE76; about 2 can just be noticed
	for _, eye := range vision.Eyes() {
		nearest := math.Inf(1)
		for a := range Team(Teams) {
			for b := range a {
				distance := eye.See(a.Colour()).From(eye.See(b.Colour()))
				nearest = min(nearest, distance)
				if distance < least {
					t.Errorf("with %s, %v and %v are %.1f apart, want %d", eye.Name, a, b, distance, least)
				}
			}
		}
		t.Logf("with %s, the nearest two are %.1f apart", eye.Name, nearest)
	}
}

// lineUps calls try with every way to fill the seats after the given ones, team after team, and with none.
func lineUps(teams []order.Team, try func([]order.Team)) {
	last := teams[len(teams)-1]
	if last > 0 {
		try(teams)
	}
	if len(teams) < order.MaxSeats {
		lineUps(append(teams, last), try)
		lineUps(append(teams, last+1), try)
	}
}

// checkFamilies requires foes to be far apart for every eye, and friends still to differ.
func checkFamilies(t *testing.T, colours SeatColours, teams []order.Team, foes float64) {
	t.Helper()
	for _, eye := range vision.Eyes() {
		for a := range teams {
			for b := range a {
				least := foes
				if teams[a] == teams[b] {
					least = 5
					if eye.Name == vision.Normal {
						least = 18
					}
				}
				if got := eye.See(colours[a]).From(eye.See(colours[b])); got < least {
					t.Fatalf("teams %v, %s: %v and %v are %.1f apart, want %v", teams, eye.Name, colours[a], colours[b], got, least)
				}
			}
		}
	}
}

func TestTeamsKeepApartForEveryEyeAndTheirMembersStillDiffer(t *testing.T) {
	lineUps([]order.Team{0}, func(teams []order.Team) {
		foes := 15.0
		if slices.Max(teams) == 1 {
			foes = 35
		}
		checkFamilies(t, OwnColours().ByTeam(teams), teams, foes)
	})
}

func TestFriendAndFoeKeepApartFromEverySeat(t *testing.T) {
	lineUps([]order.Team{0}, func(teams []order.Team) {
		for own := range teams {
			sides := make([]order.Team, len(teams))
			for seat, team := range teams {
				if team != teams[own] {
					sides[seat] = 1
				}
			}
			colours := OwnColours().BySide(teams, order.Seat(own))
			checkFamilies(t, colours, sides, 35)
			if colours[own] != cyan {
				t.Fatalf("teams %v: seat %d sees itself in %v", teams, own, colours[own])
			}
		}
	})
}

func TestAFreeForAllKeepsItsPlayersColours(t *testing.T) {
	if own := OwnColours(5, 2, 7); own.ByTeam([]order.Team{0, 1, 2}) != own {
		t.Error("they were changed")
	}
}
