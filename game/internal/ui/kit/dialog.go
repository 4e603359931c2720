package kit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// ButtonWidth is that of most buttons, in points.
const ButtonWidth = 150

// Message opens a dialog that fits its text, and returns the row for its buttons.
func Message(u *widget.UI, title widget.Label, text string) widget.Rect {
	const width = 540
	height := u.Height(text, width-2*widget.Pad, widget.Body())
	r := u.Dialog(title, width, widget.SheetChrome+height+widget.Pad+widget.RowHeight)
	footer := r.CutBottom(widget.RowHeight, widget.Gap)
	u.Paragraph(&r, text, widget.Body(), 0)
	return footer
}

// Cancel cuts the button that leaves a dialog off the left of its footer. Escape presses it too.
func Cancel(u *widget.UI, footer *widget.Rect, label msg.Code) bool {
	return u.Button(footer.CutLeft(ButtonWidth, widget.Gap), widget.Say(label), widget.Plain) || u.Key(ebiten.KeyEscape)
}

// Action cuts a button off the right of a footer.
func Action(u *widget.UI, footer *widget.Rect, label msg.Code, look widget.Look) bool {
	return u.Button(footer.CutRight(ButtonWidth, widget.Gap), widget.Say(label), look)
}

// Done is the last control of a dialog with nothing to cancel. It has the focus at first, and Escape presses it too.
func Done(u *widget.UI, footer *widget.Rect, label msg.Code) bool {
	defer u.Focus(string(label))
	return Action(u, footer, label, widget.Primary) || u.Key(ebiten.KeyEscape)
}

// Explain gives an error as a [Sentence].
func Explain(err error) string { return Sentence(lang.Error(err)) }

// Sentence makes an error's text fit to stand alone.
func Sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	word, _, _ := strings.Cut(text, " ")
	if size > 0 && !strings.ContainsAny(word, "./\\") { // a path or an address stays as it is
		text = string(unicode.ToUpper(first)) + text[size:]
	}
	if text == "" || strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}

// AskName is a dialog for a record's name. It is done when the player cancels, or gives a name.
// The action needs another ID than the button that opened it, or it would take the keyboard from the field.
func AskName(u *widget.UI, title, action widget.Label, text *string) (name string, done bool) {
	r := u.Dialog(title, 540, widget.SheetChrome+2*widget.RowHeight+widget.Pad)
	field := widget.Say("kit.name")
	entered := u.Field(r.CutTop(widget.RowHeight, widget.Pad), field, text, lang.Text("kit.a_name"), library.MaxName)
	cancelled := Cancel(u, &r, "kit.cancel")
	pressed := u.Button(r.CutRight(ButtonWidth, 0), action, widget.Primary)
	u.Focus(field.ID)
	if entered || pressed {
		return library.CleanName(*text), true
	}
	return "", cancelled
}

// BusyBar shows a wait of unknown length.
func BusyBar(u *widget.UI, r widget.Rect) {
	u.Bar(r, 0, widget.Accent)
	u.Fill(widget.Rect{X: r.X + r.W*0.75*u.Pulse(), Y: r.Y, W: r.W / 4, H: r.H}, 2, widget.Accent)
}

// Padlock paints one around a point.
func Padlock(u *widget.UI, at widget.Point, c widget.Colour) {
	u.Outline(widget.Rect{X: at.X - 4, Y: at.Y - 7, W: 8, H: 11}, 4, 1.5, c)
	u.Fill(widget.Rect{X: at.X - 6, Y: at.Y - 2, W: 12, H: 9}, 1.5, c)
}
