// Package glyphs is the font for the scripts that the interface's own lacks:
// Chinese, Japanese, Korean, Arabic, Hebrew, Armenian and Georgian, as small bitmaps.
//
// The desktop build contains it. The browser build does not, since most players
// never need it: it fetches [File] when the first such letter shows.
package glyphs

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"io"
)

// File is the name under which a packed font lies beside the page. It has the format's number in it.
const File = "glyphs-1.bin"

// A glyph's measures, in dots.
const (
	Height   = 16
	Baseline = 12 // from the top
	Em       = 12
)

const (
	letters   = 1 << 16 // Unicode's basic plane
	glyphSize = 1 + 2*Height
)

// Glyph is the picture of a letter. The zero value stands for one that the font lacks.
type Glyph struct {
	Width uint8
	rows  [Height]uint16 // the lowest bit is the leftmost dot
}

// Has reports whether the dot at x, y is set.
func (g *Glyph) Has(x, y int) bool {
	return x >= 0 && x < int(g.Width) && y >= 0 && y < Height && g.rows[y]>>x&1 != 0
}

// Font gives each letter's glyph.
type Font func(rune) Glyph

// Unpack reads the bytes of [File].
func Unpack(packed []byte) (Font, error) {
	table := make([]byte, letters*glyphSize)
	if _, err := io.ReadFull(flate.NewReader(bytes.NewReader(packed)), table); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", File, err)
	}
	return func(r rune) (g Glyph) {
		if r < 0 || r >= letters {
			return g
		}
		entry := table[r*glyphSize:]
		g.Width = min(entry[0], Em)
		for y := range g.rows {
			g.rows[y] = binary.LittleEndian.Uint16(entry[1+2*y:])
		}
		return g
	}, nil
}
