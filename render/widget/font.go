package widget

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/ackack-rts/ackack/assets/glyphs"
)

// maxRuns is the size of one generation of the cache. A screen shows a few hundred lines at most.
const maxRuns = 1024

// fonts lays out lines of text, and keeps them: screens describe the same ones in every frame,
// and package text allocates for each layout.
type fonts struct {
	regular, bold *opentype.Font
	fallback      fallback
	shaper        *shaper
	faces         map[faceKey]text.Face
	recent, older map[runKey]*run
}

type faceKey struct {
	size       float64 // pixels in an em
	bold, caps bool
}

type runKey struct {
	line string
	faceKey
}

// run is a line of text that is laid out, in pixels.
type run struct {
	line     string // without control characters
	width    float64
	advances []float64 // of the character that starts at each byte
	glyphs   []text.LazyGlyph
	ink      image.Rectangle // what they cover, from the start of the baseline
}

func (f *fonts) load() (err error) {
	f.forget()
	if f.regular, err = opentype.Parse(goregular.TTF); err != nil {
		return fmt.Errorf("reading the regular font: %w", err)
	}
	if f.bold, err = opentype.Parse(gobold.TTF); err != nil {
		return fmt.Errorf("reading the bold font: %w", err)
	}
	f.shaper = newShaper()
	return nil
}

// forget drops all that was made for one scale, or without the fallback font.
func (f *fonts) forget() {
	f.faces = map[faceKey]text.Face{}
	f.recent, f.older = map[runKey]*run{}, nil
}

func (f *fonts) run(line string, face faceKey) *run {
	if r := f.recent[runKey{line, face}]; r != nil {
		return r
	}
	key := runKey{strings.Clone(line), face} // so that the caller's line can stay on its stack
	r := f.older[key]
	if r == nil {
		r = f.layOut(key)
	}
	if len(f.recent) == maxRuns {
		f.recent, f.older = map[runKey]*run{}, f.recent
	}
	f.recent[key] = r
	return r
}

func (f *fonts) layOut(key runKey) *run {
	letters := f.shaper.letters(key.line)
	var shown strings.Builder
	shown.Grow(len(key.line))
	for _, l := range letters {
		if key.caps {
			l.rune = unicode.ToUpper(l.rune)
		}
		shown.WriteRune(l.rune)
	}
	r := &run{
		line:     strings.Map(printable, key.line),
		width:    -key.tracking(),
		advances: make([]float64, len(key.line)),
		glyphs:   text.AppendLazyGlyphs(nil, shown.String(), f.face(key.faceKey), nil),
	}
	for i := range r.glyphs { // one for each letter
		r.advances[letters[i].source] += r.glyphs[i].AdvanceX
		r.width += r.glyphs[i].AdvanceX
		r.ink = r.ink.Union(inkOf(r.glyphs[i]))
	}
	return r
}

func (f *fonts) face(key faceKey) text.Face {
	if f.faces[key] == nil {
		outlines := f.regular
		if key.bold {
			outlines = f.bold
		}
		// A text.GoTextFace would space the letters as if their size were rounded up to whole pixels.
		sized, _ := opentype.NewFace(outlines, &opentype.FaceOptions{Size: key.size, DPI: 72}) // it never fails
		f.faces[key] = text.NewGoXFace(&face{sized, key, &f.fallback})
	}
	return f.faces[key]
}

// face is a Go font at one size, with tracking, and with the bitmap font for the letters that it lacks.
type face struct {
	font.Face
	faceKey
	fallback *fallback
}

// tracking is the space that is added after each letter.
func (k faceKey) tracking() float64 {
	if k.caps {
		return 0.1 * k.size
	}
	return 0
}

// dotSize returns the pixels in a dot of the bitmap font. Near one it is exactly one,
// since any other small scale would smear a dense character's strokes together.
func (k faceKey) dotSize() float64 {
	if scale := k.size / (glyphs.Em + 1); scale >= 1.25 {
		return math.Round(scale*4) / 4
	}
	return 1
}

// bitmap is a letter of the bitmap font, at a size.
type bitmap struct {
	dots    glyphs.Glyph
	left    int             // dots from the pen; a mark stands on the letter before it
	area    image.Rectangle // pixels from the pen
	advance float64
}

// bitmap reports false for a letter that the Go font has, and for one that neither has, which shows as a box.
func (f *face) bitmap(r rune) (b bitmap, ok bool) {
	if _, outlined := f.Face.GlyphAdvance(r); outlined {
		return b, false
	}
	b.dots = f.fallback.glyph(r)
	width := int(b.dots.Width)
	if isMark(r) {
		b.left = -width
	}
	pixel := func(dots int) int { return int(math.Round(float64(dots) * f.dotSize())) }
	b.area.Min = image.Pt(pixel(b.left)-1, pixel(-glyphs.Baseline))
	b.area.Max = image.Pt(pixel(b.left+width)+1, pixel(glyphs.Height-glyphs.Baseline))
	b.advance = float64(b.left+width) * f.dotSize()
	return b, width > 0
}

func isMark(r rune) bool { return unicode.Is(unicode.Mn, r) }

func toFixed(pixels float64) fixed.Int26_6 { return fixed.Int26_6(math.Round(pixels * 64)) }

// GlyphAdvance is part of [font.Face].
func (f *face) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	_, advance, ok := f.GlyphBounds(r)
	return advance, ok
}

// GlyphBounds is part of [font.Face].
func (f *face) GlyphBounds(r rune) (bounds fixed.Rectangle26_6, advance fixed.Int26_6, ok bool) {
	bounds, advance, ok = f.Face.GlyphBounds(r)
	if b, found := f.bitmap(r); found {
		bounds = fixed.R(b.area.Min.X, b.area.Min.Y, b.area.Max.X, b.area.Max.Y)
		advance, ok = toFixed(b.advance), true
	}
	return bounds, advance + toFixed(f.tracking()), ok
}

// Glyph is part of [font.Face]. A bitmap starts on a whole pixel, which keeps it sharp.
func (f *face) Glyph(pen fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	b, found := f.bitmap(r)
	if !found {
		return f.Face.Glyph(pen, r)
	}
	return b.area.Add(image.Pt(pen.X.Floor(), pen.Y.Floor())), f.joinDots(&b), b.area.Min, toFixed(b.advance), true
}

// joinDots draws a bitmap with a round pen from dot to dot, which stays smooth at any size.
func (f *face) joinDots(b *bitmap) *image.Alpha {
	scale := f.dotSize()
	radius := 0.5
	if f.bold && scale > 1 {
		radius = 0.62
	}
	mask := image.NewAlpha(b.area)
	for py := b.area.Min.Y; py < b.area.Max.Y; py++ {
		for px := b.area.Min.X; px < b.area.Max.X; px++ {
			x := (float64(px)+0.5)/scale - float64(b.left) - 0.5
			y := (float64(py)+0.5)/scale + glyphs.Baseline - 0.5
			covered := coverage(distanceToInk(&b.dots, x, y)-radius, 1/scale)
			mask.SetAlpha(px, py, color.Alpha{A: uint8(255 * covered)})
		}
	}
	return mask
}

// distanceToInk measures, in dots, to the nearest line between two neighbouring dots.
// Those that touch only by a corner are joined unless a third dot makes that corner square.
func distanceToInk(g *glyphs.Glyph, x, y float64) float64 {
	least := math.Inf(1)
	nearX, nearY := int(math.Round(x)), int(math.Round(y))
	for i := range 9 {
		dotX, dotY := nearX+i%3-1, nearY+i/3-1
		for j := 0; j < 9 && g.Has(dotX, dotY); j++ {
			toX, toY := dotX+j%3-1, dotY+j/3-1
			squareCorner := toX != dotX && toY != dotY && (g.Has(toX, dotY) || g.Has(dotX, toY))
			if g.Has(toX, toY) && !squareCorner {
				least = min(least, squaredToSegment(x, y, float64(dotX), float64(dotY), float64(toX), float64(toY)))
			}
		}
	}
	return math.Sqrt(least)
}
