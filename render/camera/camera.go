// Package camera decides which part of the map the screen shows.
//
// It is plain arithmetic, with no window and no clock. The place under the
// cursor stays there while zooming in, and the map never leaves the screen.
package camera

import "math"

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
