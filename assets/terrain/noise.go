package terrain

import (
	"image"
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
)

// latticeSide is the side of the picture that [lattice] returns.
const latticeSide = 256

// lattice returns random values for shaders. Each pixel holds the four corners
// of its square (north-west, north-east, south-west, south-east), so that smooth
// noise costs one lookup, and is the same on every graphics card. It wraps around.
func lattice() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, latticeSide, latticeSide))
	for i := range img.Pix {
		x, y, corner := i/4%latticeSide, i/4/latticeSide, i%4
		img.Pix[i] = uint8(hash((x+corner%2)%latticeSide, (y+corner/2)%latticeSide, 0) >> 24)
	}
	return img
}

func hash(x, y int, seed uint32) uint32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ (seed+1)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return h ^ h>>15
}

// noise returns smooth noise from -0.5 to 0.5, with features one unit apart.
func noise(x, y float32, seed uint32) float32 {
	ix, iy := floor(x), floor(y)
	u, v := f32.Ease(x-float32(ix), 0, 1), f32.Ease(y-float32(iy), 0, 1)
	upper := f32.Mix(float32(hash(ix, iy, seed)>>8), float32(hash(ix+1, iy, seed)>>8), u)
	lower := f32.Mix(float32(hash(ix, iy+1, seed)>>8), float32(hash(ix+1, iy+1, seed)>>8), u)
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
	return f32.Mix(low, high, float32(hash(int(*d), 0, 0)>>8)/(1<<24))
}

func floor(x float32) int {
	i := int(x)
	if x < float32(i) {
		i--
	}
	return i
}

func polar(angle, length float32) (x, y float32) {
	sin, cos := math.Sincos(float64(angle))
	return float32(cos) * length, float32(sin) * length
}

func toByte(x float32) uint8 { return uint8(f32.Clamp(x, 0, 1)*255 + 0.5) }
