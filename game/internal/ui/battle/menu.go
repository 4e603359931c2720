package battle

import (
	"fmt"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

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
	r := u.Dialog(widget.Named(title), 640, widget.SheetChrome+float64(rows)*step-widget.Gap)
	grid, placed := r, 0
	if columns == 1 {
		grid = r.CutLeft(230, widget.Pad)
		b.showPlayers(u, r)
	}
	next := func() widget.Rect {
		placed++
		return grid.Cell(placed-1, columns, rows, widget.Gap)
	}
	button := func(label string, look widget.Look) bool { return u.Button(next(), widget.Named(label), look) }
	if button("Resume", widget.Primary) || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF10) {
		b.open(noDialog)
	}
	b.showSpeed(u, next())
	b.showSaveButtons(a, next())
	help := next()
	if u.Button(help.Cell(0, 2, 1, widget.Gap), widget.Named("Controls"), widget.Plain) {
		b.open(helpDialog)
	}
	if u.Button(help.Cell(1, 2, 1, widget.Gap), widget.Named("Units"), widget.Plain) {
		dialogs.OpenGuide(a, b.Setup.Rules, art.Team(b.Setup.Seats[b.followed(b.Frame())].Colour))
	}
	if button("Settings", widget.Plain) {
		a.Open(&dialogs.Settings{})
	}
	if a.OffersFullScreen() && button("Full screen", widget.Plain) {
		a.Settings.FullScreen = true
	}
	b.showWaysOut(a, button)
	u.Focus("Resume")
}

// showWaysOut are the menu's buttons that end the match, or the player's part in it.
func (b *Battle) showWaysOut(a *app.App, button func(label string, look widget.Look) bool) {
	playing := b.Playing()
	// The tutorial's enemy gives no commands, and so could not answer.
	if label, c := b.drawChoice(); button(label, widget.Disabled.If(!playing || b.config.Practice)) {
		b.give(c)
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
}

// drawChoice returns what the player can do about a draw.
func (b *Battle) drawChoice() (label string, c order.Command) {
	players := b.Frame().Players
	switch {
	case !b.Playing():
	case players[b.Seat].OffersDraw || players[b.Seat].AcceptsDraw:
		return "Withdraw the offer", order.Command{Kind: order.OfferDraw}
	case slices.ContainsFunc(players, func(p view.Player) bool { return p.OffersDraw && !p.Defeated }):
		return "Accept the draw", order.Command{Kind: order.AnswerDraw, On: true}
	}
	return "Offer a draw", order.Command{Kind: order.OfferDraw, On: true}
}

func (b *Battle) showSpeed(u *widget.UI, r widget.Rect) {
	speed := b.status.Speed
	for _, faster := range []bool{false, true} {
		area, name, icon := widget.Rect{X: r.X, Y: r.Y, W: r.H, H: r.H}, "Slower", widget.IconMinus
		if faster {
			area.X, name, icon = r.Right()-r.H, "Faster", widget.IconPlus
		}
		next := nextSpeed(speed, faster)
		if u.IconButton(area, widget.Named(name), icon, widget.Disabled.If(next == speed || b.status.Phase != client.Playing)) {
			b.View.Match.Send(client.SetSpeed(next))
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
		leaving := kit.If(b.View.Match.Status().Recorded, "If you leave it, you can go on with it later.",
			"It is not being recorded: save before you leave.")
		u.Paragraph(&remark, "Resigning loses the match.\n"+leaving, widget.Small(), 0)
	}
	for i, player := range b.Frame().Players {
		row, state := r.CutTop(31, 0), fmt.Sprint("Team ", player.Team+1)
		switch {
		case player.Defeated:
			state = "Defeated"
		case player.OffersDraw:
			state = "Offers a draw"
		case player.AcceptsDraw:
			state = "Accepts the draw"
		}
		row.CutRight(u.Text(row, state, widget.Small().At(widget.Right)), widget.Gap)
		b.ShowName(u, row, order.Seat(i))
	}
}

func nextSpeed(speed setup.Speed, faster bool) setup.Speed {
	return kit.StepAmong([]setup.Speed{25, 50, 75, 100, 150, 200, 300, 500, 1000}, speed, faster)
}
