package art

import (
	"cmp"
	"image"
	"slices"

	"github.com/ackack-rts/ackack/assets/f32"
)

// levels is the number of resolutions of a sprite, each half of the one before.
const levels = 4

// Sprite is a picture in the atlas, at several resolutions.
type Sprite struct{ levels []Level }

// Level is a sprite at one resolution.
type Level struct {
	Rect    image.Rectangle // in the atlas, with an empty texel all round it
	Corner  Vec             // where Rect.Min lies in the drawing
	Density float32         // texels per cell

	pixels [sheets][]byte // until they are moved to the atlas
}

// Level returns the coarsest level with at least the given density, or else the finest.
func (s *Sprite) Level(density float32) *Level {
	i := len(s.levels) - 1
	for i > 0 && s.levels[i].Density < density {
		i--
	}
	return &s.levels[i]
}

// Sheet is one of the pictures that together describe the surface of all sprites.
type Sheet int

// The sheets. Their channels are data, and all but Wear's are multiplied by Colour's alpha.
const (
	Colour  Sheet = iota // red, green and blue before lighting, and alpha
	Surface              // the normal's X and Y about 128, the share of team colour, and glow
	Wear                 // when in construction the texel appears, and how much damage scars it
	sheets
)

// atlasWidth leaves room to grow downwards within the 4,096 that every graphics card takes.
const atlasWidth = 2048

// gutter keeps the filtering of one sprite from reading another.
const gutter = 2

// newSprite encodes a canvas. top is the height of the whole machine, which is built from the ground up.
func newSprite(c *canvas, top float32, noise *clouds) *Sprite {
	s := new(Sprite)
	for {
		s.levels = append(s.levels, c.encode(top, noise))
		if len(s.levels) == levels || c.w%2 != 0 || c.h%2 != 0 {
			return s
		}
		c = c.halved()
	}
}

// used returns the texels that are not empty. Empty ones would cost room in the atlas, and time on every frame.
func (c *canvas) used() image.Rectangle {
	r := image.Rectangle{Min: image.Pt(c.w, c.h)}
	for y := range c.h {
		row := c.texels[y*c.w:][:c.w]
		first, end := 0, c.w
		for first < end && row[first].empty() {
			first++
		}
		for first < end && row[end-1].empty() {
			end--
		}
		if first < end {
			r.Min, r.Max = image.Pt(min(r.Min.X, first), min(r.Min.Y, y)), image.Pt(max(r.Max.X, end), y+1)
		}
	}
	return r.Intersect(image.Rect(0, 0, c.w, c.h))
}

func (t *texel) empty() bool { return t.a < .004 && t.glow == 0 }

func (c *canvas) encode(top float32, noise *clouds) Level {
	r := c.used()
	corner := c.corner.Add(Vec{float32(r.Min.X), float32(r.Min.Y)}.Times(1 / c.density))
	level := Level{Rect: r.Sub(r.Min), Corner: corner, Density: c.density}
	for sheet := range level.pixels {
		level.pixels[sheet] = make([]byte, 4*r.Dx()*r.Dy())
	}
	span := max(2*top, float32(c.h)/c.density) // over which building sweeps from south to north
	colour, surface, wear := level.pixels[Colour], level.pixels[Surface], level.pixels[Wear]
	for y := r.Min.Y; y < r.Max.Y; y++ {
		p := c.place(r.Min.X-1, y)
		for x := r.Min.X; x < r.Max.X; x++ {
			p.X += 1 / c.density
			t, i := &c.texels[y*c.w+x], (y-r.Min.Y)*r.Dx()+x-r.Min.X
			if t.empty() {
				surface[4*i], surface[4*i+1] = upright, upright
				continue
			}
			f32.Pixel(colour[4*i:], t.r, t.g, t.b, t.a)
			f32.Pixel(surface[4*i:], .502+t.nx/2, .502+t.ny/2, t.team, t.glow)
			if top > 0 {
				// Whole panels appear at a time, the low ones first.
				panel := hash(int((p.X+64)*6), int((p.Y+64)*6), 0)
				wear[4*i] = f32.Byte(.58*t.height/top + .04*panel + .38*saturate(.5-p.Y/span))
				wear[4*i+1] = f32.Byte((noise.at(Vec{p.Y + .9, p.X + 1.7}.Times(.7)) - .22) * 1.8)
			}
		}
	}
	return level
}

// upright is the byte for a normal that does not lean.
const upright = 128

// pack gives every level of the sprites a place, on shelves from the tallest down, and moves its pixels there.
func pack(sprites []*Sprite) (atlas [sheets]*image.RGBA) {
	var all []*Level
	for _, s := range sprites {
		for i := range s.levels {
			all = append(all, &s.levels[i])
		}
	}
	slices.SortStableFunc(all, func(a, b *Level) int { return cmp.Compare(b.Rect.Dy(), a.Rect.Dy()) })
	at, bottom := image.Pt(gutter, gutter), 0
	for _, level := range all {
		if at.X+level.Rect.Dx()+gutter > atlasWidth {
			at = image.Pt(gutter, bottom)
		}
		level.Rect = level.Rect.Add(at)
		at.X, bottom = level.Rect.Max.X+gutter, max(bottom, level.Rect.Max.Y+gutter)
	}
	for sheet := range atlas {
		picture := image.NewRGBA(image.Rect(0, 0, atlasWidth, bottom))
		if Sheet(sheet) == Surface {
			for i := 0; i < len(picture.Pix); i += 4 {
				picture.Pix[i], picture.Pix[i+1] = upright, upright
			}
		}
		for _, level := range all {
			row := 4 * level.Rect.Dx()
			for y := range level.Rect.Dy() {
				copy(picture.Pix[picture.PixOffset(level.Rect.Min.X, level.Rect.Min.Y+y):], level.pixels[sheet][y*row:][:row])
			}
			level.pixels[sheet] = nil
		}
		atlas[sheet] = picture
	}
	return atlas
}
