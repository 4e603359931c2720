package terrain

import (
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/grid"
)

const turn = 2 * math.Pi

// tree models one of a palette's trees.
func (r *relief) tree(p grid.Palette, variant int, d *rng) {
	k := ColoursOf(p)
	switch {
	case p == grid.Desert && variant < 6:
		r.palm(&k, d)
	case p == grid.Ice:
		r.fir(&k, d.roll(0.45, 0.85), d)
	case p == grid.Volcanic:
		r.thorn(&k, d)
	case p == grid.Temperate && variant >= 5:
		k.Leaf, k.Sprig = k.Leaf.mix(hex(0x14302b), 0.7), k.Sprig.mix(hex(0x3a6648), 0.8)
		r.fir(&k, 0, d)
	default:
		r.crown(&k, d)
	}
}

// crown models a broad-leaved tree: a dome of boughs, each a dome of leaves.
func (r *relief) crown(k *Colours, d *rng) {
	const boughs = 15
	for i := range boughs {
		out := float32(math.Sqrt(float64(i) / boughs))
		x, y := polar(float32(i)*2.4+d.roll(0, 0.6), out*d.roll(0.55, 0.68))
		z, size := 0.75-0.55*out*out+d.roll(0, 0.1), d.roll(0.2, 0.3)
		r.stamp(x, y, size, func(dx, dy float32) (float32, reliefPixel) {
			away := f32.Hypot(dx, dy)
			return 0.9*size - away, reliefPixel{height: z + 0.7*(size-away*away/size) - 0.03, colour: k.Leaf}
		})
		for range 46 {
			away := size * float32(math.Sqrt(float64(d.roll(0, 1))))
			lx, ly := polar(d.roll(0, turn), away)
			sunny := 0.62 - 0.25*out - 0.55*(lx+ly)/size*0.5 - 0.25*(x+y) + d.roll(-0.15, 0.15)
			colour := k.Leaf.mix(k.Sprig, f32.Clamp(sunny, 0, 1.2))
			top, leaf := z+0.7*(size-away*away/size), d.roll(0.035, 0.06)
			r.stamp(x+lx, y+ly, leaf, func(dx, dy float32) (float32, reliefPixel) {
				return leaf - f32.Hypot(dx, dy), reliefPixel{height: top - 0.7*(dx*lx+dy*ly)/size, colour: colour}
			})
		}
	}
}

// fir models a conifer: whorls of boughs that shorten towards the top. A share of them carries snow.
func (r *relief) fir(k *Colours, snow float32, d *rng) {
	const whorls = 6
	for whorl := range whorls {
		up := float32(whorl) / whorls
		boughs, first := 15-2*whorl, d.roll(0, turn)
		for i := range boughs {
			angle, length := first+turn*(float32(i)+d.roll(-0.3, 0.3))/float32(boughs), (0.92-0.85*up)*d.roll(0.82, 1)
			z := 0.6 + 0.6*up
			root, tip := k.Leaf, k.Leaf.mix(k.Sprig, 0.45+0.7*up+d.roll(-0.15, 0.15))
			r.blade(0, 0, z, angle, length, 0.15-0.07*up, 0.6*length, root, tip)
			if d.roll(0, 1) < snow+up-0.3 && snow > 0 {
				r.blade(0, 0, z+0.09, angle, length*0.92, 0.115-0.04*up, 0.6*length, k.Low, k.High.times(1.1))
			}
			for twig := range 4 {
				along := length * (0.5 + 0.22*float32(twig/2))
				x, y := polar(angle, along)
				r.blade(x, y, z-0.6*along+0.02, angle+float32(twig%2*2-1)*0.65, length*0.26, 0.035, 0.1, tip.times(0.8), tip)
			}
		}
	}
}

func (r *relief) palm(k *Colours, d *rng) {
	const fronds = 13
	for i := range fronds {
		angle, length, bend := float32(i)*2.4+d.roll(0, 0.4), d.roll(0.62, 0.84)*(1.05-0.02*float32(i)), d.roll(-0.5, 0.5)
		colour := k.Leaf.mix(k.Sprig, 0.25+0.7*float32(i)/fronds)
		for pair := range 13 {
			along := float32(pair) / 12
			heading := angle + bend*along
			x, y := polar(angle+bend*along/2, along*length)
			z, leaf := 0.5+0.025*float32(i)+0.3*along-0.55*along*along, 0.1+0.5*along*(1.05-along)
			r.blade(x, y, z, heading+0.9-0.5*along, leaf, 0.032, 0.08, colour, colour.times(0.8))
			r.blade(x, y, z, heading-0.9+0.5*along, leaf, 0.032, 0.08, colour, colour.times(0.8))
		}
	}
}

// thorn models a charred tree with the last of its leaves.
func (r *relief) thorn(k *Colours, d *rng) {
	var branch func(x, y, z, angle, length float32, forks int)
	branch = func(x, y, z, angle, length float32, forks int) {
		r.blade(x, y, z, angle, length*1.3, 0.016+0.016*float32(forks), 0.1, k.Vein.times(0.6), k.Vein)
		dx, dy := polar(angle, length)
		if forks == 0 {
			for range 5 {
				lx, ly, lz := x+dx*d.roll(0, 1), y+dy*d.roll(0, 1), z+d.roll(-0.1, 0.02)
				r.blade(lx, ly, lz, d.roll(0, turn), 0.17, 0.065, 0.05, k.Leaf, k.Leaf.mix(k.Sprig, d.roll(0.4, 1.3)))
			}
			return
		}
		for _, side := range []float32{-1, 1} {
			branch(x+dx*d.roll(0.7, 1), y+dy*d.roll(0.7, 1), z-0.12, angle+side*d.roll(0.2, 0.7), length*0.75, forks-1)
		}
	}
	for i := range 8 {
		branch(0, 0, d.roll(0.6, 0.8), float32(i)*turn/8+d.roll(-0.3, 0.3), d.roll(0.26, 0.36), 2)
	}
}

// tuft models a plant low enough to drive over.
func (r *relief) tuft(p grid.Palette, variant int, d *rng) {
	k := ColoursOf(p)
	root, tip := k.Low.times(1.1), k.High.times(1.35)
	switch p {
	case grid.Desert:
		root, tip = k.Bare.times(0.8), k.Shore.times(1.25)
	case grid.Ice:
		root, tip = k.Stone, hex(0x8a8573)
	case grid.Volcanic:
		root, tip = k.Leaf, k.Bare.times(1.3)
	case grid.Temperate:
	}
	for range 3 + variant%3 {
		x, y := d.roll(-0.4, 0.4), d.roll(-0.4, 0.4)
		for range 9 {
			r.blade(x, y, d.roll(0.1, 0.16), d.roll(0, turn), d.roll(0.25, 0.5), 0.055, 0.05, root, tip)
		}
	}
	if p != grid.Temperate || variant < 6 {
		return
	}
	petal := [...]Colour{hex(0xbdbfa8), hex(0xb9a84f)}[variant%2]
	for range 5 {
		r.stamp(d.roll(-0.7, 0.7), d.roll(-0.7, 0.7), 0.1, func(dx, dy float32) (float32, reliefPixel) {
			return 0.07 - f32.Hypot(dx, dy), reliefPixel{height: 0.25, glow: 0.6, colour: petal}
		})
	}
}

// massColour marks mass spots.
const massColour = 0x6fe6b4

// facet is a plane that cuts a stone: its height at the stone's middle, and its slope.
type facet struct{ height, east, south float32 }

// cutFacets returns the facets of a stone of the given radius: steep sides, shoulders, and a tilted top.
func cutFacets(radius float32, d *rng) []facet {
	facets := []facet{{radius * d.roll(0.62, 0.8), d.roll(-0.2, 0.2), d.roll(-0.2, 0.2)}}
	first := d.roll(0, turn)
	for i := range 7 {
		steep := d.roll(1.8, 3)
		east, south := polar(first+(float32(i)+d.roll(-0.25, 0.25))*turn/7, steep)
		facets = append(facets, facet{steep * radius * d.roll(0.68, 0.9), east, south})
	}
	for i := range 5 {
		steep := d.roll(0.5, 1)
		east, south := polar(first+(float32(i)+d.roll(-0.4, 0.4))*turn/5, steep)
		facets = append(facets, facet{radius * (0.62 + steep*d.roll(0.25, 0.5)), east, south})
	}
	return facets
}

func heightUnder(facets []facet, x, y float32) float32 {
	height := float32(9)
	for _, f := range facets {
		height = f32.Clamp(f.height+f.east*x+f.south*y, -9, height)
	}
	return height
}

// stone adds a weathered stone, whose top is grown over or snowed on as the palette suits.
func (r *relief) stone(p grid.Palette, x, y, radius float32, d *rng) {
	k, facets, seed := ColoursOf(p), cutFacets(radius, d), uint32(*d)
	pale := d.roll(0.25, 0.6)
	crown, crowned := k.Low.mix(k.High, 0.6), float32(0.45)
	if p == grid.Ice {
		crown, crowned = k.High.times(1.05), 0.95
	}
	r.stamp(x, y, radius*1.1, func(dx, dy float32) (float32, reliefPixel) {
		height := heightUnder(facets, dx, dy)
		if height < -0.08 {
			return -1, reliefPixel{}
		}
		rough := Clouds(dx*6, dy*6, 4, seed)
		height += 0.035 * rough
		up := height / radius
		colour := k.Stone.mix(k.Vein, pale+0.45*up+0.25*rough+0.3*noise(up*9, dx*2, seed))
		colour = colour.times(f32.Mix(0.55, 1, f32.Ease(up, 0, 0.22)))
		colour = colour.mix(crown, crowned*f32.Ease(up+0.35*noise(dx*4, dy*4, seed+9)+0.12*rough, 0.56, 0.64))
		return height / 2.4, reliefPixel{height: height, colour: colour}
	})
}

// boulder models a large stone with a few lesser ones against it.
func (r *relief) boulder(p grid.Palette, d *rng) {
	r.stone(p, d.roll(-0.08, 0.08), d.roll(-0.08, 0.08), d.roll(0.7, 0.82), d)
	first := d.roll(0, turn)
	for i := range 4 {
		radius := d.roll(0.18, 0.42)
		x, y := polar(first+float32(i)*d.roll(1.1, 1.7), 0.93-radius)
		r.stone(p, x, y, radius, d)
	}
}

func (r *relief) pebbles(p grid.Palette, d *rng) {
	for i := range 4 {
		r.stone(p, d.roll(-0.55, 0.55), d.roll(-0.55, 0.55), 0.42-0.08*float32(i), d)
	}
}

// deposit models a mass spot: crystals in broken ground, within four corner marks.
func (r *relief) deposit(p grid.Palette, d *rng) {
	mass := hex(massColour)
	r.stamp(0, 0, 1, func(dx, dy float32) (float32, reliefPixel) {
		rough := Clouds(dx*3, dy*3, 4, 7)
		away := f32.Hypot(dx, dy) + 0.22*rough
		vein := f32.Ease(f32.Abs(rough), 0.09, 0) * f32.Ease(away, 0.75, 0.3)
		colour := hex(0x232a2a).mix(mass, 0.6*vein+0.3*f32.Ease(away, 0.55, 0.05))
		return 0.66 - away, reliefPixel{height: 0.03 + 0.04*rough, glow: 0.6, colour: colour}
	})
	for i := range 13 {
		x, y := polar(float32(i)*2.4, d.roll(0.56, 0.7))
		r.stone(p, x, y, d.roll(0.08, 0.2), d)
	}
	for i := range 9 {
		radius := 0.29 - 0.024*float32(i)
		x, y := polar(float32(i)*2.4, min(float32(i), 1)*(0.24+0.026*float32(i)))
		var facets []facet
		for side := range 5 {
			east, south := polar(float32(i)+(float32(side)+d.roll(-0.25, 0.25))*turn/5, d.roll(1, 1.7))
			facets = append(facets, facet{radius * 1.1, east, south})
		}
		r.stamp(x, y, radius*1.6, func(dx, dy float32) (float32, reliefPixel) {
			height := heightUnder(facets, dx, dy)
			colour := mass.times(0.5).mix(mass, 1.1*height/radius)
			return height / 1.4, reliefPixel{height: 0.12 + height, glow: 0.25, colour: colour}
		})
	}
	r.stamp(0, 0, 1, func(dx, dy float32) (float32, reliefPixel) {
		dx, dy = f32.Abs(dx), f32.Abs(dy)
		inside := min(0.93-max(dx, dy), max(dx, dy)-0.83, min(dx, dy)-0.55)
		colour := hex(0x10201b).mix(mass.times(0.8), f32.Ease(inside, 0.01, 0.03))
		return inside, reliefPixel{height: 0.02, glow: 1, colour: colour}
	})
}

// marker models the mark that stands for a mass spot from afar.
// It is a diamond with a dark edge, and white, which is no team's colour.
func (r *relief) marker() {
	r.stamp(0, 0, 1, func(dx, dy float32) (float32, reliefPixel) {
		inside := (0.92 - f32.Abs(dx) - f32.Abs(dy)) * 0.707
		gem := hex(0xffffff).mix(hex(massColour), f32.Ease(inside, 0.36, 0.44))
		return inside, reliefPixel{height: 0.1, glow: 1, colour: hex(0x0b1612).mix(gem, f32.Ease(inside, 0.13, 0.17))}
	})
}
