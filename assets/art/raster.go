package art

import "github.com/ackack-rts/ackack/assets/f32"

// Widths in cells.
const (
	outline   = .034 // around the silhouette
	seam      = .012 // around a plate that lies on another
	occlusion = .06  // of the soft shade at a plate's foot
	spill     = .12  // of a lamp's light on its surroundings
)

// rasterise draws a sketch, with its tracks moved on by phase of a link.
func (e *arena) rasterise(s *sketch, density, phase float32) *canvas {
	low, high := s.bounds()
	const margin = outline + .01
	c := e.canvas(low.Add(Square(-margin)), high.Add(Square(margin)), density)
	distances := alloc(&e.values, (c.w+2)*(c.h+2))
	for i := range s.strokes {
		c.draw(&s.strokes[i], phase, distances)
	}
	return c
}

// band returns the distances from its outline between which a stroke's effect
// varies. Farther out it has none, and deeper in it is even.
func (s *stroke) band(texel float32) (inner, outer float32) {
	switch s.finish {
	case chamfered, rounded:
		return -s.edge - 1.3*texel, occlusion
	case sunken:
		return -s.edge - occlusion, texel / 2
	case shining:
		return -s.edge - texel, min(spill, s.edge*3) + texel/2
	}
	return -s.edge - texel, texel / 2
}

func (c *canvas) draw(s *stroke, phase float32, distances []float32) {
	low, high := s.bounds()
	step := 1 / c.density
	inner, outer := s.band(step)
	x0, x1 := max(int((low.X-outer-c.corner.X)*c.density), 0), min(int((high.X+outer-c.corner.X)*c.density)+1, c.w)
	y0, y1 := max(int((low.Y-outer-c.corner.Y)*c.density), 0), min(int((high.Y+outer-c.corner.Y)*c.density)+1, c.h)
	// Distances are kept for one texel more all round: their differences are the slope's direction.
	stride := x1 - x0 + 2
	for y := y0 - 1; y <= y1; y++ {
		c.measure(s, c.place(x0-1, y), phase, distances[(y-y0+1)*stride:][:stride])
	}
	// Flat tops bulge a little, so that light plays across them.
	middle, curve := low.Add(high).Times(.5), .36/max(high.X-low.X, high.Y-low.Y)
	if s.finish == sunken {
		curve = 0
	}
	for y := y0; y < y1; y++ {
		bulge := c.place(x0-1, y).Sub(middle).Times(curve)
		i, row := (y-y0+1)*stride, c.texels[y*c.w+x0:y*c.w+x1]
		for x := range row {
			i, bulge.X = i+1, bulge.X+curve*step
			switch d, t := distances[i], &row[x]; {
			case d >= outer:
			case s.finish > sunken:
				s.colour(t, d, c.density)
			case d < inner:
				*t = texel{s.material, 1, bulge.X, bulge.Y, s.top}
			default:
				outwards := Vec{distances[i+1] - distances[i-1], distances[i+stride] - distances[i-stride]}
				s.relief(t, d, c.density, outwards.Times(c.density/2), bulge)
			}
		}
	}
}

// measure fills a row with distances to the stroke's shape. A distance changes
// by at most a texel from one to the next, so far from the band a bound will do.
func (c *canvas) measure(s *stroke, from Vec, phase float32, row []float32) {
	f, step := s.frame, 1/c.density
	from = from.Sub(f.origin)
	u, v := from.X*f.x.X+from.Y*f.x.Y, from.X*f.y.X+from.Y*f.y.Y
	inner, outer := s.band(step)
	inner, outer = inner-2*step, outer+2*step
	var d float32
	for i := range row {
		switch {
		case d > outer:
			d -= step
		case d < inner:
			d += step
		default:
			d = s.shape.at(u+float32(i)*step*f.x.X, v+float32(i)*step*f.y.X, phase)
		}
		row[i] = d
	}
}

// relief applies a stroke that has height to a texel d from its outline.
func (s *stroke) relief(t *texel, d, density float32, outwards, bulge Vec) {
	cover := saturate(.5 - d*density)
	if cover < 1 && s.finish != sunken {
		shade := 1 - saturate(d*(1/occlusion))
		t.darken((1 - shade*shade*.4*saturate((s.top-t.height)*10)) * (1 - .5*saturate(.5-(d-seam)*density)))
		if edge := saturate(.5 - (d-outline)*density); edge > t.a {
			t.over(&ink, (edge-t.a)/(1-t.a))
		}
	}
	if cover == 0 {
		return
	}
	var slope float32
	tone, height := float32(1), s.top
	down := saturate(1 + d/s.edge) // 0 on the top, 1 at the outline
	onEdge := saturate(.5 + (d+s.edge)*density)
	switch s.finish {
	case chamfered:
		slope, height = .68*onEdge, s.top-down*s.edge
		tone += .24 * saturate(1-f32.Abs(d+s.edge)*density*.8) // a worn edge
	case rounded:
		slope, height = .86*down, s.top-s.edge*(1-f32.Sqrt(1-down*down))
	default:
		slope, tone = -.6*onEdge, .62+.38*saturate(-d/(s.edge+occlusion))
	}
	level := 1 - f32.Abs(slope)
	t.tint(&s.material, cover, tone)
	t.a += (1 - t.a) * cover
	t.nx = f32.Mix(t.nx, outwards.X*slope+bulge.X*level, cover)
	t.ny = f32.Mix(t.ny, outwards.Y*slope+bulge.Y*level, cover)
	t.height = f32.Mix(t.height, height, cover)
}

// colour applies a stroke that has no height.
func (s *stroke) colour(t *texel, d, density float32) {
	cover, m := saturate(.5-d*density), &s.material
	switch s.finish {
	case painted:
		t.tint(m, cover, t.a)
	case flat:
		t.over(m, cover)
	case shining:
		halo := 1 - saturate(d/min(spill, s.edge*3))
		t.tint(m, halo*halo*.42, t.a)
		heat := saturate(-d / s.edge)
		heat *= heat * .8
		t.over(&material{f32.Mix(m.r, 1, heat), f32.Mix(m.g, 1, heat), f32.Mix(m.b, 1, heat), m.team * (1 - heat), 1}, cover)
	default:
		heat := saturate(-d / s.edge)
		heat *= heat * (3 - 2*heat)
		t.material = material{t.r + m.r*heat, t.g + m.g*heat, t.b + m.b*heat, t.team + m.team*heat, 1}
	}
}
