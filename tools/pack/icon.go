//go:build !js

package main

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
	"image/png"

	"github.com/ackack-rts/ackack/render/widget"
)

// iconPNG returns the window's own icon, drawn at that size, within a clear margin.
func iconPNG(side, margin int) []byte {
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.Draw(picture, picture.Rect.Inset(margin), widget.WindowIcon(side-2*margin), image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, picture) // a buffer takes all that it is given
	return out.Bytes()
}

// icns returns a macOS icon: a chunk that holds a chunk of PNG for each size.
func icns() []byte {
	chunk := func(kind string, content []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte(kind), uint32(8+len(content))), content...)
	}
	var all []byte
	for _, size := range []struct {
		side  int
		kinds []string // the second is for half as many points on a dense display
	}{
		{32, []string{"ic11"}}, {64, []string{"ic12"}}, {128, []string{"ic07"}},
		{256, []string{"ic08", "ic13"}}, {512, []string{"ic09", "ic14"}}, {1024, []string{"ic10"}},
	} {
		picture := iconPNG(size.side, size.side/10) // without the margin it would dwarf its neighbours in the Dock
		for _, kind := range size.kinds {
			all = append(all, chunk(kind, picture)...)
		}
	}
	return chunk("icns", all)
}
