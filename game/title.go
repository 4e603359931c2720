package game

import (
	"github.com/ackack-rts/ackack/internal/widget"
)

// menu is embedded by the scenes that stand before the title's battle.
type menu struct{}

func (menu) stage(a *app) *stage { return a.backdrop.stage }
func (menu) leave(*app)          {}

// behind runs the battle behind a menu, dimmed by a share.
func (menu) behind(a *app, dim float64) {
	a.backdrop.update(a)
	u, window, dark := a.ui, a.ui.Window(), 1-a.backdrop.light
	if dim > 0 {
		u.Fill(window, 0, widget.Night.Fade(dim))
	}
	if dark > 0 {
		u.Shade(window, 0, widget.Night.Fade(dark), widget.Surface.Fade(dark))
	}
	if s := a.backdrop.stage; s != nil && s.baked < 1 && dim == 0 && !offerFullScreen(a) { // it would show through a sheet
		line := widget.Rect{X: window.W - 224, Y: window.H - 48, W: 200, H: 24}
		u.Text(line.CutTop(16, 4), "Building machines", widget.Caption().In(widget.Faint).At(widget.Right))
		u.Bar(line.CutTop(2, 0), s.baked, widget.Accent)
	}
}

// sheetDim is how much the battle is dimmed behind a sheet.
const sheetDim = 0.45

// title is the first screen.
type title struct {
	menu
	last   lastMatch
	rejoin rejoinOffer
}

func (t *title) update(a *app) {
	u := a.ui
	t.behind(a, 0)
	if a.options != nil || a.guide != nil {
		return
	}
	column := showMasthead(u)
	item := func(label, remark string) bool { return u.MenuItem(column.CutTop(40, 5), label, say(u, remark, "")) }
	if item("Skirmish", "Fight the computer") {
		a.show(newSkirmish(a))
	}
	if item("Host", "Open a game for friends, near or far") {
		a.show(&hostForm{})
	}
	if item("Join", "Play in a friend's game") {
		a.show(newJoinForm(a))
	}
	if item("Saves and replays", "Go on with a match, or watch one") {
		a.show(newRecordList(a))
	}
	if u.Pocket() && item("Tutorial", "") {
		a.teach()
	}
	if item("Units", "What each costs, beats and fears") {
		a.openGuide(a.launch.Rules, 0)
	}
	if item("Settings", "Name, sound, display and keys") {
		a.options = &options{}
	}
	if !inBrowser && !u.Pocket() && item("Quit", "") {
		a.quitting = true
	}
	u.Focus("Skirmish")
	footer := u.Window().Inset(widget.Pad, 10)
	if footer = footer.CutBottom(widget.RowHeight, 0); offerFullScreen(a) && u.Button(footer.CutRight(buttonWidth, 0), "Full screen", widget.Plain) {
		a.settings.FullScreen = true
	}
	offerTutorial(a, t.rejoin.update(a) || t.last.update(a))
}

// showMasthead paints the logo and the shade behind the menu, and returns the menu's column. A small window has them side by side.
func showMasthead(u *widget.UI) widget.Rect {
	window := u.Window()
	left := max(56, window.W*0.055)
	if u.Pocket() {
		left = widget.Pad
	}
	shade := window
	u.Sweep(shade.CutLeft(left+260, 0), widget.Night.Fade(0.92), widget.Night.Fade(0.76))
	u.Sweep(shade.CutLeft(340, 0), widget.Night.Fade(0.76), widget.Night.Fade(0))

	head := widget.Rect{X: left, Y: window.H/2 - 240, W: 420, H: 480}
	if u.Pocket() {
		head = titleCard(u, 0)
		head.Y = window.H/2 - 155
		u.Halo(widget.Rect{X: head.X, Y: head.Y, W: head.W, H: 96}.Inset(-30, -30), 40, widget.Night.Fade(0.7))
	}
	head.CutTop(u.Logo(head.Moved(-4, 0)), widget.Gap)
	u.Text(head.CutTop(20, 36), "A war of machines, every shot simulated", widget.Caption().In(widget.Ink.Fade(0.85)))
	if u.Pocket() {
		return widget.Rect{X: left, Y: window.H/2 - 155, W: 260}
	}
	return widget.Rect{X: left, Y: head.Y, W: 300}
}

// titleCard returns the place of the title's offer, at the right.
func titleCard(u *widget.UI, height float64) widget.Rect {
	window := u.Window()
	width, below := min(400, window.W-320), 64.0
	if u.Pocket() {
		below = max(window.H/2-120, 54)
	}
	return widget.Rect{X: window.W - width - widget.Pad, Y: window.H - height - below, W: width, H: height}
}
