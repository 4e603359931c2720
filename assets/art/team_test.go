package art

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/sim/order"
)

type matrix [3][3]float64

func (m matrix) times(v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return out
}

// visions are the model of Machado, Oliveira and Fernandes at full severity, for linear RGB.
var visions = map[string]matrix{
	"normal vision": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":    {{.152286, 1.052583, -.204868}, {.114503, .786281, .099216}, {-.003882, -.048116, 1.051998}},
	"deuteranopia":  {{.367322, .860646, -.227968}, {.280085, .672501, .047413}, {-.011820, .042940, .968881}},
	"tritanopia":    {{1.255528, -.076749, -.178779}, {-.078411, .930809, .147602}, {.004733, .691367, .303900}},
}

// seen returns a colour in CIELAB, as it looks to a kind of vision.
func seen(c color.RGBA, vision matrix) [3]float64 {
	var v [3]float64
	for i, channel := range [...]uint8{c.R, c.G, c.B} {
		v[i] = float64(channel) / 255 / 12.92
		if channel > 10 {
			v[i] = math.Pow((float64(channel)/255+.055)/1.055, 2.4)
		}
	}
	v = vision.times(v)
	for i := range v {
		v[i] = max(0, min(v[i], 1))
	}
	v = matrix{{.4339, .3762, .1899}, {.2126, .7152, .0722}, {.0177, .1095, .8728}}.times(v) // XYZ over white's
	for i := range v {
		if v[i] > .008856 {
			v[i] = math.Cbrt(v[i])
		} else {
			v[i] = 7.787*v[i] + 16.0/116
		}
	}
	return [3]float64{116*v[1] - 16, 500 * (v[0] - v[1]), 200 * (v[1] - v[2])}
}

func TestTeamColoursStayApartForColourBlindPlayers(t *testing.T) {
	const least = 22 // CIE76; about 2 can just be noticed
	for name, vision := range visions {
		nearest := math.Inf(1)
		for a := range Team(Teams) {
			for b := range a {
				distance := apart(a.Colour(), b.Colour(), vision)
				nearest = min(nearest, distance)
				if distance < least {
					t.Errorf("with %s, %v and %v are %.1f apart, want %d", name, a, b, distance, least)
				}
			}
		}
		t.Logf("with %s, the nearest two are %.1f apart", name, nearest)
	}
}

func apart(a, b color.RGBA, vision matrix) float64 {
	p, q := seen(a, vision), seen(b, vision)
	return math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2]))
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
	for name, vision := range visions {
		for a := range teams {
			for b := range a {
				least := foes
				if teams[a] == teams[b] {
					least = 5
					if name == "normal vision" {
						least = 18
					}
				}
				if got := apart(colours[a], colours[b], vision); got < least {
					t.Fatalf("teams %v, %s: %v and %v are %.1f apart, want %v", teams, name, colours[a], colours[b], got, least)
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
