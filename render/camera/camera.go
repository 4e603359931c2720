// Package camera decides which part of the map the screen shows.
//
// It is plain arithmetic, with no window and no clock. The place under the
// cursor stays there while zooming in, and the map never leaves the screen.
package camera

import (
	"math"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// Zooms, in interface pixels per cell.
const (
	MaxZoom     = 80
	DefaultZoom = 32
)

const (
	notchFactor = 1.3  // change of zoom for one notch of the wheel
	easeSeconds = 0.07 // in which a zoom covers about two thirds of what is left
	fitMargin   = 0.94 // of the screen, which the whole map fills

	// How much of the screen may lie beyond an edge, so that panels hide nothing for good.
	overscanX, overscanY = 0.16, 0.26
)

// Camera is a view that can be moved.
type Camera struct {
	size                   Place // the map's south-east corner
	width, height, density float64
	centre                 Place
	zoom, wanted           float64
	anchor                 Pixel // stays on its place while zoom approaches wanted
}

// New returns a camera over the middle of a map of the given size in cells.
func New(width, height int32) *Camera {
	size := Place{float64(width), float64(height)}
	c := &Camera{size: size, centre: Place{size.X / 2, size.Y / 2}, zoom: DefaultZoom, wanted: DefaultZoom}
	c.Resize(1280, 720, 1)
	return c
}

// Resize tells the screen's size in device pixels, and how many of them make an interface pixel.
func (c *Camera) Resize(width, height int, density float64) {
	c.width, c.height = float64(max(width, 1)), float64(max(height, 1))
	c.density = 1
	if density > 0 {
		c.density = density
	}
	c.zoom, c.wanted = c.allowed(c.zoom), c.allowed(c.wanted)
	c.clamp()
}

// View returns what the screen shows now.
func (c *Camera) View() View {
	scale := c.zoom * c.density
	return View{
		Corner: Place{c.centre.X - c.width/2/scale, c.centre.Y - c.height/2/scale},
		Scale:  scale, Width: c.width, Height: c.height, Density: c.density,
	}
}

// minZoom returns the zoom at which the whole map shows.
func (c *Camera) minZoom() float64 {
	return min(fitMargin*min(c.width/c.size.X, c.height/c.size.Y)/c.density, MaxZoom)
}

// Wheel starts a smooth zoom about a pixel: inwards for positive notches.
func (c *Camera) Wheel(notches float64, at Pixel) {
	c.wanted, c.anchor = c.allowed(c.wanted*math.Pow(notchFactor, notches)), at
}

// Pinch multiplies the zoom at once, about a pixel.
func (c *Camera) Pinch(factor float64, at Pixel) {
	c.zoomAbout(c.allowed(c.zoom*factor), at)
	c.wanted = c.zoom
}

// SetZoom sets the zoom at once, as far as allowed. Zero shows the whole map.
func (c *Camera) SetZoom(zoom float64) {
	c.Pinch(zoom/c.zoom, Pixel{c.width / 2, c.height / 2})
}

// Pan moves the view east and south by so many device pixels.
func (c *Camera) Pan(dx, dy float64) {
	scale := c.zoom * c.density
	c.LookAt(Place{c.centre.X + dx/scale, c.centre.Y + dy/scale})
}

// LookAt centres the view on p, as far as the map's edges allow.
func (c *Camera) LookAt(p Place) {
	c.centre = p
	c.clamp()
}

// Advance goes on with a smooth zoom for so many seconds.
func (c *Camera) Advance(seconds float64) {
	if c.zoom == c.wanted {
		return
	}
	// Easing the logarithm makes the zoom feel as fast far out as close up.
	left := math.Log(c.zoom/c.wanted) * math.Exp(-seconds/easeSeconds)
	if math.Abs(left) < 1e-3 {
		left = 0
	}
	c.zoomAbout(c.wanted*math.Exp(left), c.anchor)
}

func (c *Camera) zoomAbout(zoom float64, at Pixel) {
	held := c.View().Place(at)
	c.zoom = zoom
	now := c.View().Place(at)
	c.LookAt(Place{c.centre.X + held.X - now.X, c.centre.Y + held.Y - now.Y})
}

func (c *Camera) allowed(zoom float64) float64 { return max(c.minZoom(), min(zoom, MaxZoom)) }

// clamp keeps the centre within a range that shrinks to the map's middle as the
// whole map comes into view. It shrinks no faster than zooming about a place on
// the map moves the centre, so that zooming in is never thrown off its anchor.
func (c *Camera) clamp() {
	scale, fit := c.zoom*c.density, c.minZoom()/c.zoom
	axis := func(centre, side, screen, overscan float64) float64 {
		reach := max(side/2*(1-fit), side/2-screen/scale*(0.5-overscan*min(1, 2*(1-fit))))
		return max(side/2-reach, min(centre, side/2+reach))
	}
	c.centre = Place{axis(c.centre.X, c.size.X, c.width, overscanX), axis(c.centre.Y, c.size.Y, c.height, overscanY)}
}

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
