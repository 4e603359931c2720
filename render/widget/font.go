package widget

import (
	"fmt"
	"image"
	"math"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/ackack-rts/ackack/assets/glyphs"
)

const (
	// phases are the places within a pixel at which a letter can start, so that small text is evenly spaced.
	phases = 4
	// maxGlyphs bounds the cache, which chat in a large script would otherwise fill for ever.
	maxGlyphs = 8192
)

// fonts measures and rasterises letters. Ebitengine's text package would add a
// quarter to the browser's download, for shaping that the Go fonts do not need.
type fonts struct {
	regular, bold *sfnt.Font
	buffer        sfnt.Buffer
	fallback      fallback
	letters       map[uint32]*letterShape // by key
	ascii         [256]*letterShape       // the same for the lowest keys, without a search
	sheet         glyphSheet
}

type letter struct {
	rune rune
	bold bool
}

func (l letter) key() uint32 { return uint32(l.rune)<<1 | uint32(b2i(l.bold)) }

// letterShape is an outline in the Go fonts, or else dots from the fallback, or else nothing to see.
type letterShape struct {
	outlined bool
	index    sfnt.GlyphIndex
	advance  float64 // of the outline, in ems
	dots     glyphs.Glyph
	mark     bool // it stands on the letter before
}

// glyph is a letter as it is drawn.
type glyph struct {
	letter
	size  float64 // pixels to an em
	phase int
}

func (f *fonts) load() (err error) {
	f.letters, f.sheet.places = map[uint32]*letterShape{}, map[uint64]glyphPlace{}
	if f.regular, err = sfnt.Parse(goregular.TTF); err == nil {
		f.bold, err = sfnt.Parse(gobold.TTF)
	}
	if err != nil {
		return fmt.Errorf("reading the fonts: %w", err)
	}
	return nil
}

// begin starts a frame, in which the fallback may have arrived.
func (f *fonts) begin(rescaled bool) {
	arrived := f.fallback.arrived()
	if arrived || len(f.letters) > maxGlyphs {
		clear(f.letters)
		clear(f.ascii[:])
	}
	if arrived || rescaled || len(f.sheet.places) > maxGlyphs {
		f.sheet.empty()
	}
}

func (f *fonts) source(l letter) *sfnt.Font {
	if l.bold {
		return f.bold
	}
	return f.regular
}

func (f *fonts) shape(l letter) letterShape {
	return *f.known(l)
}

func (f *fonts) known(l letter) *letterShape {
	key := l.key()
	if int(key) < len(f.ascii) && f.ascii[key] != nil {
		return f.ascii[key]
	}
	s := f.letters[key]
	if s == nil {
		s = new(f.find(l))
		f.letters[key] = s
	}
	if int(key) < len(f.ascii) {
		f.ascii[key] = s
	}
	return s
}

// find falls back to the box of a missing letter, which is index 0, also where the font gives an error.
func (f *fonts) find(l letter) letterShape {
	source := f.source(l)
	index, _ := source.GlyphIndex(&f.buffer, l.rune)
	if index == 0 {
		if unicode.In(l.rune, unicode.Cf, unicode.Variation_Selector) {
			return letterShape{}
		}
		if unicode.IsSpace(l.rune) {
			return f.shape(letter{' ', l.bold})
		}
		if dots := f.fallback.glyph(l.rune); dots.Width > 0 {
			return letterShape{dots: dots, mark: unicode.Is(unicode.Mn, l.rune)}
		}
	}
	em := fixed.I(int(source.UnitsPerEm()))
	advance, _ := source.GlyphAdvance(&f.buffer, index, em, font.HintingNone)
	return letterShape{outlined: true, index: index, advance: float64(advance) / float64(em)}
}

// advance returns how far a letter moves the pen, in pixels.
func (f *fonts) advance(l letter, size float64) float64 {
	switch s := f.known(l); {
	case s.outlined:
		return s.advance * size
	case s.mark:
		return 0
	default:
		return float64(s.dots.Width) * dotSize(size)
	}
}

// mask returns a glyph's coverage around the pen, or nil if it is blank.
func (f *fonts) mask(g glyph) *image.Alpha {
	s := f.shape(g.letter)
	if !s.outlined {
		return joinDots(s, dotSize(g.size), g.bold)
	}
	outline, err := f.source(g.letter).LoadGlyph(&f.buffer, s.index, fixed.Int26_6(math.Round(g.size*64)), nil)
	if err != nil || len(outline) == 0 {
		return nil
	}
	return fillOutline(outline, float32(g.phase)/phases)
}

func fillOutline(outline sfnt.Segments, shift float32) *image.Alpha {
	b := outline.Bounds()
	area := image.Rect(b.Min.X.Floor(), b.Min.Y.Floor(), b.Max.X.Ceil()+1, b.Max.Y.Ceil()+1)
	pen := vector.NewRasterizer(area.Dx(), area.Dy())
	at := func(p fixed.Point26_6) (x, y float32) {
		return float32(p.X)/64 + shift - float32(area.Min.X), float32(p.Y)/64 - float32(area.Min.Y)
	}
	for _, s := range outline {
		switch x, y := at(s.Args[0]); s.Op {
		case sfnt.SegmentOpMoveTo:
			pen.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			pen.LineTo(x, y)
		default: // TrueType has no cubic curves
			endX, endY := at(s.Args[1])
			pen.QuadTo(x, y, endX, endY)
		}
	}
	mask := image.NewAlpha(area)
	pen.Draw(mask, area, image.Opaque, image.Point{})
	return mask
}
