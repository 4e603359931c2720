package dialogs

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// rebinder is the dialog that gives the actions of a match other keys.
type rebinder struct {
	asking  *keymap.Binding // whose new key is awaited
	refusal string
}

// update reports whether the dialog stays open.
func (k *rebinder) update(a *app.App) bool {
	const columns, rows = 4, 12
	u := a.UI
	r := u.Dialog(widget.Named("Keys"), 980, 568)
	footer := r.CutBottom(widget.RowHeight, 12)
	note, style := "Click a key to change it. Keys go by their place, and are named as on your keyboard.", widget.Small()
	for i := range a.Keys.Bindings {
		b, rival := &a.Keys.Bindings[i], a.Keys.Bindings.Rival(i)
		column := r.Cell(i/rows, columns, 1, 20)
		row := column.Cell(i%rows, 1, rows, 4)
		button := row.CutLeft(92, widget.Gap)
		s, ink := u.FocusableTile(widget.Named(b.Label), button, widget.Danger.If(rival >= 0)|widget.Lit.If(rival < 0 && b.Key != b.Usual))
		u.Text(button, a.Keys.Label(b.Key), widget.Strong(12).In(ink).At(widget.Centre))
		u.Text(row, b.Label, widget.Body().In(kit.If(rival >= 0, widget.Bad, widget.Muted)))
		if s.Clicked {
			k.asking, k.refusal = b, ""
		}
		if rival > i {
			note = fmt.Sprintf("%s and %s share %s. Only the first of them works.", b.Label, a.Keys.Bindings[rival].Label, a.Keys.Label(b.Key))
			style = widget.Body().In(widget.Bad)
		}
	}
	unchanged := !slices.ContainsFunc(a.Keys.Bindings, func(b keymap.Binding) bool { return b.Key != b.Usual })
	if u.Button(footer.CutLeft(kit.ButtonWidth, 2*widget.Gap), widget.Named("Usual keys"), widget.Disabled.If(unchanged)) {
		a.Keys.Bindings = keymap.Usual()
		a.Settings.Keys = a.Keys.Bindings.Into(a.Settings.Keys)
	}
	done := u.Button(footer.CutRight(kit.ButtonWidth, widget.Gap), widget.Named("Back"), widget.Primary) || u.Key(ebiten.KeyEscape)
	u.Text(footer, note, style)
	u.Focus("Back")
	if k.asking != nil {
		k.ask(a)
	}
	return !done
}

// ask has no control that takes the focus, which so stays on the row in the list.
func (k *rebinder) ask(a *app.App) {
	u, b := a.UI, k.asking
	footer := kit.Message(u, widget.Named(b.Label), fmt.Sprintf("Press the new key, or Esc to keep %s.", a.Keys.Label(b.Key)))
	for _, key := range u.Input().Pressed {
		switch {
		case !u.Key(key):
		case key == ebiten.KeyEscape:
			k.asking = nil
		case keymap.Reserved(key):
			k.refusal = a.Keys.Label(key) + " has a use that cannot be changed."
		default:
			b.Key, k.asking = key, nil
			a.Settings.Keys = a.Keys.Bindings.Into(a.Settings.Keys)
		}
	}
	button := footer.CutRight(kit.ButtonWidth, widget.Gap)
	s, ink := u.Tile(widget.Named("Cancel"), button, widget.Plain)
	u.Text(button, "Cancel", widget.Heading(12).In(ink).At(widget.Centre))
	u.Text(footer, k.refusal, widget.Small().In(widget.Bad))
	if s.Clicked {
		k.asking = nil
	}
}
