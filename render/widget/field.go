package widget

import (
	"image"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/ackack-rts/ackack/render/gesture"
)

// editor is the state of the field that has the keyboard. The selection lies between anchor and caret.
type editor struct {
	owner         controlID
	caret, anchor int // in characters
	first         int // the first character shown
	touched       time.Duration
}

// Field edits one line of at most limit characters, and shows the example while that is empty.
// It reports whether the player pressed Enter in it.
func (u *UI) Field(r Rect, label Label, value *string, example string, limit int) bool {
	id := u.scoped(label.ID)
	s := u.sense(Control{Label: label, Rect: r, focusable: true, field: true})
	u.KeyboardArea(r)
	inner := u.showWell(r, s)
	if *value == "" && (!s.focused || u.in.Composing == "") {
		u.Text(inner.Moved(3, 0), example, Body().In(Faint))
	}
	e, letters := &u.edit, []rune(*value)
	if e.owner == id { // also as a click takes the focus away, which finishes what was being composed
		e.caret, e.anchor = min(e.caret, len(letters)), min(e.anchor, len(letters))
		letters = u.applyEdits(letters, limit)
		*value = string(letters)
	}
	if !s.focused {
		if e.owner == id {
			*e = editor{}
		}
		u.Text(inner, *value, Body())
		return false
	}

	u.editing = true
	if e.owner != id {
		if len(u.in.Edits) > 0 { // they are for a field that is yet to be described
			u.Text(inner, *value, Body())
			return false
		}
		*e = editor{owner: id, caret: len(letters), touched: u.in.Now}
	}
	e.first = min(e.first, len(letters))
	if s.Held {
		dragging := !u.in.Left.Pressed && u.fingers.gesture.Kind != gesture.Press
		e.moveTo(e.first+u.letterAt(letters[e.first:], u.pointer.X-inner.X), dragging || u.in.Shift)
		e.touched = u.in.Now
	}
	letters = u.typeInto(letters, limit)
	*value = string(letters)
	u.copyable.selection = e.selection(letters)
	if u.hiddenByKeyboard(r) {
		u.Text(inner, *value+u.in.Composing, Body())
		u.lifted = liftedField{label, letters}
	} else {
		u.showEdited(inner, letters)
	}
	entered := u.Key(ebiten.KeyEnter) || u.Key(ebiten.KeyNumpadEnter)
	if entered && u.Touch() {
		u.focus = controlID{}
	}
	return entered
}

// showWell paints a field's frame, and returns the room for its text.
func (u *UI) showWell(r Rect, s State) Rect {
	if s.Hovered {
		u.shape = ebiten.CursorShapeText
	}
	edge := Edge.Mix(Muted, s.Glow)
	if s.focused {
		edge = Accent
	}
	u.Fill(r, corner, Well)
	u.Outline(r, corner, 1, edge)
	return r.Inset(10, 0)
}

func (e *editor) moveTo(at int, selecting bool) {
	e.caret = at
	if !selecting {
		e.anchor = at
	}
}

// span returns the ends of the selection, the lower first.
func (e *editor) span() (from, to int) { return min(e.caret, e.anchor), max(e.caret, e.anchor) }

func (e *editor) selection(letters []rune) string {
	from, to := e.span()
	return string(letters[from:to])
}

func (e *editor) replace(letters, with []rune) []rune {
	from, to := e.span()
	e.moveTo(from+len(with), false)
	return slices.Replace(letters, from, to, with...)
}

func (u *UI) insert(letters, typed []rune, limit int) []rune {
	e := &u.edit
	for _, r := range typed {
		if from, to := e.span(); unicode.IsGraphic(r) && len(letters)-(to-from) < limit {
			letters = e.replace(letters, []rune{r})
			e.touched = u.in.Now
		}
	}
	return letters
}

// applyEdits uses up what the input method has finished.
func (u *UI) applyEdits(letters []rune, limit int) []rune {
	e := &u.edit
	for _, edit := range u.in.Edits {
		if edit.Before > 0 || edit.After > 0 {
			from, to := e.span()
			e.anchor, e.caret = max(0, from-max(edit.Before, 0)), min(to+max(edit.After, 0), len(letters))
			letters = e.replace(letters, nil)
			e.touched = u.in.Now
		}
		letters = u.insert(letters, []rune(edit.Text), limit)
	}
	u.in.Edits = nil
	return letters
}

// wordBounds returns the start of the word before a place, and the end of the one after it.
func wordBounds(letters []rune, at int) (before, after int) {
	before, after = at, at
	for _, blank := range []bool{true, false} {
		for before > 0 && unicode.IsSpace(letters[before-1]) == blank {
			before--
		}
		for after < len(letters) && unicode.IsSpace(letters[after]) == blank {
			after++
		}
	}
	return before, after
}

func (u *UI) typeInto(letters []rune, limit int) []rune {
	e, in := &u.edit, &u.in
	// What is copied from a page or a terminal often has blanks and a line break around it.
	pasted := []rune(strings.Join(strings.Fields(strings.ToValidUTF8(in.Pasted, "")), " "))
	letters = u.insert(letters, append(pasted, in.Typed...), limit)
	before, after := max(e.caret-1, 0), min(e.caret+1, len(letters))
	if in.Control {
		before, after = wordBounds(letters, e.caret)
	}
	switch {
	case in.hitOrRepeated(ebiten.KeyBackspace), in.hitOrRepeated(ebiten.KeyDelete):
		if e.caret == e.anchor {
			e.anchor = []int{before, after}[b2i(in.hitOrRepeated(ebiten.KeyDelete))]
		}
		letters = e.replace(letters, nil)
	case in.hitOrRepeated(ebiten.KeyArrowLeft):
		e.moveTo(before, in.Shift)
	case in.hitOrRepeated(ebiten.KeyArrowRight):
		e.moveTo(after, in.Shift)
	case in.Hit(ebiten.KeyHome):
		e.moveTo(0, in.Shift)
	case in.Hit(ebiten.KeyEnd):
		e.moveTo(len(letters), in.Shift)
	case in.shortcut('a', ebiten.KeyA):
		e.anchor, e.caret = 0, len(letters)
	case in.shortcut('v', ebiten.KeyV), in.Shift && in.Hit(ebiten.KeyInsert):
		u.clipboardRequest = clipboardRequest{paste: true}
	case in.shortcut('c', ebiten.KeyC), in.shortcut('x', ebiten.KeyX):
		u.clipboardRequest = clipboardRequest{copied: e.selection(letters)}
		if in.shortcut('x', ebiten.KeyX) {
			letters = e.replace(letters, nil)
		}
	default:
		return letters
	}
	u.keysUsed = true
	e.touched = in.Now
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

// showEdited paints the part of the text around the caret, with what is being composed underlined in its place.
func (u *UI) showEdited(r Rect, letters []rune) {
	e, composing := &u.edit, []rune(u.in.Composing)
	u.caret.place = caretPlace{field: e.owner.scope + e.owner.id}
	if e.caret == e.anchor {
		u.caret.place.before, u.caret.place.after = string(letters[:e.caret]), string(letters[e.caret:])
	}
	low, high := e.span()
	at := e.caret
	if len(composing) > 0 {
		letters = slices.Concat(letters[:low], composing, letters[high:])
		high = low + len(composing)
		at = high
	}

	e.first = min(e.first, max(at-1, 0))
	offset := func(i int) float64 { return u.Width(string(letters[e.first:max(i, e.first)]), Body()) }
	for e.first < at && offset(at) > r.W {
		e.first++
	}
	line := r.Centred(r.W, 20)
	marked := Rect{r.X + offset(low), line.Y, min(offset(high), r.W) - offset(low), line.H}
	if len(composing) > 0 {
		u.Fill(marked.CutBottom(1, 0), 0, Ink)
	} else {
		u.Fill(marked, 2, Accent.Fade(0.35))
	}
	shown := string(letters[e.first:])
	u.Text(r, shown[:u.fitting(shown, r.W, Body())], Body())
	if (u.in.Now-e.touched)%time.Second < 600*time.Millisecond {
		u.Fill(Rect{r.X + offset(at), line.Y, 1.5, line.H}, 0, Accent)
	}
	x := int(marked.X * u.scale)
	u.caret.bounds = image.Rect(x, int(line.Y*u.scale), x+1, int(line.Bottom()*u.scale))
}

// Edit is text that an input method has finished. It replaces the selection, and
// so many characters before and after that.
type Edit struct {
	Text          string
	Before, After int
}

// caret tells the input method where the player types. The zero value is nowhere.
type caret struct {
	place  caretPlace
	bounds image.Rectangle // pixels
}

type caretPlace struct {
	field         string
	before, after string // empty while there is a selection, of which input methods are not told
}

// composer stands between the fields and the system's input method, which is
// also what brings up the keyboard on a phone's screen.
type composer struct {
	system    textinput.Composer
	caret     caret
	edits     []Edit // since the last frame's input
	composing string

	listening bool // the system has the typing, and not only been asked for it
	dismissed bool // the player has put the keyboard away
	erasing   bool // the system does what the key that is held asks for
}

func (c *composer) connect() {
	c.system = textinput.Composer{
		OnNewSession: func() *textinput.SessionOptions {
			if c.caret.place.field == "" || c.dismissed {
				return nil
			}
			return &textinput.SessionOptions{
				CaretBounds: c.caret.bounds, TextBeforeCaret: c.caret.place.before, TextAfterCaret: c.caret.place.after,
			}
		},
		OnComposition: func(now *textinput.Composition) { c.composing, c.listening = now.Text(), true },
		OnCommit: func(done *textinput.Commit) {
			before, after := done.SurroundingText()
			c.commit(before, done.Text(), after)
		},
		OnEndByUser: func() { c.dismissed = true },
	}
}

func (c *composer) commit(before, text, after string) {
	at, count := &c.caret.place, utf8.RuneCountInString
	c.edits = append(c.edits, Edit{text, count(at.before) - count(before), count(at.after) - count(after)})
	at.before, at.after = before+text, after
}

// read adds the input method's work to a frame's input, and takes out the keys that went into it.
func (c *composer) read(in *Input) {
	in.Edits, in.Composing = nil, ""
	if c.caret.place.field == "" {
		return
	}
	listened, composed := c.listening, c.composing != ""
	c.listening = false
	handled, _ := c.system.Update() // if it fails it is not listening, and plain typing goes on
	if in.Left.Pressed || slices.ContainsFunc(in.Touches, func(t gesture.Touch) bool { return t.Phase == gesture.Down }) {
		c.system.Confirm() // before the click can take the field away
		c.dismissed = false
	}
	if handled && (composed || c.composing != "") {
		in.Pressed, in.Repeated = nil, nil
	}
	c.deliver(in, listened)
}

func (c *composer) deliver(in *Input, listened bool) {
	in.Edits, c.edits = c.edits, nil
	in.Composing = c.composing
	if listened || len(in.Edits) > 0 {
		in.Typed = nil
	}
	erased := slices.ContainsFunc(in.Edits, func(e Edit) bool { return e.Before+e.After > 0 })
	c.erasing = erased || c.erasing && len(in.Pressed) == 0
	if c.erasing {
		erases := func(key ebiten.Key) bool { return key == ebiten.KeyBackspace || key == ebiten.KeyDelete }
		in.Pressed, in.Repeated = slices.DeleteFunc(in.Pressed, erases), slices.DeleteFunc(in.Repeated, erases)
	}
}

// follow starts the input method anew if the frame has left the caret elsewhere than that thinks.
func (c *composer) follow(now caret) {
	before := c.caret
	c.caret = now
	if now.place == before.place {
		return
	}
	if c.system.OnNewSession == nil {
		c.connect()
	}
	c.system.Cancel()
	c.listening = false
	c.dismissed = c.dismissed && now.place.field == before.place.field
	_, _ = c.system.Update() // at once, so that no key falls between two sessions
	if now.place.field == "" {
		c.edits = nil
		stopAwaitingKeyboard()
	}
}
