package art

import "github.com/ackack-rts/ackack/assets/f32"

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
