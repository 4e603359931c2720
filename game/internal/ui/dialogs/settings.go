package dialogs

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/platform/store"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Settings is the settings dialog. Changes show and are stored at once.
type Settings struct {
	keys *rebinder // while its dialog is open
}

// NameField cuts the player's name off a form, and reports whether Enter was pressed in it.
func NameField(a *app.App, form *widget.Rect) bool {
	defer a.SaveEdits()
	row := kit.Labelled(a.UI, form, lang.Text("settings.name"))
	return a.UI.Field(row, widget.Say("kit.name"), &a.Settings.Name, lang.Text("settings.name_example"), lobby.MaxName)
}

// Dismiss tells if the settings could not be stored.
func (*Settings) Dismiss(a *app.App) { a.Save() }

const formRow = widget.RowHeight + widget.Gap

// Update reports whether the dialog stays open.
func (s *Settings) Update(a *app.App) bool {
	const rows = 10
	defer a.SaveEdits()
	u := a.UI
	if s.keys != nil {
		if u.Touch() && u.SmallWindow() || !s.keys.update(a) {
			s.keys = nil
		}
		return true
	}
	if u.Touch() {
		return showTouchSettings(a)
	}
	form := u.Dialog(widget.Say("settings.title"), 900, widget.SheetChrome+rows*formRow+widget.Gap)
	footer := form.CutBottom(widget.RowHeight, 0)
	left := form.CutLeft(410, 2*widget.Pad)
	showNameAndSound(a, &left)
	showCamera(a, &left)
	showDisplay(a, &form)
	showBattlefield(a, &form)
	if u.Button(footer.CutLeft(kit.ButtonWidth, widget.Pad), widget.Say("settings.keys"), widget.Plain) {
		s.keys = &rebinder{}
	}
	return !kit.Done(u, &footer, "menus.done")
}

// showTouchSettings leaves out what is about a mouse or keys.
func showTouchSettings(a *app.App) (open bool) {
	u, twoColumns := a.UI, a.UI.Window().W >= 800
	height := formRow * (7 + kit.If(twoColumns, 0, kit.If(app.InBrowser, 5.0, 6)))
	form := u.Dialog(widget.Say("settings.title"), 900, min(u.SheetRoom(), widget.SheetChrome+height+formRow))
	footer := form.CutBottom(widget.RowHeight, widget.Gap)
	u.Scroll("settings", form, form.W, height-widget.Gap, func(form widget.Rect) {
		left := &form
		if twoColumns {
			left = new(form.CutLeft(form.W/2, widget.Pad))
		}
		showNameAndSound(a, left)
		showBattlefield(a, left)
		showDisplay(a, &form)
	})
	return !kit.Done(u, &footer, "menus.done")
}

func percentage(n int) string { return lang.Text("settings.percent", msg.Int("Percent", n)) }

func showNameAndSound(a *app.App, form *widget.Rect) {
	u, s := a.UI, &a.Settings
	volume := func(label msg.Code, percent *int) {
		row := kit.Labelled(u, form, lang.Text(label))
		figure := row.CutRight(44, 0)
		if u.Slider(row, widget.Say(label), percent) {
			a.ApplyVolumes()
			a.Sound.Play(sound.Click)
		}
		u.Text(figure, percentage(*percent), widget.Body().At(widget.Right))
	}
	NameField(a, form)
	volume("settings.volume", &s.Volume)
	volume("settings.effects", &s.Effects)
	volume("settings.music", &s.Music)
}

func toggle(u *widget.UI, form *widget.Rect, label msg.Code, on *bool) {
	u.Toggle(kit.Labelled(u, form, lang.Text(label)), widget.Say(label), on)
}

// choosePercent returns what is left of its row.
func choosePercent(u *widget.UI, form *widget.Rect, label msg.Code, percent *int, steps ...int) widget.Rect {
	row := kit.Labelled(u, form, lang.Text(label))
	kit.ChooseAmong(u, row.CutLeft(110, widget.Gap), widget.Say(label), widget.Plain, percent, percentage, steps...)
	return row
}

func showCamera(a *app.App, form *widget.Rect) {
	u, s := a.UI, &a.Settings
	toggle(u, form, "settings.edge_scroll", &s.EdgeScroll)
	wheel := widget.Say("settings.wheel")
	kit.Either(u, kit.Labelled(u, form, wheel.Text), wheel, widget.Plain, &s.ScrollPans, "settings.zooms", "settings.pans")
	speeds := []int{store.MinSpeed, 50, 75, 100, 150, 200, store.MaxSpeed}
	choosePercent(u, form, "settings.scroll_speed", &s.ScrollSpeed, speeds...)
	choosePercent(u, form, "settings.zoom_speed", &s.ZoomSpeed, speeds...)
}

func showDisplay(a *app.App, form *widget.Rect) {
	u, s := a.UI, &a.Settings
	row := choosePercent(u, form, "settings.scale", &s.Scale, store.MinScale, 90, 100, 110, 125, 150, 175, store.MaxScale)
	if s.Scale > 100 && u.Pixels() == widget.Scale(a.Width, a.Height, a.Display, 1000) && !u.Touch() {
		u.Paragraph(&row, lang.Text("settings.largest"), widget.Small(), 0)
	}
	graphics := widget.Say("settings.graphics")
	level, _ := u.Choice(kit.Labelled(u, form, graphics.Text), graphics, []widget.Option{
		{Label: lang.Text("settings.high")},
		{Label: lang.Text("settings.medium"), Remark: lang.Text("settings.medium_remark")},
		{Label: lang.Text("settings.low"), Remark: lang.Text("settings.low_remark")},
	}, int(a.Quality().Detail), widget.Plain)
	s.Graphics = app.GraphicsLevels()[level]
	toggle(u, form, "settings.shake", &s.Shake)
	toggle(u, form, "settings.full_screen", &s.FullScreen)
	if !app.InBrowser { // a page always waits for the display
		toggle(u, form, "settings.vsync", &s.Vsync)
	}
	toggle(u, form, "settings.hints", &s.Hints)
}

func showBattlefield(a *app.App, form *widget.Rect) {
	u, s := a.UI, &a.Settings
	choose(u, form, "reading.match_colours", &s.Colours, store.ColourSchemes, kit.ColourSchemes)
	choose(u, form, "reading.watching_colours", &s.WatchingColours, store.ColourSchemes, kit.ColourSchemes)
	choose(u, form, "reading.rings", &s.Rings, store.RingLevels, kit.RingLevels)
}

func choose[T comparable](u *widget.UI, form *widget.Rect, label msg.Code, value *T, all []T, names map[T]msg.Code) {
	kit.Choose(u, kit.Labelled(u, form, lang.Text(label)), widget.Say(label), widget.Plain, value, all, kit.Named(names))
}
