package terrain

import (
	"image"
	"image/color"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Picture returns a map as seen from far above, with its mass spots. Its longer side has so many pixels.
func Picture(m *grid.Map, side int) *image.RGBA {
	// The work grows with the cells, and a menu waits for it.
	for max(m.Width, m.Height) > max(256, int32(side)*2/3) && min(m.Width, m.Height) >= 2*grid.MinSide {
		m = halved(m)
	}
	f := bakeFields(m, func(float64) {})
	scale := float32(max(side, 1)) / float32(max(m.Width, m.Height))
	pixels := func(cells int32) int { return max(1, int(float32(cells)*scale+0.5)) }
	img := image.NewRGBA(image.Rect(0, 0, pixels(m.Width), pixels(m.Height)))
	colours := ColoursOf(m.Palette)
	// Several samples to a pixel, so that no thin cliff falls between two.
	n := int(1/scale) + 1
	stepX, stepY := float32(m.Width)/float32(n*img.Rect.Dx()), float32(m.Height)/float32(n*img.Rect.Dy())
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			var mean Colour
			for i := range n * n {
				c := f.colourAt(&colours, (float32(x*n+i%n)+0.5)*stepX, (float32(y*n+i/n)+0.5)*stepY, 0.6*stepX)
				mean = mean.mix(c, 1/float32(i+1))
			}
			img.SetRGBA(x, y, mean.opaque())
		}
	}
	for _, spot := range m.Spots {
		const cell = float32(fixed.Cell)
		x, y, radius := float32(spot.X)/cell*scale, float32(spot.Y)/cell*scale, max(1.4, 0.9*scale)
		dot(img, x, y, radius+1, hex(0x0b1612))
		dot(img, x, y, radius, hex(massColour))
	}
	return img
}

// halved returns a map with one cell for every four. It loses no cliff.
func halved(m *grid.Map) *grid.Map {
	half := grid.New(m.Width/2, m.Height/2)
	half.Name, half.Palette = m.Name, m.Palette
	for i := range int32(len(half.Terrain)) {
		first := i/half.Width*2*m.Width + i%half.Width*2
		half.Terrain[i], half.Levels[i] = m.Terrain[first], m.Levels[first]
		for _, other := range [...]int32{1, m.Width, m.Width + 1} {
			if m.Terrain[first+other] == grid.Cliff {
				half.Terrain[i] = grid.Cliff
			}
		}
	}
	for _, spot := range m.Spots {
		half.Spots = append(half.Spots, spot.Scale(1, 2))
	}
	return half
}

func (c Colour) opaque() color.RGBA { return color.RGBA{toByte(c[0]), toByte(c[1]), toByte(c[2]), 255} }

// colourAt is the ground's shader without its detail. Borders blend over soft cells to each side.
func (f *Fields) colourAt(k *Colours, x, y, soft float32) Colour {
	shape, cover, tone := sampleAt(f.Shape, x, y), sampleAt(f.Cover, x, y), sampleAt(f.Tone, x, y)
	within := func(distance float32) float32 { return f32.Ease(distance, -soft, soft) }
	grain := noise(x*0.9, y*0.9, f.seed)

	c := k.Low.mix(k.High, tone[highness]).mix(k.Bare, 0.8*f32.Ease(tone[bareness]+0.1*grain, 0.4, 0.62))
	c = c.mix(k.Shore, f32.Ease(cover.distance(intoWet), -1.8, -0.6)).times(2 * tone[halfLight])
	c = c.mix(k.Shallow, within(cover.distance(intoWet)))
	deep := k.Deep.mix(k.Shallow, 0.3*f32.Ease(cover.distance(intoDeep), 5, 0))
	if f.m.Palette == grid.Volcanic {
		deep = k.Deep.mix(k.Shallow, 0.3+0.9*noise(x/3, y/3, f.seed))
	}
	c = c.mix(deep, within(cover.distance(intoDeep)))
	c = c.mix(k.Stone.mix(k.Vein, 0.3+grain), within(cover.distance(intoRock)))
	c = c.mix(k.Leaf.mix(k.Sprig, 0.25+0.6*grain), within(cover.distance(intoForest)))
	facing := f32.Clamp(shape.signed(eastSlope)+shape.signed(southSlope), -0.4, 0.5)
	c = c.mix(k.Stone.mix(k.Vein, 0.3).times(0.85+0.8*facing+0.3*grain), within(shape.distance(intoCliff)))
	return c.times(1 - 0.4*within(tone.distance(intoShadow)))
}

func dot(img *image.RGBA, x, y, radius float32, c Colour) {
	box := image.Rect(floor(x-radius), floor(y-radius), floor(x+radius)+2, floor(y+radius)+2).Intersect(img.Rect)
	for py := box.Min.Y; py < box.Max.Y; py++ {
		for px := box.Min.X; px < box.Max.X; px++ {
			cover := f32.Clamp(radius+0.5-f32.Hypot(float32(px)+0.5-x, float32(py)+0.5-y), 0, 1)
			old := img.RGBAAt(px, py)
			img.SetRGBA(px, py, Colour{float32(old.R), float32(old.G), float32(old.B)}.times(1.0/255).mix(c, cover).opaque())
		}
	}
}
