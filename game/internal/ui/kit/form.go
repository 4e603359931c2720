package kit

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Labelled cuts a row off a form, writes its label, and returns the room for its control.
func Labelled(u *widget.UI, form *widget.Rect, label string) widget.Rect {
	row := form.CutTop(widget.RowHeight, widget.Gap)
	u.Text(row.CutLeft(150, widget.Gap), label, widget.Body().In(widget.Muted))
	return row
}

// Field is a [Labelled] field. It reports whether Enter was pressed in it.
func Field(u *widget.UI, form *widget.Rect, label msg.Code, text *string, example string, limit int) bool {
	return u.Field(Labelled(u, form, lang.Text(label)), widget.Say(label), text, example, limit)
}

// Choose is a choice among values, each shown as the option that it gives. It reports a change.
func Choose[T comparable](
	u *widget.UI, r widget.Rect, name widget.Label, look widget.Look, value *T, values []T, option func(T) widget.Option,
) bool {
	options := make([]widget.Option, len(values))
	for i, v := range values {
		options[i] = option(v)
	}
	i, changed := u.Choice(r, name, options, max(0, slices.Index(values, *value)), look)
	*value = values[i]
	return changed
}

// Named returns the options of values that have a name each.
func Named[T comparable](names map[T]msg.Code) func(T) widget.Option {
	return func(v T) widget.Option { return widget.Option{Label: lang.Text(names[v])} }
}

// Either is a choice of two.
func Either(u *widget.UI, r widget.Rect, name widget.Label, look widget.Look, value *bool, no, yes msg.Code) {
	Choose(u, r, name, look, value, []bool{false, true}, Named(map[bool]msg.Code{false: no, true: yes}))
}

// ChooseAmong is a choice of numbers. One that a file has put there joins the steps.
func ChooseAmong[T cmp.Ordered](
	u *widget.UI, r widget.Rect, name widget.Label, look widget.Look, value *T, label func(T) string, steps ...T,
) bool {
	steps = slices.Compact(slices.Sorted(slices.Values(append(steps, *value))))
	return Choose(u, r, name, look, value, steps, func(step T) widget.Option { return widget.Option{Label: label(step)} })
}

// TabHeight is that of a row of tabs, which fingers need higher.
func TabHeight(u *widget.UI) float64 { return 30 + If(u.Touch(), 6.0, 0) }

// Tabs cuts a button for each page off a row. chosen is the ID of the first until the player picks another.
func Tabs(u *widget.UI, row *widget.Rect, width float64, chosen *string, pages ...widget.Label) {
	if !slices.ContainsFunc(pages, func(page widget.Label) bool { return page.ID == *chosen }) {
		*chosen = pages[0].ID
	}
	for _, page := range pages {
		if LeftButton(u, row, width, page, widget.Lit.If(page.ID == *chosen)) {
			*chosen = page.ID
		}
	}
}

// The smallest window, in points, that screens fit when they are laid out for fingers: a small phone held sideways.
const (
	PhoneWidth  = 660
	PhoneHeight = 345
)

// Cramped reports whether the window is too narrow for a sheet's usual columns and rows of buttons.
func Cramped(u *widget.UI) bool { return u.Window().W < 1000 }

// buttonRoom returns a button's usual width, or in a cramped window what its label needs.
func buttonRoom(u *widget.UI, label widget.Label, usual float64) float64 {
	if Cramped(u) {
		return u.Width(label.Text, widget.Heading(12)) + 2*widget.Gap + max(2, (u.Window().W-PhoneWidth)/10)
	}
	return usual
}

// LeftButton cuts a button off the left of a row.
func LeftButton(u *widget.UI, row *widget.Rect, width float64, label widget.Label, look widget.Look) bool {
	return u.Button(row.CutLeft(buttonRoom(u, label, width), widget.Gap), label, look)
}

// RightButton cuts one off its right.
func RightButton(u *widget.UI, row *widget.Rect, width float64, label widget.Label, look widget.Look) bool {
	return u.Button(row.CutRight(buttonRoom(u, label, width), widget.Gap), label, look)
}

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

// CentreParagraph paints a text at the middle of a row's height.
func CentreParagraph(u *widget.UI, row widget.Rect, text string, style widget.Style) {
	row = row.Centred(row.W, u.Height(text, row.W, style))
	u.Paragraph(&row, text, style, 0)
}
