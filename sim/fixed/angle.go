package fixed

// Angle is a direction in 1/65536 of a circle, and wraps by itself. Zero is
// east and [Quarter] is south, so it grows clockwise on the screen.
type Angle uint16

// Parts of a circle.
const (
	Quarter Angle = 1 << 14
	Half    Angle = 1 << 15
	Degree  Angle = 182
)

// To returns the shortest turn from a to b: positive to the right.
func (a Angle) To(b Angle) int32 { return int32(int16(b - a)) }

// Apart returns the size of the shortest turn from a to b.
func (a Angle) Apart(b Angle) Angle { return Angle(Abs(a.To(b))) }

// Toward returns a turned the short way to b, by at most step.
func (a Angle) Toward(b, step Angle) Angle {
	return a + Angle(Clamp(a.To(b), -int32(step), int32(step)))
}

// Vec returns the vector of length d in direction a.
func (a Angle) Vec(d Dist) Vec {
	return Vec{d.Scale((a + Quarter).sine(), one), d.Scale(a.sine(), one)}
}

// one is 1.0 in the polynomials below.
const one = 1 << 16

// sine is right to 1 part in 5,000, and exact at the four main directions.
func (a Angle) sine() int64 {
	x := int64(a%Half) * 4
	x = min(x, 2*one-x)
	x2 := x * x / one
	y := x * (102907 - x2*(42055-x2*4684/one)/one) / one
	if a >= Half {
		return -y
	}
	return y
}

// Angle returns the direction of v, to within a tenth of a degree. That of the zero vector is east.
func (v Vec) Angle() Angle {
	x, y := Abs(int64(v.X)), Abs(int64(v.Y))
	if x == 0 && y == 0 {
		return 0
	}
	t := min(x, y) * one / max(x, y)
	a := Angle(t/8 + t*(one-t)/one*(2552+691*t/one)/one)
	if y > x {
		a = Quarter - a
	}
	if v.X < 0 {
		a = Half - a
	}
	if v.Y < 0 {
		a = -a
	}
	return a
}
