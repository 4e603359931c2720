package terrain

import (
	"image"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Margin is the number of cells by which the fields reach beyond each edge of the map.
const Margin = 4

// RampScale lets the height of open ground fit the range of a field.
const RampScale = 2

// Fields describe a map in one pixel per cell, to be blended by a quadratic spline.
//
// A distance is to the outline of a region, positive inside it, and stored as
// 0.5 + cells/(2×Reach). Other signed values are stored as 0.5 + value/4.
type Fields struct {
	Shape, Cover, Tone *image.RGBA

	m    *grid.Map
	seed uint32
}

// channel is red, green, blue or alpha in a field. The ground's shaders read them in this order.
type channel int

// The channels of Shape.
const (
	eastSlope channel = iota
	southSlope
	intoCliff
	// faceHeight is above the middle of a cliff's face. Away from cliffs it
	// is above the plain instead, and divided by RampScale.
	faceHeight
)

// The channels of Cover.
const (
	intoWet channel = iota
	intoDeep
	intoRock
	intoForest
)

// The channels of Tone.
const (
	bareness   channel = iota
	highness           // the blend from the Low colour to the High
	halfLight          // half the light that falls there
	intoShadow         // of cliffs
)

// sample is the four channels of a field at one place, each from 0 to 1.
type sample [4]float32

func (s sample) distance(c channel) float32 { return (s[c] - 0.5) * 2 * Reach }

func (s sample) signed(c channel) float32 { return (s[c] - 0.5) * 4 }

// sampleAt blends a field at a place on the map, in cells.
func sampleAt(img *image.RGBA, x, y float32) sample {
	x, y = x+Margin-0.5, y+Margin-0.5
	ix, iy := floor(x), floor(y)
	u, v := x-float32(ix), y-float32(iy)
	upper, lower := img.Pix[img.PixOffset(ix, iy):][:8], img.Pix[img.PixOffset(ix, iy+1):][:8]
	var s sample
	for c := range s {
		above := f32.Mix(float32(upper[c]), float32(upper[c+4]), u)
		below := f32.Mix(float32(lower[c]), float32(lower[c+4]), u)
		s[c] = f32.Mix(above, below, v) / 255
	}
	return s
}

// Wet reports whether any water shows within a rectangle of cells.
func (f *Fields) Wet(cells image.Rectangle) bool {
	cells = cells.Add(image.Pt(Margin, Margin)).Intersect(f.Cover.Rect)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			if f.Cover.Pix[f.Cover.PixOffset(x, y)+int(intoWet)] > toByte(0.5-0.75/Reach) {
				return true
			}
		}
	}
	return false
}
