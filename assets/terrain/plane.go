package terrain

import "math"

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
