// Package dialogs has those that open over any scene: the settings with their keys,
// the guide to the units, and going on from a record.
package dialogs

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// Settings is the settings dialog. Changes show and are stored at once.
type Settings struct {
	keys *rebinder // while its dialog is open
}

func percentage(n int) string { return fmt.Sprint(n, "%") }

// NameField cuts the player's name off a form, and reports whether Enter was pressed in it.
func NameField(a *app.App, form *widget.Rect) bool {
	defer a.SaveEdits()
	return a.UI.Field(kit.Labelled(a.UI, form, "Your name"), widget.Named("Name"), &a.Settings.Name, "What the others will see", lobby.MaxName)
}

// Dismiss tells if the settings could not be stored.
func (*Settings) Dismiss(a *app.App) { a.Save() }

// Update reports whether the dialog stays open.
func (o *Settings) Update(a *app.App) bool {
	const rows = 9
	defer a.SaveEdits()
	if o.keys != nil {
		if a.UI.Touch() && a.UI.SmallWindow() || !o.keys.update(a) {
			o.keys = nil
		}
		return true
	}
	u := a.UI
	var footer widget.Rect
	if u.Touch() {
		footer = showTouchOptions(a)
	} else {
		form := u.Dialog(widget.Named("Settings"), 900, widget.SheetChrome+rows*formRow+widget.Gap)
		footer = form.CutBottom(widget.RowHeight, 0)
		left := form.CutLeft(410, 2*widget.Pad)
		showNameAndSound(a, &left)
		showCamera(a, &left)
		showDisplay(a, &form)
		if u.Button(footer.CutLeft(kit.ButtonWidth, widget.Pad), widget.Named("Keys"), widget.Plain) {
			o.keys = &rebinder{}
		}
	}
	done := u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Done"), widget.Primary) || u.Key(ebiten.KeyEscape)
	u.Focus("Done")
	return !done
}

const formRow = widget.RowHeight + widget.Gap

// showTouchOptions leaves out what is about a mouse or keys, and returns the footer.
func showTouchOptions(a *app.App) widget.Rect {
	u, rows, beside := a.UI, kit.If(app.InBrowser, 5, 6), a.UI.Window().W >= 800
	if !beside {
		rows += 4
	}
	form := u.Dialog(widget.Named("Settings"), 900, min(u.SheetRoom(), widget.SheetChrome+float64(rows+1)*formRow))
	footer := form.CutBottom(widget.RowHeight, widget.Gap)
	u.Scroll("settings", form, form.W, float64(rows)*formRow-widget.Gap, func(form widget.Rect) {
		left := &form
		if beside {
			column := form.CutLeft(form.W/2, widget.Pad)
			left = &column
		}
		showNameAndSound(a, left)
		showDisplay(a, &form)
	})
	return footer
}

func showNameAndSound(a *app.App, form *widget.Rect) {
	u, s := a.UI, &a.Settings
	NameField(a, form)
	for _, volume := range []struct {
		label   string
		percent *int
	}{{"Volume", &s.Volume}, {"Sound effects", &s.Effects}, {"Music", &s.Music}} {
		row := kit.Labelled(u, form, volume.label)
		figure := row.CutRight(44, 0)
		if u.Slider(row, widget.Named(volume.label), volume.percent) {
			a.ApplyVolumes()
			a.Sound.Play(sound.Click)
		}
		u.Text(figure, percentage(*volume.percent), widget.Body().At(widget.Right))
	}
}

const shortChoice = 110

func showCamera(a *app.App, form *widget.Rect) {
	u, s := a.UI, &a.Settings
	u.Toggle(kit.Labelled(u, form, "Scroll at the edges"), widget.Named("Scroll at the edges"), &s.EdgeScroll)
	use, _ := u.Choice(kit.Labelled(u, form, "Wheel or trackpad"), widget.Named("Wheel"), widget.Options("Zooms", "Pans; with Ctrl, zooms"), kit.If(s.ScrollPans, 1, 0), widget.Plain)
	s.ScrollPans = use == 1
	speed := func(label string, percent *int) {
		row := kit.Labelled(u, form, label)
		kit.ChooseAmong(u, row.CutLeft(shortChoice, 0), widget.Named(label), widget.Plain, percent, percentage, store.MinSpeed, 50, 75, 100, 150, 200, store.MaxSpeed)
	}
	speed("Scroll speed", &s.ScrollSpeed)
	speed("Zoom speed", &s.ZoomSpeed)
}

func showDisplay(a *app.App, form *widget.Rect) {
	u, s := a.UI, &a.Settings
	row := kit.Labelled(u, form, "Interface scale")
	kit.ChooseAmong(u, row.CutLeft(shortChoice, widget.Gap), widget.Named("Interface scale"), widget.Plain, &s.Scale, percentage, store.MinScale, 90, 100, 110, 125, 150, 175, store.MaxScale)
	if s.Scale > 100 && u.Pixels() == widget.Scale(a.Width, a.Height, a.Display, 1000) && !u.Touch() {
		u.Paragraph(&row, "As large as this window allows", widget.Small(), 0)
	}
	levels := []widget.Option{{Label: "High"}, {Label: "Medium", Remark: "less smoke, no tracks"}, {Label: "Low", Remark: "for slow machines"}}
	level, _ := u.Choice(kit.Labelled(u, form, "Graphics effects"), widget.Named("Graphics effects"), levels, int(a.Quality().Detail), widget.Plain)
	s.Graphics = app.GraphicsLevels()[level]
	u.Toggle(kit.Labelled(u, form, "Shakes and flashes"), widget.Named("Shakes and flashes"), &s.Shake)
	u.Toggle(kit.Labelled(u, form, "Full screen"), widget.Named("Full screen"), &s.FullScreen)
	if !app.InBrowser { // a page always waits for the display
		u.Toggle(kit.Labelled(u, form, "Vertical sync"), widget.Named("Vertical sync"), &s.Vsync)
	}
	u.Toggle(kit.Labelled(u, form, "Hints and advice"), widget.Named("Hints"), &s.Hints)
}
