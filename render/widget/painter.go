package widget

import (
	_ "embed"
	"fmt"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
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

	frame   int    // counts those that were drawn
	showing []*run // in the last of them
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
	p.prepareText()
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
		drawText(target, p.lines[lines:s.lines])
		lines = s.lines
	}
	p.drawShapes(screen, p.vertices[vertices:])
	drawText(screen, p.lines[lines:])
}

func (p *painter) drawShapes(screen *ebiten.Image, vertices []ebiten.Vertex) {
	count := len(vertices) / 4 * 6
	for len(p.indices) < count {
		first := uint32(len(p.indices) / 6 * 4)
		p.indices = append(p.indices, first, first+1, first+2, first+1, first+2, first+3)
	}
	if count > 0 {
		screen.DrawTrianglesShader32(vertices, p.indices[:count], p.shader, nil)
	}
}

func drawText(screen *ebiten.Image, lines []textLine) {
	for _, line := range lines {
		line.draw(screen)
	}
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
