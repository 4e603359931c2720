package terrain

import (
	"image"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Kind is a kind of thing that lies or grows on the ground.
type Kind uint8

// The kinds of scenery. Trees and boulders stand only on cells that block movement.
const (
	Tree Kind = iota
	Boulder
	Pebbles
	Tuft
	Deposit // a mass spot
	Marker  // a mass spot from afar
)

const (
	variants  = 8
	largeSide = 192
	smallSide = 64
)

// Frame returns where a variant of a kind lies on the sheet of scenery.
func (k Kind) Frame(variant int) image.Rectangle {
	square := func(x, y, side int) image.Rectangle { return image.Rect(x, y, x+side, y+side) }
	switch k {
	case Tree, Boulder:
		return square(variant*largeSide, int(k)*largeSide, largeSide)
	case Pebbles, Tuft:
		return square(2*largeSide+variant*smallSide, 2*largeSide+int(k-Pebbles)*smallSide, smallSide)
	default:
		return square(int(k-Deposit)*largeSide, 2*largeSide, largeSide)
	}
}

// bakeScenery draws a palette's scenery on one sheet.
func bakeScenery(p grid.Palette, progress func(float64)) *image.RGBA {
	sheet := image.NewRGBA(image.Rect(0, 0, variants*largeSide, 3*largeSide))
	add := func(kind Kind, variant int, model func(*relief, *rng)) {
		frame, d := kind.Frame(variant), rng(f32.Hash(int(kind), variant, 0))
		r := newRelief(frame.Dx())
		model(r, &d)
		r.light(sheet, frame.Min, ColoursOf(p).Shade)
	}
	for variant := range variants {
		add(Tree, variant, func(r *relief, d *rng) { r.tree(p, variant, d) })
		add(Boulder, variant, func(r *relief, d *rng) { r.boulder(p, d) })
		add(Pebbles, variant, func(r *relief, d *rng) { r.pebbles(p, d) })
		add(Tuft, variant, func(r *relief, d *rng) { r.tuft(p, variant, d) })
		progress(float64(variant+1) / (variants + 1))
	}
	add(Deposit, 0, func(r *relief, d *rng) { r.deposit(p, d) })
	add(Marker, 0, func(r *relief, _ *rng) { r.marker() })
	return sheet
}

// Prop is one piece of scenery. Its measures are in cells.
type Prop struct {
	Kind         Kind
	Variant      int
	X, Y, Radius float32
	Height       float32 // for its shadow
	Tint         Colour
}

// PropReach is how far, in cells, a prop and its shadow can reach beyond its cell.
const PropReach = 2

// Props appends the scenery of a cell, leaving out what is smaller than the given radius.
func (f *Fields) Props(props []Prop, c grid.Cell, smallest float32) []Prop {
	if !f.m.Contains(c) {
		return props
	}
	d := rng(f32.Hash(int(c.X), int(c.Y), f.seed))
	switch f.m.At(c) {
	case grid.Forest:
		return f.obstacles(props, Tree, intoForest, c, &d)
	case grid.Rock:
		return f.obstacles(props, Boulder, intoRock, c, &d)
	case grid.Ground:
		if smallest < 0.2 {
			return f.litter(props, c, smallest, &d)
		}
	case grid.Shallows, grid.Water, grid.Cliff:
	}
	return props
}

// obstacles puts a tree or a boulder on a cell. They grow larger away from open ground.
func (f *Fields) obstacles(props []Prop, kind Kind, into channel, c grid.Cell, d *rng) []Prop {
	x, y := float32(c.X)+0.5, float32(c.Y)+0.5
	depthAt := func(x, y float32) float32 { return sampleAt(f.Cover, x, y).distance(into) }
	p := Prop{Kind: kind, X: x, Y: y}
	// In a thin wall they stay in line, or it would seem to have gaps.
	stray := f32.Mix(0.2, 0.5, f32.Ease(depthAt(x, y), 0.25, 0.6))
	for range 4 {
		if px, py := x+d.roll(-stray, stray), y+d.roll(-stray, stray); depthAt(px, py) > 0.2 {
			p.X, p.Y = px, py
			break
		}
	}
	size := d.roll(0, 1)
	p.Radius = f32.Mix(0.68, f32.Clamp(depthAt(p.X, p.Y)+0.55, 0.85, 1.5), size*size)
	p.Height = p.Radius * 1.15
	// Trees of a sort stand together.
	p.Variant = int(f32.Clamp(4+9*noise(x/7, y/7, f.seed)+d.roll(-3, 3), 0, variants-1))
	if kind == Boulder {
		p.Variant = int(d.roll(0, variants))
	}
	bright, warm := d.roll(0.88, 1.08), noise(x/5, y/5, f.seed+1)+d.roll(-0.3, 0.3)
	if kind == Boulder || f.m.Palette == grid.Ice {
		warm *= 0.15
	}
	p.Tint = Colour{1 + 0.3*warm, 1 + 0.08*warm, 1 - 0.12*warm}.times(bright)
	return append(props, f.lit(p))
}

// litter strews open ground with pebbles where it is bare, and with tufts where it is not.
func (f *Fields) litter(props []Prop, c grid.Cell, smallest float32, d *rng) []Prop {
	for range 3 {
		p := Prop{X: float32(c.X) + d.roll(0, 1), Y: float32(c.Y) + d.roll(0, 1), Variant: int(d.roll(0, variants))}
		p.Radius, p.Tint = d.roll(0.14, 0.32), Colour{1, 1, 1}.times(d.roll(0.85, 1.05))
		luck, bare := d.roll(0, 1), sampleAt(f.Tone, p.X, p.Y)[bareness]
		growth := 0.04 + 1.3*f32.Clamp(noise(p.X/2.3, p.Y/2.3, f.seed+2), 0, 1)
		if f.m.Palette != grid.Temperate {
			growth = 0.3 * (growth - 0.25)
		}
		shape := sampleAt(f.Shape, p.X, p.Y)
		scree := max(f32.Ease(shape.distance(intoCliff), -1.3, -0.2)*f32.Ease(shape.signed(faceHeight), 0, -0.2),
			f32.Ease(shape.distance(intoCliff), -2.6, -0.6)*f32.Ease(bare, 0.55, 0.66))
		switch {
		case p.Radius < smallest:
			continue
		case luck < 0.006+0.1*f32.Ease(bare, 0.45, 0.7)+0.7*scree:
			p.Kind, p.Height = Pebbles, 0.08
			p.Radius *= 0.85 + 0.6*scree
		case 1-luck < growth*f32.Ease(bare, 0.62, 0.45) && sampleAt(f.Cover, p.X, p.Y).distance(intoWet) < -0.8:
			p.Kind, p.Height = Tuft, 0.06
		default:
			continue
		}
		props = append(props, f.lit(p))
	}
	return props
}

// lit gives a prop the light of the ground that it stands on.
func (f *Fields) lit(p Prop) Prop {
	tone := sampleAt(f.Tone, p.X, p.Y)
	p.Tint = p.Tint.times(2 * tone[halfLight] * (1 - 0.4*f32.Ease(tone.distance(intoShadow), -0.2, 0.3)))
	return p
}

// relief is a small model seen from above: a height and a colour for each pixel.
// Its places run from -1 to 1 each way, and its heights have the same scale.
type relief struct {
	side   int
	pixels []reliefPixel
}

type reliefPixel struct {
	height float32
	cover  float32 // 0 where the model has nothing
	glow   float32 // how much of the colour shows without light
	colour Colour
}

func newRelief(side int) *relief { return &relief{side, make([]reliefPixel, side*side)} }

// stamp adds a shape that lies within radius of (x, y). For a place relative to that,
// shape returns how far inside its outline it is, and what is there.
func (r *relief) stamp(x, y, radius float32, shape func(dx, dy float32) (inside float32, p reliefPixel)) {
	half := float32(r.side) / 2
	from := func(v float32) int { return max(2, floor((v-radius+1)*half)) }
	to := func(v float32) int { return min(r.side-2, floor((v+radius+1)*half)+2) }
	for py := from(y); py < to(y); py++ {
		for px := from(x); px < to(x); px++ {
			inside, p := shape((float32(px)+0.5)/half-1-x, (float32(py)+0.5)/half-1-y)
			cover := f32.Clamp(inside*half+0.5, 0, 1)
			old := &r.pixels[py*r.side+px]
			switch {
			case cover == 0:
			case old.cover == 0:
				*old = p
				old.cover = cover
			case p.height > old.height:
				height := f32.Mix(old.height, p.height, cover)
				*old = reliefPixel{height, max(old.cover, cover), p.glow, old.colour.mix(p.colour, cover)}
			default:
				old.cover = max(old.cover, cover)
			}
		}
	}
}

// blade adds a leaf, twig or needle: a ridge from (x, y) that tapers, and falls by drop to its tip.
func (r *relief) blade(x, y, z, angle, length, width, drop float32, root, tip Colour) {
	ax, ay := polar(angle, 1)
	r.stamp(x+ax*length/2, y+ay*length/2, length/2+width, func(dx, dy float32) (float32, reliefPixel) {
		along, across := (dx*ax+dy*ay)/length+0.5, dy*ax-dx*ay
		across = f32.Abs(across)
		if along < 0 || along > 1 || across > 2*width {
			return -1, reliefPixel{}
		}
		inside := width*f32.Clamp(0.4+2.5*along, 0, 1)*f32.Clamp(1.7*(1-along), 0, 1) - across
		return inside, reliefPixel{height: z - drop*along + 0.6*inside, colour: root.mix(tip, along)}
	})
}

// light shades the model into dst, with its upper left corner at the given pixel.
func (r *relief) light(dst *image.RGBA, corner image.Point, shade Colour) {
	half := float32(r.side) / 2
	heights := newPlane(r.side, r.side, func(x, y int) float32 { return r.pixels[y*r.side+x].height })
	for i, p := range r.pixels {
		if p.cover == 0 {
			continue
		}
		x, y := i%r.side, i/r.side
		east := f32.Clamp((heights.at(x+1, y)-heights.at(x-1, y))*half/2, -2.5, 2.5)
		south := f32.Clamp((heights.at(x, y+1)-heights.at(x, y-1))*half/2, -2.5, 2.5)
		sun := f32.Clamp((0.55*(east+south)+0.63)/f32.Hypot(f32.Hypot(east, south), 1)/0.63, 0, 2)
		var hidden, enclosed float32
		for step := 1; step <= 4; step++ {
			d := step * step * r.side / 96
			hidden = f32.Clamp((heights.at(x-d, y-d)-p.height-1.1*float32(d)/half)*14, hidden, 1)
		}
		d := max(1, r.side/40)
		for _, h := range [...]float32{heights.at(x-d, y), heights.at(x+d, y), heights.at(x, y-d), heights.at(x, y+d)} {
			enclosed += f32.Clamp((h-p.height)*1.5, 0, 0.14)
		}
		var c Colour
		for k := range c {
			light := f32.Mix(0.85*shade[k], 1, sun*(1-0.85*hidden)) * (1 - enclosed)
			c[k] = f32.Clamp(p.colour[k]*f32.Mix(light, 1, p.glow), 0, 1) * p.cover
		}
		f32.Pixel(dst.Pix[dst.PixOffset(corner.X+x, corner.Y+y):], c[0], c[1], c[2], p.cover)
	}
}
