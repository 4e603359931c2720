package fixed

// Vec is a place on the map, or a step across it.
type Vec struct{ X, Y Dist }

// Add returns v+o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y} }

// Sub returns v-o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y} }

// Scale returns v×num/den.
func (v Vec) Scale(num, den int64) Vec { return Vec{v.X.Scale(num, den), v.Y.Scale(num, den)} }

// Dot is positive when v and o point the same way.
func (v Vec) Dot(o Vec) int64 { return int64(v.X)*int64(o.X) + int64(v.Y)*int64(o.Y) }

// Cross is positive when o points to the right of v.
func (v Vec) Cross(o Vec) int64 { return int64(v.X)*int64(o.Y) - int64(v.Y)*int64(o.X) }

// Right returns v turned a quarter to the right.
func (v Vec) Right() Vec { return Vec{-v.Y, v.X} }

// Rotate returns v turned to the right by an angle.
func (v Vec) Rotate(by Angle) Vec { return by.Vec(v.X).Add(by.Vec(v.Y).Right()) }

// LenSquared returns the square of the length, which needs no root.
func (v Vec) LenSquared() int64 { return v.Dot(v) }

// Len returns the length.
func (v Vec) Len() Dist { return Dist(Sqrt(v.LenSquared())) }

// Within reports whether o is at most d from v.
func (v Vec) Within(o Vec, d Dist) bool { return v.Sub(o).LenSquared() <= d.Squared() }

// WithLen returns v stretched to the length d. The zero vector stays zero.
func (v Vec) WithLen(d Dist) Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return v.Scale(int64(d), int64(length))
}

// Limit returns v, shortened to d if it is longer.
func (v Vec) Limit(d Dist) Vec {
	if v.LenSquared() <= d.Squared() {
		return v
	}
	return v.WithLen(d)
}

// At returns the point above v at height z.
func (v Vec) At(z Dist) Vec3 { return Vec3{v.X, v.Y, z} }

// Vec3 is a point in the air, or a step through it. Z counts from the lowest ground.
type Vec3 struct{ X, Y, Z Dist }

// Flat returns the place below v.
func (v Vec3) Flat() Vec { return Vec{v.X, v.Y} }

// Add returns v+o.
func (v Vec3) Add(o Vec3) Vec3 { return Vec3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v-o.
func (v Vec3) Sub(o Vec3) Vec3 { return Vec3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v×num/den.
func (v Vec3) Scale(num, den int64) Vec3 {
	return Vec3{v.X.Scale(num, den), v.Y.Scale(num, den), v.Z.Scale(num, den)}
}

// Dot is positive when v and o point the same way.
func (v Vec3) Dot(o Vec3) int64 { return v.Flat().Dot(o.Flat()) + int64(v.Z)*int64(o.Z) }

// LenSquared returns the square of the length.
func (v Vec3) LenSquared() int64 { return v.Dot(v) }

// Len returns the length.
func (v Vec3) Len() Dist { return Dist(Sqrt(v.LenSquared())) }

// WithLen returns v stretched to the length d. The zero vector stays zero.
func (v Vec3) WithLen(d Dist) Vec3 {
	length := v.Len()
	if length == 0 {
		return Vec3{}
	}
	return v.Scale(int64(d), int64(length))
}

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
