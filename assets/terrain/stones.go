package terrain

import (
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/grid"
)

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
