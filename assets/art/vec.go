package art

import (
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/fixed"
)

const degree = math.Pi / 180

// Vec is a place or a direction in a drawing, in cells. A machine faces +X, and +Y is its right.
type Vec struct{ X, Y float32 }

// Facing returns the direction at an angle in radians, clockwise from +X.
func Facing(angle float32) Vec {
	sin, cos := math.Sincos(float64(angle))
	return Vec{float32(cos), float32(sin)}
}

// Turned returns v turned as far as the direction by is from +X.
func (v Vec) Turned(by Vec) Vec { return Vec{v.X*by.X - v.Y*by.Y, v.X*by.Y + v.Y*by.X} }

// Add returns v+o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub returns v-o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Times returns v×k.
func (v Vec) Times(k float32) Vec { return Vec{v.X * k, v.Y * k} }

// Len returns the length of v.
func (v Vec) Len() float32 { return f32.Hypot(v.X, v.Y) }

// Unit returns the direction of v, and +X for no step at all.
func (v Vec) Unit() Vec {
	if length := v.Len(); length > 1e-6 {
		return v.Times(1 / length)
	}
	return Vec{1, 0}
}

// Polar returns a step at an angle in radians. It reads the simulation's table, which is faster than [Facing].
func Polar(angle, length float32) Vec {
	v := fixed.Angle(int32(angle * (1 << 16) / (2 * math.Pi))).Vec(fixed.Cell)
	return Vec{float32(v.X) / float32(fixed.Cell), float32(v.Y) / float32(fixed.Cell)}.Times(length)
}

func floor(x float32) float32 { return float32(math.Floor(float64(x))) }
func sin(x float32) float32   { return float32(math.Sin(float64(x))) }

// saturate clamps x to [0, 1].
func saturate(x float32) float32 { return f32.Clamp(x, 0, 1) }
