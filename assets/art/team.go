package art

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// Team is one of the colours that a player can have. The numbers are stored in settings and records.
type Team uint8

// Teams is the number of team colours.
const Teams = 8

// The colours differ in lightness as well as in hue, which keeps them apart for colour-blind players.
var teams = [Teams]struct {
	name   msg.Code
	colour color.RGBA
}{
	{"colour.blue", color.RGBA{48, 112, 250, 255}},
	{"colour.red", color.RGBA{208, 36, 22, 255}},
	{"colour.yellow", color.RGBA{255, 244, 56, 255}},
	{"colour.green", color.RGBA{62, 172, 96, 255}},
	{"colour.orange", color.RGBA{255, 130, 6, 255}},
	{"colour.purple", color.RGBA{135, 66, 168, 255}},
	{"colour.cyan", color.RGBA{104, 243, 255, 255}},
	{"colour.pink", color.RGBA{236, 143, 178, 255}},
}

// Colour returns the team's colour. Beyond the last team, the colours repeat.
func (t Team) Colour() color.RGBA { return teams[t%Teams].colour }

// Name returns the colour's name.
func (t Team) Name() msg.Code { return teams[t%Teams].name }

// SeatColours has a colour for each seat.
type SeatColours [order.MaxSeats]color.RGBA

// OwnColours gives each seat the colour that it picked, and any further seat that of its number.
func OwnColours(picked ...Team) (colours SeatColours) {
	for seat := range colours {
		colours[seat] = Team(seat).Colour()
	}
	for seat, team := range picked {
		colours[seat] = team.Colour()
	}
	return colours
}

// A family is shades of one hue, those that differ most first. Blue against red is what colour-blind
// players tell apart best. Each family is as long as the team of its rank can be large.
var (
	blues = []color.RGBA{
		{48, 112, 250, 255}, cyan, {158, 160, 255, 255}, {36, 176, 232, 255},
		{60, 90, 255, 255}, {132, 114, 231, 255}, {70, 152, 255, 255},
	}
	reds = []color.RGBA{
		{228, 36, 30, 255}, {255, 126, 0, 255}, {255, 156, 134, 255}, {238, 62, 108, 255},
		{255, 104, 72, 255}, {190, 88, 40, 255}, {240, 160, 70, 255},
	}
	cyan     = color.RGBA{104, 243, 255, 255}
	families = [][]color.RGBA{
		blues, reds,
		{{255, 244, 56, 255}, {255, 255, 186, 255}},
		{{10, 140, 96, 255}, {97, 197, 115, 255}},
		{{167, 68, 189, 255}}, {{222, 133, 174, 255}}, {{222, 230, 220, 255}},
	}
)

// AllColours returns every colour that a seat can have, in any scheme.
func AllColours() []color.RGBA {
	all := slices.Concat(families...)
	for _, team := range teams {
		if !slices.Contains(all, team.colour) {
			all = append(all, team.colour)
		}
	}
	return all
}

// ByTeam gives each team a family of colours. teams are by seat. If nobody has an ally, the colours stay.
func (c SeatColours) ByTeam(teams []order.Team) SeatColours {
	var sizes [order.MaxSeats]int
	for _, team := range teams {
		sizes[team]++
	}
	ranked := slices.Compact(slices.Sorted(slices.Values(teams)))
	if len(ranked) == len(teams) {
		return c
	}
	if len(ranked) > 2 {
		slices.SortStableFunc(ranked, func(a, b order.Team) int { return cmp.Compare(sizes[b], sizes[a]) })
	}
	var given [order.MaxSeats]int
	for seat, team := range teams {
		family := families[slices.Index(ranked, team)]
		c[seat] = family[given[team]%len(family)]
		given[team]++
	}
	return c
}

// BySide makes a seat cyan, its allies blue and all its enemies red. teams are by seat.
func (c SeatColours) BySide(teams []order.Team, own order.Seat) SeatColours {
	allies := slices.DeleteFunc(slices.Clone(blues), func(blue color.RGBA) bool { return blue == cyan })
	friends, foes := 0, 0
	for seat, team := range teams {
		switch {
		case order.Seat(seat) == own:
			c[seat] = cyan
		case team == teams[own]:
			c[seat] = allies[friends%len(allies)]
			friends++
		default:
			c[seat] = reds[foes]
			foes++
		}
	}
	return c
}
