package effects

import (
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const turn = 2 * math.Pi

// tick is the length of a tick in seconds.
const tick = 1 / float32(fixed.Second)

// vec is a place or a step on the map, in cells.
type vec struct{ x, y float32 }

func cells(d fixed.Dist) float32 { return float32(d) / float32(fixed.Cell) }

func vecOf(v fixed.Vec) vec { return vec{cells(v.X), cells(v.Y)} }

func towards(a fixed.Angle) vec { return vecOf(a.Vec(fixed.Cell)) }

func polar(angle, length float32) vec {
	return towards(fixed.Angle(int32(angle * (1 << 16) / turn))).times(length)
}

func (v vec) add(o vec) vec { return vec{v.x + o.x, v.y + o.y} }

func (v vec) sub(o vec) vec { return vec{v.x - o.x, v.y - o.y} }

func (v vec) times(f float32) vec { return vec{v.x * f, v.y * f} }

func (v vec) right() vec { return vec{-v.y, v.x} }

func (v vec) mix(o vec, t float32) vec { return vec{f32.Mix(v.x, o.x, t), f32.Mix(v.y, o.y, t)} }

func (v vec) length() float32 { return f32.Sqrt(v.x*v.x + v.y*v.y) }

// unit returns the direction of v, and east for no step at all.
func (v vec) unit() vec {
	if length := v.length(); length > 1e-6 {
		return v.times(1 / length)
	}
	return vec{1, 0}
}

func (v vec) fixed() fixed.Vec { return v.place().Vec() }

func (v vec) place() camera.Place { return camera.Place{X: float64(v.x), Y: float64(v.y)} }

// shadowAt returns where the shadow of a thing at v falls.
func (v vec) shadowAt(height float32) vec {
	return vec{v.x + art.ShadowSlant*height, v.y + art.ShadowSlant*height}
}
