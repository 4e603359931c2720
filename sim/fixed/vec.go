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
