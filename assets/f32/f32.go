// Package f32 is the arithmetic that drawing does on float32, which package math lacks.
//
// It avoids the built-in min and max, which are much slower on floats than a comparison.
// The simulation must never use it: floats differ between machines.
package f32

import "math"

// Abs returns x without its sign.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Sqrt returns the square root.
func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Hypot returns the length of a step.
func Hypot(x, y float32) float32 { return Sqrt(x*x + y*y) }

// Mix returns what lies the share t of the way from a to b.
func Mix(a, b, t float32) float32 { return a + (b-a)*t }

// AtLeast returns x, or low if that is more.
func AtLeast(x, low float32) float32 {
	if x < low {
		return low
	}
	return x
}

// Clamp brings x into a range.
func Clamp(x, low, high float32) float32 {
	if x > high {
		return high
	}
	return AtLeast(x, low)
}

// Ramp is 0 up to from and 1 from to on, and straight between. to may be the smaller.
func Ramp(x, from, to float32) float32 {
	t := (x - from) / (to - from)
	switch {
	case t <= 0:
		return 0
	case t < 1:
		return t
	}
	return 1
}

// Ease is a [Ramp] without corners: a shader's smoothstep.
func Ease(x, from, to float32) float32 {
	t := Ramp(x, from, to)
	return t * t * (3 - 2*t)
}

// Wobble swings smoothly between -1 and 1, once for each whole step of phase.
func Wobble(phase float32) float32 {
	x := 2*(phase-float32(math.Floor(float64(phase)))) - 1
	return 4 * x * (1 - Abs(x))
}

// Random is a stream of random numbers, whose value is its seed.
type Random uint64

// Between returns the next number from low to high.
func (r *Random) Between(low, high float32) float32 {
	*r = *r*6364136223846793005 + 1442695040888963407
	return Mix(low, high, float32(*r>>40)/(1<<24))
}

// Hash mixes a place and a seed.
func Hash(x, y int, seed uint32) uint32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ (seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return h ^ h>>15
}

// Byte spreads 0 to 1 over a byte.
func Byte(x float32) byte { return byte(int32(Clamp(x, 0, 1)*255 + 0.5)) }

// Pixel writes four channels to the start of dst.
func Pixel(dst []byte, r, g, b, a float32) {
	*(*[4]byte)(dst) = [4]byte{Byte(r), Byte(g), Byte(b), Byte(a)}
}
