package art

import "slices"

// texel is a point of a drawing. All but height are multiplied by a, so that texels can be averaged.
type texel struct {
	material
	a      float32
	nx, ny float32 // of the surface's normal
	height float32
}

// over lays a level surface over t.
func (t *texel) over(m *material, cover float32) {
	t.tint(m, cover, 1)
	t.a += (1 - t.a) * cover
	t.nx -= t.nx * cover
	t.ny -= t.ny * cover
}

// tint moves the colour towards strength×m.
func (t *texel) tint(m *material, cover, strength float32) {
	t.r += (m.r*strength - t.r) * cover
	t.g += (m.g*strength - t.g) * cover
	t.b += (m.b*strength - t.b) * cover
	t.team += (m.team*strength - t.team) * cover
	t.glow += (m.glow*strength - t.glow) * cover
}

func (t *texel) darken(to float32) { t.material = t.scaled(to) }

// arena lends memory to canvases. Fresh memory for each would cost a third of the baking time.
type arena struct {
	texels []texel
	values []float32
}

// reset takes all memory back. No canvas made before may be used afterwards.
func (e *arena) reset() { e.texels, e.values = e.texels[:0], e.values[:0] }

// alloc returns n zeroes from the free end of a store, which it replaces if that is too short.
func alloc[T any](store *[]T, n int) []T {
	used := len(*store)
	if used+n > cap(*store) {
		*store, used = slices.Grow([]T(nil), 2*cap(*store)+n), 0
	}
	*store = (*store)[:used+n]
	clear((*store)[used:])
	return (*store)[used : used+n : used+n]
}

// canvas is a drawing in texels.
type canvas struct {
	arena   *arena
	w, h    int
	corner  Vec     // of the first texel, in cells
	density float32 // texels per cell
	texels  []texel
}

// canvas covers low to high, with sides that can be halved for every level of a sprite.
func (e *arena) canvas(low, high Vec, density float32) *canvas {
	const step = 1 << (levels - 1)
	side := func(from, to float32) (int, float32) {
		n := (int((to-from)*density) + step) / step * step
		return n, (from + to - float32(n)/density) / 2
	}
	c := &canvas{arena: e, density: density}
	c.w, c.corner.X = side(low.X, high.X)
	c.h, c.corner.Y = side(low.Y, high.Y)
	c.texels = alloc(&e.texels, c.w*c.h)
	return c
}

// plane returns a zero for each texel.
func (c *canvas) plane() []float32 { return alloc(&c.arena.values, len(c.texels)) }

// place returns the middle of a texel, in cells.
func (c *canvas) place(x, y int) Vec {
	return Vec{c.corner.X + (float32(x)+.5)/c.density, c.corner.Y + (float32(y)+.5)/c.density}
}

// nearest returns the texel at a place, or an empty one beyond the edge.
func (c *canvas) nearest(p Vec) texel {
	x, y := (p.X-c.corner.X)*c.density, (p.Y-c.corner.Y)*c.density
	if x < 0 || y < 0 || int(x) >= c.w || int(y) >= c.h {
		return texel{}
	}
	return c.texels[int(y)*c.w+int(x)]
}

// halved returns the canvas at half its resolution.
func (c *canvas) halved() *canvas {
	half := &canvas{arena: c.arena, w: c.w / 2, h: c.h / 2, corner: c.corner, density: c.density / 2}
	half.texels = alloc(&c.arena.texels, half.w*half.h)
	for y := range half.h {
		upper, lower := c.texels[2*y*c.w:], c.texels[(2*y+1)*c.w:]
		for x := range half.w {
			p, q, r, s := &upper[2*x], &upper[2*x+1], &lower[2*x], &lower[2*x+1]
			t := &half.texels[y*half.w+x]
			t.r, t.g = (p.r+q.r+r.r+s.r)/4, (p.g+q.g+r.g+s.g)/4
			t.b, t.a = (p.b+q.b+r.b+s.b)/4, (p.a+q.a+r.a+s.a)/4
			t.team, t.glow = (p.team+q.team+r.team+s.team)/4, (p.glow+q.glow+r.glow+s.glow)/4
			t.nx, t.ny = (p.nx+q.nx+r.nx+s.nx)/4, (p.ny+q.ny+r.ny+s.ny)/4
			t.height = (p.height + q.height + r.height + s.height) / 4
		}
	}
	return half
}

// ShadowSlant is how far a shadow falls to the east, and as far to the south, for each cell of height.
const ShadowSlant = .35

// shadowDensity is low because shadows are soft anyway.
const shadowDensity = 24

// shadowHeight makes buildings cast the shadows of taller ones, which gives them weight.
const shadowHeight = 1.6

// selfShadow returns how much each texel lies in the shadow of those to its north-west.
func (c *canvas) selfShadow() []float32 {
	drop := 1 / c.density / (ShadowSlant * shadowHeight)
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

// bakeSelfShadow bakes in the shadows that a drawing casts on itself. It must never be turned afterwards.
func (c *canvas) bakeSelfShadow() {
	shade := c.selfShadow()
	blur(shade, c.w, c.h, 1)
	for i, s := range shade {
		if s > .01 {
			c.texels[i].darken(1 - .48*s*(1-c.texels[i].glow))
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
		margin, stretch = .45, top*ShadowSlant*shadowHeight*.6
	}
	out := c.arena.canvas(c.corner.Add(Square(-margin)), c.place(c.w, c.h).Add(Square(margin+stretch)), c.density)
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
		for i, cast := range out.selfShadow() {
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
