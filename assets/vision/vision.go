// Package vision measures how far apart colours look, also to the colour-blind. It is for tests and tools.
package vision

import (
	"image/color"
	"math"
)

type matrix [3][3]float64

func (m *matrix) times(v [3]float64) (out [3]float64) {
	for i, row := range m {
		out[i] = row[0]*v[0] + row[1]*v[1] + row[2]*v[2]
	}
	return out
}

// Eye is a kind of colour vision.
type Eye struct {
	Name  string
	model matrix
}

// Normal is the name of the first of [Eyes].
const Normal = "normal vision"

// Eyes returns normal vision, and each colour blindness at full severity, by Machado, Oliveira and Fernandes.
func Eyes() []Eye {
	return []Eye{
		{Normal, matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
		{"protanopia", matrix{{.152286, 1.052583, -.204868}, {.114503, .786281, .099216}, {-.003882, -.048116, 1.051998}}},
		{"deuteranopia", matrix{{.367322, .860646, -.227968}, {.280085, .672501, .047413}, {-.011820, .042940, .968881}}},
		{"tritanopia", matrix{{1.255528, -.076749, -.178779}, {-.078411, .930809, .147602}, {.004733, .691367, .303900}}},
	}
}

// Lab is a colour in CIELAB.
type Lab [3]float64

// From returns the CIE76 distance from another colour. About 2 can just be noticed.
func (c Lab) From(o Lab) float64 { return math.Hypot(c[0]-o[0], math.Hypot(c[1]-o[1], c[2]-o[2])) }

// linear has the light of each level of an sRGB channel.
var linear = func() (light [256]float64) {
	for level := range light {
		light[level] = float64(level) / 255 / 12.92
		if level > 10 {
			light[level] = math.Pow((float64(level)/255+.055)/1.055, 2.4)
		}
	}
	return light
}()

// toXYZ is scaled so that white is 1 in each.
var toXYZ = matrix{{.4339, .3762, .1899}, {.2126, .7152, .0722}, {.0177, .1095, .8728}}

// See returns how a colour looks to the eye.
func (e *Eye) See(c color.RGBA) Lab {
	v := e.model.times([3]float64{linear[c.R], linear[c.G], linear[c.B]})
	for i := range v {
		v[i] = max(0, min(v[i], 1))
	}
	v = toXYZ.times(v)
	for i := range v {
		if v[i] > .008856 {
			v[i] = math.Cbrt(v[i])
		} else {
			v[i] = 7.787*v[i] + 16.0/116
		}
	}
	return Lab{116*v[1] - 16, 500 * (v[0] - v[1]), 200 * (v[1] - v[2])}
}
