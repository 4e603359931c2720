package widget

// maxPaste is how much of the clipboard is read, in bytes or characters. No field takes as many.
const maxPaste = 4 << 10

// clipboardRequest is what a frame asks of the clipboard.
type clipboardRequest struct {
	copied string
	paste  bool
}

// copyable is what the next click or key may copy. Safari allows that only
// within the event itself, which is over before any frame learns of it.
type copyable struct {
	selection string // in the field that has the keyboard

	button  Rect // none if it is empty
	text    string
	focused bool
}

// CopyButton is a button that puts a text on the clipboard.
func (u *UI) CopyButton(r Rect, label Label, text string) {
	if u.Button(r, label, Plain) {
		u.clipboardRequest = clipboardRequest{copied: text}
	}
	if !u.live() {
		return
	}
	if u.Touch() {
		r = r.fingerSized()
	}
	u.copyable.button, u.copyable.text = r, text
	u.copyable.focused = u.focus == u.scoped(label.ID)
}
