package widget

import (
	"image"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Align places text between the sides of its rectangle.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// Style is how text looks.
type Style struct {
	Size   float64
	Colour Colour
	Align  Align
	Bold   bool
	Caps   bool // widely spaced capitals
	Shadow bool // for text that stands on the battlefield
}

// Body is the style of plain text.
func Body() Style { return Style{Size: 14, Colour: Ink} }

// Small is the style of remarks.
func Small() Style { return Style{Size: 12, Colour: Muted} }

// Strong is the style of names and figures.
func Strong(size float64) Style { return Style{Size: size, Colour: Ink, Bold: true} }

// Caption is the style of the words above a control or a column.
func Caption() Style { return Style{Size: 11, Colour: Muted, Bold: true, Caps: true} }

// Heading is the style of titles.
func Heading(size float64) Style { return Style{Size: size, Colour: Ink, Bold: true, Caps: true} }

// In returns the style in another colour.
func (s Style) In(c Colour) Style { s.Colour = c; return s }

// At returns the style with another alignment.
func (s Style) At(a Align) Style { s.Align = a; return s }

// LineHeight returns the distance between the lines of a paragraph.
func (s Style) LineHeight() float64 { return math.Round(s.Size * 1.42) }

// capHeight is that of the Go fonts, as a share of their size.
const capHeight = 0.73

func (u *UI) face(s Style) faceKey { return faceKey{s.Size * u.scale, s.Bold, s.Caps} }

// Width returns how wide a line of text is.
func (u *UI) Width(line string, s Style) float64 {
	return max(0, u.fonts.run(line, u.face(s)).width/u.scale)
}

// Text paints one line, centred between r's top and bottom and shortened to fit, and returns its width.
func (u *UI) Text(r Rect, line string, s Style) float64 {
	run := u.fonts.run(line, u.face(s))
	if max(0, run.width/u.scale) > r.W+0.5 {
		run = u.fonts.run(line[:u.fitting(line, r.W-u.Width("…", s), s)]+"…", u.face(s))
	}
	width := max(0, run.width/u.scale)
	u.texts = append(u.texts, run.line)
	pen := image.Point{
		X: int(math.Round((r.X + (r.W-width)*float64(s.Align)/2) * u.scale)),
		Y: int(math.Round(r.Middle().Y*u.scale + s.Size*u.scale*capHeight/2)),
	}
	if s.Shadow {
		below := pen.Add(image.Pt(0, int(math.Ceil(u.scale))))
		u.painter.lines = append(u.painter.lines, textLine{run, below, Night.Fade(float64(s.Colour&0xff) / 255)})
	}
	u.painter.lines = append(u.painter.lines, textLine{run, pen, s.Colour})
	return width
}

// printable keeps line breaks and direction marks in a player's text from disturbing the layout.
func printable(r rune) rune {
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return ' '
	}
	return r
}

// fitting returns how many bytes of line, in whole characters, fit a width.
func (u *UI) fitting(line string, width float64, s Style) int {
	face := u.face(s)
	room := width*u.scale + face.tracking()
	for i, advance := range u.fonts.run(line, face).advances {
		room -= advance
		if room < 0 {
			return i
		}
	}
	return len(line)
}

// Lines breaks text at line ends and spaces, and within a word only if that is too long for a line.
// The result is good until the next call of Lines, Height or Paragraph.
func (u *UI) Lines(paragraph string, width float64, s Style) []string {
	lines := u.lines[:0]
	for rest := range strings.SplitSeq(paragraph, "\n") {
		for {
			_, first := utf8.DecodeRuneInString(rest)
			end := max(first, u.fitting(rest, width, s))
			if end == len(rest) {
				lines = append(lines, rest)
				break
			}
			if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
				end = space
			}
			lines = append(lines, rest[:end])
			rest = strings.TrimPrefix(rest[end:], " ")
		}
	}
	u.lines = lines
	return lines
}

// Height returns how high a paragraph is at a width.
func (u *UI) Height(paragraph string, width float64, s Style) float64 {
	return float64(len(u.Lines(paragraph, width, s))) * s.LineHeight()
}

// Paragraph paints wrapped text, as many lines as fit, and cuts them off the top of r with a gap.
func (u *UI) Paragraph(r *Rect, paragraph string, s Style, gap float64) {
	for _, line := range u.Lines(paragraph, r.W, s) {
		if r.H < s.LineHeight()-0.5 {
			break
		}
		u.Text(r.CutTop(s.LineHeight(), 0), line, s)
	}
	r.CutTop(0, gap)
}

// Keycap paints the name of a key as a key, at the left of r, and returns its width.
func (u *UI) Keycap(r Rect, name string) float64 {
	style := Strong(11).At(Centre).In(Accent)
	key := Rect{r.X, r.Middle().Y - 9, max(18, u.Width(name, style)+10), 18}
	u.Fill(key, corner, Well)
	u.Outline(key, corner, 1, Edge)
	u.Text(key, name, style)
	return key.W
}

// textLine is a run where it is drawn.
type textLine struct {
	run    *run
	pen    image.Point // the start of its baseline
	colour Colour
}

func (l textLine) drawGlyphs(dst *ebiten.Image) {
	options := ebiten.DrawImageOptions{DisableMipmaps: true}
	options.ColorScale.Scale(l.colour.premultiplied())
	for _, glyph := range l.run.glyphs {
		if picture := glyph.Image(); picture != nil {
			corner := l.pen.Add(inkOf(glyph).Min)
			options.GeoM.Reset()
			options.GeoM.Translate(float64(corner.X), float64(corner.Y))
			dst.DrawImage(picture, &options)
		}
	}
}

// inkOf returns where a glyph's image lies from the start of its line's baseline.
func inkOf(g text.LazyGlyph) image.Rectangle { return g.ImageBounds.Sub(image.Pt(0, int(g.OriginY))) }

var sheetSize = image.Pt(2048, 1024)

// textSheet keeps whole runs on shelves, so that a layer's text is one call of Ebitengine and not one for each glyph.
type textSheet struct {
	image    *ebiten.Image
	shelf    image.Rectangle      // the filled part of the lowest
	holds    map[*run]image.Point // where each one's pen is
	vertices []ebiten.Vertex
}

// add draws the runs that are new. A full sheet starts afresh with the next frame.
func (s *textSheet) add(lines []textLine) {
	if s.shelf.Max.Y > sheetSize.Y {
		s.image.Clear()
		clear(s.holds)
		s.shelf = image.Rectangle{}
	}
	for _, line := range lines {
		ink := line.run.ink
		if _, held := s.holds[line.run]; held || ink.Dx() > sheetSize.X {
			continue
		}
		if s.shelf.Max.X+ink.Dx() > sheetSize.X {
			s.shelf = image.Rect(0, s.shelf.Max.Y, 0, s.shelf.Max.Y)
		}
		pen := image.Pt(s.shelf.Max.X, s.shelf.Min.Y).Sub(ink.Min)
		s.shelf.Max = image.Pt(s.shelf.Max.X+ink.Dx(), max(s.shelf.Max.Y, s.shelf.Min.Y+ink.Dy()))
		if s.shelf.Max.Y <= sheetSize.Y {
			textLine{line.run, pen, White}.drawGlyphs(s.image)
			s.holds[line.run] = pen
		}
	}
}

func (p *painter) drawText(dst *ebiten.Image, lines []textLine) {
	s := &p.text
	s.vertices = s.vertices[:0]
	for _, line := range lines {
		pen, held := s.holds[line.run]
		if !held {
			line.drawGlyphs(dst)
			continue
		}
		var v ebiten.Vertex
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = line.colour.premultiplied()
		ink := line.run.ink
		for _, corner := range [...]image.Point{ink.Min, {ink.Max.X, ink.Min.Y}, {ink.Min.X, ink.Max.Y}, ink.Max} {
			v.DstX, v.DstY = float32(line.pen.X+corner.X), float32(line.pen.Y+corner.Y)
			v.SrcX, v.SrcY = float32(pen.X+corner.X), float32(pen.Y+corner.Y)
			s.vertices = append(s.vertices, v)
		}
	}
	if len(s.vertices) > 0 {
		options := ebiten.DrawTrianglesOptions{ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, DisableMipmaps: true}
		dst.DrawTriangles32(s.vertices, p.quads(s.vertices), s.image, &options)
	}
}
