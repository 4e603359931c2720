package effects

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/shapes"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/internal/sheet"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// maxQuads limits what one layer draws in a frame.
const maxQuads = 9000

type tint = sheet.Tint

// light returns a tint that adds to what is beneath it.
func light(r, g, b float32) tint { return tint{r, g, b, 0} }

// paint returns a tint that covers what is beneath it.
func paint(r, g, b, alpha float32) tint { return tint{r, g, b, 1}.Times(alpha) }

// shading is how the shader treats a shape. The zero value draws it as it is.
type shading struct {
	erosion  float32 // the density below which it has dissolved
	hardness float32 // sharpens its outline
	heat     float32 // sets it on fire; white hot at 1
	core     float32 // whitens its densest part
}

// canvas collects the quads of a layer.
type canvas struct {
	colours []tint // by seat; the caller may change them between frames

	screen
	now      float32 // seconds
	fraction float32 // of the tick
	sheet    *sheet.Sheet
	batch    sheet.Batch
}

// sprite adds a shape that faces a direction. Its length and width are halves, in cells.
func (c *canvas) sprite(s shapes.Shape, at, facing vec, length, width float32, t tint, f shading) []ebiten.Vertex {
	if c.batch.Len() >= maxQuads {
		return nil
	}
	at = c.pixel(at)
	a, b := facing.Times(length*c.scale), facing.Right().Times(width*c.scale)
	quad := sheet.Quad{X: at.X, Y: at.Y, AX: a.X, AY: a.Y, BX: b.X, BY: b.Y}
	extra := sheet.Extra{X: f.erosion, Y: f.hardness, Z: f.heat, W: f.core}
	return c.batch.Put(quad, c.sheet.Source(s.Frame(), 2*(width*c.scale)), &t, extra)[:]
}

// glow adds a round light.
func (c *canvas) glow(at vec, radius float32, t tint, core float32) {
	c.sprite(shapes.Glow, at, east, radius, radius, t, shading{core: core})
}

// line adds a shape that is stretched from one place to another.
func (c *canvas) line(s shapes.Shape, from, to vec, width float32, t tint, core float32) {
	step := to.Sub(from)
	c.sprite(s, from.Mix(to, 0.5), step.Unit(), step.Len()/2, width, t, shading{core: core})
}

// end is one end of a band.
type end struct {
	at    vec
	width float32
	tint  tint
}

// band adds a soft strip whose width and tint change from one end to the other.
func (c *canvas) band(from, to end) {
	side := to.at.Sub(from.at).Unit().Right()
	corners := c.sprite(shapes.Band, from.at, side, 0, to.width, from.tint, shading{})
	for i := range corners {
		e := &from
		if i%2 == 1 {
			e = &to
		}
		v, at := &corners[i], c.pixel(e.at.Add(side.Times(e.width*float32(i/2*2-1))))
		v.DstX, v.DstY = at.X, at.Y
		v.ColorR, v.ColorG = e.tint[0], e.tint[1]
		v.ColorB, v.ColorA = e.tint[2], e.tint[3]
	}
}

// screen is a view, in the precision of vertices.
type screen struct {
	corner, size vec     // in cells
	scale        float32 // device pixels per cell
	point        float32 // an interface pixel, in cells
}

func screenOf(v camera.View) screen {
	corner := vec{X: float32(v.Corner.X), Y: float32(v.Corner.Y)}
	size := vec{X: float32(v.Width / v.Scale), Y: float32(v.Height / v.Scale)}
	return screen{corner, size, float32(v.Scale), float32(v.Density / v.Scale)}
}

func (s *screen) shows(p vec, margin float32) bool {
	p = p.Sub(s.corner)
	return p.X > -margin && p.Y > -margin && p.X < s.size.X+margin && p.Y < s.size.Y+margin
}

func (s *screen) pixel(p vec) vec { return p.Sub(s.corner).Times(s.scale) }

// minRadius returns the radius, in cells, below which a particle is not worth a quad.
func (s *screen) minRadius() float32 { return s.point * (0.6 + 4*f32.Ease(s.point, 1.0/26, 1.0/10)) }

// near is 1 where track marks and the shadows of shots can be made out, and 0 where they cannot.
func (s *screen) near() float32 { return f32.Ease(s.point, 1.0/18, 1.0/23) }

// far is 0 where units are seen as machines, and 1 where they are icons.
func (s *screen) far() float32 { return f32.Ease(s.point, 1.0/14, 1.0/7) }

const turn = 2 * math.Pi

// tick is the length of a tick in seconds.
const tick = 1 / float32(fixed.Second)

// vec is a place or a step on the map, in cells.
type vec = art.Vec

var east, still = vec{X: 1}, vec{}

func towards(a fixed.Angle) vec { return art.VecOf(a.Vec(fixed.Cell)) }

func fixedOf(v vec) fixed.Vec { return camera.Place{X: float64(v.X), Y: float64(v.Y)}.Vec() }

// roll returns a random number from low to high.
func (e *Effects) roll(low, high float32) float32 { return e.random.Between(low, high) }

func (e *Effects) chance(share float32) bool { return e.roll(0, 1) < share }

// scatter returns a step in any direction, of a length from low to high.
func (e *Effects) scatter(low, high float32) vec {
	return art.Polar(e.roll(0, turn), e.roll(low, high))
}
