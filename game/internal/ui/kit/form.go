package kit

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/render/widget"
)

// Labelled cuts a row off a form, writes its label, and returns the room for its control.
func Labelled(u *widget.UI, form *widget.Rect, label string) widget.Rect {
	row := form.CutTop(widget.RowHeight, widget.Gap)
	u.Text(row.CutLeft(150, widget.Gap), label, widget.Body().In(widget.Muted))
	return row
}

// ChooseAmong is a choice of numbers. One that a file has put there joins the steps.
func ChooseAmong[T cmp.Ordered](
	u *widget.UI, r widget.Rect, name widget.Label, look widget.Look, value *T, label func(T) string, steps ...T,
) {
	steps = slices.Compact(slices.Sorted(slices.Values(append(steps, *value))))
	options := make([]widget.Option, len(steps))
	for i, step := range steps {
		options[i].Label = label(step)
	}
	i, _ := u.Choice(r, name, options, slices.Index(steps, *value), look)
	*value = steps[i]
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

// ButtonRoom returns a button's usual width, or in a cramped window what its label needs.
func ButtonRoom(u *widget.UI, label widget.Label, usual float64) float64 {
	if Cramped(u) {
		return u.Width(label.Text, widget.Heading(12)) + 2*widget.Gap + max(2, (u.Window().W-PhoneWidth)/10)
	}
	return usual
}

// LeftButton cuts a button off the left of a row.
func LeftButton(u *widget.UI, row *widget.Rect, width float64, label widget.Label, look widget.Look) bool {
	return u.Button(row.CutLeft(ButtonRoom(u, label, width), widget.Gap), label, look)
}

// RightButton cuts one off its right.
func RightButton(u *widget.UI, row *widget.Rect, width float64, label widget.Label, look widget.Look) bool {
	return u.Button(row.CutRight(ButtonRoom(u, label, width), widget.Gap), label, look)
}
