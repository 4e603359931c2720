// Package sheet draws many small pictures from one texture in one call.
//
// The texture carries its own smaller copies, and each quad picks the one that
// suits its size. Ebitengine's mipmaps pick one for a whole call.
package sheet

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// levels is the number of sizes in a texture, each half of the one before.
const levels = 6

// Sheet is a texture of pictures.
type Sheet struct {
	Image *ebiten.Image
	size  image.Point // of the largest copy
}

// New uploads pictures whose places and sides are multiples of 32 pixels.
func New(pictures *image.RGBA) *Sheet {
	return &Sheet{Upload(withCopies(pictures)), pictures.Rect.Size()}
}

// Upload makes a texture that holds exactly the bytes of img.
func Upload(img *image.RGBA) *ebiten.Image {
	texture := ebiten.NewImageWithOptions(img.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	texture.WritePixels(img.Pix)
	return texture
}

// origin returns where a copy lies: the smaller ones are stacked to the right of the largest.
func origin(size image.Point, level int) image.Point {
	if level == 0 {
		return image.Point{}
	}
	return image.Pt(size.X, size.Y-size.Y>>(level-1))
}

func withCopies(pictures *image.RGBA) *image.RGBA {
	size := pictures.Rect.Size()
	all := image.NewRGBA(image.Rect(0, 0, size.X*3/2, size.Y))
	for y := range size.Y {
		copy(all.Pix[y*all.Stride:], pictures.Pix[y*pictures.Stride:][:4*size.X])
	}
	for level := 1; level < levels; level++ {
		from, to := origin(size, level-1), origin(size, level)
		for y := range size.Y >> level {
			upper, lower := all.Pix[all.PixOffset(from.X, from.Y+2*y):], all.Pix[all.PixOffset(from.X, from.Y+2*y+1):]
			row := all.Pix[all.PixOffset(to.X, to.Y+y):][:4*(size.X>>level)]
			for i := range row {
				j := i/4*8 + i%4
				row[i] = uint8((int(upper[j]) + int(upper[j+4]) + int(lower[j]) + int(lower[j+4]) + 2) / 4)
			}
		}
	}
	return all
}

// Source is a rectangle of a texture, or of anything else that a shader is to look up.
type Source struct{ Left, Top, Right, Bottom float32 }

// Source returns the copy of a picture that suits a width on the screen, in pixels.
func (s *Sheet) Source(frame image.Rectangle, width float32) Source {
	level := 0
	for level < levels-1 && float32(frame.Dx()>>level) > 1.8*width && frame.Dx()>>level > 8 {
		level++
	}
	at := origin(s.size, level)
	// Half a pixel in, so that blending never reaches a neighbour.
	return Source{
		float32(at.X+frame.Min.X>>level) + 0.5, float32(at.Y+frame.Min.Y>>level) + 0.5,
		float32(at.X+frame.Max.X>>level) - 0.5, float32(at.Y+frame.Max.Y>>level) - 0.5,
	}
}
