package menus

import (
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// title is the first screen.
type title struct {
	*Menus
	last   lastMatch
	rejoin rejoinOffer
}

func (t *title) Update(a *app.App) {
	u := a.UI
	t.behind(a, 0)
	if a.HasDialog() {
		return
	}
	column := showMasthead(u)
	item := func(label, remark string) bool {
		return u.MenuItem(column.CutTop(40, 5), widget.Named(label), kit.Say(u, remark, ""))
	}
	if item("Skirmish", "Fight the computer") {
		a.Show(t.setUp())
	}
	if item("Host", "Open a game for friends, near or far") {
		a.Show(&hostForm{addressForm: addressForm{Menus: t.Menus}})
	}
	if item("Join", "Play in a friend's game") {
		a.Show(t.newJoinForm())
	}
	if item("Saves and replays", "Go on with a match, or watch one") {
		t.Records()
	}
	if u.SmallWindow() && item("Tutorial", "") {
		teach(a)
	}
	if item("Units", "What each costs, beats and fears") {
		dialogs.OpenGuide(a, a.Launch.Rules, 0)
	}
	if item("Settings", "Name, sound, display and keys") {
		a.Open(&dialogs.Settings{})
	}
	if !app.InBrowser && !u.SmallWindow() && item("Quit", "") {
		a.Quitting = true
	}
	u.Focus("Skirmish")
	footer := u.Window().Inset(widget.Pad, 10)
	if footer = footer.CutBottom(widget.RowHeight, 0); a.OffersFullScreen() && u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Full screen"), widget.Plain) {
		a.Settings.FullScreen = true
	}
	offerTutorial(a, t.rejoin.update(a, t.Menus) || t.last.update(a, &t.previews))
}

// showMasthead paints the logo and the shade behind the menu, and returns the menu's column. A small window has them side by side.
func showMasthead(u *widget.UI) widget.Rect {
	window := u.Window()
	left := max(56, window.W*0.055)
	if u.SmallWindow() {
		left = widget.Pad
	}
	shade := window
	u.Sweep(shade.CutLeft(left+260, 0), widget.Night.Fade(0.92), widget.Night.Fade(0.76))
	u.Sweep(shade.CutLeft(340, 0), widget.Night.Fade(0.76), widget.Night.Fade(0))

	head := widget.Rect{X: left, Y: window.H/2 - 240, W: 420, H: 480}
	if u.SmallWindow() {
		head = titleCard(u, 0)
		head.Y = window.H/2 - 155
		u.Halo(widget.Rect{X: head.X, Y: head.Y, W: head.W, H: 96}.Inset(-30, -30), 40, widget.Night.Fade(0.7))
	}
	head.CutTop(u.Logo(head.Moved(-4, 0)), widget.Gap)
	u.Text(head.CutTop(20, 36), "A war of machines, every shot simulated", widget.Caption().In(widget.Ink.Fade(0.85)))
	if u.SmallWindow() {
		return widget.Rect{X: left, Y: window.H/2 - 155, W: 260}
	}
	return widget.Rect{X: left, Y: head.Y, W: 300}
}

// titleCard returns the place of the title's offer, at the right.
func titleCard(u *widget.UI, height float64) widget.Rect {
	window := u.Window()
	width, below := min(400, window.W-320), 64.0
	if u.SmallWindow() {
		below = max(window.H/2-120, 54)
	}
	return widget.Rect{X: window.W - width - widget.Pad, Y: window.H - height - below, W: width, H: height}
}
