package render

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/render/internal/sheet"
)

// marks collects anti-aliased lines, bars and rings, in pixels. Its tints are premultiplied.
type marks struct {
	batch   sheet.Batch
	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
}

// fringe is how far the shader draws beyond an outline.
const fringe = 2

// box adds a box with round corners. The outline is as in marks.kage.
func (m *marks) box(at, facing, half art.Vec, radius, outline float32, tint sheet.Tint) {
	margin := fringe + f32.Abs(outline)/2
	w, h := half.X+margin, half.Y+margin
	m.batch.Put(
		sheet.Quad{X: at.X, Y: at.Y, AX: facing.X * w, AY: facing.Y * w, BX: -facing.Y * h, BY: facing.X * h},
		sheet.Source{Left: -w, Top: -h, Right: w, Bottom: h}, &tint, sheet.Extra{X: half.X, Y: half.Y, Z: radius, W: outline})
}

func (m *marks) disc(at art.Vec, radius float32, tint sheet.Tint) {
	m.box(at, east, art.Vec{X: radius, Y: radius}, radius, 0, tint)
}

func (m *marks) line(from, to art.Vec, width float32, tint sheet.Tint) {
	step := to.Sub(from)
	length := float32(math.Sqrt(float64(step.X*step.X + step.Y*step.Y)))
	if length > 0 {
		m.box(from.Add(step.Times(.5)), step.Times(1/length), art.Vec{X: (length + width) / 2, Y: width / 2}, width/2, 0, tint)
	}
}

func (m *marks) ring(at art.Vec, radius, width float32, tint sheet.Tint) {
	half := art.Vec{X: radius, Y: radius}
	if radius < 60 {
		m.box(at, east, half, radius, width, tint)
		return
	}
	// A large ring is a band of quads, so that the pixels inside it cost nothing.
	const segments = 32
	turn, from := art.Facing(2*math.Pi/segments), east
	inner, outer := radius-width/2-fringe, (radius+width/2+fringe)*1.005
	for range segments {
		to := from.Turned(turn)
		corners := m.batch.Put(sheet.Quad{}, sheet.Source{}, &tint, sheet.Extra{X: radius, Y: radius, Z: radius, W: width})
		for i, p := range [...]art.Vec{from.Times(inner), to.Times(inner), from.Times(outer), to.Times(outer)} {
			corners[i].DstX, corners[i].DstY, corners[i].SrcX, corners[i].SrcY = at.X+p.X, at.Y+p.Y, p.X, p.Y
		}
		from = to
	}
}

// aim comes before what is to be drawn on dst, and flush after it.
func (m *marks) aim(dst *ebiten.Image) { m.batch.Aim(dst, m.shader, &m.options) }

// flush returns the number of calls made.
func (m *marks) flush() int { return m.batch.Flush() }
