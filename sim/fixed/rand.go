package fixed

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
