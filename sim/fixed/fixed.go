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
