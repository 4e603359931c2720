package widget

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// The sides of the glyph sheet: at first, and the most that it grows to. Beyond that it starts
// again empty, since chat in a large script would otherwise fill it for ever.
const firstSheetSide, lastSheetSide = 512, 2048

// glyphSheet holds the letters drawn so far on one texture, in rows, so that a layer's text is one call.
type glyphSheet struct {
	image     *ebiten.Image
	places    map[uint64]glyphPlace
	pen       image.Point // where the next goes
	rowHeight int

	vertices []ebiten.Vertex // that wait to be drawn
	indices  quadIndices
}

// glyphPlace is where a glyph is on the sheet, and where it goes from the pen. A blank has no size.
type glyphPlace struct{ left, top, width, height, x, y float32 }

// key packs a glyph into a number, which a map finds much faster than a struct with a float.
func (g glyph) key() uint64 {
	return uint64(math.Float32bits(float32(g.size)))<<32 | uint64(g.letter.key())*phases + uint64(g.phase)
}

// empty forgets all glyphs.
func (s *glyphSheet) empty() {
	s.pen, s.rowHeight = image.Point{}, 0
	clear(s.places)
}

// renew empties the sheet, and enlarges it if it may.
func (s *glyphSheet) renew() {
	side := firstSheetSide
	if s.image != nil {
		side = min(2*s.image.Bounds().Dx(), lastSheetSide)
		s.image.Deallocate()
	}
	s.image = ebiten.NewImageWithOptions(image.Rect(0, 0, side, side), &ebiten.NewImageOptions{Unmanaged: true})
	s.empty()
}

// reserve returns room of a size, if there is any.
func (s *glyphSheet) reserve(size image.Point) (image.Rectangle, bool) {
	if s.image == nil {
		return image.Rectangle{}, false
	}
	if s.pen.X+size.X > s.image.Bounds().Dx() {
		s.pen, s.rowHeight = image.Pt(0, s.pen.Y+s.rowHeight), 0
	}
	room := image.Rectangle{s.pen, s.pen.Add(size)}
	s.pen.X, s.rowHeight = s.pen.X+size.X, max(s.rowHeight, size.Y)
	return room, room.In(s.image.Bounds())
}

// add puts a mask on the sheet. If that is full, what waits is first drawn on the screen.
func (s *glyphSheet) add(screen *ebiten.Image, mask *image.Alpha) glyphPlace {
	if mask == nil || mask.Rect.Empty() || max(mask.Rect.Dx(), mask.Rect.Dy()) > lastSheetSide {
		return glyphPlace{}
	}
	size := mask.Rect.Size()
	room, fits := s.reserve(size)
	for ; !fits; room, fits = s.reserve(size) {
		s.flush(screen)
		s.renew()
	}
	white := make([]byte, 0, 4*size.X*size.Y)
	for y := range size.Y {
		for _, a := range mask.Pix[y*mask.Stride:][:size.X] {
			white = append(white, a, a, a, a)
		}
	}
	s.image.SubImage(room).(*ebiten.Image).WritePixels(white)
	return glyphPlace{float32(room.Min.X), float32(room.Min.Y), float32(size.X), float32(size.Y), float32(mask.Rect.Min.X), float32(mask.Rect.Min.Y)}
}

func (s *glyphSheet) flush(screen *ebiten.Image) {
	if len(s.vertices) > 0 {
		options := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true}
		screen.DrawTriangles32(s.vertices, s.indices.of(s.vertices), s.image, &options)
		s.vertices = s.vertices[:0]
	}
}

func (f *fonts) draw(screen *ebiten.Image, labels []label) {
	s := &f.sheet
	for i := range labels {
		l := &labels[i]
		p, known := s.places[l.glyph.key()]
		if !known {
			p = s.add(screen, f.mask(l.glyph))
			s.places[l.glyph.key()] = p
		}
		if p.width == 0 {
			continue
		}
		r, g, b, a := l.colour.premultiplied()
		for corner := range 4 {
			dx, dy := p.width*float32(corner%2), p.height*float32(corner/2)
			s.vertices = append(s.vertices, ebiten.Vertex{
				DstX: float32(l.x) + p.x + dx, DstY: float32(l.y) + p.y + dy, SrcX: p.left + dx, SrcY: p.top + dy,
				ColorR: r, ColorG: g, ColorB: b, ColorA: a,
			})
		}
	}
	s.flush(screen)
}

// quadIndices makes triangles of vertices that come four at a time, row by row.
type quadIndices []uint32

func (q *quadIndices) of(vertices []ebiten.Vertex) []uint32 {
	count := len(vertices) / 4 * 6
	for len(*q) < count {
		first := uint32(len(*q) / 6 * 4)
		*q = append(*q, first, first+1, first+2, first+1, first+2, first+3)
	}
	return (*q)[:count]
}
