// Package fixed is the arithmetic of the simulation: distances, angles, time
// and chance, all in integers, so that every machine gets the same results.
//
// X grows to the east, Y to the south and Z upwards. Division rounds towards
// zero, so that mirrored situations stay mirrored.
package fixed

import "math/bits"

// Dist is a length in 1/1024 of a map cell. A speed is a Dist per tick.
type Dist int32

// Cell is the side of a map cell, and about the length of a tank.
const Cell Dist = 1 << CellBits

// CellBits shifts a Dist to whole cells.
const CellBits = 10

// Squared returns d×d, for comparing with [Vec.LenSquared].
func (d Dist) Squared() int64 { return int64(d) * int64(d) }

// Scale returns d×num/den without overflow in between.
func (d Dist) Scale(num, den int64) Dist { return Dist(int64(d) * num / den) }

// Tick counts steps of the simulation, as a moment or as a duration.
type Tick int32

// Second is a second of game time.
const Second Tick = 10

// Abs returns the magnitude of v.
func Abs[T ~int16 | ~int32 | ~int64 | ~int](v T) T {
	return max(v, -v)
}

// Clamp returns the value in [low, high] that is nearest to v.
func Clamp[T ~int16 | ~int32 | ~int64 | ~int](v, low, high T) T {
	return max(low, min(v, high))
}

// Sqrt returns the square root of n, rounded down, and 0 for a negative n.
func Sqrt(n int64) int64 {
	if n < 2 {
		return max(n, 0)
	}
	// Newton's method from above. The first step is done with shifts, and two
	// more nearly always suffice, which spares the loop a branch that is hard to guess.
	u := uint64(n)
	half := bits.Len64(u) / 2
	root := (1<<half + u>>half) / 2
	root = (root + u/root) / 2
	root = (root + u/root) / 2
	for root*root > u {
		root = (root + u/root) / 2
	}
	return int64(root)
}

// Rand is a stream of random numbers (SplitMix64). Its value is its whole
// state, so any number is a seed and a snapshot stores it like any other.
type Rand uint64

// Next returns 64 random bits.
func (r *Rand) Next() uint64 {
	*r += 0x9e3779b97f4a7c15
	z := uint64(*r)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a number in [0, n), for a positive n.
func (r *Rand) Below(n int32) int32 { return int32(r.Next() >> 32 * uint64(n) >> 32) }

// Angle returns any direction.
func (r *Rand) Angle() Angle { return Angle(r.Next()) }

// Scatter returns a step of at most radius, short ones more often.
func (r *Rand) Scatter(radius Dist) Vec { return r.Angle().Vec(Dist(r.Below(int32(radius) + 1))) }
