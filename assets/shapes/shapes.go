// Package shapes draws what the effects are made of: puffs, glows, scorch marks and the like.
// It needs no display, and always gives the same sheet.
package shapes

import (
	"image"
	"math"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/mipmap"
	"github.com/ackack-rts/ackack/assets/terrain"
)

// Shape is a picture on the sheet. Those with a direction point east.
type Shape uint8

// The shapes that have variants.
const (
	Puff   Shape = 0  // and the next seven
	Scorch Shape = 8  // and the next three
	Chunk  Shape = 12 // and the next three
)

// The others.
const (
	Glow Shape = 16 + iota
	Star
	Flame
	Comet
	Band // the same all along
	Tread
	Shell // a shell or a bomb
	Missile
	Foot
	Spray
	Ring // this and the next are twice the size of the others
	Waste
	count
)

const side = 128

// Frame returns where the shape lies on the sheet.
func (s Shape) Frame() image.Rectangle {
	if s >= Ring {
		x := (4 + 2*int(s-Ring)) * side
		return image.Rect(x, 3*side, x+2*side, 5*side)
	}
	x, y := int(s%8)*side, int(s/8)*side
	return image.Rect(x, y, x+side, y+side)
}

// texel is a point of a shape. The sheet holds these in red, green and blue.
type texel struct {
	density float32
	light   float32 // 0.5 leaves the tint as it is
	heat    float32 // where it burns the hottest, and the longest
}

// Bake draws all shapes on one sheet.
func Bake() *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 8*side, 5*side))
	for s := range count {
		frame, at := s.Frame(), s.drawing()
		half := float32(frame.Dx()) / 2
		for y := range frame.Dy() {
			for x := range frame.Dx() {
				t := at(art.Vec{X: (float32(x)+0.5)/half - 1, Y: (float32(y)+0.5)/half - 1})
				f32.Pixel(img.Pix[img.PixOffset(frame.Min.X+x, frame.Min.Y+y):], t.density, t.light, t.heat, 1)
			}
		}
	}
	return mipmap.Build(img)
}

// drawing returns the shape as a function of a place from -1 to 1 each way.
func (s Shape) drawing() func(art.Vec) texel {
	switch {
	case s < Scorch:
		return puff(uint32(s))
	case s < Chunk:
		return func(p art.Vec) texel { return scorch(p, uint32(s)) }
	case s < Glow:
		return chunk(uint32(s))
	case s == Waste:
		return waste
	case s == Shell:
		return round
	case s == Missile:
		return missile
	}
	return func(p art.Vec) texel { return texel{density: s.density(p), light: 0.5} }
}

// density draws the shapes that have no shading.
func (s Shape) density(p art.Vec) float32 {
	r, across := p.Len(), f32.Abs(p.Y)
	bell := func(x float32) float32 { return f32.AtLeast((float32(math.Exp(float64(-4*x*x)))-0.022)/0.978, 0) }
	switch s {
	case Star:
		return (bell(1.9*r) + 0.9*rays(p, 3.2, 1)*bell(r*0.85)) * f32.Ease(r, 1, 0.7)
	case Flame:
		along := (p.X + 1) / 2
		jet := bell(across/(0.02+2.6*along*(1-along)*(1-along))) * f32.Ease(along, 1, 0.55)
		vents := bell((along-0.1-0.3*across)*9) * f32.Ease(across, 0.95, 0.1)
		return (jet + 0.75*vents) * f32.Ease(along, 0, 0.06)
	case Comet:
		tail := f32.Ease(p.X, -1.1, 0.75)
		return bell(f32.Hypot(f32.AtLeast(p.X-0.7, 0)/0.3, across/(0.3+0.7*tail))) * tail
	case Band:
		return bell(across)
	case Tread:
		return f32.Ease(f32.Abs(across-0.74), 0.2, 0.15) * (0.65 + 0.35*f32.Ease(f32.Wobble(p.X*2), -0.4, 0.4))
	case Foot:
		return f32.Ease(f32.Hypot(p.X, p.Y*1.3), 0.95, 0.7)
	case Spray:
		return f32.Ease(rays(p, 4, 2)+0.75-1.1*r+0.3*terrain.Clouds(p.X*9, p.Y*9, 2, 3), 0.1, 0.55) * f32.Ease(r, 1, 0.6)
	case Ring:
		wisps := 0.9 + 0.9*terrain.Clouds(p.X*7, p.Y*7, 3, 4)
		return (bell((r-0.9)*12)*0.45 + 0.5*f32.Ease(r, 0.5, 1)*f32.Ease(r, 0.97, 0.88)) * wisps
	default:
		return bell(r)
	}
}

// rays returns streaks from 0 to 1 that run outwards from the middle.
func rays(p art.Vec, fineness float32, seed uint32) float32 {
	d := p.Unit().Times(fineness)
	return f32.Ease(terrain.Clouds(d.X, d.Y, 2, seed), -0.05, 0.5)
}

// puff returns a billowing cloud: a heap of balls, lit from the upper left.
func puff(seed uint32) func(art.Vec) texel {
	type ball struct {
		at           art.Vec
		radius, lift float32
	}
	d := f32.Random(seed*977 + 5)
	balls := []ball{{radius: 0.5, lift: 0.2}}
	for i := range 16 {
		radius := d.Between(0.17, 0.36)
		away := d.Between(0.35, 1) * (0.9 - radius)
		balls = append(balls, ball{art.Polar(float32(i)*2.4, away), radius, 0.55 - 0.75*away})
	}
	return func(p art.Vec) texel {
		churn := art.Vec{X: terrain.Clouds(p.X*4, p.Y*4, 3, seed), Y: terrain.Clouds(p.X*4, p.Y*4, 3, seed+40)}
		q := p.Add(churn.Times(0.13))
		var mass, weights, lit, bulge float32
		for _, b := range balls {
			off := q.Sub(b.at).Times(1 / (b.radius * 1.25))
			if inside := 1 - off.X*off.X - off.Y*off.Y; inside > 0 {
				// The highest ball decides the shading, but softly.
				weight := inside * float32(math.Exp(float64(11*(b.lift+b.radius*inside))))
				mass, weights = mass+inside*inside, weights+weight
				lit, bulge = lit-weight*(off.X+off.Y), bulge+weight*inside
			}
		}
		weights += 1e-4
		licks := terrain.Clouds(q.X*9, q.Y*9, 2, seed+80)
		density := (1 - float32(math.Exp(float64(-1.3*mass)))) * (0.9 + 0.35*churn.X + 0.2*licks) * f32.Ease(p.Len(), 1, 0.85)
		light := 0.47 + 0.22*lit/weights + 0.06*licks - 0.1*(p.X+p.Y)
		return texel{density, light, density * (0.35 + 0.5*bulge/weights + 0.4*churn.Y + 0.3*licks)}
	}
}

// scorch is a crater within streaks of soot.
func scorch(p art.Vec, seed uint32) texel {
	grit := terrain.Clouds(p.X*13, p.Y*13, 3, seed)
	r := p.Len() * (1 + 0.3*terrain.Clouds(p.X*3, p.Y*3, 3, seed+9))
	soot := f32.Ease(r+0.3*grit, 0.6+0.45*rays(p, 4.5, seed), 0.25) * f32.Ease(p.Len(), 1, 0.8) * (0.85 + 0.3*grit)
	// The bowl faces the sun on its far side, and the rim on its near side.
	facing := (p.X + p.Y) / (p.Len() + 0.05)
	bowl, rim := f32.Ease(r, 0.05, 0.28)*f32.Ease(r, 0.33, 0.3), f32.Ease(r, 0.3, 0.33)*f32.Ease(r, 0.5, 0.33)
	light := 0.3 + facing*(0.3*bowl-0.25*rim) + 0.3*rim + 0.4*grit
	return texel{soot, light, f32.Ease(r, 0.5, 0.05) * (0.55 + grit)}
}

// waste is what a great blast leaves: a wide burn, swept outwards, with glowing cracks in its middle.
func waste(p art.Vec) texel {
	grit, lumps := terrain.Clouds(p.X*40, p.Y*40, 3, 1), terrain.Clouds(p.X*7, p.Y*7, 4, 2)
	r, swept := p.Len()+0.05*lumps, rays(p, 13, 3)*f32.Ease(p.Len(), 0.2, 0.45)
	soot := f32.Ease(r+0.14*grit, 0.72+0.3*swept, 0.35) * f32.Ease(p.Len(), 1, 0.85) * (0.85 + 0.15*swept + 0.2*grit)
	facing := (p.X + p.Y) / (p.Len() + 0.05)
	bowl, rim := f32.Ease(r, 0, 0.24)*f32.Ease(r, 0.26, 0.245), f32.Ease(r, 0.245, 0.26)*f32.Ease(r, 0.38, 0.26)
	light := 0.36 + facing*(0.22*bowl-0.22*rim) + 0.25*rim + 0.35*grit - 0.14*swept
	return texel{soot, light, f32.Ease(r, 0.5, 0.1) * (0.25 + 0.7*f32.Ease(f32.Abs(lumps), 0.11, 0))}
}

// chunk returns a torn piece of metal.
func chunk(seed uint32) func(art.Vec) texel {
	d := f32.Random(seed * 31)
	var sides [5]art.Vec
	for i := range sides {
		sides[i] = art.Polar((float32(i)+d.Between(-0.3, 0.3))*(2*math.Pi)/5, d.Between(1.5, 2.8))
	}
	return func(p art.Vec) texel {
		var out, light float32
		for i, normal := range sides {
			if reach := p.X*normal.X + p.Y*normal.Y; reach > out {
				out, light = reach, 0.25+0.14*float32(i)
			}
		}
		return texel{f32.Ease(out, 1, 0.88) * f32.Ease(p.Len(), 1, 0.9), light, 0.9 - 0.5*out}
	}
}

func round(p art.Vec) texel {
	body := f32.Hypot(p.X, p.Y*(1.25+0.3*p.X))
	return texel{density: f32.Ease(body, 0.92, 0.82), light: 0.12 + 0.7*f32.Ease(body, 0.85, 0.1)}
}

func missile(p art.Vec) texel {
	across := f32.Abs(p.Y)
	girth := 0.42 * f32.Sqrt(f32.Clamp((0.95-p.X)/0.5, 0, 1))
	fins := 0.92 * f32.Ease(p.X, -0.3, -0.75)
	outline := max(girth, fins) - across
	light := 0.08 + 0.55*f32.Ease(girth-across, 0, 0.3) + 0.2*f32.Ease(outline, 0.05, 0.2)
	return texel{density: f32.Ease(outline, 0, 0.08) * f32.Ease(p.X, -0.95, -0.9), light: light}
}
