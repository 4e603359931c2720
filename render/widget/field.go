package widget

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
)

// editor is the state of the field that has the keyboard. The selection lies between anchor and caret.
type editor struct {
	owner         string
	caret, anchor int // in characters
	first         int // the first character shown
	touched       time.Duration
}

// Field edits one line of at most limit characters, and shows the example while that is empty.
// It reports whether the player pressed Enter in it.
func (u *UI) Field(r Rect, name string, value *string, example string, limit int) bool {
	s := u.sense(Control{Name: name, Rect: r, focuses: true})
	if s.Hovered {
		u.shape = ebiten.CursorShapeText
	}
	edge := Edge.Mix(Muted, s.Glow)
	if s.Focused {
		edge = Accent
	}
	u.Fill(r, corner, Well)
	u.Outline(r, corner, 1, edge)
	inner := r.Inset(10, 0)
	if *value == "" {
		u.Text(inner.Moved(3, 0), example, Body().In(Faint))
	}
	if !s.Focused {
		if u.edit.owner == u.scope+name {
			u.edit = editor{}
		}
		u.Text(inner, *value, Body())
		return false
	}

	u.editing = true
	e, letters := &u.edit, []rune(*value)
	if e.owner != u.scope+name {
		*e = editor{owner: u.scope + name, caret: len(letters), touched: u.in.Now}
	}
	e.caret, e.anchor, e.first = min(e.caret, len(letters)), min(e.anchor, len(letters)), min(e.first, len(letters))
	if s.Held {
		e.moveTo(e.first+u.letterAt(letters[e.first:], u.pointer.X-inner.X), !u.in.Left.Pressed || u.in.Shift)
		e.touched = u.in.Now
	}
	letters = u.typeInto(letters, limit)
	*value = string(letters)
	u.showEdited(inner, letters)
	return u.Key(ebiten.KeyEnter) || u.Key(ebiten.KeyNumpadEnter)
}

func (e *editor) moveTo(at int, selecting bool) {
	if e.caret = at; !selecting {
		e.anchor = at
	}
}

func (e *editor) replace(letters, with []rune) []rune {
	from, to := min(e.caret, e.anchor), max(e.caret, e.anchor)
	e.moveTo(from+len(with), false)
	return slices.Replace(letters, from, to, with...)
}

func (u *UI) typeInto(letters []rune, limit int) []rune {
	e, in := &u.edit, &u.in
	// What is copied from a page or a terminal often has blanks and a line break around it.
	pasted := []rune(strings.Join(strings.Fields(strings.ToValidUTF8(in.Pasted, "")), " "))
	for _, r := range append(pasted, in.Typed...) {
		selected := max(e.caret-e.anchor, e.anchor-e.caret)
		if unicode.IsPrint(r) && len(letters)-selected < limit {
			letters, e.touched = e.replace(letters, []rune{r}), in.Now
		}
	}
	before, after := max(e.caret-1, 0), min(e.caret+1, len(letters))
	switch {
	case in.strikes(ebiten.KeyBackspace), in.strikes(ebiten.KeyDelete):
		if e.caret == e.anchor {
			e.anchor = []int{before, after}[b2i(in.strikes(ebiten.KeyDelete))]
		}
		letters = e.replace(letters, nil)
	case in.strikes(ebiten.KeyArrowLeft):
		e.moveTo(before, in.Shift)
	case in.strikes(ebiten.KeyArrowRight):
		e.moveTo(after, in.Shift)
	case in.Hit(ebiten.KeyHome):
		e.moveTo(0, in.Shift)
	case in.Hit(ebiten.KeyEnd):
		e.moveTo(len(letters), in.Shift)
	case in.shortcut('a', ebiten.KeyA):
		e.anchor, e.caret = 0, len(letters)
	case in.shortcut('v', ebiten.KeyV), in.Shift && in.Hit(ebiten.KeyInsert):
		u.clipping = clipping{paste: true}
	case in.shortcut('c', ebiten.KeyC), in.shortcut('x', ebiten.KeyX):
		u.clipping = clipping{copied: string(letters[min(e.caret, e.anchor):max(e.caret, e.anchor)])}
		if in.shortcut('x', ebiten.KeyX) {
			letters = e.replace(letters, nil)
		}
	default:
		return letters
	}
	u.keysUsed, e.touched = true, in.Now
	return letters
}

// letterAt returns the boundary between letters that is nearest to x.
func (u *UI) letterAt(letters []rune, x float64) int {
	for i, r := range letters {
		width := u.Width(string(r), Body())
		if x < width/2 {
			return i
		}
		x -= width
	}
	return len(letters)
}

// showEdited paints the part of the text around the caret.
func (u *UI) showEdited(r Rect, letters []rune) {
	e := &u.edit
	e.first = min(e.first, max(e.caret-1, 0))
	offset := func(i int) float64 { return u.Width(string(letters[e.first:max(i, e.first)]), Body()) }
	for e.first < e.caret && offset(e.caret) > r.W {
		e.first++
	}
	from, to := offset(min(e.caret, e.anchor)), min(offset(max(e.caret, e.anchor)), r.W)
	line := r.Centred(r.W, 20)
	u.Fill(Rect{r.X + from, line.Y, to - from, line.H}, 2, Accent.Fade(0.35))
	shown := string(letters[e.first:])
	u.Text(r, shown[:u.fitting(shown, r.W, Body())], Body())
	if (u.in.Now-e.touched)%time.Second < 600*time.Millisecond {
		u.Fill(Rect{r.X + offset(e.caret), line.Y, 1.5, line.H}, 0, Accent)
	}
}
