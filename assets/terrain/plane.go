package terrain

import (
	"image"
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
)

// plane is one number for each cell of a map and of the margin around it.
type plane struct {
	width, height int
	values        []float32
}

func newPlane(width, height int, value func(x, y int) float32) plane {
	p := plane{width, height, make([]float32, width*height)}
	for y := range height {
		for x := range width {
			p.values[y*width+x] = value(x, y)
		}
	}
	return p
}

// at returns a value, or beyond the edge the nearest one.
func (p plane) at(x, y int) float32 {
	return p.values[max(0, min(y, p.height-1))*p.width+max(0, min(x, p.width-1))]
}

// filter combines each value with its two neighbours, along rows and then columns, so many times.
func (p plane) filter(times int, combine func(before, here, after float32) float32) plane {
	out := plane{p.width, p.height, append([]float32(nil), p.values...)}
	across := make([]float32, len(p.values))
	for range times {
		for y := range p.height {
			row := out.values[y*p.width:][:p.width]
			for x, here := range row {
				across[y*p.width+x] = combine(row[max(x-1, 0)], here, row[min(x+1, p.width-1)])
			}
		}
		for y := range p.height {
			above, below := across[max(y-1, 0)*p.width:], across[min(y+1, p.height-1)*p.width:]
			for x, here := range across[y*p.width:][:p.width] {
				out.values[y*p.width+x] = combine(above[x], here, below[x])
			}
		}
	}
	return out
}

func (p plane) blurred(times int) plane {
	return p.filter(times, func(a, b, c float32) float32 { return (a + 2*b + c) / 4 })
}

// splined returns the values that the shader's spline takes at the middles of cells.
func (p plane) splined() plane {
	return p.filter(1, func(a, b, c float32) float32 { return (a + 6*b + c) / 8 })
}

// Reach is the distance from a border, in cells, at which the fields stop counting.
const Reach = 8

// clearance is how far the middle of a cell stays from any border, in cells.
const clearance = 0.25

// border returns the distance to a smooth outline of a region: positive inside it.
func border(width, height int, inside func(x, y int) bool) plane {
	side := newPlane(width, height, func(x, y int) float32 {
		if inside(x, y) {
			return 1
		}
		return -1
	})
	p := side.distances().blurred(1)
	// Blurring takes the steps out of a slanted outline, but also closes narrow
	// gaps and wipes out lone cells. Push those back to their own side.
	for round, settled := 0, false; round < 6 && !settled; round++ {
		settled = true
		for i, got := range p.splined().values {
			if lack := clearance - got*side.values[i]; lack > 0 {
				p.values[i] += 1.2 * lack * side.values[i]
				settled = settled && lack < clearance/4
			}
		}
	}
	return p
}

// distances turns a plane of 1 and -1 into the signed distance to where they meet, up to Reach.
func (p plane) distances() plane {
	out := newPlane(p.width, p.height, func(_, _ int) float32 { return Reach })
	relax := func(i, from int, step float32) {
		if p.values[i] != p.values[from] {
			step -= 0.5
		} else {
			step += out.values[from]
		}
		if step < out.values[i] {
			out.values[i] = step
		}
	}
	// One sweep from the north-west, and one back.
	for _, way := range []int{1, -1} {
		for n := range p.values {
			i := n
			if way < 0 {
				i = len(p.values) - 1 - n
			}
			if x := n % p.width; n >= p.width && x > 0 && x < p.width-1 {
				relax(i, i-way, 1)
				relax(i, i-way*p.width, 1)
				relax(i, i-way*(p.width-1), math.Sqrt2)
				relax(i, i-way*(p.width+1), math.Sqrt2)
			}
		}
	}
	for i, sign := range p.values {
		out.values[i] *= sign
	}
	return out
}

// lattice returns random values for shaders. Each pixel holds the four corners
// of its square (north-west, north-east, south-west, south-east), so that smooth
// noise costs one lookup, and is the same on every graphics card. It wraps around.
func lattice() *image.RGBA {
	const side = 256
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range img.Pix {
		x, y, corner := i/4%side, i/4/side, i%4
		img.Pix[i] = uint8(f32.Hash((x+corner%2)%side, (y+corner/2)%side, 0) >> 24)
	}
	return img
}

// noise returns smooth noise from -0.5 to 0.5, with features one unit apart.
func noise(x, y float32, seed uint32) float32 {
	ix, iy := floor(x), floor(y)
	u, v := f32.Ease(x-float32(ix), 0, 1), f32.Ease(y-float32(iy), 0, 1)
	upper := f32.Mix(float32(f32.Hash(ix, iy, seed)>>8), float32(f32.Hash(ix+1, iy, seed)>>8), u)
	lower := f32.Mix(float32(f32.Hash(ix, iy+1, seed)>>8), float32(f32.Hash(ix+1, iy+1, seed)>>8), u)
	return f32.Mix(upper, lower, v)/(1<<24) - 0.5
}

// Clouds returns octaves of noise, each finer, fainter and turned, so that no grid shows.
func Clouds(x, y float32, octaves int, seed uint32) float32 {
	var sum float32
	weight := float32(1)
	for range octaves {
		x, y = 0.8*x+0.6*y, 0.8*y-0.6*x
		sum += weight * noise(x, y, seed)
		x, y = x*2.1, y*2.1
		weight *= 0.55
		seed++
	}
	return sum
}

// rng is a small random stream.
type rng uint32

// roll returns a number from low to high.
func (d *rng) roll(low, high float32) float32 {
	*d++
	return f32.Mix(low, high, float32(f32.Hash(int(*d), 0, 0)>>8)/(1<<24))
}

func floor(x float32) int { return int(math.Floor(float64(x))) }

func polar(angle, length float32) (x, y float32) {
	sin, cos := math.Sincos(float64(angle))
	return float32(cos) * length, float32(sin) * length
}
