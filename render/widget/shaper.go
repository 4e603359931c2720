package widget

import (
	"regexp"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
)

// letter is a character as it shows, and the byte of its line that it comes from.
type letter struct {
	rune   rune
	source int
}

// shaper joins and orders the words of a line that run from right to left. Package text shapes only OpenType
// fonts, so this asks the HarfBuzz beneath it which characters of the bitmap font to draw, and in which order.
type shaper struct {
	rightToLeft *regexp.Regexp
	segmenter   shaping.Segmenter
	harfbuzz    shaping.HarfbuzzShaper
	face        *font.Face
}

func newShaper() *shaper {
	// A span ends with its last such letter, so that no name can move the numbers and words around it.
	const span = `[\p{Arabic}\p{Hebrew}\x{640}](\PL*[\p{Arabic}\p{Hebrew}\x{640}])*\p{Mn}*`
	return &shaper{rightToLeft: regexp.MustCompile(span), face: font.NewFace(&font.Font{Cmap: identityCmap{}})}
}

// ResolveFace makes the shaper a [shaping.Fontmap].
func (s *shaper) ResolveFace(rune) *font.Face { return s.face }

// identityCmap numbers each glyph as its character. For a font that has no more than that,
// HarfBuzz joins Arabic with Unicode's presentation forms.
type identityCmap struct{ font.Cmap }

// Lookup leaves out the ligatures that the bitmap font lacks, and the space, which would replace invisible characters.
func (identityCmap) Lookup(r rune) (font.GID, bool) {
	if r > ' ' && r < 0xd800 || r >= 0xfb50 && r <= 0xfbff || r >= 0xfe70 && r <= 0xfefc {
		return font.GID(r), true
	}
	return 0, false
}

// letters returns those of a line that show, from the left.
func (s *shaper) letters(line string) []letter {
	letters := make([]letter, 0, len(line))
	from := 0
	for _, span := range s.rightToLeft.FindAllStringIndex(line, -1) {
		letters = appendPlain(letters, line[from:span[0]], from)
		letters = s.appendShaped(letters, line[span[0]:span[1]], span[0])
		from = span[1]
	}
	return appendPlain(letters, line[from:], from)
}

func appendPlain(letters []letter, part string, source int) []letter {
	for i, r := range part {
		switch {
		case unicode.IsSpace(printable(r)):
			letters = append(letters, letter{' ', source + i})
		case !unicode.In(r, unicode.Cf, unicode.Variation_Selector):
			letters = append(letters, letter{r, source + i})
		}
	}
	return letters
}

func (s *shaper) appendShaped(letters []letter, span string, source int) []letter {
	var sources []int
	for i := range span {
		sources = append(sources, source+i)
	}
	whole := shaping.Input{Text: []rune(span), RunEnd: len(sources), Direction: di.DirectionRTL}
	for _, segment := range slices.Backward(s.segmenter.Split(whole, s)) {
		for _, g := range s.harfbuzz.Shape(segment).Glyphs {
			l := letter{rune(g.GlyphID), sources[g.TextIndex()]}
			if l.rune <= 0 { // the character is not in the cmap
				letters = appendPlain(letters, string(whole.Text[g.TextIndex()]), l.source)
				continue
			}
			// From the right, marks come before their letter. The bitmap font's stand on the one before them.
			at := len(letters)
			for at > 0 && letters[at-1].source == l.source && isMark(letters[at-1].rune) {
				at--
			}
			letters = slices.Insert(letters, at, l)
		}
	}
	return letters
}
