package widget

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// flattenAfter is the number of frames after which a run's glyphs are joined into one image, which takes
// a fraction of the time to draw. A figure that changes with every tick is gone before that.
const flattenAfter = 8

// textLine is a run where it is drawn.
type textLine struct {
	run    *run
	pen    image.Point // the start of its baseline
	colour Colour
}

// sprite is a glyph or a whole run, and where its corner lies from the pen.
type sprite struct {
	image  *ebiten.Image
	offset image.Point
}

// prepareText makes the images of a frame's text. Done between two draws, that would split their call.
func (p *painter) prepareText() {
	p.frame++
	for _, line := range p.lines {
		r := line.run
		if r.sprites == nil {
			r.rasterise()
			r.firstFrame = p.frame
			p.showing = append(p.showing, r)
		}
		r.lastFrame = p.frame
		if len(r.sprites) > 1 && p.frame-r.firstFrame >= flattenAfter {
			r.flatten()
		}
	}
	p.showing = slices.DeleteFunc(p.showing, func(r *run) bool {
		gone := r.lastFrame != p.frame
		if gone && r.flat {
			r.sprites[0].image.Deallocate()
		}
		if gone {
			r.sprites, r.flat = nil, false
		}
		return gone
	})
}

func (r *run) rasterise() {
	r.sprites = make([]sprite, 0, len(r.glyphs))
	for _, glyph := range r.glyphs {
		if picture := glyph.Image(); picture != nil {
			r.sprites = append(r.sprites, sprite{picture, glyph.ImageBounds.Min.Sub(image.Pt(0, int(glyph.OriginY)))})
		}
	}
}

func (r *run) flatten() {
	var area image.Rectangle
	for _, s := range r.sprites {
		area = area.Union(s.image.Bounds().Add(s.offset))
	}
	whole := ebiten.NewImage(area.Dx(), area.Dy())
	textLine{r, image.Point{}.Sub(area.Min), White}.draw(whole)
	r.sprites, r.flat = []sprite{{whole, area.Min}}, true
}

func (l textLine) draw(screen *ebiten.Image) {
	options := ebiten.DrawImageOptions{DisableMipmaps: true}
	options.ColorScale.Scale(l.colour.premultiplied())
	for _, s := range l.run.sprites {
		corner := l.pen.Add(s.offset)
		options.GeoM.Reset()
		options.GeoM.Translate(float64(corner.X), float64(corner.Y))
		screen.DrawImage(s.image, &options)
	}
}
