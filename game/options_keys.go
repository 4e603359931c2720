package game

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/internal/widget"
)

// rebinder is the dialog that gives the actions of a match other keys.
type rebinder struct {
	asking  *binding // whose new key is awaited
	refusal string
}

// update reports whether the dialog stays open.
func (k *rebinder) update(a *app) bool {
	const columns, rows = 4, 12
	u := a.ui
	r := u.Dialog("Keys", 980, 568)
	footer := r.CutBottom(widget.RowHeight, 12)
	note, style := "Click a key to change it. Keys go by their place, and are named as on your keyboard.", widget.Small()
	for i := range a.bindings {
		b, rival := &a.bindings[i], a.bindings.rival(i)
		column := r.Cell(i/rows, columns, 1, 20)
		row := column.Cell(i%rows, 1, rows, 4)
		button := row.CutLeft(92, widget.Gap)
		s, ink := u.Panelled(b.label, button, widget.Danger.If(rival >= 0)|widget.Lit.If(rival < 0 && b.key != b.usual))
		u.Text(button, a.keyLabel(b.key), widget.Strong(12).In(ink).At(widget.Centre))
		u.Text(row, b.label, widget.Body().In(widget.Muted.Mix(widget.Bad, float64(count(rival >= 0)))))
		if s.Clicked {
			k.asking, k.refusal = b, ""
		}
		if rival > i {
			note = fmt.Sprintf("%s and %s share %s. Only the first of them works.", b.label, a.bindings[rival].label, a.keyLabel(b.key))
			style = widget.Body().In(widget.Bad)
		}
	}
	unchanged := !slices.ContainsFunc(a.bindings, func(b binding) bool { return b.key != b.usual })
	if u.Button(footer.CutLeft(buttonWidth, 2*widget.Gap), "Usual keys", widget.Disabled.If(unchanged)) {
		a.bindings = usualBindings()
		a.settings.Keys = a.bindings.into(a.settings.Keys)
	}
	done := u.Button(footer.CutRight(buttonWidth, widget.Gap), "Back", widget.Primary) || u.Key(ebiten.KeyEscape)
	u.Text(footer, note, style)
	u.Focus("Back")
	if k.asking != nil {
		k.ask(a)
	}
	return !done
}

// ask has no control that takes the focus, which so stays on the row in the list.
func (k *rebinder) ask(a *app) {
	u, b := a.ui, k.asking
	footer := message(u, b.label, fmt.Sprintf("Press the new key, or Esc to keep %s.", a.keyLabel(b.key)))
	for _, key := range u.Input().Pressed {
		switch {
		case !u.Key(key):
		case key == ebiten.KeyEscape:
			k.asking = nil
		case reserved(key):
			k.refusal = a.keyLabel(key) + " has a use that cannot be changed."
		default:
			b.key, k.asking = key, nil
			a.settings.Keys = a.bindings.into(a.settings.Keys)
		}
	}
	button := footer.CutRight(buttonWidth, widget.Gap)
	s, ink := u.Tile("Cancel", button, widget.Plain)
	u.Text(button, "Cancel", widget.Heading(12).In(ink).At(widget.Centre))
	u.Text(footer, k.refusal, widget.Small().In(widget.Bad))
	if s.Clicked {
		k.asking = nil
	}
}
