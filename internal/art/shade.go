package art

import "github.com/ackack-rts/ackack/internal/f32"

// ShadowSlant is how far a shadow falls to the east, and as far to the south, for each cell of height.
const ShadowSlant = .35

// shadowDensity is low because shadows are soft anyway.
const shadowDensity = 24

// loftiness makes buildings cast the shadows of taller ones, which gives them weight.
const loftiness = 1.6

// sunlight returns how much each texel lies in the shadow of those to its north-west.
func (c *canvas) sunlight() []float32 {
	drop := 1 / c.density / (ShadowSlant * loftiness)
	ceiling, shade := c.plane(), c.plane()
	for y := 1; y < c.h; y++ {
		for i := y*c.w + 1; i < (y+1)*c.w; i++ {
			before := i - c.w - 1
			ceiling[i] = max(ceiling[before], c.texels[before].height) - drop
			shade[i] = unit((ceiling[i] - c.texels[i].height - .015) * 12)
		}
	}
	return shade
}

// shadeItself bakes in the shadows that a drawing casts on itself. It must never be turned afterwards.
func (c *canvas) shadeItself() {
	shade := c.sunlight()
	blur(shade, c.w, c.h, 1)
	for i, s := range shade {
		if t := &c.texels[i]; s > .01 {
			t.darken(1 - .48*s*(1-t.glow))
		}
	}
}

// shadow returns the drawing's soft silhouette. That of a standing drawing is stretched away
// from the light, and darkens the ground all round; any other is moved there when it is drawn.
func (c *canvas) shadow(standing bool, top float32) *canvas {
	for c.density > 1.5*shadowDensity {
		c = c.halved()
	}
	margin, stretch := 2/c.density, float32(0)
	if standing {
		margin, stretch = .45, top*ShadowSlant*loftiness*.6
	}
	out := c.easel.canvas(c.corner.Add(Vec{-margin, -margin}), c.place(c.w, c.h).Add(Vec{margin + stretch, margin + stretch}), c.density)
	dark := out.plane()
	// Both have the same density, so whole texels are copied and the corner is set to match.
	offset := c.corner.Add(out.corner.Times(-1)).Times(c.density)
	left, up := int(offset.X), int(offset.Y)
	out.corner = c.corner.Add(Vec{float32(left), float32(up)}.Times(-1 / c.density))
	for y := range c.h {
		copy(out.texels[(y+up)*out.w+left:], c.texels[y*c.w:][:c.w])
	}
	for i := range dark {
		dark[i] = out.texels[i].a
	}
	if standing {
		for range 2 {
			blur(dark, out.w, out.h, max(int(.2*c.density), 1))
		}
		for i, cast := range out.sunlight() {
			dark[i] = unit(max(dark[i]*1.3, cast))
		}
		out.corner = out.corner.Add(Vec{.08, .08}) // as if the foundation were a high one
	}
	blur(dark, out.w, out.h, 1)
	for i, a := range dark {
		out.texels[i] = texel{a: a}
	}
	return out
}

// blur averages each value with those up to radius away.
func blur(values []float32, w, h, radius int) {
	line := make([]float32, max(w, h)+2*radius+1)
	pass := func(lines, length, between, step int) {
		clear(line)
		for l := range lines {
			var sum float32
			for i := range length {
				line[radius+i] = values[l*between+i*step]
			}
			for _, v := range line[:2*radius] {
				sum += v
			}
			for i := range length {
				sum += line[i+2*radius]
				values[l*between+i*step] = sum / float32(2*radius+1)
				sum -= line[i]
			}
		}
	}
	pass(h, w, w, 1)
	pass(w, h, 1, w)
}

// chance returns a number in [0, 1) that depends only on its arguments.
func chance(x, y, salt int) float32 {
	h := uint32(x)*0x9e3779b1 ^ uint32(y)*0x85ebca77 ^ uint32(salt)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32((h^h>>15)>>8) / (1 << 24)
}

const cloudSide = 256

// clouds is a square of noise that repeats.
type clouds [cloudSide * cloudSide]float32

func newClouds() *clouds {
	c := new(clouds)
	for period, weight := 32, float32(.46); period >= 2; period, weight = period/2, weight*.56 {
		wrap := cloudSide/period - 1
		for i := range c {
			x, y := i%cloudSide/period, i/cloudSide/period
			u, v := float32(i%period)/float32(period), float32(i/cloudSide%period)/float32(period)
			upper := f32.Mix(chance(x, y, period), chance((x+1)&wrap, y, period), u)
			lower := f32.Mix(chance(x, (y+1)&wrap, period), chance((x+1)&wrap, (y+1)&wrap, period), u)
			c[i] += weight * f32.Mix(upper, lower, v)
		}
	}
	return c
}

// at returns about 0.2 to 0.8, in blotches a third of a cell wide.
func (c *clouds) at(p Vec) float32 {
	return c[int((p.Y+64)*96)&(cloudSide-1)*cloudSide+int((p.X+64)*96)&(cloudSide-1)]
}

// weather mottles a drawing, so that large plates do not look like plastic.
// If panelled, the level ones are also divided into sheets.
func (c *canvas) weather(noise *clouds, panelled bool) {
	for y := range c.h {
		p := c.place(-1, y)
		for x := range c.w {
			p.X += 1 / c.density
			t := &c.texels[y*c.w+x]
			if t.a == 0 {
				continue
			}
			tone := (noise.at(p) - .52) * .3
			if panelled && t.nx*t.nx+t.ny*t.ny < .08 {
				tone += panelTone(p, t.height, c.density)
			}
			t.darken(1 + tone*(1-t.glow))
		}
	}
}

// panelTone lays sheets like bricks, differently at each height so that no joint runs across two plates.
func panelTone(p Vec, height, density float32) float32 {
	const width, depth = .62, .44
	storey := int(height*20 + .25)
	v := p.Y/depth + 64 + float32(storey)*.37
	u := f32.Abs(p.X)/width + 64.5 + float32(int(v)%2)*.5
	tone := (chance(int(u), int(v), storey) - .5) * .1
	if (u-floor(u))*width*density < 1 || (v-floor(v))*depth*density < 1 {
		tone -= .17
	}
	return tone
}
