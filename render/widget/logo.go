package widget

import (
	"image"
	"math"
)

// The logo is described in units in which its letters are 40 high.
const (
	logoWidth, logoHeight = 330, 76
	emblemSide            = 76
)

// Logo paints the game's name and emblem as wide as r, from its top, and returns their height.
func (u *UI) Logo(r Rect) float64 {
	u.showBaked(r, logoPicture, White, paintLogo)
	return r.W * logoHeight / logoWidth
}

// emblem is a gun sight around two chevrons: the Ack and the AckAck.
func emblem() (sight, chevrons sdf) {
	const c = emblemSide / 2
	chevron := polygon(c, 16, c+16, 30, c+16, 40, c, 26.5, c-16, 40, c-16, 30)
	gaps := union(block(c-5, -2, 10, 80), block(-2, c-5, 80, 10))
	ticks := union(block(c-2, 2, 4, 10), block(c-2, 64, 4, 10), block(2, c-2, 13, 4), block(61, c-2, 13, 4))
	return union(disc(c, c, 29).outlined(5).without(gaps), ticks), union(chevron, chevron.moved(0, 15.5))
}

// syllable is ACK in slanted, bevelled capitals, 114 wide.
func syllable() sdf {
	a := polygon(0, 40, 0, 10, 10, 0, 35, 0, 35, 40, 24.5, 40, 24.5, 30, 10.5, 30, 10.5, 40).
		without(polygon(10.5, 21.5, 10.5, 13.5, 15, 9, 24.5, 9, 24.5, 21.5))
	c := polygon(8, 0, 32, 0, 32, 9.5, 13.5, 9.5, 10.5, 12.5, 10.5, 27.5, 13.5, 30.5, 32, 30.5, 32, 40, 8, 40, 0, 32, 0, 8)
	k := polygon(0, 0, 10.5, 0, 10.5, 15, 14, 15, 24, 0, 36.5, 0, 23.5, 19.5, 37, 40,
		24.5, 40, 14, 24.5, 10.5, 24.5, 10.5, 40, 0, 40)
	return func(x, y float64) float64 {
		x -= (40 - y) * 0.2
		switch { // letters do not overlap, so the nearest one is enough
		case x < 37.25:
			return a(x, y)
		case x < 73.75:
			return c(x-39.5, y)
		}
		return k(x-76, y)
	}
}

// bevelled returns a pixel of f as a bevelled plate of metal, lit from the upper left, with a dark rim.
func bevelled(f sdf, x, y, pixel float64, metal Colour) Colour {
	const bevel, rim, step = 1.3, 1.6, 0.05
	d := f(x, y)
	if d > rim+pixel {
		return 0
	}
	face := metal.Mix(White, (34-y)/50).Mix(Night, (y-36)/75)
	if slope := 1 - coverage(d+bevel, pixel); slope > 0 {
		light := (d - f(x+0.45*step, y+0.9*step)) / step
		face = face.Mix(White, 0.75*light*slope).Mix(Night, -0.5*light*slope)
	}
	return Night.Mix(face, coverage(d, pixel)).Fade(coverage(d-rim, pixel))
}

func paintLogo(width int) *image.RGBA {
	const first, second = 85, 202
	sight, chevrons := emblem()
	word := syllable()
	ack, ackAck := word.moved(first, 18), word.moved(second, 18)
	height := int(math.Ceil(float64(width) * logoHeight / logoWidth))
	return bake(width, height, logoWidth, func(x, y, pixel float64) Colour {
		switch {
		case x < emblemSide && chevrons(x, y) < sight(x, y):
			return bevelled(chevrons, x, y, pixel, Accent)
		case x < emblemSide:
			return bevelled(sight, x, y, pixel, Ink)
		case y < 14 || y > 62:
			return 0
		case x-(58-y)*0.2 < second-2:
			return bevelled(ack, x, y, pixel, Ink)
		}
		return bevelled(ackAck, x, y, pixel, Accent)
	})
}

// WindowIcon returns the emblem on a dark plate, side pixels wide.
func WindowIcon(side int) image.Image {
	const margin, round = 5, 14
	sight, chevrons := emblem()
	plate := block(round-margin, round-margin, emblemSide+2*(margin-round), emblemSide+2*(margin-round))
	return bake(side, side, emblemSide+2*margin, func(x, y, pixel float64) Colour {
		x, y = x-margin, y-margin
		c := Raised.Mix(Night, y/emblemSide)
		c = c.Mix(Ink, coverage(sight(x, y), pixel)).Mix(Accent, coverage(chevrons(x, y), pixel))
		return c.Fade(coverage(plate(x, y)-round, pixel))
	})
}
