package widget

import (
	"image"
	"image/color"
	"math"

	"github.com/ackack-rts/ackack/assets/glyphs"
)

// dotSize returns the pixels in a dot of the fallback, for text of a size. Near one it is
// exactly one, since any other small scale would smear a dense character's strokes together.
func dotSize(size float64) float64 {
	if scale := size / (glyphs.Em + 1); scale >= 1.25 {
		return math.Round(scale*4) / 4
	}
	return 1
}

// joinDots draws a bitmap letter with a round pen from dot to dot, which stays smooth at any size.
func joinDots(s letterShape, scale float64, bold bool) *image.Alpha {
	g := &s.dots
	if g.Width == 0 {
		return nil
	}
	left, top := -b2i(s.mark)*int(g.Width), -glyphs.Baseline
	pixel := func(dots int) int { return int(math.Round(float64(dots) * scale)) }
	mask := image.NewAlpha(image.Rect(pixel(left)-1, pixel(top), pixel(left+int(g.Width))+1, pixel(top+glyphs.Height)))
	radius := 0.5
	if bold && scale > 1 {
		radius = 0.62
	}
	for py := mask.Rect.Min.Y; py < mask.Rect.Max.Y; py++ {
		for px := mask.Rect.Min.X; px < mask.Rect.Max.X; px++ {
			x, y := (float64(px)+0.5)/scale-float64(left)-0.5, (float64(py)+0.5)/scale-float64(top)-0.5
			covered := coverage(distanceToInk(g, x, y)-radius, 1/scale)
			mask.SetAlpha(px, py, color.Alpha{A: uint8(255 * covered)})
		}
	}
	return mask
}

// distanceToInk measures, in dots, to the nearest line between two neighbouring dots.
// Those that touch only by a corner are joined unless a third dot makes that corner square.
func distanceToInk(g *glyphs.Glyph, x, y float64) float64 {
	least := math.Inf(1)
	nearX, nearY := int(math.Round(x)), int(math.Round(y))
	for i := range 9 {
		dotX, dotY := nearX+i%3-1, nearY+i/3-1
		for j := 0; j < 9 && g.Has(dotX, dotY); j++ {
			toX, toY := dotX+j%3-1, dotY+j/3-1
			if diagonal := toX != dotX && toY != dotY; g.Has(toX, toY) && (!diagonal || !g.Has(toX, dotY) && !g.Has(dotX, toY)) {
				least = min(least, squaredToSegment(x, y, float64(dotX), float64(dotY), float64(toX), float64(toY)))
			}
		}
	}
	return math.Sqrt(least)
}
