// Package sheet draws many small pictures from one texture in one call.
//
// The texture carries its own smaller copies, and each quad picks the one that
// suits its size. Ebitengine's mipmaps pick one for a whole call.
package sheet

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/mipmap"
)

// Sheet is a texture of pictures.
type Sheet struct {
	Image *ebiten.Image
	size  image.Point // of the largest copy
}

// New uploads a texture.
func New(t mipmap.Texture) *Sheet { return &Sheet{Upload(t.Pixels), t.Size} }

// Upload makes a texture that holds exactly the bytes of img.
func Upload(img *image.RGBA) *ebiten.Image {
	texture := ebiten.NewImageWithOptions(img.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	texture.WritePixels(img.Pix)
	return texture
}

// Source is a rectangle of a texture, or of anything else that a shader is to look up.
type Source struct{ Left, Top, Right, Bottom float32 }

// Source returns the copy of a picture that suits a width on the screen, in pixels.
func (s *Sheet) Source(frame image.Rectangle, width float32) Source {
	level := 0
	for level < mipmap.Levels-1 && float32(frame.Dx()>>level) > 1.8*width && frame.Dx()>>level > 8 {
		level++
	}
	at := mipmap.Origin(s.size, level)
	// Half a pixel in, so that blending never reaches a neighbour.
	return Source{
		float32(at.X+frame.Min.X>>level) + 0.5, float32(at.Y+frame.Min.Y>>level) + 0.5,
		float32(at.X+frame.Max.X>>level) - 0.5, float32(at.Y+frame.Max.Y>>level) - 0.5,
	}
}
