package sheet

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/f32"
)

// Quad is a rectangle on the screen, in pixels.
type Quad struct {
	X, Y   float32 // its middle
	AX, AY float32 // from there to the middle of its right side
	BX, BY float32 // from there to the middle of its lower side
}

// Box returns an upright quad, from its middle and half its sides.
func Box(x, y, halfWidth, halfHeight float32) Quad { return Quad{x, y, halfWidth, 0, 0, halfHeight} }

// Tint multiplies a picture's red, green, blue and alpha. It is premultiplied, so with no alpha it adds light.
type Tint [4]float32

// Times fades a tint.
func (t Tint) Times(f float32) Tint { return Tint{t[0] * f, t[1] * f, t[2] * f, t[3] * f} }

// Mix returns what lies a share of the way from t to o.
func (t Tint) Mix(o Tint, share float32) Tint {
	return Tint{f32.Mix(t[0], o[0], share), f32.Mix(t[1], o[1], share), f32.Mix(t[2], o[2], share), f32.Mix(t[3], o[3], share)}
}

// portion is how many quads an aimed batch hands over at a time. Ebitengine goes through
// each vertex three times, which costs far less while they all fit the processor's cache.
const portion = 256

// Batch collects quads for one call. It keeps its memory from call to call.
type Batch struct {
	vertices []ebiten.Vertex
	indices  []uint32

	dst     *ebiten.Image // nil unless it is aimed
	shader  *ebiten.Shader
	options *ebiten.DrawTrianglesShaderOptions
	sent    int // quads, since it was aimed
}

// Len returns the number of quads in the call so far.
func (b *Batch) Len() int { return b.sent + len(b.vertices)/4 }

// Aim says how the quads up to the next Flush are drawn, so that they can be handed over
// as they come. Ebitengine joins them into one call, unless something else is drawn in between.
func (b *Batch) Aim(dst *ebiten.Image, shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) {
	b.dst, b.shader, b.options = dst, shader, options
}

func (b *Batch) send() {
	if vertices, indices := b.Take(); len(vertices) > 0 {
		b.dst.DrawTrianglesShader32(vertices, indices, b.shader, b.options)
		b.sent += len(vertices) / 4
	}
}

// Flush draws what is left in an aimed batch, and returns the number of calls that it all makes.
func (b *Batch) Flush() int {
	b.send()
	calls := min(b.sent, 1)
	b.dst, b.sent = nil, 0
	return calls
}

// Extra is a shader's further values.
type Extra struct{ X, Y, Z, W float32 }

// Add appends a quad, and returns its corners row by row.
func (b *Batch) Add(q Quad, s Source, t Tint) []ebiten.Vertex { return b.Put(q, s, &t, Extra{})[:] }

// Put is Add with further values. It runs for every quad of a frame, so its arguments all fit in registers.
func (b *Batch) Put(q Quad, s Source, t *Tint, e Extra) *[4]ebiten.Vertex {
	if len(b.vertices)%(4*portion) == 0 {
		b.makeRoom()
	}
	n := len(b.vertices)
	b.vertices = b.vertices[:n+4]
	v := (*[4]ebiten.Vertex)(b.vertices[n:])
	red, green, blue, alpha := t[0], t[1], t[2], t[3]
	set := func(v *ebiten.Vertex, x, y, u, w float32) {
		v.DstX, v.DstY, v.SrcX, v.SrcY = x, y, u, w
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = red, green, blue, alpha
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = e.X, e.Y, e.Z, e.W
	}
	set(&v[0], q.X-q.AX-q.BX, q.Y-q.AY-q.BY, s.Left, s.Top)
	set(&v[1], q.X+q.AX-q.BX, q.Y+q.AY-q.BY, s.Right, s.Top)
	set(&v[2], q.X-q.AX+q.BX, q.Y-q.AY+q.BY, s.Left, s.Bottom)
	set(&v[3], q.X+q.AX+q.BX, q.Y+q.AY+q.BY, s.Right, s.Bottom)
	return v
}

// makeRoom is the rare part of Put.
func (b *Batch) makeRoom() {
	if b.dst != nil {
		b.send()
	}
	b.vertices = slices.Grow(b.vertices, 4*portion)
}

// Take empties the batch, and returns what it held.
func (b *Batch) Take() ([]ebiten.Vertex, []uint32) {
	vertices, count := b.vertices, len(b.vertices)/4*6
	for len(b.indices) < count {
		i := uint32(len(b.indices) / 6 * 4)
		b.indices = append(b.indices, i, i+1, i+2, i+1, i+3, i+2)
	}
	b.vertices = b.vertices[:0]
	return vertices, b.indices[:count]
}

// Draw draws the quads from a sheet and empties the batch. It returns the number of calls made.
func (b *Batch) Draw(dst *ebiten.Image, from *Sheet) int {
	if b.Len() == 0 {
		return 0
	}
	vertices, indices := b.Take()
	dst.DrawTriangles32(vertices, indices, from.Image, &ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, Filter: ebiten.FilterLinear, DisableMipmaps: true,
	})
	return 1
}

// Shade draws the quads with a shader and empties the batch. It returns the number of calls made.
func (b *Batch) Shade(dst *ebiten.Image, shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) int {
	b.Aim(dst, shader, options)
	return b.Flush()
}
