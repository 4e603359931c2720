package effects

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/render/internal/sheet"
)

// mostQuads limits what one layer draws in a frame.
const mostQuads = 9000

type tint = sheet.Tint

// light returns a tint that adds to what is beneath it.
func light(r, g, b float32) tint { return tint{r, g, b, 0} }

// paint returns a tint that covers what is beneath it.
func paint(r, g, b, alpha float32) tint { return tint{r, g, b, 1}.Times(alpha) }

// finish is how the shader treats a shape. The zero value draws it as it is.
type finish struct {
	erosion  float32 // the density below which it has dissolved
	hardness float32 // sharpens its outline
	heat     float32 // sets it on fire; white hot at 1
	core     float32 // whitens its densest part
}

// canvas collects the quads of a layer.
type canvas struct {
	screen
	now      float32 // seconds
	fraction float32 // of the tick
	sheet    *sheet.Sheet
	batch    sheet.Batch
}

// sprite adds a shape that faces a direction. Its length and width are halves, in cells.
func (c *canvas) sprite(s shapes.Shape, at, facing vec, length, width float32, t tint, f finish) []ebiten.Vertex {
	if c.batch.Len() >= mostQuads {
		return nil
	}
	at, length, width = c.pixel(at), length*c.scale, width*c.scale
	quad := sheet.Quad{X: at.x, Y: at.y, AX: facing.x * length, AY: facing.y * length, BX: -facing.y * width, BY: facing.x * width}
	return c.batch.Put(quad, c.sheet.Source(s.Frame(), 2*width), &t, sheet.Extra{X: f.erosion, Y: f.hardness, Z: f.heat, W: f.core})[:]
}

// glow adds a round light.
func (c *canvas) glow(at vec, radius float32, t tint, core float32) {
	c.sprite(shapes.Glow, at, vec{1, 0}, radius, radius, t, finish{core: core})
}

// line adds a shape that is stretched from one place to another.
func (c *canvas) line(s shapes.Shape, from, to vec, width float32, t tint, core float32) {
	step := to.sub(from)
	c.sprite(s, from.mix(to, 0.5), step.unit(), step.length()/2, width, t, finish{core: core})
}

// end is one end of a band.
type end struct {
	at    vec
	width float32
	tint  tint
}

// band adds a soft strip whose width and tint change from one end to the other.
func (c *canvas) band(from, to end) {
	side := to.at.sub(from.at).unit().right()
	corners := c.sprite(shapes.Band, from.at, side, 0, to.width, from.tint, finish{})
	for i := range corners {
		e := &from
		if i%2 == 1 {
			e = &to
		}
		v, at := &corners[i], c.pixel(e.at.add(side.times(e.width*float32(i/2*2-1))))
		v.DstX, v.DstY = at.x, at.y
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = e.tint[0], e.tint[1], e.tint[2], e.tint[3]
	}
}
