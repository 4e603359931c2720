package widget

import (
	_ "embed"
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed shape.kage
var shapeSource []byte

// painter keeps a frame's description until it is drawn. All is in pixels here.
// Shapes in a row make one draw call; to keep the rows long, a layer's text is
// drawn after all its shapes and pictures.
type painter struct {
	regrouper regrouper

	shader   *ebiten.Shader
	vertices []ebiten.Vertex // four for each shape
	indices  quadIndices
	steps    []step
	labels   []label
	clip     image.Rectangle // of what is being described; none if it is empty
}

// step is a picture, or with none the end of a layer, and what comes before it.
type step struct {
	vertices, labels int
	picture          *ebiten.Image
	at               Rect
	tint             Colour
	clip             image.Rectangle
}

// label is one letter of text.
type label struct {
	glyph  glyph
	x, y   float64 // of the pen
	colour Colour
}

func (p *painter) load() (err error) {
	if p.shader, err = ebiten.NewShader(shapeSource); err != nil {
		return fmt.Errorf("compiling the interface's shader: %w", err)
	}
	return nil
}

func (p *painter) reset() { p.vertices, p.steps, p.labels = p.vertices[:0], p.steps[:0], p.labels[:0] }

// raise starts a layer that hides even the text described so far.
func (p *painter) raise() {
	p.steps = append(p.steps, step{vertices: len(p.vertices), labels: len(p.labels), clip: p.clip})
}

func (p *painter) picture(picture *ebiten.Image, at Rect, tint Colour) {
	p.steps = append(p.steps, step{vertices: len(p.vertices), picture: picture, at: at, tint: tint, clip: p.clip})
}

// Draw paints the frame that was last described.
func (u *UI) Draw(screen *ebiten.Image) {
	p := &u.painter
	p.regroup()
	vertices, labels := 0, 0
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
		u.fonts.draw(target, p.labels[labels:s.labels])
		labels = s.labels
	}
	p.drawShapes(screen, p.vertices[vertices:])
	u.fonts.draw(screen, p.labels[labels:])
}

func (p *painter) drawShapes(screen *ebiten.Image, vertices []ebiten.Vertex) {
	if len(vertices) > 0 {
		screen.DrawTrianglesShader32(vertices, p.indices.of(vertices), p.shader, nil)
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
