package widget

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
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

	// While it is on the screen.
	sprites               []sprite
	flat                  bool // the one sprite is the run's own, and not a glyph that package text keeps
	firstFrame, lastFrame int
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
