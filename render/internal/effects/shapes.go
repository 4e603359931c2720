package effects

import (
	"image"
	"math"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/terrain"
)

// shape is a picture on the sheet. Those with a direction point east.
type shape uint8

const (
	puffShape   shape = 0  // and the next seven
	scorchShape shape = 8  // and the next three
	chunkShape  shape = 12 // and the next three
)

const (
	glowShape shape = 16 + iota
	starShape
	flameShape
	cometShape
	bandShape // the same all along
	treadShape
	roundShape // a shell or a bomb
	missileShape
	footShape
	sprayShape
	ringShape // this and the next are twice the size of the others
	wasteShape
	shapes
)

const shapeSide = 128

func (s shape) frame() image.Rectangle {
	if s >= ringShape {
		x := (4 + 2*int(s-ringShape)) * shapeSide
		return image.Rect(x, 3*shapeSide, x+2*shapeSide, 5*shapeSide)
	}
	x, y := int(s%8)*shapeSide, int(s/8)*shapeSide
	return image.Rect(x, y, x+shapeSide, y+shapeSide)
}

// texel is a point of a shape. The sheet holds these in red, green and blue.
type texel struct {
	density float32
	light   float32 // 0.5 leaves the tint as it is
	heat    float32 // where it burns the hottest, and the longest
}

// newShapes returns a blank sheet, and the steps that draw the shapes on it.
func newShapes() (*image.RGBA, []func()) {
	img := image.NewRGBA(image.Rect(0, 0, 8*shapeSide, 5*shapeSide))
	var steps []func()
	for s := range shapes {
		steps = append(steps, func() {
			frame, at := s.frame(), s.drawing()
			half := float32(frame.Dx()) / 2
			for y := range frame.Dy() {
				for x := range frame.Dx() {
					t := at(vec{(float32(x)+0.5)/half - 1, (float32(y)+0.5)/half - 1})
					pixel := img.Pix[img.PixOffset(frame.Min.X+x, frame.Min.Y+y):]
					for i, value := range [...]float32{t.density, t.light, t.heat, 1} {
						pixel[i] = uint8(f32.Clamp(value, 0, 1)*255 + 0.5)
					}
				}
			}
		})
	}
	return img, steps
}

// drawing returns the shape as a function of a place from -1 to 1 each way.
func (s shape) drawing() func(vec) texel {
	switch {
	case s < scorchShape:
		return puff(uint32(s))
	case s < chunkShape:
		return func(p vec) texel { return scorch(p, uint32(s)) }
	case s < glowShape:
		return chunk(uint32(s))
	case s == wasteShape:
		return waste
	case s == roundShape:
		return round
	case s == missileShape:
		return missile
	}
	return func(p vec) texel { return texel{density: s.density(p), light: 0.5} }
}

// density draws the shapes that have no shading.
func (s shape) density(p vec) float32 {
	r, across := p.length(), f32.Abs(p.y)
	bell := func(x float32) float32 { return f32.AtLeast((float32(math.Exp(float64(-4*x*x)))-0.022)/0.978, 0) }
	switch s {
	case starShape:
		return (bell(1.9*r) + 0.9*rays(p, 3.2, 1)*bell(r*0.85)) * f32.Ease(r, 1, 0.7)
	case flameShape:
		along := (p.x + 1) / 2
		jet := bell(across/(0.02+2.6*along*(1-along)*(1-along))) * f32.Ease(along, 1, 0.55)
		vents := bell((along-0.1-0.3*across)*9) * f32.Ease(across, 0.95, 0.1)
		return (jet + 0.75*vents) * f32.Ease(along, 0, 0.06)
	case cometShape:
		tail := f32.Ease(p.x, -1.1, 0.75)
		return bell(vec{f32.AtLeast(p.x-0.7, 0) / 0.3, across / (0.3 + 0.7*tail)}.length()) * tail
	case bandShape:
		return bell(across)
	case treadShape:
		return f32.Ease(f32.Abs(across-0.74), 0.2, 0.15) * (0.65 + 0.35*f32.Ease(wobble(p.x*2), -0.4, 0.4))
	case footShape:
		return f32.Ease(vec{p.x, p.y * 1.3}.length(), 0.95, 0.7)
	case sprayShape:
		return f32.Ease(rays(p, 4, 2)+0.75-1.1*r+0.3*terrain.Clouds(p.x*9, p.y*9, 2, 3), 0.1, 0.55) * f32.Ease(r, 1, 0.6)
	case ringShape:
		wisps := 0.9 + 0.9*terrain.Clouds(p.x*7, p.y*7, 3, 4)
		return (bell((r-0.9)*12)*0.45 + 0.5*f32.Ease(r, 0.5, 1)*f32.Ease(r, 0.97, 0.88)) * wisps
	default:
		return bell(r)
	}
}

// rays returns streaks from 0 to 1 that run outwards from the middle.
func rays(p vec, fineness float32, seed uint32) float32 {
	d := p.unit().times(fineness)
	return f32.Ease(terrain.Clouds(d.x, d.y, 2, seed), -0.05, 0.5)
}

// puff returns a billowing cloud: a heap of balls, lit from the upper left.
func puff(seed uint32) func(vec) texel {
	type ball struct {
		at           vec
		radius, lift float32
	}
	d := dice(seed*977 + 5)
	balls := []ball{{radius: 0.5, lift: 0.2}}
	for i := range 16 {
		radius := d.roll(0.17, 0.36)
		away := d.roll(0.35, 1) * (0.9 - radius)
		balls = append(balls, ball{polar(float32(i)*2.4, away), radius, 0.55 - 0.75*away})
	}
	return func(p vec) texel {
		churn := vec{terrain.Clouds(p.x*4, p.y*4, 3, seed), terrain.Clouds(p.x*4, p.y*4, 3, seed+40)}
		q := p.add(churn.times(0.13))
		var mass, weights, lit, bulge float32
		for _, b := range balls {
			off := q.sub(b.at).times(1 / (b.radius * 1.25))
			if inside := 1 - off.x*off.x - off.y*off.y; inside > 0 {
				// The highest ball decides the shading, but softly.
				weight := inside * float32(math.Exp(float64(11*(b.lift+b.radius*inside))))
				mass, weights = mass+inside*inside, weights+weight
				lit, bulge = lit-weight*(off.x+off.y), bulge+weight*inside
			}
		}
		weights += 1e-4
		licks := terrain.Clouds(q.x*9, q.y*9, 2, seed+80)
		density := (1 - float32(math.Exp(float64(-1.3*mass)))) * (0.9 + 0.35*churn.x + 0.2*licks) * f32.Ease(p.length(), 1, 0.85)
		return texel{density, 0.47 + 0.22*lit/weights + 0.06*licks - 0.1*(p.x+p.y), density * (0.35 + 0.5*bulge/weights + 0.4*churn.y + 0.3*licks)}
	}
}

// scorch is a crater within streaks of soot.
func scorch(p vec, seed uint32) texel {
	grit := terrain.Clouds(p.x*13, p.y*13, 3, seed)
	r := p.length() * (1 + 0.3*terrain.Clouds(p.x*3, p.y*3, 3, seed+9))
	soot := f32.Ease(r+0.3*grit, 0.6+0.45*rays(p, 4.5, seed), 0.25) * f32.Ease(p.length(), 1, 0.8) * (0.85 + 0.3*grit)
	// The bowl faces the sun on its far side, and the rim on its near side.
	facing := (p.x + p.y) / (p.length() + 0.05)
	bowl, rim := f32.Ease(r, 0.05, 0.28)*f32.Ease(r, 0.33, 0.3), f32.Ease(r, 0.3, 0.33)*f32.Ease(r, 0.5, 0.33)
	light := 0.3 + facing*(0.3*bowl-0.25*rim) + 0.3*rim + 0.4*grit
	return texel{soot, light, f32.Ease(r, 0.5, 0.05) * (0.55 + grit)}
}

// waste is what a great blast leaves: a wide burn, swept outwards, with glowing cracks in its middle.
func waste(p vec) texel {
	grit, lumps := terrain.Clouds(p.x*40, p.y*40, 3, 1), terrain.Clouds(p.x*7, p.y*7, 4, 2)
	r, swept := p.length()+0.05*lumps, rays(p, 13, 3)*f32.Ease(p.length(), 0.2, 0.45)
	soot := f32.Ease(r+0.14*grit, 0.72+0.3*swept, 0.35) * f32.Ease(p.length(), 1, 0.85) * (0.85 + 0.15*swept + 0.2*grit)
	facing := (p.x + p.y) / (p.length() + 0.05)
	bowl, rim := f32.Ease(r, 0, 0.24)*f32.Ease(r, 0.26, 0.245), f32.Ease(r, 0.245, 0.26)*f32.Ease(r, 0.38, 0.26)
	light := 0.36 + facing*(0.22*bowl-0.22*rim) + 0.25*rim + 0.35*grit - 0.14*swept
	return texel{soot, light, f32.Ease(r, 0.5, 0.1) * (0.25 + 0.7*f32.Ease(f32.Abs(lumps), 0.11, 0))}
}

// chunk returns a torn piece of metal.
func chunk(seed uint32) func(vec) texel {
	d := dice(seed * 31)
	var sides [5]vec
	for i := range sides {
		sides[i] = polar((float32(i)+d.roll(-0.3, 0.3))*turn/5, d.roll(1.5, 2.8))
	}
	return func(p vec) texel {
		var out, light float32
		for i, side := range sides {
			if reach := p.x*side.x + p.y*side.y; reach > out {
				out, light = reach, 0.25+0.14*float32(i)
			}
		}
		return texel{f32.Ease(out, 1, 0.88) * f32.Ease(p.length(), 1, 0.9), light, 0.9 - 0.5*out}
	}
}

func round(p vec) texel {
	body := vec{p.x, p.y * (1.25 + 0.3*p.x)}.length()
	return texel{density: f32.Ease(body, 0.92, 0.82), light: 0.12 + 0.7*f32.Ease(body, 0.85, 0.1)}
}

func missile(p vec) texel {
	across := f32.Abs(p.y)
	girth := 0.42 * f32.Sqrt(f32.Clamp((0.95-p.x)/0.5, 0, 1))
	fins := 0.92 * f32.Ease(p.x, -0.3, -0.75)
	outline := max(girth, fins) - across
	light := 0.08 + 0.55*f32.Ease(girth-across, 0, 0.3) + 0.2*f32.Ease(outline, 0.05, 0.2)
	return texel{density: f32.Ease(outline, 0, 0.08) * f32.Ease(p.x, -0.95, -0.9), light: light}
}
