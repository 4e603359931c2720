package landscape

import (
	"math/bits"

	"github.com/ackack-rts/ackack/sim/fixed"
)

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
