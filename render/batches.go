package render

import (
	"image/color"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
)

// mode picks a branch of machine.kage.
type mode uint8

const (
	solid    mode = iota // amount is the damage
	unbuilt              // amount is how much is built
	shadow               // only the opacity counts
	hologram             // edges in the tint's colour
	icon                 // amount whitens the border
	apron                // a shadow's shape in the tint's colour, with a ragged edge
	gauge                // no sprite, but a bar
)

// style is how a sprite is drawn.
type style struct {
	tint   sheet.Tint // the owner's colour, and the opacity; not premultiplied
	mode   mode
	amount float32
	power  float32 // of the lamps: 1 is normal, 0 is off, and less dims the whole sprite
	wash   wash
}

// wash is how far a sprite is steeped in its owner's colour and edged in black, from 0 to fullWash.
// It makes up for a livery that is only a few pixels large.
type wash uint8

const fullWash = 31

func tintOf(c color.RGBA) sheet.Tint {
	return sheet.Tint{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, 1}
}

// faded gives a style's tint an opacity.
func faded(t sheet.Tint, opacity float32) sheet.Tint { return sheet.Tint{t[0], t[1], t[2], opacity} }

func greyed(t sheet.Tint, by float32) sheet.Tint   { return t.Mix(sheet.Tint{.45, .45, .45, t[3]}, by) }
func dimmed(t sheet.Tint, by float32) sheet.Tint   { return t.Mix(sheet.Tint{0, 0, 0, t[3]}, by) }
func whitened(t sheet.Tint, by float32) sheet.Tint { return t.Mix(sheet.Tint{1, 1, 1, t[3]}, by) }

// The direction of the sun: X and Y are both sunSide.
const sunSide, sunUp = -.55, .63

// transform is where a sprite is on the screen.
type transform struct {
	at      art.Vec // of its origin, in pixels
	facing  art.Vec
	scale   float32 // pixels per cell of the drawing
	stretch float32 // along facing
	roll    art.Vec // the direction of its bank angle
}

var east, south = art.Vec{X: 1}, art.Vec{Y: 1}

func placeAt(at, facing art.Vec, scale float32) transform {
	return transform{at, facing, scale, 1, east}
}

// elevated returns the transform shifted away from the sun by the shadow of so many pixels of height.
func (s transform) elevated(height float32) transform {
	s.at = s.at.Shadow(height)
	return s
}

// spriteBatch collects sprites of the atlas. All that it holds is drawn in one call, in order.
type spriteBatch struct {
	source *Sprites
	sheet.Batch
}

// sharpness is the least number of texels per pixel. Filtering hides up to twice as many.
const sharpness = .95

// region is a sprite at the resolution for one scale.
type region struct {
	middle, half art.Vec // in cells of the drawing
	source       sheet.Source
}

func regionOf(sprite *art.Sprite, scale float32) region {
	level := sprite.Level(scale * sharpness)
	r, texel := &level.Rect, 1/level.Density
	halfW, halfH := float32(r.Dx())/2, float32(r.Dy())/2
	// Half a texel more on each side lets the filtered edge fade out.
	return region{
		art.Vec{X: level.Corner.X + halfW*texel, Y: level.Corner.Y + halfH*texel},
		art.Vec{X: (halfW + .5) * texel, Y: (halfH + .5) * texel},
		sheet.Inset(*r, -.5),
	}
}

func (b *spriteBatch) sprite(sprite *art.Sprite, s *transform, st *style) {
	c := regionOf(sprite, s.scale)
	b.region(&c, s, st)
}

func (b *spriteBatch) shadow(sprite *art.Sprite, s transform, opacity float32) {
	const darkest = .5
	b.sprite(sprite, &s, &style{tint: sheet.Tint{3: darkest * opacity}, mode: shadow})
}

func (b *spriteBatch) region(c *region, s *transform, st *style) {
	along := s.facing.Times(s.scale * s.stretch)
	across := s.facing.Right().Times(s.scale * s.roll.X)
	middle := s.at.Add(along.Times(c.middle.X)).Add(across.Times(c.middle.Y))
	along, across = along.Times(c.half.X), across.Times(c.half.Y)
	// Turning the sun back by the sprite's angle keeps it in the upper left of the screen.
	sunX := sunSide * (s.facing.X + s.facing.Y)
	sunY := sunSide*(s.facing.X-s.facing.Y)*s.roll.X - sunUp*s.roll.Y
	b.Put(
		sheet.Quad{X: middle.X, Y: middle.Y, AX: along.X, AY: along.Y, BX: across.X, BY: across.Y}, c.source,
		&st.tint, sheet.Extra{X: sunX, Y: sunY, Z: st.power, W: pack(st.mode, st.amount) + 8*float32(st.wash)})
}

// icon is region for what neither turns nor is lit.
func (b *spriteBatch) icon(c *region, at art.Vec, size float32, tint *sheet.Tint, border float32) {
	quad := sheet.Box(at.X+c.middle.X*size, at.Y+c.middle.Y*size, c.half.X*size, c.half.Y*size)
	b.Put(quad, c.source, tint, sheet.Extra{W: pack(icon, border)})
}

// gauge adds a bar with a dark border, so that it lies among the icons and later ones cover it.
func (b *spriteBatch) gauge(at, half art.Vec, border, filled float32, tint sheet.Tint) {
	w, h := half.X+border, half.Y+border
	b.Put(sheet.Box(at.X, at.Y, w, h), sheet.Source{Left: -w, Top: -h, Right: w, Bottom: h},
		&tint, sheet.Extra{X: half.X, Y: half.Y, Z: filled, W: pack(gauge, 0)})
}

// pack keeps the amount clear of whole numbers, so that rounding cannot change the mode.
func pack(m mode, amount float32) float32 { return float32(m) + .25 + amount/2 }

// layer selects what of a model is drawn.
type layer uint8

const (
	lowParts layer = 1 << iota
	overheadParts
	allParts = lowParts | overheadParts
)

// machine draws the parts of a model in a pose.
func (b *spriteBatch) machine(parts []art.Part, pose *art.Pose, s *transform, st *style, which layer) {
	here := *s
	for i := range parts {
		part := &parts[i]
		if part.Overhead && which&overheadParts == 0 || !part.Overhead && which&lowParts == 0 {
			continue
		}
		if part.IsLight() && (st.mode != solid || st.power <= 0 || !part.Shines(pose)) {
			continue
		}
		placed := part.Place(pose)
		here.at = s.at.Add(placed.At.Times(s.scale))
		here.facing, here.stretch = placed.Facing, placed.Stretch
		if s.roll.Y != 0 {
			// A bank draws the parts in towards the fuselage.
			here.at = here.at.Add(s.facing.Right().Times(part.Pivot.Y * (s.roll.X - 1) * s.scale))
		}
		if part.Shadow != nil && st.mode == solid && s.scale >= fineScale {
			b.shadow(part.Shadow, here.elevated(part.Lift*s.scale), st.tint[3]*.85)
		}
		b.sprite(placed.Sprite, &here, st)
		b.shade(part.Shades, here, st)
	}
}

// shade lays over a factory, or a part of one, the shadow that it casts on itself.
func (b *spriteBatch) shade(shades *art.Quarters, s transform, st *style) {
	if shades == nil {
		return
	}
	opacity := st.tint[3]
	if st.mode == unbuilt {
		opacity *= st.amount * st.amount
	}
	b.shadow(shades.Facing(s.facing), placeAt(s.at, east, s.scale), opacity)
}

// begin comes before what is to be drawn on dst, and Flush after each pass.
func (b *spriteBatch) begin(dst *ebiten.Image) {
	b.Begin(dst, b.source.machineShader, &b.source.options)
}

// markBatch collects anti-aliased lines, bars and rings, in pixels. Its tints are premultiplied.
type markBatch struct {
	sheet.Batch
	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
}

// fringe is how far the shader draws beyond an outline.
const fringe = 2

// box adds a box with round corners. The outline is as in marks.kage.
func (m *markBatch) box(at, facing, half art.Vec, radius, outline float32, tint sheet.Tint) {
	margin := fringe + f32.Abs(outline)/2
	w, h := half.X+margin, half.Y+margin
	m.Put(
		sheet.Quad{X: at.X, Y: at.Y, AX: facing.X * w, AY: facing.Y * w, BX: -facing.Y * h, BY: facing.X * h},
		sheet.Source{Left: -w, Top: -h, Right: w, Bottom: h}, &tint, sheet.Extra{X: half.X, Y: half.Y, Z: radius, W: outline})
}

// bar adds one that is filled to a share, from the left.
func (m *markBatch) bar(at, half art.Vec, filled float32, tint sheet.Tint) {
	m.box(at, east, half, -1-filled, 0, tint)
}

// stroke is a line that is cut off square, so that the next can go on from it without a seam.
func (m *markBatch) stroke(from, way art.Vec, length, width float32, tint sheet.Tint) {
	w, h := length/2, width/2+fringe
	middle := from.Add(way.Times(w))
	m.Put(sheet.Quad{X: middle.X, Y: middle.Y, AX: way.X * w, AY: way.Y * w, BX: -way.Y * h, BY: way.X * h},
		sheet.Source{Top: -h, Bottom: h}, &tint, sheet.Extra{X: h, Y: width / 2})
}

func (m *markBatch) disc(at art.Vec, radius float32, tint sheet.Tint) {
	m.box(at, east, art.Square(radius), radius, 0, tint)
}

func (m *markBatch) line(from, to art.Vec, width float32, tint sheet.Tint) {
	step := to.Sub(from)
	if length := step.Len(); length > 0 {
		half := art.Vec{X: (length + width) / 2, Y: width / 2}
		m.box(from.Add(step.Times(.5)), step.Times(1/length), half, width/2, 0, tint)
	}
}

func (m *markBatch) ring(at art.Vec, radius, width float32, tint sheet.Tint) {
	half := art.Square(radius)
	if radius < 60 {
		m.box(at, east, half, radius, width, tint)
		return
	}
	// A large ring is a band of quads, so that the pixels inside it cost nothing.
	const segments = 32
	turn, from := art.Facing(2*math.Pi/segments), east
	inner, outer := radius-width/2-fringe, (radius+width/2+fringe)*1.005
	for range segments {
		to := from.Turned(turn)
		corners := m.Put(sheet.Quad{}, sheet.Source{}, &tint, sheet.Extra{X: radius, Y: radius, Z: radius, W: width})
		for i, p := range [...]art.Vec{from.Times(inner), to.Times(inner), from.Times(outer), to.Times(outer)} {
			corners[i].DstX, corners[i].DstY = at.X+p.X, at.Y+p.Y
			corners[i].SrcX, corners[i].SrcY = p.X, p.Y
		}
		from = to
	}
}

// begin comes before what is to be drawn on dst, and Flush after each pass.
func (m *markBatch) begin(dst *ebiten.Image) { m.Begin(dst, m.shader, &m.options) }
