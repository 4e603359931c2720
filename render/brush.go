package render

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/render/internal/sheet"
)

// look picks a branch of machine.kage.
type look uint8

const (
	solid    look = iota // amount is the damage
	rising               // amount is how much is built
	shadow               // only the opacity counts
	hologram             // edges in the tint's colour
	icon                 // amount whitens the border
	apron                // a shadow's shape in the tint's colour, with a ragged edge
)

// style is how a sprite is drawn.
type style struct {
	tint   sheet.Tint // the owner's colour, and the opacity; not premultiplied
	look   look
	amount float32
	power  float32 // of the lamps: 1 is normal, 0 is off, and less dims the whole sprite
}

const shadowOpacity = .5

func shadowStyle(opacity float32) style {
	return style{tint: sheet.Tint{3: shadowOpacity * opacity}, look: shadow}
}

func tintOf(c color.RGBA) sheet.Tint {
	return sheet.Tint{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, 1}
}

// faded gives a style's tint an opacity.
func faded(t sheet.Tint, opacity float32) sheet.Tint { return sheet.Tint{t[0], t[1], t[2], opacity} }

func greyed(t sheet.Tint, by float32) sheet.Tint   { return t.Mix(sheet.Tint{.45, .45, .45, t[3]}, by) }
func whitened(t sheet.Tint, by float32) sheet.Tint { return t.Mix(sheet.Tint{1, 1, 1, t[3]}, by) }

// The direction of the sun: X and Y are both sunSide.
const sunSide, sunUp = -.55, .63

// stance is where a sprite is on the screen.
type stance struct {
	at      art.Vec // of its origin, in pixels
	facing  art.Vec
	scale   float32 // pixels per cell of the drawing
	stretch float32 // along facing
	roll    art.Vec // the direction of its bank angle
}

var east, south = art.Vec{X: 1}, art.Vec{Y: 1}

func stand(at, facing art.Vec, scale float32) stance { return stance{at, facing, scale, 1, east} }

// moved returns the stance shifted away from the sun by the shadow of so many pixels of height.
func (s stance) moved(height float32) stance {
	s.at = shadowAt(s.at, height)
	return s
}

func shadowAt(at art.Vec, height float32) art.Vec {
	return at.Add(art.Vec{X: height, Y: height}.Times(art.ShadowSlant))
}

// brush collects sprites of the atlas. All that it holds is drawn in one call, in order.
type brush struct {
	sprites *Sprites
	batch   sheet.Batch
}

// sharpness is the least number of texels per pixel. Filtering hides up to twice as many.
const sharpness = .95

// cutout is a sprite at the resolution for one scale.
type cutout struct {
	middle, half art.Vec // in cells of the drawing
	source       sheet.Source
}

func cutOut(sprite *art.Sprite, scale float32) cutout {
	level := sprite.Level(scale * sharpness)
	r, texel := &level.Rect, 1/level.Density
	halfW, halfH := float32(r.Dx())/2, float32(r.Dy())/2
	// Half a texel more on each side lets the filtered edge fade out.
	return cutout{
		art.Vec{X: level.Corner.X + halfW*texel, Y: level.Corner.Y + halfH*texel}, art.Vec{X: (halfW + .5) * texel, Y: (halfH + .5) * texel},
		sheet.Source{Left: float32(r.Min.X) - .5, Top: float32(r.Min.Y) - .5, Right: float32(r.Max.X) + .5, Bottom: float32(r.Max.Y) + .5},
	}
}

func (b *brush) sprite(sprite *art.Sprite, s *stance, st *style) {
	c := cutOut(sprite, s.scale)
	b.cutout(&c, s, st)
}

func (b *brush) cutout(c *cutout, s *stance, st *style) {
	along := s.facing.Times(s.scale * s.stretch)
	across := art.Vec{X: -s.facing.Y, Y: s.facing.X}.Times(s.scale * s.roll.X)
	middle := s.at.Add(along.Times(c.middle.X)).Add(across.Times(c.middle.Y))
	along, across = along.Times(c.half.X), across.Times(c.half.Y)
	// Turning the sun back by the sprite's angle keeps it in the upper left of the screen.
	sunX := sunSide * (s.facing.X + s.facing.Y)
	sunY := sunSide*(s.facing.X-s.facing.Y)*s.roll.X - sunUp*s.roll.Y
	b.batch.Put(
		sheet.Quad{X: middle.X, Y: middle.Y, AX: along.X, AY: along.Y, BX: across.X, BY: across.Y}, c.source,
		&st.tint, sheet.Extra{X: sunX, Y: sunY, Z: st.power, W: pack(st.look, st.amount)})
}

// icon is cutout for what neither turns nor is lit.
func (b *brush) icon(c *cutout, at art.Vec, size float32, tint *sheet.Tint, border float32) {
	quad := sheet.Box(at.X+c.middle.X*size, at.Y+c.middle.Y*size, c.half.X*size, c.half.Y*size)
	b.batch.Put(quad, c.source, tint, sheet.Extra{W: pack(icon, border)})
}

// pack keeps the amount clear of whole numbers, so that rounding cannot change the look.
func pack(l look, amount float32) float32 { return float32(l) + .25 + amount/2 }

// layer selects what of a model is drawn.
type layer uint8

const (
	lowParts layer = 1 << iota
	overheadParts
	allParts = lowParts | overheadParts
)

// machine draws the parts of a model in a pose.
func (b *brush) machine(parts []art.Part, pose *art.Pose, s *stance, st *style, which layer) {
	here, shade := *s, shadowStyle(st.tint[3]*.85)
	for i := range parts {
		part := &parts[i]
		if part.Overhead && which&overheadParts == 0 || !part.Overhead && which&lowParts == 0 {
			continue
		}
		if part.IsLight() && (st.look != solid || st.power <= 0 || !part.Shines(pose)) {
			continue
		}
		placed := part.Place(pose)
		here.at, here.facing, here.stretch = s.at.Add(placed.At.Times(s.scale)), placed.Facing, placed.Stretch
		if s.roll.Y != 0 {
			// A bank draws the parts in towards the fuselage.
			side := art.Vec{X: -s.facing.Y, Y: s.facing.X}
			here.at = here.at.Add(side.Times(part.Pivot.Y * (s.roll.X - 1) * s.scale))
		}
		if part.Shadow != nil && st.look == solid && s.scale >= fineScale {
			at := here.at
			here.at = shadowAt(at, part.Lift*s.scale)
			b.sprite(part.Shadow, &here, &shade)
			here.at = at
		}
		b.sprite(placed.Sprite, &here, st)
	}
}

// aim comes before what is to be drawn on dst, and flush after it.
func (b *brush) aim(dst *ebiten.Image) { b.batch.Aim(dst, b.sprites.machineShader, &b.sprites.options) }

// flush returns the number of calls made.
func (b *brush) flush() int { return b.batch.Flush() }
