package landscape

import (
	"math/bits"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// far is where signed distances to strokes end.
const far = 20 * cell

// field is a value for every place on the map, blended between those on a lattice.
type field struct {
	shift  uint8 // the lattice has a point in the middle of every 2^shift-th cell
	side   int32
	values []fixed.Dist
}

func (c *canvas) newField(shift uint8, value func(p fixed.Vec) fixed.Dist) field {
	f := field{shift: shift, side: c.Width>>shift + 2}
	f.values = make([]fixed.Dist, 0, f.side*f.side)
	for y := range f.side {
		for x := range f.side {
			f.values = append(f.values, value(f.point(x, y)))
		}
	}
	return f
}

func (f field) point(x, y int32) fixed.Vec {
	return grid.Cell{X: x << f.shift, Y: y << f.shift}.Centre()
}

// lattice returns p in steps of the lattice, within it.
func (f field) lattice(p fixed.Vec) fixed.Vec {
	last := fixed.Dist(f.side-1)*cell - 1
	return fixed.Vec{X: fixed.Clamp((p.X-cell/2)>>f.shift, 0, last), Y: fixed.Clamp((p.Y-cell/2)>>f.shift, 0, last)}
}

func (f field) at(p fixed.Vec) fixed.Dist {
	p = f.lattice(p)
	c := grid.CellAt(p)
	v := f.values[c.Y*f.side+c.X:]
	return lerp(lerp(v[0], v[1], p.X%cell), lerp(v[f.side], v[f.side+1], p.X%cell), p.Y%cell)
}

// slope returns the direction in which the field grows, at any length.
func (f field) slope(p fixed.Vec) fixed.Vec {
	var sum fixed.Vec
	for n := range fixed.Angle(8) {
		step := (n * (fixed.Quarter / 2)).Vec(3 * cell)
		sum = sum.Add(step.Scale(int64(f.at(p.Add(step))-f.at(p)), int64(cell)))
	}
	return sum
}

// lerp returns a for a part of 0, and b for a part of one cell.
func lerp(a, b, part fixed.Dist) fixed.Dist {
	return a + fixed.Dist(int64(b-a)*int64(part)>>fixed.CellBits)
}

// A stroke is what a disc sweeps on its way from each of a list to the next.
type (
	disc struct {
		pos    fixed.Vec
		radius fixed.Dist
	}
	stroke []disc
)

// distanceTo returns the signed distance to strokes, which every seat has a copy of.
func (c *canvas) distanceTo(strokes []stroke) field {
	f := c.newField(1, func(fixed.Vec) fixed.Dist { return far })
	for seat := range c.rotations {
		for _, s := range strokes {
			for i, to := range s {
				from := s[max(0, i-1)]
				f.add(disc{c.image(from.pos, seat), from.radius}, disc{c.image(to.pos, seat), to.radius})
			}
		}
	}
	return f
}

// add joins one piece of a stroke to a signed distance.
func (f field) add(from, to disc) {
	reach := max(from.radius, to.radius) + far
	low := grid.CellAt(f.lattice(fixed.Vec{X: min(from.pos.X, to.pos.X) - reach, Y: min(from.pos.Y, to.pos.Y) - reach}))
	high := grid.CellAt(f.lattice(fixed.Vec{X: max(from.pos.X, to.pos.X) + reach, Y: max(from.pos.Y, to.pos.Y) + reach}))
	way := to.pos.Sub(from.pos)
	perPart := max(1, way.LenSquared()/int64(cell))
	for y := low.Y; y <= high.Y+1; y++ {
		for x := low.X; x <= high.X+1; x++ {
			v, known := f.point(x, y).Sub(from.pos), &f.values[y*f.side+x]
			part := fixed.Dist(fixed.Clamp(v.Dot(way)/perPart, 0, int64(cell)))
			radius := lerp(from.radius, to.radius, part)
			off := v.Sub(way.Scale(int64(part), int64(cell)))
			if *known+radius > 0 && off.LenSquared() < (*known+radius).Squared() {
				*known = off.Len() - radius
			}
		}
	}
}

// region returns the signed distance to the cells that are inside, once patches
// and holes of fewer cells than least are gone.
func (c *canvas) region(least int, inside func(p fixed.Vec) bool) field {
	mask := make([]bool, len(c.Terrain))
	c.eachCell(func(i int32, p fixed.Vec) { mask[i] = inside(p) })
	despeckle(mask, c.Width, least)
	in := func(x, y int32) bool { return mask[min(y, c.Height-1)*c.Width+min(x, c.Width-1)] }
	f := c.newField(0, func(fixed.Vec) fixed.Dist { return 4 * far })
	for y := range c.Height {
		for x := range c.Width {
			own := in(x, y)
			if own != in(x+1, y) || own != in(x, y+1) || own != in(max(0, x-1), y) || own != in(x, max(0, y-1)) {
				f.values[y*f.side+x] = cell / 2
			}
		}
	}
	f.chamfer()
	for y := range f.side {
		for x := range f.side {
			if in(x, y) {
				f.values[y*f.side+x] *= -1
			}
		}
	}
	return f
}

// chamfer is a distance transform: it lowers each value to a neighbour's plus the way there, in two sweeps.
func (f field) chamfer() {
	const diagonal = cell * 17 / 12
	for _, dir := range [2]int32{1, -1} {
		for row := range f.side {
			for column := range f.side {
				i := row*f.side + column
				if dir < 0 {
					i = int32(len(f.values)) - 1 - i
				}
				d := f.values[i]
				if column > 0 {
					d = min(d, f.values[i-dir]+cell)
				}
				if row > 0 {
					above := i - dir*f.side
					d = min(d, f.values[above]+cell)
					if column > 0 && column < f.side-1 {
						d = min(d, min(f.values[above-1], f.values[above+1])+diagonal)
					}
				}
				f.values[i] = d
			}
		}
	}
}

// despeckle gives each patch of fewer cells than least the value of one beside it.
func despeckle[T comparable](cells []T, side int32, least int) {
	seen := make([]bool, len(cells))
	var patch []int32
	for first, own := range cells {
		if seen[first] {
			continue
		}
		beside := own
		seen[first] = true
		patch = append(patch[:0], int32(first))
		for n := 0; n < len(patch); n++ {
			i := patch[n]
			x := i % side
			for _, next := range [4]int32{i - min(x, 1), i + min(side-1-x, 1), i - side, i + side} {
				switch {
				case next < 0 || int(next) >= len(cells):
				case cells[next] != own:
					beside = cells[next]
				case !seen[next]:
					seen[next] = true
					patch = append(patch, next)
				}
			}
		}
		if len(patch) < least {
			for _, i := range patch {
				cells[i] = beside
			}
		}
	}
}

// gradientNoise is smooth, and varies by about a cell over a cell.
func gradientNoise(seed uint32, x, y fixed.Dist) fixed.Dist {
	column, row := uint32(x>>fixed.CellBits), uint32(y>>fixed.CellBits)
	x, y = x&(cell-1), y&(cell-1)
	slope := func(east, south uint32) fixed.Dist {
		h := seed + (column+east)*0x9e3779b1 + (row+south)*0x85ebca77
		h = (h ^ h>>15) * 0xc2b2ae3d
		h = (h ^ h>>13) * 0x27d4eb2f
		return (fixed.Dist(int8(h>>24))*(x-fixed.Dist(east)*cell) + fixed.Dist(int8(h>>16))*(y-fixed.Dist(south)*cell)) / 26
	}
	east, south := smoothstep(x, cell), smoothstep(y, cell)
	return lerp(lerp(slope(0, 0), slope(1, 0), east), lerp(slope(0, 1), slope(1, 1), east), south)
}

// source is noise with forms of one size, and finer detail on them. Its
// standard deviation is about a cell.
type source struct {
	seed    uint32
	octaves int
	lattice fixed.Vec // turns and shrinks the map onto the lattice of the noise
}

func (c *canvas) newSource(size fixed.Dist, octaves int) source {
	return source{uint32(c.random.Next()), octaves, c.random.Angle().Vec(unit * cell / size)}
}

func (s source) at(v fixed.Vec) (sum fixed.Dist) {
	v = rotated(v, s.lattice)
	for octave := range s.octaves {
		// Noise is zero on its lattice, so that is shifted off the map's middle.
		seed := s.seed + uint32(octave)
		sum += gradientNoise(seed, v.X+fixed.Dist(seed>>22), v.Y+fixed.Dist(seed>>12&1023)) >> octave
		v = fixed.Vec{X: (8*v.X - 3*v.Y) / 4, Y: (3*v.X + 8*v.Y) / 4}
	}
	return sum
}

// latticeFor returns the coarsest lattice of a field that keeps the finest detail of some noise.
func latticeFor(size fixed.Dist, octaves int) uint8 {
	return uint8(bits.Len32(uint32(size>>octaves/cell) / 4))
}

// minimalRotations are the rotations under which the asymmetric features repeat: none, or half a turn.
func (c *canvas) minimalRotations() []fixed.Vec {
	if c.paired() {
		return c.rotations[:2]
	}
	return c.rotations[:1]
}

// noise returns noise that is the same after each of the rotations.
func (c *canvas) noise(rotations []fixed.Vec, size fixed.Dist, octaves int) field {
	s, spread := c.newSource(size, octaves), spreadOf(rotations)
	return c.newField(latticeFor(size, octaves), func(p fixed.Vec) (sum fixed.Dist) {
		for _, rotation := range rotations {
			sum += s.at(rotated(p.Sub(c.middle), rotation))
		}
		return sum * cell / spread
	})
}

// spreadOf returns how much wider a sum of noise varies than its parts, in cells.
func spreadOf(rotations []fixed.Vec) fixed.Dist {
	return fixed.Dist(fixed.Sqrt(int64(len(rotations)) * cell.Squared()))
}

// warp bends the map.
type warp struct{ east, south field }

func (w warp) at(p fixed.Vec) fixed.Vec { return fixed.Vec{X: w.east.at(p), Y: w.south.at(p)} }

// newWarp returns shifts of about the given strength, which are symmetric under the rotations.
func (c *canvas) newWarp(rotations []fixed.Vec, size, strength fixed.Dist) warp {
	const octaves = 3
	east, south, spread := c.newSource(size, octaves), c.newSource(size, octaves), spreadOf(rotations)
	var southward []fixed.Dist
	f := c.newField(latticeFor(size, octaves), func(p fixed.Vec) fixed.Dist {
		var sum fixed.Vec
		for _, rotation := range rotations {
			v := rotated(p.Sub(c.middle), rotation)
			sum = sum.Add(rotated(fixed.Vec{X: east.at(v), Y: south.at(v)}, fixed.Vec{X: rotation.X, Y: -rotation.Y}))
		}
		sum = sum.Scale(int64(strength), int64(spread))
		southward = append(southward, sum.Y)
		return sum.X
	})
	return warp{f, field{f.shift, f.side, southward}}
}
