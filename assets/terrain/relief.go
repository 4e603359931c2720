package terrain

import (
	"image"
	"image/color"

	"github.com/ackack-rts/ackack/assets/f32"
)

// relief is a small model seen from above: a height and a colour for each pixel.
// Its places run from -1 to 1 each way, and its heights have the same scale.
type relief struct {
	side   int
	pixels []reliefPixel
}

type reliefPixel struct {
	height float32
	cover  float32 // 0 where the model has nothing
	glow   float32 // how much of the colour shows without light
	colour Colour
}

func newRelief(side int) *relief { return &relief{side, make([]reliefPixel, side*side)} }

// stamp adds a shape that lies within radius of (x, y). For a place relative to that,
// shape returns how far inside its outline it is, and what is there.
func (r *relief) stamp(x, y, radius float32, shape func(dx, dy float32) (inside float32, p reliefPixel)) {
	half := float32(r.side) / 2
	from := func(v float32) int { return max(2, floor((v-radius+1)*half)) }
	to := func(v float32) int { return min(r.side-2, floor((v+radius+1)*half)+2) }
	for py := from(y); py < to(y); py++ {
		for px := from(x); px < to(x); px++ {
			inside, p := shape((float32(px)+0.5)/half-1-x, (float32(py)+0.5)/half-1-y)
			cover := f32.Clamp(inside*half+0.5, 0, 1)
			old := &r.pixels[py*r.side+px]
			switch {
			case cover == 0:
			case old.cover == 0:
				*old = p
				old.cover = cover
			case p.height > old.height:
				height := f32.Mix(old.height, p.height, cover)
				*old = reliefPixel{height, max(old.cover, cover), p.glow, old.colour.mix(p.colour, cover)}
			default:
				old.cover = max(old.cover, cover)
			}
		}
	}
}

// blade adds a leaf, twig or needle: a ridge from (x, y) that tapers, and falls by drop to its tip.
func (r *relief) blade(x, y, z, angle, length, width, drop float32, root, tip Colour) {
	ax, ay := polar(angle, 1)
	r.stamp(x+ax*length/2, y+ay*length/2, length/2+width, func(dx, dy float32) (float32, reliefPixel) {
		along, across := (dx*ax+dy*ay)/length+0.5, dy*ax-dx*ay
		across = f32.Abs(across)
		if along < 0 || along > 1 || across > 2*width {
			return -1, reliefPixel{}
		}
		inside := width*f32.Clamp(0.4+2.5*along, 0, 1)*f32.Clamp(1.7*(1-along), 0, 1) - across
		return inside, reliefPixel{height: z - drop*along + 0.6*inside, colour: root.mix(tip, along)}
	})
}

// light shades the model into dst, with its upper left corner at the given pixel.
func (r *relief) light(dst *image.RGBA, corner image.Point, shade Colour) {
	half := float32(r.side) / 2
	heights := newPlane(r.side, r.side, func(x, y int) float32 { return r.pixels[y*r.side+x].height })
	for i, p := range r.pixels {
		if p.cover == 0 {
			continue
		}
		x, y := i%r.side, i/r.side
		east := f32.Clamp((heights.at(x+1, y)-heights.at(x-1, y))*half/2, -2.5, 2.5)
		south := f32.Clamp((heights.at(x, y+1)-heights.at(x, y-1))*half/2, -2.5, 2.5)
		sun := f32.Clamp((0.55*(east+south)+0.63)/f32.Hypot(f32.Hypot(east, south), 1)/0.63, 0, 2)
		var hidden, enclosed float32
		for step := 1; step <= 4; step++ {
			d := step * step * r.side / 96
			hidden = f32.Clamp((heights.at(x-d, y-d)-p.height-1.1*float32(d)/half)*14, hidden, 1)
		}
		d := max(1, r.side/40)
		for _, h := range [...]float32{heights.at(x-d, y), heights.at(x+d, y), heights.at(x, y-d), heights.at(x, y+d)} {
			enclosed += f32.Clamp((h-p.height)*1.5, 0, 0.14)
		}
		var c Colour
		for k := range c {
			light := f32.Mix(0.85*shade[k], 1, sun*(1-0.85*hidden)) * (1 - enclosed)
			c[k] = f32.Clamp(p.colour[k]*f32.Mix(light, 1, p.glow), 0, 1) * p.cover
		}
		dst.SetRGBA(corner.X+x, corner.Y+y, color.RGBA{toByte(c[0]), toByte(c[1]), toByte(c[2]), toByte(p.cover)})
	}
}
