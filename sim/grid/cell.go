package grid

import "github.com/ackack-rts/ackack/sim/fixed"

// Cell is a square of the map. (0, 0) is the north-west corner.
type Cell struct{ X, Y int32 }

// CellAt returns the cell that holds p.
func CellAt(p fixed.Vec) Cell {
	return Cell{int32(p.X >> fixed.CellBits), int32(p.Y >> fixed.CellBits)}
}

// Corner returns the cell's north-west corner.
func (c Cell) Corner() fixed.Vec {
	return fixed.Vec{X: fixed.Dist(c.X) * fixed.Cell, Y: fixed.Dist(c.Y) * fixed.Cell}
}

// Centre returns the middle of the cell.
func (c Cell) Centre() fixed.Vec {
	return c.Corner().Add(fixed.Vec{X: fixed.Cell / 2, Y: fixed.Cell / 2})
}

// Rect is the cells from Min up to, but without, Max.
type Rect struct{ Min, Max Cell }

// Footprint returns the square of size×size cells whose middle is nearest to p.
func Footprint(p fixed.Vec, size int32) Rect {
	back := fixed.Dist(size-1) * fixed.Cell / 2
	corner := CellAt(p.Sub(fixed.Vec{X: back, Y: back}))
	return Rect{corner, Cell{corner.X + size, corner.Y + size}}
}

// Centre returns the middle of the rectangle.
func (r Rect) Centre() fixed.Vec { return r.Min.Corner().Add(r.Max.Corner()).Scale(1, 2) }

// Overlaps reports whether r and o share a cell.
func (r Rect) Overlaps(o Rect) bool {
	return r.Min.X < o.Max.X && o.Min.X < r.Max.X && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y
}

// Grow returns r with n more cells on every side.
func (r Rect) Grow(n int32) Rect {
	return Rect{Cell{r.Min.X - n, r.Min.Y - n}, Cell{r.Max.X + n, r.Max.Y + n}}
}

// Intersect returns the cells that are in both r and o.
func (r Rect) Intersect(o Rect) Rect {
	return Rect{
		Cell{max(r.Min.X, o.Min.X), max(r.Min.Y, o.Min.Y)},
		Cell{min(r.Max.X, o.Max.X), min(r.Max.Y, o.Max.Y)},
	}
}

// Nearest returns the point of the rectangle that is nearest to p.
func (r Rect) Nearest(p fixed.Vec) fixed.Vec {
	low, high := r.Min.Corner(), r.Max.Corner()
	return fixed.Vec{X: fixed.Clamp(p.X, low.X, high.X), Y: fixed.Clamp(p.Y, low.Y, high.Y)}
}
