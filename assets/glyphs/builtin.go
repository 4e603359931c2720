//go:build !js

package glyphs

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"sync"

	"github.com/hajimehoshi/bitmapfont/v4"
	"golang.org/x/image/math/fixed"
)

// Builtin is the [Font] that the desktop build contains.
func Builtin(r rune) Glyph {
	area, mask, corner, _, ok := bitmapfont.Face.Glyph(fixed.P(0, Baseline), r)
	if !ok {
		return Glyph{}
	}
	var g Glyph
	for y := range Height {
		for x := range area.Dx() {
			if _, _, _, alpha := mask.At(corner.X+x, corner.Y+y).RGBA(); alpha != 0 {
				g.Width, g.rows[y] = uint8(area.Dx()), g.rows[y]|1<<x
			}
		}
	}
	return g
}

// Pack returns the bytes of [File], which are compressed. They must not be changed.
func Pack() []byte { return packed() }

var packed = sync.OnceValue(func() []byte {
	table := make([]byte, 0, letters*glyphSize)
	for r := range rune(letters) {
		g := Builtin(r)
		table = append(table, g.Width)
		for _, row := range g.rows {
			table = binary.LittleEndian.AppendUint16(table, row)
		}
	}
	// The level is valid, and a buffer takes all that it is given.
	var out bytes.Buffer
	w, _ := flate.NewWriter(&out, flate.DefaultCompression)
	_, _ = w.Write(table)
	_ = w.Close()
	return out.Bytes()
})
