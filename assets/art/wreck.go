package art

import "github.com/ackack-rts/ackack/assets/f32"

// shard is a piece of a wreck.
type shard struct {
	x, y  int
	crack float32 // distance to the next shard, in cells
}

// shardAt finds the piece that p belongs to, among pieces about size wide.
func shardAt(p Vec, size float32) shard {
	u, v := p.X/size, p.Y/size
	var found shard
	first, second := float32(9), float32(9)
	for y := int(floor(v - .5)); y <= int(floor(v+.5)); y++ {
		for x := int(floor(u - .5)); x <= int(floor(u+.5)); x++ {
			d := f32.Hypot(float32(x)+.2+.6*chance(x, y, 1)-u, float32(y)+.2+.6*chance(x, y, 2)-v)
			if d < first {
				first, second, found = d, first, shard{x: x, y: y}
			} else {
				second = min(second, d)
			}
		}
	}
	found.crack = (second - first) * size / 2
	return found
}

// wrecked returns the drawing broken into tilted pieces, burnt, and lying in its own soot.
func (c *canvas) wrecked(radius float32, noise *clouds) *canvas {
	size := .42 + radius*.2
	margin := Vec{size, size}.Times(.16)
	out := c.easel.canvas(c.corner.Sub(margin), c.place(c.w, c.h).Add(margin), c.density)
	soot, seed := out.plane(), Vec{float32(c.w % 23), float32(c.h % 19)}.Times(.43)
	for y := range out.h {
		for x := range out.w {
			p := out.place(x, y)
			cloud := noise.at(p.Add(seed).Times(.4 / size))
			piece := shardAt(p.Add(seed).Add(Vec{cloud - .5, .5 - cloud}.Times(size*.5)), size)
			slip := Vec{chance(piece.x, piece.y, 3) - .5, chance(piece.x, piece.y, 4) - .5}
			t := c.nearest(p.Add(slip.Times(size * .13)))
			soot[y*out.w+x] = t.a
			if t.a > 0 {
				out.texels[y*out.w+x] = burnt(t, piece, slip, cloud, f32.Hypot(p.X, p.Y)/radius)
			}
		}
	}
	blur(soot, out.w, out.h, int(margin.X*out.density*.7))
	for i := range out.texels {
		out.texels[i].a += (1 - out.texels[i].a) * soot[i] * .6
	}
	return out
}

// burnt returns what fire leaves of a texel, which lies so many radii from the middle.
func burnt(t texel, piece shard, tilt Vec, cloud, out float32) texel {
	// Paint burns off and bare metal stays pale, so the machine's markings survive.
	grey := .11*t.a + .6*((t.r+t.g+t.b)/3*(1-t.glow)+t.team*.5)
	grey *= .55 + .55*saturate((cloud-.33)*3.2)
	rust := saturate((cloud - .56) * 7)
	t.material = material{r: grey * (.94 + .3*rust), g: grey * (.98 - .08*rust), b: grey * (1.06 - .4*rust)}
	t.nx, t.ny = t.nx+tilt.X*.25*t.a, t.ny+tilt.Y*.25*t.a
	t.darken(.35 + .65*saturate(piece.crack*70))
	if fate := chance(piece.x, piece.y, 5); fate < .2 {
		t.darken(.55)
		if out > .8 {
			return texel{}
		}
	}
	return t
}
