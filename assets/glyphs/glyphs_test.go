//go:build !js

package glyphs

import "testing"

func TestABrowserGetsTheDesktopsGlyphs(t *testing.T) {
	font, err := Unpack(Pack())
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("%s has %d bytes", File, len(Pack()))
	for _, r := range "漢汉あア한שبﺒაԱ" {
		if got := font(r); got != Builtin(r) || got.Width == 0 {
			t.Errorf("%c is %v, and on the desktop %v", r, got, Builtin(r))
		}
	}
	for _, r := range []rune{-1, 0xd800, '😀'} {
		if font(r) != (Glyph{}) {
			t.Errorf("%U has a glyph", r)
		}
	}
}

func TestWhatIsNoFontIsRefused(t *testing.T) {
	for _, data := range [][]byte{nil, []byte("<!DOCTYPE html>"), Pack()[:len(Pack())/2]} {
		if _, err := Unpack(data); err == nil {
			t.Errorf("%d bytes were taken for the font", len(data))
		}
	}
}
