package art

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
			shade[i] = saturate((ceiling[i] - c.texels[i].height - .015) * 12)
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
	offset := c.corner.Sub(out.corner).Times(c.density)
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
			dark[i] = saturate(max(dark[i]*1.3, cast))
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
