package art

// texel is a point of a drawing. All but height are multiplied by a, so that texels can be averaged.
type texel struct {
	material
	a      float32
	nx, ny float32 // of the surface's normal
	height float32
}

// over lays a surface over t.
func (t *texel) over(m material, nx, ny, cover float32) {
	t.tint(m, cover, 1)
	t.a += (1 - t.a) * cover
	t.nx += (nx - t.nx) * cover
	t.ny += (ny - t.ny) * cover
}

// tint moves the colour towards strength×m.
func (t *texel) tint(m material, cover, strength float32) {
	t.r += (m.r*strength - t.r) * cover
	t.g += (m.g*strength - t.g) * cover
	t.b += (m.b*strength - t.b) * cover
	t.team += (m.team*strength - t.team) * cover
	t.glow += (m.glow*strength - t.glow) * cover
}

func (t *texel) darken(to float32) {
	t.r, t.g, t.b, t.team = t.r*to, t.g*to, t.b*to, t.team*to
}

// canvas is a drawing in texels.
type canvas struct {
	w, h    int
	corner  Vec     // of the first texel, in cells
	density float32 // texels per cell
	texels  []texel
}

// newCanvas covers low to high, with sides that can be halved for every level of a sprite.
func newCanvas(low, high Vec, density float32) *canvas {
	const step = 1 << (levels - 1)
	side := func(from, to float32) (int, float32) {
		n := (int((to-from)*density) + step) / step * step
		return n, (from + to - float32(n)/density) / 2
	}
	c := &canvas{density: density}
	c.w, c.corner.X = side(low.X, high.X)
	c.h, c.corner.Y = side(low.Y, high.Y)
	c.texels = make([]texel, c.w*c.h)
	return c
}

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

// Widths in cells.
const (
	outline   = .03  // around the silhouette
	seam      = .014 // around a plate that lies on another
	occlusion = .07  // of the soft shade at a plate's foot
	spill     = .13  // of a lamp's light on its surroundings
)

// rasterise draws a sketch, with its tracks moved on by phase of a link.
func rasterise(s *sketch, density, phase float32) *canvas {
	low, high := s.bounds()
	const margin = outline + .02
	c := newCanvas(low.Add(Vec{-margin, -margin}), high.Add(Vec{margin, margin}), density)
	distances := make([]float32, (c.w+2)*(c.h+2))
	for i := range s.strokes {
		c.draw(&s.strokes[i], phase, distances)
	}
	return c
}

// reach returns how far beyond its shape a stroke changes anything.
func (s *stroke) reach() float32 {
	switch s.finish {
	case chamfered, rounded:
		return occlusion
	case shining:
		return spill
	}
	return 0
}

func (c *canvas) draw(s *stroke, phase float32, distances []float32) {
	low, high := s.bounds()
	reach := s.reach() + 1/c.density
	x0, x1 := max(int((low.X-reach-c.corner.X)*c.density), 0), min(int((high.X+reach-c.corner.X)*c.density)+1, c.w)
	y0, y1 := max(int((low.Y-reach-c.corner.Y)*c.density), 0), min(int((high.Y+reach-c.corner.Y)*c.density)+1, c.h)
	// Distances are kept for one texel more all round: their differences are the slope's direction.
	stride := x1 - x0 + 2
	for y := y0 - 1; y <= y1 && x1 > x0; y++ {
		c.measure(s, c.place(x0-1, y), phase, reach, distances[(y-y0+1)*stride:][:stride])
	}
	middle, half := low.Add(high).Times(.5), max(high.X-low.X, high.Y-low.Y)/2
	for y := y0; y < y1; y++ {
		for x := x0; x < x1; x++ {
			i := (y-y0+1)*stride + x - x0 + 1
			d, t := distances[i], &c.texels[y*c.w+x]
			switch {
			case d >= reach:
			case s.finish > sunken:
				s.colour(t, d, c.density)
			default:
				outwards := Vec{distances[i+1] - distances[i-1], distances[i+stride] - distances[i-stride]}.Times(c.density / 2)
				// Flat tops bulge a little, so that light plays across them.
				bulge := c.place(x, y).Add(middle.Times(-1)).Times(.13 / half)
				s.relief(t, d, c.density, outwards, bulge)
			}
		}
	}
}

// measure fills a row with distances to the stroke's shape, and skips what is known to be out of reach.
func (c *canvas) measure(s *stroke, from Vec, phase, reach float32, row []float32) {
	f, step := s.frame, 1/c.density
	from = from.Add(f.origin.Times(-1))
	u, v := from.X*f.x.X+from.Y*f.x.Y, from.X*f.y.X+from.Y*f.y.Y
	far := reach + 3*step
	var d float32
	for i := range row {
		if d -= step; d < far {
			d = s.shape.at(u+float32(i)*step*f.x.X, v+float32(i)*step*f.y.X, phase)
		}
		row[i] = d
	}
}

// relief applies a stroke that has height to a texel d from its outline.
func (s *stroke) relief(t *texel, d, density float32, outwards, bulge Vec) {
	cover := unit(.5 - d*density)
	if cover < 1 && s.finish != sunken {
		shade := 1 - unit(d/occlusion)
		t.darken(1 - shade*shade*.4*unit((s.top-t.height)*10))
		t.darken(1 - .55*unit(.5-(d-seam)*density))
		if edge := unit(.5 - (d-outline)*density); edge > t.a {
			t.over(ink, 0, 0, (edge-t.a)/(1-t.a))
		}
	}
	if cover == 0 {
		return
	}
	m, slope, height := s.material, float32(0), s.top
	down := unit(1 + d/s.edge) // 0 on the top, 1 at the outline
	onEdge := unit(.5 + (d+s.edge)*density)
	switch s.finish {
	case chamfered:
		slope, height = .66*onEdge, s.top-down*s.edge
		m = m.scaled(1 + .22*unit(1-abs(d+s.edge)*density*.8)) // a worn edge
	case rounded:
		slope, height = .92*down, s.top-s.edge*(1-sqrt(1-down*down))
	default:
		slope, bulge = -.6*onEdge, Vec{}
		m = m.scaled(.62 + .38*unit(-d/(s.edge+occlusion)))
	}
	level := 1 - abs(slope)
	t.over(m, outwards.X*slope+bulge.X*level, outwards.Y*slope+bulge.Y*level, cover)
	t.height = mix(t.height, max(height, 0), cover)
}

// colour applies a stroke that has no height.
func (s *stroke) colour(t *texel, d, density float32) {
	cover, m := unit(.5-d*density), s.material
	switch s.finish {
	case painted:
		t.tint(m, cover, t.a)
	case flat:
		t.over(m, 0, 0, cover)
	case shining:
		halo := 1 - unit(d/min(spill, s.edge*3))
		t.tint(m, halo*halo*.42, t.a)
		heat := unit(-d / s.edge)
		heat *= heat * .8
		t.over(material{r: mix(m.r, 1, heat), g: mix(m.g, 1, heat), b: mix(m.b, 1, heat), glow: 1}, 0, 0, cover)
	case burning:
		heat := unit(-d / s.edge)
		t.r, t.g, t.b, t.glow = t.r+m.r*heat, t.g+m.g*heat, t.b+m.b*heat, 1
	}
}

func (m material) scaled(k float32) material {
	return material{m.r * k, m.g * k, m.b * k, m.team * k, m.glow}
}

// halved returns the canvas at half its resolution.
func (c *canvas) halved() *canvas {
	half := &canvas{w: c.w / 2, h: c.h / 2, corner: c.corner, density: c.density / 2}
	half.texels = make([]texel, half.w*half.h)
	for y := range half.h {
		upper, lower := c.texels[2*y*c.w:], c.texels[(2*y+1)*c.w:]
		for x := range half.w {
			p, q, r, s := &upper[2*x], &upper[2*x+1], &lower[2*x], &lower[2*x+1]
			half.texels[y*half.w+x] = texel{
				material: material{
					(p.r + q.r + r.r + s.r) / 4, (p.g + q.g + r.g + s.g) / 4, (p.b + q.b + r.b + s.b) / 4,
					(p.team + q.team + r.team + s.team) / 4, (p.glow + q.glow + r.glow + s.glow) / 4,
				},
				a:  (p.a + q.a + r.a + s.a) / 4,
				nx: (p.nx + q.nx + r.nx + s.nx) / 4, ny: (p.ny + q.ny + r.ny + s.ny) / 4,
				height: (p.height + q.height + r.height + s.height) / 4,
			}
		}
	}
	return half
}
