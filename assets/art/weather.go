package art

import "github.com/ackack-rts/ackack/assets/f32"

// hash returns a number in [0, 1) that depends only on its arguments.
func hash(x, y, salt int) float32 { return float32(f32.Hash(x, y, uint32(salt-1))>>8) / (1 << 24) }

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
			upper := f32.Mix(hash(x, y, period), hash((x+1)&wrap, y, period), u)
			lower := f32.Mix(hash(x, (y+1)&wrap, period), hash((x+1)&wrap, (y+1)&wrap, period), u)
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
	tone := (hash(int(u), int(v), storey) - .5) * .1
	if (u-floor(u))*width*density < 1 || (v-floor(v))*depth*density < 1 {
		tone -= .17
	}
	return tone
}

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
			d := f32.Hypot(float32(x)+.2+.6*hash(x, y, 1)-u, float32(y)+.2+.6*hash(x, y, 2)-v)
			if d < first {
				first, second = d, first
				found = shard{x: x, y: y}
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
	margin := Square(size).Times(.16)
	out := c.arena.canvas(c.corner.Sub(margin), c.place(c.w, c.h).Add(margin), c.density)
	soot, seed := out.plane(), Vec{float32(c.w % 23), float32(c.h % 19)}.Times(.43)
	for y := range out.h {
		for x := range out.w {
			p := out.place(x, y)
			cloud := noise.at(p.Add(seed).Times(.4 / size))
			piece := shardAt(p.Add(seed).Add(Vec{cloud - .5, .5 - cloud}.Times(size*.5)), size)
			slip := Vec{hash(piece.x, piece.y, 3) - .5, hash(piece.x, piece.y, 4) - .5}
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
	if fate := hash(piece.x, piece.y, 5); fate < .2 {
		t.darken(.55)
		if out > .8 {
			return texel{}
		}
	}
	return t
}
