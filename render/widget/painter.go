package widget

import (
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/f32"
)

//go:embed shape.kage
var shapeSource []byte

// painter keeps a frame's description until it is drawn. All is in pixels here.
// Shapes in a row make one draw call; to keep the rows long, a layer's text is
// drawn after all its shapes and pictures.
type painter struct {
	batcher batcher

	shader   *ebiten.Shader
	vertices []ebiten.Vertex // four for each shape
	indices  []uint32
	steps    []step
	lines    []textLine
	clip     image.Rectangle // of what is being described; none if it is empty
	text     textSheet
}

// step is a picture, or with none the end of a layer, and what comes before it.
type step struct {
	vertices, lines int
	picture         *ebiten.Image
	at              Rect
	tint            Colour
	clip            image.Rectangle
}

func (p *painter) load() (err error) {
	p.text.image = ebiten.NewImageWithOptions(image.Rectangle{Max: sheetSize}, &ebiten.NewImageOptions{Unmanaged: true})
	p.text.holds = map[*run]image.Point{}
	if p.shader, err = ebiten.NewShader(shapeSource); err != nil {
		return fmt.Errorf("compiling the interface's shader: %w", err)
	}
	return nil
}

func (p *painter) reset() {
	p.vertices = p.vertices[:0]
	p.steps = p.steps[:0]
	p.lines = p.lines[:0]
}

// raise starts a layer that hides even the text described so far.
func (p *painter) raise() {
	p.steps = append(p.steps, step{vertices: len(p.vertices), lines: len(p.lines), clip: p.clip})
}

func (p *painter) picture(picture *ebiten.Image, at Rect, tint Colour) {
	p.steps = append(p.steps, step{vertices: len(p.vertices), picture: picture, at: at, tint: tint, clip: p.clip})
}

// Draw paints the frame that was last described.
func (u *UI) Draw(screen *ebiten.Image) {
	p := &u.painter
	p.batch()
	p.text.add(p.lines) // between two draws, that would split their call
	vertices, lines := 0, 0
	for _, s := range p.steps {
		target := screen
		if !s.clip.Empty() {
			target, _ = screen.SubImage(s.clip).(*ebiten.Image)
		}
		p.drawShapes(target, p.vertices[vertices:s.vertices])
		vertices = s.vertices
		if s.picture != nil {
			drawPicture(target, s)
			continue
		}
		p.drawText(target, p.lines[lines:s.lines])
		lines = s.lines
	}
	p.drawShapes(screen, p.vertices[vertices:])
	p.drawText(screen, p.lines[lines:])
}

func (p *painter) drawShapes(screen *ebiten.Image, vertices []ebiten.Vertex) {
	if len(vertices) > 0 {
		screen.DrawTrianglesShader32(vertices, p.quads(vertices), p.shader, nil)
	}
}

// quads returns the indices that join vertices in fours.
func (p *painter) quads(vertices []ebiten.Vertex) []uint32 {
	count := len(vertices) / 4 * 6
	for len(p.indices) < count {
		first := uint32(len(p.indices) / 6 * 4)
		p.indices = append(p.indices, first, first+1, first+2, first+1, first+2, first+3)
	}
	return p.indices[:count]
}

func drawPicture(screen *ebiten.Image, s step) {
	size := s.picture.Bounds().Size()
	options := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear}
	options.GeoM.Scale(s.at.W/float64(size.X), s.at.H/float64(size.Y))
	options.GeoM.Translate(s.at.X, s.at.Y)
	options.ColorScale.Scale(s.tint.premultiplied())
	screen.DrawImage(s.picture, &options)
}

// FrameSnapshot remembers a frame's description. The zero value is that of an empty one.
type FrameSnapshot struct {
	vertices []ebiten.Vertex
	steps    []step
	lines    []textLine
}

// Update takes the frame that was last described, and reports whether it differs from the one that it had.
func (l *FrameSnapshot) Update(u *UI) (changed bool) {
	p := &u.painter
	if slices.Equal(l.vertices, p.vertices) && slices.Equal(l.steps, p.steps) && slices.Equal(l.lines, p.lines) {
		return false
	}
	l.vertices = append(l.vertices[:0], p.vertices...)
	l.steps = append(l.steps[:0], p.steps...)
	l.lines = append(l.lines[:0], p.lines...)
	return true
}

// A HUD goes back and forth between shapes and pictures a hundred times, and each change is a draw
// call. But order matters only among things that overlap. So a layer is drawn in rounds, each of
// shapes and then pictures, and everything goes into the first round that keeps it above what it covers.

// batcher holds the buffers for that.
type batcher struct {
	vertices    []ebiten.Vertex
	steps       []step
	shapeRounds []int
	pictures    []batchItem
	raised      []batchItem // the shapes after the first round
}

type batchItem struct {
	left, top, right, bottom float32
	round                    int
}

// over moves d up to so many rounds after each of the earlier things that it overlaps.
func (d *batchItem) over(earlier []batchItem, later int) {
	for i := range earlier {
		if e := &earlier[i]; e.left < d.right && d.left < e.right && e.top < d.bottom && d.top < e.bottom {
			d.round = max(d.round, e.round+later)
		}
	}
}

func boundsOf(corners []ebiten.Vertex) batchItem {
	// The corners of a rectangle at any angle lie opposite each other in pairs.
	a, b, c, d := &corners[0], &corners[1], &corners[2], &corners[3]
	left, right := span(a.DstX, d.DstX, b.DstX, c.DstX)
	top, bottom := span(a.DstY, d.DstY, b.DstY, c.DstY)
	return batchItem{left: left, top: top, right: right, bottom: bottom}
}

func span(a, oppositeA, b, oppositeB float32) (low, high float32) {
	if f32.Abs(b-oppositeB) > f32.Abs(a-oppositeA) {
		a, oppositeA = b, oppositeB
	}
	if a > oppositeA {
		return oppositeA, a
	}
	return a, oppositeA
}

// batch reorders the description for fewer draw calls, and for the same picture.
func (p *painter) batch() {
	g := &p.batcher
	g.vertices, g.steps = g.vertices[:0], g.steps[:0]
	vertices, steps := 0, 0
	for i, s := range p.steps {
		if s.picture == nil {
			g.addLayer(p.vertices[:s.vertices], vertices, p.steps[steps:i])
			g.steps = append(g.steps, s)
			vertices, steps = s.vertices, i+1
		}
	}
	g.addLayer(p.vertices, vertices, p.steps[steps:])
	p.vertices, g.vertices = g.vertices, p.vertices
	p.steps, g.steps = g.steps, p.steps
}

// addLayer takes the shapes from one on, and the pictures between them.
func (g *batcher) addLayer(vertices []ebiten.Vertex, from int, pictures []step) {
	last := g.assignRounds(vertices, from, pictures)
	for round := range last + 1 {
		for i, in := range g.shapeRounds {
			if in == round {
				g.vertices = append(g.vertices, vertices[from+4*i:][:4]...)
			}
		}
		for i, s := range pictures {
			if g.pictures[i].round == round {
				s.vertices = len(g.vertices)
				g.steps = append(g.steps, s)
			}
		}
	}
}

// assignRounds returns the last round.
func (g *batcher) assignRounds(vertices []ebiten.Vertex, from int, pictures []step) (last int) {
	g.shapeRounds = g.shapeRounds[:0]
	g.pictures, g.raised = g.pictures[:0], g.raised[:0]
	shapesUpTo := func(end int) {
		for ; from < end; from += 4 {
			d := boundsOf(vertices[from:])
			d.over(g.pictures, 1)
			d.over(g.raised, 0)
			if d.round > 0 {
				g.raised = append(g.raised, d)
			}
			g.shapeRounds = append(g.shapeRounds, d.round)
			last = max(last, d.round)
		}
	}
	for _, s := range pictures {
		shapesUpTo(s.vertices)
		d := batchItem{float32(s.at.X), float32(s.at.Y), float32(s.at.Right()), float32(s.at.Bottom()), 0}
		d.over(g.pictures, 0)
		d.over(g.raised, 0)
		g.pictures = append(g.pictures, d)
	}
	shapesUpTo(len(vertices))
	return last
}

// Calls returns the draw calls of the last [UI.Draw].
// Pictures in a row count as one, as does a layer's text, since Ebitengine joins those that share a texture.
func (u *UI) Calls() (calls int) {
	p, before := &u.painter, step{}
	count := func(s step) {
		calls += b2i(s.vertices > before.vertices)
		if s.picture == nil {
			calls += b2i(s.lines > before.lines)
		} else {
			calls += b2i(s.vertices > before.vertices || before.picture == nil)
			s.lines = before.lines
		}
		before = s
	}
	for _, s := range p.steps {
		count(s)
	}
	count(step{vertices: len(p.vertices), lines: len(p.lines)})
	return calls
}

// Colour is a colour as 0xRRGGBBAA, not premultiplied. Being a number lets the theme be constant.
type Colour uint32

// The theme. Accent is the only colour that asks for attention in menus; the
// others after it each mean one thing, wherever they appear.
const (
	Night   Colour = 0x070a0fff // behind everything, and ink on the accent
	Surface Colour = 0x131a24ff // panels
	Well    Colour = 0x0a0e15ff // what is sunk into a panel
	Raised  Colour = 0x242f3fff // what can be pressed
	Edge    Colour = 0x3a495eff
	Ink     Colour = 0xeaf0f7ff
	Muted   Colour = 0x9aa9bdff
	Faint   Colour = 0x5c6b80ff
	Accent  Colour = 0xffb238ff

	Good   Colour = 0x6fdc8cff
	Bad    Colour = 0xff6b5eff
	Mass   Colour = 0x7fe3a6ff
	Energy Colour = 0x6cc8ffff
	White  Colour = 0xffffffff
)

// Spacing, in points.
const (
	Gap       = 8  // between neighbours
	Pad       = 24 // inside a menu's panel
	RowHeight = 36 // of buttons, fields and choices
)

// From converts any colour.
func From(c color.RGBA) Colour {
	plain := func(channel uint8) Colour { return Colour(channel) * 255 / Colour(max(c.A, 1)) }
	return plain(c.R)<<24 | plain(c.G)<<16 | plain(c.B)<<8 | Colour(c.A)
}

// Fade returns c with its opacity multiplied by share.
func (c Colour) Fade(share float64) Colour {
	return c&^0xff | Colour(float64(c&0xff)*clamp(share, 0, 1)+0.5)
}

// Mix returns the colour that lies share of the way from c to o.
func (c Colour) Mix(o Colour, share float64) Colour {
	share = clamp(share, 0, 1)
	var mixed Colour
	for shift := 0; shift < 32; shift += 8 {
		from, to := float64(c>>shift&0xff), float64(o>>shift&0xff)
		mixed |= Colour(from+(to-from)*share+0.5) << shift
	}
	return mixed
}

// RGBA makes a Colour a [color.Color].
func (c Colour) RGBA() (r, g, b, a uint32) {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}.RGBA()
}

func (c Colour) premultiplied() (r, g, b, a float32) {
	a = float32(c&0xff) / 255
	return float32(c>>24) / 255 * a, float32(c>>16&0xff) / 255 * a, float32(c>>8&0xff) / 255 * a, a
}

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }
