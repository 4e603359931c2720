package art

import "slices"

// texel is a point of a drawing. All but height are multiplied by a, so that texels can be averaged.
type texel struct {
	material
	a      float32
	nx, ny float32 // of the surface's normal
	height float32
}

// over lays a surface over t.
func (t *texel) over(m *material, nx, ny, cover float32) {
	t.tint(m, cover, 1)
	t.a += (1 - t.a) * cover
	t.nx += (nx - t.nx) * cover
	t.ny += (ny - t.ny) * cover
}

// tint moves the colour towards strength×m.
func (t *texel) tint(m *material, cover, strength float32) {
	t.r += (m.r*strength - t.r) * cover
	t.g += (m.g*strength - t.g) * cover
	t.b += (m.b*strength - t.b) * cover
	t.team += (m.team*strength - t.team) * cover
	t.glow += (m.glow*strength - t.glow) * cover
}

func (t *texel) darken(to float32) {
	t.r, t.g, t.b, t.team = t.r*to, t.g*to, t.b*to, t.team*to
}

// easel lends memory to canvases. Fresh memory for each would cost a third of the baking time.
type easel struct {
	texels []texel
	values []float32
}

// wipe takes all memory back. No canvas made before may be used afterwards.
func (e *easel) wipe() { e.texels, e.values = e.texels[:0], e.values[:0] }

// lend returns n zeroes from the free end of a store, which it replaces if that is too short.
func lend[T any](store *[]T, n int) []T {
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
	easel   *easel
	w, h    int
	corner  Vec     // of the first texel, in cells
	density float32 // texels per cell
	texels  []texel
}

// canvas covers low to high, with sides that can be halved for every level of a sprite.
func (e *easel) canvas(low, high Vec, density float32) *canvas {
	const step = 1 << (levels - 1)
	side := func(from, to float32) (int, float32) {
		n := (int((to-from)*density) + step) / step * step
		return n, (from + to - float32(n)/density) / 2
	}
	c := &canvas{easel: e, density: density}
	c.w, c.corner.X = side(low.X, high.X)
	c.h, c.corner.Y = side(low.Y, high.Y)
	c.texels = lend(&e.texels, c.w*c.h)
	return c
}

// plane returns a zero for each texel.
func (c *canvas) plane() []float32 { return lend(&c.easel.values, len(c.texels)) }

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
	half := &canvas{easel: c.easel, w: c.w / 2, h: c.h / 2, corner: c.corner, density: c.density / 2}
	half.texels = lend(&c.easel.texels, half.w*half.h)
	for y := range half.h {
		upper, lower := c.texels[2*y*c.w:], c.texels[(2*y+1)*c.w:]
		for x := range half.w {
			p, q, r, s, t := &upper[2*x], &upper[2*x+1], &lower[2*x], &lower[2*x+1], &half.texels[y*half.w+x]
			t.r, t.g, t.b = (p.r+q.r+r.r+s.r)/4, (p.g+q.g+r.g+s.g)/4, (p.b+q.b+r.b+s.b)/4
			t.team, t.glow, t.a = (p.team+q.team+r.team+s.team)/4, (p.glow+q.glow+r.glow+s.glow)/4, (p.a+q.a+r.a+s.a)/4
			t.nx, t.ny = (p.nx+q.nx+r.nx+s.nx)/4, (p.ny+q.ny+r.ny+s.ny)/4
			t.height = (p.height + q.height + r.height + s.height) / 4
		}
	}
	return half
}
