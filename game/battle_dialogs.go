package game

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/internal/art"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// dialog is what the player has opened over a battle.
type dialog uint8

const (
	noDialog dialog = iota
	menuDialog
	helpDialog
	resignDialog
	leaveDialog
	resultDialog
	saveDialog
	loadDialog
)

// open shows a dialog, or with noDialog none. A solo match stands still meanwhile.
func (b *battle) open(d dialog) {
	b.dialog = d
	b.control.Disarm()
	pause := d != noDialog && d != resultDialog && b.solo && (b.menuPaused || !b.status.Paused)
	if pause != b.menuPaused {
		b.menuPaused = pause
		b.view.runner.Pause(pause)
	}
}

// playing reports whether the player still has something to lose.
func (b *battle) playing() bool {
	return b.seat != view.Everyone && b.status.Phase <= match.Playing && !b.frame().Players[b.seat].Defeated
}

func (b *battle) showDialogs(a *app) {
	b.conclude(a)
	switch {
	case b.status.Phase == match.Failed:
		a.report("The match cannot go on", b.status.Err)
		b.exit(a)
	case b.voting():
		b.showDesync(a)
	case b.stranded():
		b.showStranded(a)
	case b.status.Joining != nil && !b.status.Stranded:
		b.showJoining(a)
	case b.dialog == menuDialog:
		b.showMenu(a)
	case b.dialog == helpDialog:
		if showKeyHelp(a) {
			b.open(noDialog)
		}
	case b.dialog == resignDialog:
		if b.confirm(a, "Resign?", "You will be out of the match, and can watch the rest of it.", "Resign") {
			b.give(order.Command{Kind: order.Resign})
		}
	case b.dialog == leaveDialog && !b.solo:
		b.showLeave(a)
	case b.dialog == leaveDialog:
		if b.confirm(a, "Leave the match?", "The match is recorded up to here, and the title menu offers to go on with it.", "Leave") {
			b.exit(a)
		}
	case b.dialog == resultDialog:
		b.showResult(a)
	case b.dialog == saveDialog:
		b.showSave(a)
	case b.dialog == loadDialog:
		if b.confirm(a, "Leave for the saved matches?", "This match is recorded up to here, and is listed among them.", "Leave") {
			b.close(a)
			a.show(newRecordList(a))
		}
	}
}

// give sends a command from the menu, and lets the match go on so that it runs.
func (b *battle) give(c order.Command) {
	b.view.runner.Submit(c)
	b.open(noDialog)
	if b.solo {
		b.view.runner.Pause(false)
	}
}

func (b *battle) confirm(a *app, title, text, action string) bool {
	u := a.ui
	footer := message(u, title, text)
	if u.Button(footer.CutLeft(buttonWidth, 0), "Keep playing", widget.Plain) || u.Key(ebiten.KeyEscape) {
		b.open(noDialog)
	}
	confirmed := u.Button(footer.CutRight(buttonWidth, 0), action, widget.Danger)
	u.Focus("Keep playing")
	return confirmed
}

func (b *battle) showMenu(a *app) {
	const step = widget.RowHeight + widget.Gap
	u, title := a.ui, "Menu"
	if b.status.Paused {
		title = "Paused"
	}
	rows, columns := 8+count(offerFullScreen(a)), 1
	if widget.SheetChrome+float64(rows)*step > u.SheetRoom() { // a second column takes the players' place
		rows, columns = (rows+1)/2, 2
	}
	r := u.Dialog(title, 640, widget.SheetChrome+float64(rows)*step-widget.Gap)
	grid, placed := r, 0
	if columns == 1 {
		grid = r.CutLeft(230, widget.Pad)
		b.showPlayers(u, r)
	}
	next := func() widget.Rect {
		placed++
		return grid.Cell(placed-1, columns, rows, widget.Gap)
	}
	button := func(label string, look widget.Look) bool { return u.Button(next(), label, look) }
	if button("Resume", widget.Primary) || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF10) {
		b.open(noDialog)
	}
	b.showSpeed(u, next())
	b.showSaveButtons(a, next())
	help := next()
	if u.Button(help.Cell(0, 2, 1, widget.Gap), "Controls", widget.Plain) {
		b.open(helpDialog)
	}
	if setup := &b.config.Setup; u.Button(help.Cell(1, 2, 1, widget.Gap), "Units", widget.Plain) {
		a.openGuide(setup.Rules, art.Team(setup.Seats[b.followed(b.frame())].Colour))
	}
	if button("Settings", widget.Plain) {
		a.options = &options{}
	}
	if offerFullScreen(a) && button("Full screen", widget.Plain) {
		a.settings.FullScreen = true
	}
	playing, draw := b.playing(), "Offer a draw"
	offered := playing && b.frame().Players[b.seat].OffersDraw
	if offered {
		draw = "Withdraw the offer"
	}
	if button(draw, widget.Disabled.If(!playing)) {
		b.give(order.Command{Kind: order.OfferDraw, On: !offered})
	}
	if b.ending.shown {
		if button("Scores", widget.Plain) {
			b.open(resultDialog)
		}
	} else if button("Resign", widget.Danger|widget.Disabled.If(!playing)) {
		b.open(resignDialog)
	}
	if button("Leave the match", widget.Danger) {
		b.askToLeave(a)
	}
	u.Focus("Resume")
}

func (b *battle) askToLeave(a *app) {
	if b.playing() {
		b.open(leaveDialog)
	} else {
		b.exit(a)
	}
}

func (b *battle) showSpeed(u *widget.UI, r widget.Rect) {
	speed := b.status.Speed
	for _, faster := range []bool{false, true} {
		area, name, icon := widget.Rect{X: r.X, Y: r.Y, W: r.H, H: r.H}, "Slower", widget.IconMinus
		if faster {
			area.X, name, icon = r.Right()-r.H, "Faster", widget.IconPlus
		}
		next := nextSpeed(speed, faster)
		if u.IconButton(area, name, icon, widget.Disabled.If(next == speed || b.status.Phase != match.Playing)) {
			b.view.runner.SetSpeed(next)
		}
	}
	u.Recess(r.Inset(r.H+4, 0))
	u.Text(r, fmt.Sprintf("Speed %d%%", speed), widget.Heading(12).At(widget.Centre))
}

func (b *battle) showPlayers(u *widget.UI, r widget.Rect) {
	u.Recess(r)
	r = r.Inset(14, 10)
	u.Text(r.CutTop(22, 4), mapName(b.config.Setup.Map), widget.Caption())
	if remark := r.CutBottom(34, 0); b.playing() && b.solo {
		u.Paragraph(&remark, "Resigning loses the match.\nIf you leave it, you can go on with it later.", widget.Small(), 0)
	}
	for i, player := range b.frame().Players {
		row, state := r.CutTop(31, 0), fmt.Sprint("Team ", player.Team+1)
		if player.Defeated {
			state = "Defeated"
		} else if player.OffersDraw {
			state = "Offers a draw"
		}
		row.CutRight(u.Text(row, state, widget.Small().At(widget.Right)), widget.Gap)
		b.showName(u, row, order.Seat(i))
	}
}

// showName paints a player's colour and name, and returns their width.
func (b *battle) showName(u *widget.UI, r widget.Rect, seat order.Seat) float64 {
	u.Fill(r.CutLeft(12, widget.Gap).Centred(12, 12), 3, teamColour(b.config.Setup.Seats[seat].Colour))
	style := widget.Body()
	style.Bold = seat == b.seat
	name := b.config.Setup.Name(seat)
	if bonus := b.config.Setup.Seats[seat].Bonus; bonus > 0 {
		name += fmt.Sprintf(" +%d%%", bonus)
	}
	return 12 + widget.Gap + u.Text(r, name, style)
}

// showPause frames the screen while the match is paused. Its notice is cut off a side of that, since a pause is for looking at the middle.
func (b *battle) showPause(a *app, side *widget.Rect) {
	u, s := a.ui, &b.status
	if !s.Paused || b.menuPaused || s.Phase != match.Playing {
		return
	}
	u.Outline(u.Window(), 0, 3, widget.Accent.Fade(0.8))
	if notice(u, side.CutTop(48, margin), widget.IconPause, "Paused", b.pauseDetail(), "Resume") {
		b.view.runner.Pause(false)
	}
}

func (b *battle) pauseDetail() string {
	if b.solo {
		return "You can give orders."
	}
	return "By " + b.config.Setup.Name(b.status.PausedBy)
}

// notice is a panel with one button, which leaves the rest of the screen in play.
func notice(u *widget.UI, r widget.Rect, icon widget.Icon, heading, detail, action string) bool {
	u.Panel(r)
	r = r.Inset(12, inset)
	u.Icon(r.CutLeft(20, 10).Centred(20, 20), icon, widget.Accent)
	button := r.CutRight(80, 4)
	state, ink := u.Tile(action, button, widget.Plain)
	u.Text(button, action, widget.Heading(11).In(ink).At(widget.Centre))
	u.Text(r.CutTop(16, 2), heading, widget.Strong(14))
	u.Text(r, detail, widget.Small())
	return state.Clicked
}
