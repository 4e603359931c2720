package art

import "image/color"

// Team is one of the colours that a player can have. The numbers are stored in settings and records.
type Team uint8

// Teams is the number of team colours.
const Teams = 8

// The colours differ in lightness as well as in hue, which keeps them apart for colour-blind players.
var teams = [Teams]struct {
	name   string
	colour color.RGBA
}{
	{"Blue", color.RGBA{48, 112, 250, 255}},
	{"Red", color.RGBA{208, 36, 22, 255}},
	{"Yellow", color.RGBA{255, 244, 56, 255}},
	{"Green", color.RGBA{62, 172, 96, 255}},
	{"Orange", color.RGBA{255, 130, 6, 255}},
	{"Purple", color.RGBA{135, 66, 168, 255}},
	{"Cyan", color.RGBA{104, 243, 255, 255}},
	{"Pink", color.RGBA{236, 143, 178, 255}},
}

// Colour returns the team's colour. Beyond the last team, the colours repeat.
func (t Team) Colour() color.RGBA { return teams[t%Teams].colour }

// String returns the colour's name.
func (t Team) String() string { return teams[t%Teams].name }
