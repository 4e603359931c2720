package game

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/store"
	"github.com/ackack-rts/ackack/internal/sound"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/net/lobby"
	"github.com/ackack-rts/ackack/render"
)

// options is the settings dialog. Changes show at once, and are stored when it closes.
type options struct {
	keys *rebinder // while its dialog is open
}

func percentage(n int) string { return fmt.Sprint(n, "%") }

// labelled cuts a row off a form, writes its label, and returns the room for its control.
func labelled(u *widget.UI, form *widget.Rect, label string) widget.Rect {
	row := form.CutTop(widget.RowHeight, widget.Gap)
	u.Text(row.CutLeft(150, widget.Gap), label, widget.Body().In(widget.Muted))
	return row
}

func nameField(a *app, form *widget.Rect) bool {
	return a.ui.Field(labelled(a.ui, form, "Your name"), "Name", &a.settings.Name, "What the others will see", lobby.MaxName)
}

func (o *options) update(a *app) {
	const rows = 9
	if o.keys != nil {
		if a.ui.Touch() && a.ui.Pocket() || !o.keys.update(a) {
			o.keys = nil
		}
		return
	}
	u := a.ui
	var footer widget.Rect
	if u.Touch() {
		footer = showTouchOptions(a)
	} else {
		form := u.Dialog("Settings", 900, widget.SheetChrome+rows*formRow+widget.Gap)
		footer = form.CutBottom(widget.RowHeight, 0)
		left := form.CutLeft(410, 2*widget.Pad)
		showNameAndSound(a, &left)
		showCamera(a, &left)
		showDisplay(a, &form)
		if u.Button(footer.CutLeft(buttonWidth, widget.Pad), "Keys", widget.Plain) {
			o.keys = &rebinder{}
		}
	}
	if u.Button(footer.CutRight(buttonWidth, 0), "Done", widget.Primary) || u.Key(ebiten.KeyEscape) {
		a.options = nil
		a.save()
	}
	u.Focus("Done")
}

const formRow = widget.RowHeight + widget.Gap

// showTouchOptions leaves out what is about a mouse or keys, and returns the footer.
func showTouchOptions(a *app) widget.Rect {
	u, rows, beside := a.ui, 5+count(!inBrowser), a.ui.Window().W >= 800
	if !beside {
		rows += 4
	}
	form := u.Dialog("Settings", 900, min(u.SheetRoom(), widget.SheetChrome+float64(rows+1)*formRow))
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

func showNameAndSound(a *app, form *widget.Rect) {
	u, s := a.ui, &a.settings
	nameField(a, form)
	for _, volume := range []struct {
		label   string
		percent *int
	}{{"Volume", &s.Volume}, {"Sound effects", &s.Effects}, {"Music", &s.Music}} {
		row := labelled(u, form, volume.label)
		figure := row.CutRight(44, 0)
		if u.Slider(row, volume.label, volume.percent) {
			a.applyVolumes()
			a.sound.Play(sound.Click)
		}
		u.Text(figure, percentage(*volume.percent), widget.Body().At(widget.Right))
	}
}

const shortChoice = 110

func showCamera(a *app, form *widget.Rect) {
	u, s := a.ui, &a.settings
	u.Toggle(labelled(u, form, "Scroll at the edges"), "Scroll at the edges", &s.EdgeScroll)
	use, _ := u.Choice(labelled(u, form, "Wheel or trackpad"), "Wheel", widget.Options("Zooms", "Pans; with Ctrl, zooms"), count(s.ScrollPans), widget.Plain)
	s.ScrollPans = use == 1
	speed := func(label string, percent *int) {
		row := labelled(u, form, label)
		chooseAmong(u, row.CutLeft(shortChoice, 0), label, percent, percentage, store.MinSpeed, 50, 75, 100, 150, 200, store.MaxSpeed)
	}
	speed("Scroll speed", &s.ScrollSpeed)
	speed("Zoom speed", &s.ZoomSpeed)
}

func showDisplay(a *app, form *widget.Rect) {
	u, s := a.ui, &a.settings
	row := labelled(u, form, "Interface scale")
	chooseAmong(u, row.CutLeft(shortChoice, widget.Gap), "Interface scale", &s.Scale, percentage, store.MinScale, 90, 100, 110, 125, 150, 175, store.MaxScale)
	if s.Scale > 100 && u.Pixels() == widget.Scale(a.width, a.height, a.display, 1000) && !u.Touch() {
		u.Paragraph(&row, "As large as this window allows", widget.Small(), 0)
	}
	levels := []widget.Option{{Label: "High"}, {Label: "Medium", Remark: "less smoke, no tracks"}, {Label: "Low", Remark: "for slow machines"}}
	level, _ := u.Choice(labelled(u, form, "Graphics effects"), "Graphics effects", levels, int(a.quality().Detail), widget.Plain)
	s.Graphics = graphicsLevels()[level]
	u.Toggle(labelled(u, form, "Shakes and flashes"), "Shakes and flashes", &s.Shake)
	u.Toggle(labelled(u, form, "Full screen"), "Full screen", &s.FullScreen)
	if !inBrowser { // a page always waits for the display
		u.Toggle(labelled(u, form, "Vertical sync"), "Vertical sync", &s.Vsync)
	}
	u.Toggle(labelled(u, form, "Hints and advice"), "Hints", &s.Hints)
}

// graphicsLevels has the setting for each of the renderer's details.
func graphicsLevels() []store.Graphics {
	return []store.Graphics{render.High: store.High, render.Medium: store.Medium, render.Low: store.Low}
}

func (a *app) quality() render.Quality {
	return render.Quality{Detail: render.Detail(max(0, slices.Index(graphicsLevels(), a.settings.Graphics))), Calm: !a.settings.Shake}
}
