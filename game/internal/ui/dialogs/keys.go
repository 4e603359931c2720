package dialogs

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// rebinder is the dialog that gives actions other keys. It has a page for each section.
type rebinder struct {
	page    string
	asking  bool
	asked   int // the binding whose new chord is awaited
	refusal string
}

func keyArg(a *app.App, chord actions.Chord) msg.Arg { return msg.Text("Key", a.Keys.Label(chord)) }

// update reports whether the dialog stays open.
func (k *rebinder) update(a *app.App) bool {
	const columns, rows = 3, 11
	u, bindings := a.UI, a.Keys.Bindings()
	r := u.Dialog(widget.Say("settings.keys"), 980, 568)
	footer := r.CutBottom(widget.RowHeight, 12)
	k.showTabs(u, r.CutTop(kit.TabHeight(u), 12))
	var listed []int
	for i, b := range bindings {
		if string(b.Section) == k.page && !b.Second {
			listed = append(listed, i)
		}
	}
	length := max((len(listed)+columns-1)/columns, rows-1) // ten, so that the groups' keys line up
	for n, i := range listed {
		k.showRow(a, r.Cell(n/length, columns, 1, 16).Cell(n%length, 1, max(length, rows), 4), i)
	}
	reset := footer.CutLeft(kit.ButtonWidth, 2*widget.Gap)
	unchanged := !slices.ContainsFunc(bindings, actions.Binding.Changed)
	if u.Button(reset, widget.Say("settings.usual_keys"), widget.Disabled.If(unchanged)) {
		for i, b := range bindings {
			bind(a, i, b.Usual)
		}
	}
	done := kit.Done(u, &footer, "menus.back")
	showConflict(a, footer)
	if k.asking {
		k.ask(a)
	}
	return !done
}

func (k *rebinder) showTabs(u *widget.UI, row widget.Rect) {
	var pages []widget.Label
	for _, section := range actions.Sections() {
		pages = append(pages, widget.Say(msg.Code(section)))
	}
	kit.Tabs(u, &row, (row.W+widget.Gap)/float64(len(pages))-widget.Gap, &k.page, pages...)
}

// showRow has an action's two chords, the first of which is the i-th binding, and its name.
func (k *rebinder) showRow(a *app.App, row widget.Rect, first int) {
	u, bindings := a.UI, a.Keys.Bindings()
	name, style := bindings[first].Label(), widget.Small()
	for i := first; i <= first+1; i++ {
		b, shared := bindings[i], bindings.Rival(i) >= 0
		label := widget.Label{ID: hud.Join("binding ", b.Setting()), Text: name}
		if b.Second {
			label.Text = lang.Text("settings.second_key", msg.Text("Action", name))
		}
		button := row.CutLeft(kit.If(b.Second, 72.0, 92), 4)
		s, ink := u.FocusableTile(label, button, kit.If(shared, widget.Danger, widget.Lit.If(b.Changed())))
		chord, face := a.Keys.Label(b.Chord), widget.Strong(12).In(ink).At(widget.Centre)
		face.Size = min(face.Size, math.Floor(face.Size*(button.W-6)/u.Width(chord, face)))
		u.Text(button, chord, face)
		if shared {
			style = style.In(widget.Bad)
		}
		if s.Clicked {
			*k = rebinder{page: k.page, asking: true, asked: i}
		}
	}
	row.CutLeft(4, 0)
	kit.CentreParagraph(u, row, name, style)
}

// showConflict names two actions that share a chord, on whatever page. Without any, it says how to change a key.
func showConflict(a *app.App, r widget.Rect) {
	bindings := a.Keys.Bindings()
	for i, b := range bindings {
		if !b.Changed() {
			continue
		}
		if rival := bindings.Rival(i); rival >= 0 {
			both := msg.Part("Actions", msg.Literal(b.Label()), msg.Literal(bindings[rival].Label()))
			a.UI.Text(r, lang.Text("settings.shared_key", both, keyArg(a, b.Chord)), widget.Body().In(widget.Bad))
			return
		}
	}
	a.UI.Text(r, lang.Text("settings.keys_help"), widget.Small())
}

func bind(a *app.App, i int, chord actions.Chord) {
	a.Keys.Bind(i, chord)
	a.Settings.Keys = a.Keys.Bindings().Into(a.Settings.Keys)
}

// ask has no control that takes the focus, which so stays on the row in the list.
func (k *rebinder) ask(a *app.App) {
	u, b := a.UI, a.Keys.Bindings()[k.asked]
	prompt := lang.Text("settings.press_key", keyArg(a, b.Chord))
	footer := kit.Message(u, widget.Label{ID: "new key", Text: b.Label()}, prompt)
	for _, key := range u.Input().Pressed {
		switch chord := keymap.ChordOf(u.Input(), key); {
		case chord.Key.IsModifier() || !u.Key(key):
		case key == ebiten.KeyEscape:
			k.asking = false
		case chord.Reserved():
			k.refusal = lang.Text("settings.reserved_key", keyArg(a, chord))
		default:
			bind(a, k.asked, chord)
			k.asking = false
		}
	}
	button := func(name msg.Code) bool {
		r := footer.CutRight(100, widget.Gap)
		s, ink := u.Tile(widget.Say(name), r, widget.Plain)
		u.Text(r, lang.Text(name), widget.Heading(12).In(ink).At(widget.Centre))
		return s.Clicked
	}
	if button("kit.cancel") {
		k.asking = false
	}
	if button("settings.no_key") {
		bind(a, k.asked, actions.Chord{})
		k.asking = false
	}
	kit.CentreParagraph(u, footer, k.refusal, widget.Small().In(widget.Bad))
}
