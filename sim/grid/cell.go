package grid

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Cell is a square of the map. (0, 0) is the north-west corner.
type Cell struct{ X, Y int32 }

// CellAt returns the cell that holds p.
func CellAt(p fixed.Vec) Cell {
	return Cell{int32(p.X >> fixed.CellBits), int32(p.Y >> fixed.CellBits)}
}

// OffEdge moves p so little that only a place on the edge of a cell changes cells: towards other, or else to the right.
func OffEdge(p, other fixed.Vec) fixed.Vec {
	way := other.Sub(p)
	x, y := cmp.Or(way.X, way.Right().X), cmp.Or(way.Y, way.Right().Y)
	return p.Add(fixed.Vec{X: fixed.Clamp(x, -1, 0), Y: fixed.Clamp(y, -1, 0)})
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

// Contains reports whether c is one of the rectangle's cells.
func (r Rect) Contains(c Cell) bool {
	return c.X >= r.Min.X && c.X < r.Max.X && c.Y >= r.Min.Y && c.Y < r.Max.Y
}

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

// Union returns the smallest rectangle that holds both r and o.
func (r Rect) Union(o Rect) Rect {
	return Rect{
		Cell{min(r.Min.X, o.Min.X), min(r.Min.Y, o.Min.Y)},
		Cell{max(r.Max.X, o.Max.X), max(r.Max.Y, o.Max.Y)},
	}
}

// Cells yields them row by row.
func (r Rect) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(Cell{x, y}) {
					return
				}
			}
		}
	}
}

// Area returns the number of cells.
func (r Rect) Area() int32 { return (r.Max.X - r.Min.X) * (r.Max.Y - r.Min.Y) }

// Nearest returns the point of the rectangle that is nearest to p.
func (r Rect) Nearest(p fixed.Vec) fixed.Vec {
	low, high := r.Min.Corner(), r.Max.Corner()
	return fixed.Vec{X: fixed.Clamp(p.X, low.X, high.X), Y: fixed.Clamp(p.Y, low.Y, high.Y)}
}

// compiledFormat is the version of the bytes that Walk writes.
const compiledFormat = 1

// Walk writes, reads or prints the map. One that was read must pass Validate before use.
func (m *Map) Walk(w *codec.Walker) {
	w.Format(1, compiledFormat)
	w.String("name", &m.Name, MaxName)
	codec.Int(w, "palette", &m.Palette)
	codec.Int(w, "width", &m.Width)
	codec.Int(w, "height", &m.Height)
	codec.Bytes(w, "terrain", &m.Terrain, MaxSide*MaxSide)
	codec.Bytes(w, "levels", &m.Levels, MaxSide*MaxSide)
	w.Vecs("starts", &m.Starts, MaxStarts)
	w.Vecs("spots", &m.Spots, MaxSpots)
	codec.Slice(w, "wrecks", &m.Wrecks, MaxWrecks, (*Wreck).walk)
}

func (k *Wreck) walk(w *codec.Walker) {
	w.String("unit", &k.Unit, MaxName)
	w.Vec("pos", &k.Pos)
	codec.Int(w, "heading", &k.Heading)
}

// Validate reports the first thing that makes the map unplayable.
func (m *Map) Validate() error {
	switch {
	case min(m.Width, m.Height) < MinSide || max(m.Width, m.Height) > MaxSide:
		return msg.Error("grid.size",
			msg.Int("Width", m.Width), msg.Int("Height", m.Height), msg.Int("Min", MinSide), msg.Int("Max", MaxSide))
	case len(m.Terrain) != int(m.Width*m.Height) || len(m.Levels) != len(m.Terrain):
		return fmt.Errorf("the terrain does not fill %d×%d cells", m.Width, m.Height)
	case len(m.Name) > MaxName:
		return msg.Error("grid.long_name", msg.Int("Max", MaxName))
	case m.Palette >= palettes:
		return fmt.Errorf("there is no palette %d", m.Palette)
	case len(m.Starts) == 0:
		return msg.Error("grid.no_start")
	case len(m.Starts) > MaxStarts:
		return msg.Error("grid.starts", msg.Int("Found", len(m.Starts)), msg.Int("Max", MaxStarts))
	case len(m.Spots) > MaxSpots:
		return msg.Error("grid.spots", msg.Int("Found", len(m.Spots)), msg.Int("Max", MaxSpots))
	case len(m.Wrecks) > MaxWrecks:
		return msg.Error("grid.wrecks", msg.Int("Found", len(m.Wrecks)), msg.Int("Max", MaxWrecks))
	}
	for i, t := range m.Terrain {
		if t >= terrainKinds {
			return fmt.Errorf("cell (%d, %d) has unknown terrain %d", int32(i)%m.Width, int32(i)/m.Width, t)
		}
	}
	return m.validatePlaces()
}

func (m *Map) validatePlaces() error {
	for i, start := range m.Starts {
		if c := CellAt(start); !m.At(c).Passable() {
			return msg.Error("grid.bad_start", msg.Int("Start", i+1), msg.Int("X", c.X), msg.Int("Y", c.Y))
		}
	}
	for _, spot := range m.Spots {
		c := CellAt(spot)
		if !m.Contains(c) || m.Site(Footprint(spot, SpotSize), true) != NoObstacle || spot != c.Corner() {
			return msg.Error("grid.bad_spot", msg.Int("X", c.X), msg.Int("Y", c.Y))
		}
	}
	for _, wreck := range m.Wrecks {
		if c := CellAt(wreck.Pos); !m.Contains(c) || len(wreck.Unit) > MaxName {
			return msg.Error("grid.bad_wreck", msg.Int("X", c.X), msg.Int("Y", c.Y))
		}
	}
	return nil
}
