package camera

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// Pixel is a place on the screen, in device pixels from its upper left corner.
type Pixel struct{ X, Y float64 }

// Place is a place on the map, in cells from its north-west corner.
type Place struct{ X, Y float64 }

// PlaceOf converts from the simulation's units.
func PlaceOf(v fixed.Vec) Place { return Place{Cells(v.X), Cells(v.Y)} }

// Cells converts a length from the simulation's units.
func Cells(d fixed.Dist) float64 { return float64(d) / float64(fixed.Cell) }

// Vec converts to the simulation's units.
func (p Place) Vec() fixed.Vec {
	const cell = float64(fixed.Cell)
	return fixed.Vec{X: fixed.Dist(math.Round(p.X * cell)), Y: fixed.Dist(math.Round(p.Y * cell))}
}

// View is what the screen shows at one moment. The map is seen from straight
// above, so height never moves a thing on the screen.
type View struct {
	Corner        Place   // at the screen's upper left corner
	Scale         float64 // device pixels per cell
	Width, Height float64 // of the screen, in device pixels
	Density       float64 // device pixels per interface pixel; icons and lines grow with it
	Reach         float64 // interface pixels by which a pick may miss, if more than half an icon: a finger's
}

// Pixel returns where a place is drawn.
func (v View) Pixel(p Place) Pixel {
	return Pixel{(p.X - v.Corner.X) * v.Scale, (p.Y - v.Corner.Y) * v.Scale}
}

// Place returns what is drawn at a pixel. It may lie beyond the map's edge.
func (v View) Place(p Pixel) Place {
	return Place{v.Corner.X + p.X/v.Scale, v.Corner.Y + p.Y/v.Scale}
}

// Centre returns the place in the middle of the screen.
func (v View) Centre() Place { return v.Place(Pixel{v.Width / 2, v.Height / 2}) }

// Bounds returns the north-west and south-east corners of what the screen shows.
func (v View) Bounds() (low, high Place) { return v.Corner, v.Place(Pixel{v.Width, v.Height}) }

// Shows reports whether anything within margin cells of p is on the screen.
func (v View) Shows(p Place, margin float64) bool {
	at, reach := v.Pixel(p), margin*v.Scale
	return at.X >= -reach && at.Y >= -reach && at.X <= v.Width+reach && at.Y <= v.Height+reach
}

// Zoom returns interface pixels per cell: how close the view feels on any display.
func (v View) Zoom() float64 { return v.Scale / v.Density }

// PickRadius returns within how many cells a click hits a unit of the given
// radius. From afar, that is the size of its icon.
func (v View) PickRadius(radius float64) float64 {
	const halfIcon = 7 // interface pixels
	return max(radius, max(halfIcon, v.Reach)/v.Zoom())
}
