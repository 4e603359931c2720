package ground

import (
	"math"

	"github.com/ackack-rts/ackack/render/camera"
)

// addReflections adds the dim mirror images of a piece beyond the map's edges and corners, so
// that the land goes on to the sides of the screen. They need no tile that is not shown anyway.
func (g *Ground) addReflections(p piece, v camera.View) {
	low, high := v.Bounds()
	size := g.whole.high
	for side := range 9 {
		reflect := func(at camera.Place) camera.Place {
			return camera.Place{X: [...]float64{at.X, -at.X, 2*size.X - at.X}[side%3], Y: [...]float64{at.Y, -at.Y, 2*size.Y - at.Y}[side/3]}
		}
		a, b := reflect(p.area.low), reflect(p.area.high)
		if side == 0 || max(a.X, b.X) <= low.X || min(a.X, b.X) >= high.X || max(a.Y, b.Y) <= low.Y || min(a.Y, b.Y) >= high.Y {
			continue
		}
		corners := addArea(&g.batch, p.area, v, p.source())
		for i, place := range p.area.corners() {
			image := reflect(place)
			at, beyond := v.Pixel(image), (math.Abs(image.X-place.X)+math.Abs(image.Y-place.Y))/2
			corners[i].DstX, corners[i].DstY, corners[i].ColorA = float32(at.X), float32(at.Y), float32(1+beyond*v.Zoom())
		}
	}
}
