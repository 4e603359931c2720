package widget

import (
	"image"
	"slices"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/ackack-rts/ackack/render/gesture"
)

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
