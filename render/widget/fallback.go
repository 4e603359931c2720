//go:build !js

package widget

import "github.com/ackack-rts/ackack/assets/glyphs"

// fallback is the font for the letters that the Go fonts lack.
type fallback struct{}

func (fallback) glyph(r rune) glyphs.Glyph { return glyphs.Builtin(r) }

func (fallback) arrived() bool { return false }
