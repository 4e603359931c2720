package battle

import (
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/app"
	"github.com/ackack-rts/ackack/game/internal/board"
	"github.com/ackack-rts/ackack/game/internal/dialogs"
	"github.com/ackack-rts/ackack/game/internal/kit"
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
func (b *Battle) open(d dialog) {
	b.dialog = d
	b.Control.Disarm()
	pause := d != noDialog && d != resultDialog && b.solo && (b.menuPaused || !b.status.Paused)
	if pause != b.menuPaused {
		b.menuPaused = pause
		b.Stage.Runner.Pause(pause)
	}
}

// Playing reports whether the player still has something to lose.
func (b *Battle) Playing() bool {
	return b.Seat != view.Everyone && b.status.Phase <= match.Playing && !b.Frame().Players[b.Seat].Defeated
}

func (b *Battle) showDialogs(a *app.App) {
	b.conclude(a)
	if a.AsksToTurn() && b.solo && b.Playing() && b.dialog == noDialog {
		b.open(menuDialog) // which pauses
	}
	switch {
	case b.status.Phase == match.Failed:
		a.Report("The match cannot go on", b.status.Err)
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
			a.Go.Records()
		}
	}
}

// give sends a command from the menu, and lets the match go on so that it runs.
func (b *Battle) give(c order.Command) {
	b.Stage.Runner.Submit(c)
	b.open(noDialog)
	if b.solo {
		b.Stage.Runner.Pause(false)
	}
}

func (b *Battle) confirm(a *app.App, title, text, action string) bool {
	u := a.UI
	footer := kit.Message(u, title, text)
	if u.Button(footer.CutLeft(kit.ButtonWidth, 0), "Keep playing", widget.Plain) || u.Key(ebiten.KeyEscape) {
		b.open(noDialog)
	}
	confirmed := u.Button(footer.CutRight(kit.ButtonWidth, 0), action, widget.Danger)
	u.Focus("Keep playing")
	return confirmed
}

func (b *Battle) showMenu(a *app.App) {
	const step = widget.RowHeight + widget.Gap
	u, title := a.UI, "Menu"
	if b.status.Paused {
		title = "Paused"
	}
	rows, columns := kit.If(a.OffersFullScreen(), 9, 8), 1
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
	if setup := b.Setup; u.Button(help.Cell(1, 2, 1, widget.Gap), "Units", widget.Plain) {
		dialogs.OpenGuide(a, setup.Rules, art.Team(setup.Seats[b.followed(b.Frame())].Colour))
	}
	if button("Settings", widget.Plain) {
		a.Open(&dialogs.Settings{})
	}
	if a.OffersFullScreen() && button("Full screen", widget.Plain) {
		a.Settings.FullScreen = true
	}
	playing, draw := b.Playing(), "Offer a draw"
	offered := playing && b.Frame().Players[b.Seat].OffersDraw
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

func (b *Battle) askToLeave(a *app.App) {
	if b.Playing() {
		b.open(leaveDialog)
	} else {
		b.exit(a)
	}
}

func (b *Battle) showSpeed(u *widget.UI, r widget.Rect) {
	speed := b.status.Speed
	for _, faster := range []bool{false, true} {
		area, name, icon := widget.Rect{X: r.X, Y: r.Y, W: r.H, H: r.H}, "Slower", widget.IconMinus
		if faster {
			area.X, name, icon = r.Right()-r.H, "Faster", widget.IconPlus
		}
		next := nextSpeed(speed, faster)
		if u.IconButton(area, name, icon, widget.Disabled.If(next == speed || b.status.Phase != match.Playing)) {
			b.Stage.Runner.SetSpeed(next)
		}
	}
	u.Recess(r.Inset(r.H+4, 0))
	u.Text(r, fmt.Sprintf("Speed %d%%", speed), widget.Heading(12).At(widget.Centre))
}

func (b *Battle) showPlayers(u *widget.UI, r widget.Rect) {
	u.Recess(r)
	r = r.Inset(14, 10)
	u.Text(r.CutTop(22, 4), kit.MapName(b.Setup.Map), widget.Caption())
	if remark := r.CutBottom(34, 0); b.Playing() && b.solo {
		u.Paragraph(&remark, "Resigning loses the match.\nIf you leave it, you can go on with it later.", widget.Small(), 0)
	}
	for i, player := range b.Frame().Players {
		row, state := r.CutTop(31, 0), fmt.Sprint("Team ", player.Team+1)
		if player.Defeated {
			state = "Defeated"
		} else if player.OffersDraw {
			state = "Offers a draw"
		}
		row.CutRight(u.Text(row, state, widget.Small().At(widget.Right)), widget.Gap)
		b.ShowName(u, row, order.Seat(i))
	}
}

// showPause frames the screen while the match is paused. Its notice is cut off a side of that, since a pause is for looking at the middle.
func (b *Battle) showPause(a *app.App, side *widget.Rect) {
	u, s := a.UI, &b.status
	if !s.Paused || b.menuPaused || s.Phase != match.Playing {
		return
	}
	u.Outline(u.Window(), 0, 3, widget.Accent.Fade(0.8))
	if notice(u, side.CutTop(48, board.Margin), widget.IconPause, "Paused", b.pauseDetail(), "Resume") {
		b.Stage.Runner.Pause(false)
	}
}

func (b *Battle) pauseDetail() string {
	if b.solo {
		return "You can give orders."
	}
	return "By " + b.Setup.Name(b.status.PausedBy)
}

// notice is a panel with one button, which leaves the rest of the screen in play.
func notice(u *widget.UI, r widget.Rect, icon widget.Icon, heading, detail, action string) bool {
	u.Panel(r)
	r = r.Inset(12, board.Inset)
	u.Icon(r.CutLeft(20, 10).Centred(20, 20), icon, widget.Accent)
	button := r.CutRight(80, 4)
	state, ink := u.Tile(action, button, widget.Plain)
	u.Text(button, action, widget.Heading(11).In(ink).At(widget.Centre))
	u.Text(r.CutTop(16, 2), heading, widget.Strong(14))
	u.Text(r, detail, widget.Small())
	return state.Clicked
}
