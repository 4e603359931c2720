package speaker

import (
	"math"

	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// Listener is where the player's ears are: above the middle of the screen, and
// the higher, the more of the map it shows.
type Listener struct {
	Centre camera.Place
	Width  float64 // of the screen, in cells
}

// ListenerOf returns the listener who goes with a view.
func ListenerOf(v camera.View) Listener { return Listener{v.Centre(), v.Width / v.Scale} }

const (
	// closeWidth is the widest view, in cells, at which sounds are at their fullest.
	closeWidth = 36

	// earshot is how far sound carries, in half screens from the centre.
	earshot = 3.5
)

// source is how a place sounds to a listener.
type source struct{ gain, pan, distance float64 }

func (l Listener) source(p fixed.Vec) source {
	at, half := camera.PlaceOf(p), max(l.Width, closeWidth/2)/2
	x, y := (at.X-l.Centre.X)/half, (at.Y-l.Centre.Y)/half
	away := math.Sqrt(x*x + y*y)
	if math.IsNaN(away) {
		return source{} // the view has no size yet
	}
	height := math.Sqrt(min(1, closeWidth/(2*half)))
	s := source{pan: 0.8 * max(-1, min(x, 1)), distance: min(1, 0.8*(1-height)+0.5*max(0, away-0.8))}
	if away < earshot {
		s.gain = height * min(1, earshot-away) / (1 + 0.6*away*away)
	}
	return s
}
