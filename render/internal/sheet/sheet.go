// Package sheet draws many small pictures from one texture in one call.
//
// The texture carries its own smaller copies, and each quad picks the one that
// suits its size. Ebitengine's mipmaps pick one for a whole call.
package sheet

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/f32"
	"github.com/ackack-rts/ackack/assets/mipmap"
)

// Sheet is a texture of pictures.
type Sheet struct {
	Image *ebiten.Image
	size  image.Point // of the largest copy
}

// New uploads a result of [mipmap.Build].
func New(img *image.RGBA) *Sheet {
	return &Sheet{Upload(img), image.Pt(img.Rect.Dx()*2/3, img.Rect.Dy())}
}

// NewTexture returns a texture that Ebitengine does not pack with others.
func NewTexture(width, height int) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, width, height), &ebiten.NewImageOptions{Unmanaged: true})
}

// Upload makes a texture that holds exactly the bytes of img.
func Upload(img *image.RGBA) *ebiten.Image {
	texture := NewTexture(img.Rect.Dx(), img.Rect.Dy())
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
	small := image.Rect(frame.Min.X>>level, frame.Min.Y>>level, frame.Max.X>>level, frame.Max.Y>>level)
	return Inset(small.Add(mipmap.Origin(s.size, level)), 0.5) // so that blending never reaches a neighbour
}

// Inset returns a rectangle with its sides moved inwards.
func Inset(r image.Rectangle, by float32) Source {
	return Source{float32(r.Min.X) + by, float32(r.Min.Y) + by, float32(r.Max.X) - by, float32(r.Max.Y) - by}
}

// Compile makes a shader from source that is part of the program, so an error in it is a bug.
func Compile(source string) *ebiten.Shader {
	shader, err := ebiten.NewShader([]byte(source))
	if err != nil {
		panic(err)
	}
	return shader
}

// Free deallocates those of the textures that are not nil.
func Free(textures ...*ebiten.Image) {
	for _, texture := range textures {
		if texture != nil {
			texture.Deallocate()
		}
	}
}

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

// Mix returns what lies the share f of the way from t to o.
func (t Tint) Mix(o Tint, f float32) Tint {
	return Tint{f32.Mix(t[0], o[0], f), f32.Mix(t[1], o[1], f), f32.Mix(t[2], o[2], f), f32.Mix(t[3], o[3], f)}
}

// chunkQuads is how many quads a begun batch hands over at a time. Ebitengine goes through
// each vertex three times, which costs far less while they all fit the processor's cache.
const chunkQuads = 256

// Batch collects quads for one call. It keeps its memory from call to call.
type Batch struct {
	Calls    int
	vertices []ebiten.Vertex
	indices  []uint32

	dst     *ebiten.Image // nil unless it has begun
	shader  *ebiten.Shader
	options *ebiten.DrawTrianglesShaderOptions
	sent    int // quads, since the last Flush
}

// Len returns the number of quads in the call so far.
func (b *Batch) Len() int { return b.sent + len(b.vertices)/4 }

// Begin says how the following quads are drawn, so that they can be handed over
// as they come. Ebitengine joins them into one call, unless something else is drawn in between.
func (b *Batch) Begin(dst *ebiten.Image, shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) {
	b.dst = dst
	b.shader, b.options = shader, options
}

func (b *Batch) send() {
	if vertices, indices := b.Take(); len(vertices) > 0 {
		b.dst.DrawTrianglesShader32(vertices, indices, b.shader, b.options)
		b.sent += len(vertices) / 4
	}
}

// Flush draws the quads that are left. Others may follow, to be drawn in the same way.
func (b *Batch) Flush() {
	b.send()
	b.Calls += min(b.sent, 1)
	b.sent = 0
}

// TakeCalls returns the number of calls made since it was last asked.
func (b *Batch) TakeCalls() int {
	calls := b.Calls
	b.Calls = 0
	return calls
}

// Extra is a shader's further values.
type Extra struct{ X, Y, Z, W float32 }

// Add appends a quad, and returns its corners row by row.
func (b *Batch) Add(q Quad, s Source, t Tint) []ebiten.Vertex { return b.Put(q, s, &t, Extra{})[:] }

// Put is Add with further values. It runs for every quad of a frame, so its arguments all fit in registers.
func (b *Batch) Put(q Quad, s Source, t *Tint, e Extra) *[4]ebiten.Vertex {
	if len(b.vertices)%(4*chunkQuads) == 0 {
		b.makeRoom()
	}
	n := len(b.vertices)
	b.vertices = b.vertices[:n+4]
	v := (*[4]ebiten.Vertex)(b.vertices[n:])
	red, green, blue, alpha := t[0], t[1], t[2], t[3]
	set := func(v *ebiten.Vertex, x, y, u, w float32) {
		v.DstX, v.DstY = x, y
		v.SrcX, v.SrcY = u, w
		v.ColorR, v.ColorG = red, green
		v.ColorB, v.ColorA = blue, alpha
		v.Custom0, v.Custom1 = e.X, e.Y
		v.Custom2, v.Custom3 = e.Z, e.W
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
	b.vertices = slices.Grow(b.vertices, 4*chunkQuads)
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

// Draw draws the quads from a sheet and empties the batch.
func (b *Batch) Draw(dst *ebiten.Image, from *Sheet) {
	if b.Len() == 0 {
		return
	}
	vertices, indices := b.Take()
	dst.DrawTriangles32(vertices, indices, from.Image, &ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, Filter: ebiten.FilterLinear, DisableMipmaps: true,
	})
	b.Calls++
}

// Shade draws the quads with a shader and empties the batch.
func (b *Batch) Shade(dst *ebiten.Image, shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) {
	b.Begin(dst, shader, options)
	b.Flush()
	b.dst = nil
}
