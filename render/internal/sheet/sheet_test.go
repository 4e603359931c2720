package sheet

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/ackack-rts/ackack/assets/mipmap"
)

func TestEveryCopyOfAPictureHoldsItAndNoNeighbour(t *testing.T) {
	pictures := image.NewRGBA(image.Rect(0, 0, 512, 256))
	frame, red := image.Rect(256, 0, 512, 256), color.RGBA{200, 0, 0, 255}
	draw.Draw(pictures, frame, image.NewUniform(red), image.Point{}, draw.Src)
	all, s := mipmap.Build(pictures), Sheet{size: pictures.Rect.Size()}
	for _, width := range []float32{900, 256, 100, 40, 17, 9, 5} {
		source := s.Source(frame, width)
		a, b := all.RGBAAt(int(source.Left), int(source.Top)), all.RGBAAt(int(source.Right), int(source.Bottom))
		if a != red || b != red {
			t.Errorf("at %v pixels the corners are %v and %v", width, a, b)
		}
		if got := source.Right - source.Left + 1; got > 2*width || got < min(0.85*width, 256) {
			t.Errorf("at %v pixels the copy has %v", width, got)
		}
	}
}

func TestABatchGivesTwoTrianglesForEachQuad(t *testing.T) {
	var b Batch
	b.Add(Box(0, 0, 1, 1), Source{}, Tint{})
	b.Add(Box(10, 20, 2, 3), Source{1, 2, 3, 4}, Tint{})
	vertices, indices := b.Take()
	if v := vertices[7]; v.DstX != 12 || v.DstY != 23 || v.SrcX != 3 || v.SrcY != 4 {
		t.Errorf("the last corner is %+v", v)
	}
	if want := []uint32{4, 5, 6, 5, 7, 6}; !slices.Equal(indices[6:], want) || b.Len() != 0 {
		t.Errorf("indices %v, and %d quads left", indices, b.Len())
	}
}
