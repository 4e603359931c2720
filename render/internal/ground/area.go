package ground

import (
	"image"
	"math"

	"github.com/ackack-rts/ackack/render/camera"
)

// area is a rectangle of the map, in cells.
type area struct{ low, high camera.Place }

func (a area) intersect(o area) area {
	return area{camera.Place{X: max(a.low.X, o.low.X), Y: max(a.low.Y, o.low.Y)}, camera.Place{X: min(a.high.X, o.high.X), Y: min(a.high.Y, o.high.Y)}}
}

// corners returns them in the order of a quad's.
func (a area) corners() [4]camera.Place {
	return [...]camera.Place{a.low, {X: a.high.X, Y: a.low.Y}, {X: a.low.X, Y: a.high.Y}, a.high}
}

func (a area) empty() bool { return a.low.X >= a.high.X || a.low.Y >= a.high.Y }

func (a area) grow(by float64) area {
	return area{camera.Place{X: a.low.X - by, Y: a.low.Y - by}, camera.Place{X: a.high.X + by, Y: a.high.Y + by}}
}

// squares returns the squares of the given side that the area touches.
func (a area) squares(side float64) image.Rectangle {
	return image.Rect(int(math.Floor(a.low.X/side)), int(math.Floor(a.low.Y/side)), int(math.Ceil(a.high.X/side)), int(math.Ceil(a.high.Y/side)))
}
