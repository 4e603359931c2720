package widget

import (
	"time"

	"github.com/ackack-rts/ackack/assets/glyphs"
	"github.com/ackack-rts/ackack/assets/web/page"
)

// fallback is the font for the letters that the Go fonts lack. It is fetched when the
// first of them shows, and until it arrives they are boxes.
type fallback struct {
	font    glyphs.Font
	fetched chan glyphs.Font
}

func (f *fallback) glyph(r rune) glyphs.Glyph {
	if f.font != nil {
		return f.font(r)
	}
	if f.fetched == nil {
		f.fetched = make(chan glyphs.Font, 1)
		go fetchFont(f.fetched)
	}
	return glyphs.Glyph{}
}

func fetchFont(fetched chan<- glyphs.Font) {
	for pause := 2 * time.Second; pause < 10*time.Minute; pause *= 2 {
		if data, err := page.Fetch(glyphs.File); err == nil {
			if font, err := glyphs.Unpack(data); err == nil {
				fetched <- font
				return
			}
		}
		time.Sleep(pause)
	}
}

// arrived reports, once, that the font has come.
func (f *fallback) arrived() bool {
	select {
	case f.font = <-f.fetched:
		return true
	default:
		return false
	}
}
