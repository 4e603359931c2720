package render

import (
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

const tickSeconds = 1 / float32(fixed.Second)

func cells(d fixed.Dist) float32 { return float32(d) / float32(fixed.Cell) }
func vecOf(v fixed.Vec) art.Vec  { return art.Vec{X: cells(v.X), Y: cells(v.Y)} }
func share(s view.Share) float32 { return float32(s) / float32(view.Full) }

func placeOf(v art.Vec) camera.Place { return camera.Place{X: float64(v.X), Y: float64(v.Y)} }

// compass has the directions of the angles whose low byte is zero.
var compass = func() (all [256]art.Vec) {
	for i := range all {
		const length = 1 << 14
		v := fixed.Angle(i << 8).Vec(length)
		all[i] = art.Vec{X: float32(v.X) / length, Y: float32(v.Y) / length}
	}
	return all
}()

// direction returns the unit vector of an angle, right to a part in 2,000.
func direction(a fixed.Angle) art.Vec {
	v, rest := compass[a>>8], float32(a&0xff)*(2*math.Pi/(1<<16))
	return art.Vec{X: v.X - v.Y*rest, Y: v.Y + v.X*rest}
}

// turning returns the direction a fraction of the short way from one angle to another.
func turning(from, to fixed.Angle, fraction float32) art.Vec {
	return direction(from + fixed.Angle(int32(float32(from.To(to))*fraction)))
}
