// Package terrain turns a map into what is needed to draw its ground: smooth
// fields that follow the cells, colours, pictures of trees and rocks and their
// places, and a small picture of the whole.
//
// It needs no window. The same map always gives the same result, and the middle
// of every cell shows the terrain that the cell has.
package terrain

import (
	"image"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Colour is red, green and blue, each from 0 to 1.
type Colour [3]float32

func hex(rgb uint32) Colour {
	return Colour{float32(rgb>>16) / 255, float32(rgb>>8&255) / 255, float32(rgb&255) / 255}
}

func (c Colour) mix(o Colour, t float32) Colour {
	return Colour{f32.Mix(c[0], o[0], t), f32.Mix(c[1], o[1], t), f32.Mix(c[2], o[2], t)}
}

func (c Colour) times(f float32) Colour { return Colour{c[0] * f, c[1] * f, c[2] * f} }

// Colours are the materials of a palette, as they look on level ground in the sun.
type Colours struct {
	Low, High     Colour // the cover of open ground: grass, sand, snow or ash
	Bare          Colour // what shows where that is worn away
	Shore         Colour
	Stone, Vein   Colour // rock, and its paler layers
	Shallow, Deep Colour
	Leaf, Sprig   Colour // trees, and their tips
	Shade         Colour // multiplies whatever the sun does not reach
	Dust          Colour // what shells and tracks throw up
}

// ColoursOf returns the materials of a palette.
func ColoursOf(p grid.Palette) Colours { return palettes[p] }

var palettes = [...]Colours{
	grid.Desert: {
		Low: hex(0x91744f), High: hex(0x9e8560), Bare: hex(0x866145), Shore: hex(0x877c58),
		Stone: hex(0x7d4f3a), Vein: hex(0xae8160), Shallow: hex(0x4f8a80), Deep: hex(0x1b4c5e),
		Leaf: hex(0x2e4626), Sprig: hex(0x73833c), Shade: hex(0x857c98), Dust: hex(0xb59c78),
	},
	grid.Ice: {
		Low: hex(0x8498ae), High: hex(0x9aa7b5), Bare: hex(0x6b7382), Shore: hex(0x9aa9b6),
		Stone: hex(0x474f5c), Vein: hex(0x737d8a), Shallow: hex(0x648a9e), Deep: hex(0x122c42),
		Leaf: hex(0x24423f), Sprig: hex(0x4d7266), Shade: hex(0x8292b8), Dust: hex(0xc6d0da),
	},
	grid.Volcanic: {
		Low: hex(0x46444f), High: hex(0x716d6d), Bare: hex(0x554642), Shore: hex(0x322b2c),
		Stone: hex(0x3a3234), Vein: hex(0x7a6158), Shallow: hex(0x2d2528), Deep: hex(0xd8500f),
		Leaf: hex(0x3b2220), Sprig: hex(0x8a4a30), Shade: hex(0x847c94), Dust: hex(0x7b716b),
	},
	grid.Temperate: {
		Low: hex(0x446036), High: hex(0x6e7d46), Bare: hex(0x776a51), Shore: hex(0x968a66),
		Stone: hex(0x5f5a54), Vein: hex(0x918879), Shallow: hex(0x448580), Deep: hex(0x154866),
		Leaf: hex(0x1f3d26), Sprig: hex(0x587f38), Shade: hex(0x7684a0), Dust: hex(0x8f8268),
	},
}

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
			mean.store(img.Pix[img.PixOffset(x, y):])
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

func (c Colour) store(pixel []byte) { f32.Pixel(pixel, c[0], c[1], c[2], 1) }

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
			old := img.Pix[img.PixOffset(px, py):]
			Colour{float32(old[0]), float32(old[1]), float32(old[2])}.times(1.0/255).mix(c, cover).store(old)
		}
	}
}
