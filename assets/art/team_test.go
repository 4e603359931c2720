package art

import (
	"image/color"
	"math"
	"testing"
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
				p, q := seen(a.Colour(), vision), seen(b.Colour(), vision)
				distance := math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2]))
				nearest = min(nearest, distance)
				if distance < least {
					t.Errorf("with %s, %v and %v are %.1f apart, want %d", name, a, b, distance, least)
				}
			}
		}
		t.Logf("with %s, the nearest two are %.1f apart", name, nearest)
	}
}
