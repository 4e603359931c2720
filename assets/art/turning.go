package art

import "github.com/ackack-rts/ackack/assets/f32"

// Quarters is a shadow of something that can face four ways, for each of them clockwise from +X.
// The sun stays where it is, so these are drawn unturned.
type Quarters [4]*Sprite

// Facing returns the shadow for the way that is nearest to a direction.
func (q *Quarters) Facing(way Vec) *Sprite {
	quarter, ahead := 0, way.X
	if f32.Abs(way.Y) > f32.Abs(way.X) {
		quarter, ahead = 1, way.Y
	}
	if ahead < 0 {
		quarter += 2
	}
	return q[quarter]
}

// GroundShadow returns a building's shadow, which is drawn unturned whichever way the building faces.
func (m *Model) GroundShadow(facing Vec) *Sprite {
	if m.Shadows == nil {
		return m.Shadow
	}
	return m.Shadows.Facing(facing)
}

// quarters bakes a shadow for each way that a drawing can face.
// Shadows need few texels, so this costs far less than four drawings would.
func (b *baker) quarters(c *canvas, top float32, shadow func(*canvas) *canvas) *Quarters {
	q := new(Quarters)
	for i := range q {
		q[i] = b.sprite(shadow(c), top)
		c = c.turned()
	}
	return q
}

// turned returns the drawing a quarter further clockwise. Its normals are not turned: it is only good for shadows.
func (c *canvas) turned() *canvas {
	out := &canvas{arena: c.arena, w: c.h, h: c.w, density: c.density}
	out.corner = Vec{-c.corner.Y - float32(c.h)/c.density, c.corner.X}
	out.texels = alloc(&c.arena.texels, len(c.texels))
	for y := range c.h {
		for x := range c.w {
			out.texels[x*out.w+c.h-1-y] = c.texels[y*c.w+x]
		}
	}
	return out
}

// shade returns what bakeSelfShadow would bake in, as a shadow to lay over the drawing. Coarse texels blur it enough.
func (c *canvas) shade() *canvas {
	out := *c
	out.texels = alloc(&c.arena.texels, len(c.texels))
	for i, s := range c.selfShadow() {
		t := &c.texels[i]
		out.texels[i].a = saturate(s * t.a * (t.a - t.glow)) // by cover twice, to keep it off the ground at the rim
	}
	return &out
}
