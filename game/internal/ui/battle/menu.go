package battle

import (
	"cmp"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/help"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// menu is the match's menu, and the dialogs that it leads to.
type menu struct {
	*live
	saves  *saves
	orders *orders
	help   help.Dialog
}

// show paints the dialog that is open, if any. scored says that the result has been seen.
func (m *menu) show(a *app.App, scored bool) {
	switch m.dialog {
	case menuDialog:
		m.showButtons(a, scored)
	case helpDialog:
		if m.help.Show(a, m.place()) {
			m.open(kit.If(m.helpFromMenu, menuDialog, noDialog))
		}
	case resignDialog:
		if m.confirm(a.UI, "ingame.resign_title", lang.Text("ingame.resign_text"), "ingame.resign") != "" {
			m.give(order.Command{Kind: order.Resign})
		}
	case leaveDialog:
		m.showLeave(a)
	case saveDialog:
		m.saves.showSave(a)
	case loadDialog:
		m.saves.showLoad(a)
	case noDialog, resultDialog:
	}
}

// give sends a command from the menu, and lets the match go on so that it runs.
func (m *menu) give(c order.Command) {
	m.orders.submit(c)
	m.open(noDialog)
	if m.solo {
		m.Send(client.Pause(false))
	}
}

// showLeave lets a player of a network match choose between giving it up and only stepping out of it.
func (m *menu) showLeave(a *app.App) {
	const leave, stepOut msg.Code = "ingame.leave", "ingame.step_out"
	text, actions := m.recordedOr("ingame.leave_text"), []msg.Code{leave}
	last := !m.solo && m.State.Alone // who keeps the seat in any case
	if last {
		text = hud.Sentences(lang.Text("ingame.last_player"), text)
	} else if !m.solo {
		text, actions = lang.Text("ingame.step_out_text"), append(actions, stepOut)
	}
	if chosen := m.confirm(a.UI, "ingame.leave_title", text, actions...); chosen == stepOut || chosen == leave && last {
		m.stepOut(a)
	} else if chosen == leave {
		m.exit(a)
	}
}

func (m *menu) showButtons(a *app.App, scored bool) {
	const step = widget.RowHeight + widget.Gap
	u, title := a.UI, widget.Say(kit.If[msg.Code](m.State.Paused, "ingame.paused", "ingame.menu"))
	rows, columns := kit.If(a.OffersFullScreen(), 9, 8), 1
	if widget.SheetChrome+float64(rows)*step > u.SheetRoom() { // a second column takes the players' place
		rows, columns = (rows+1)/2, 2
	}
	r := u.Dialog(title, 640, widget.SheetChrome+float64(rows)*step-widget.Gap)
	grid, placed := r, 0
	if columns == 1 {
		grid = r.CutLeft(230, widget.Pad)
		m.showPlayers(u, r)
	}
	next := func() widget.Rect {
		placed++
		return grid.Cell(placed-1, columns, rows, widget.Gap)
	}
	if u.Button(next(), widget.Say("ingame.resume"), widget.Primary) || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF10) {
		m.open(noDialog)
	}
	m.showSpeed(u, next())
	m.saves.showButtons(u, next())
	guides := next()
	if u.Button(guides.Cell(0, 2, 1, widget.Gap), widget.Say("help.title"), widget.Plain) {
		m.open(helpDialog)
	}
	if u.Button(guides.Cell(1, 2, 1, widget.Gap), widget.Say("ingame.units"), widget.Plain) {
		dialogs.OpenGuide(a, m.Setup.Rules, m.View.Colours[m.Followed])
	}
	if u.Button(next(), widget.Say("hud.settings"), widget.Plain) {
		a.Open(&dialogs.Settings{})
	}
	if a.OffersFullScreen() && u.Button(next(), widget.Say("ingame.full_screen"), widget.Plain) {
		a.Settings.FullScreen = true
	}
	// The tutorial's enemy gives no commands, and so could not answer a draw.
	draw, c := m.drawChoice()
	contested := m.Playing() && !m.PlaysScene()
	if u.Button(next(), widget.Say(draw), widget.Disabled.If(!contested || m.plan.Config.Practice)) {
		m.give(c)
	}
	scores := kit.If[msg.Code](m.PlaysScene(), "scene.window.expectations", "hud.scores")
	if scored && u.Button(next(), widget.Say(scores), widget.Plain) {
		m.open(resultDialog)
	}
	if !scored && u.Button(next(), widget.Say("ingame.resign"), widget.Danger|widget.Disabled.If(!contested)) {
		m.open(resignDialog)
	}
	if u.Button(next(), widget.Say("ingame.leave_match"), widget.Danger) {
		m.askToLeave(a)
	}
	u.Focus("ingame.resume")
}

// drawChoice returns what the player can do about a draw.
func (m *menu) drawChoice() (name msg.Code, c order.Command) {
	players := m.Frame().Players
	switch {
	case !m.Playing():
	case players[m.Seat].OffersDraw || players[m.Seat].AcceptsDraw:
		return "ingame.withdraw_draw", order.Command{Kind: order.OfferDraw}
	case slices.ContainsFunc(players, func(p view.Player) bool { return p.OffersDraw && !p.Defeated }):
		return "ingame.accept_draw", order.Command{Kind: order.AnswerDraw, On: true}
	}
	return "ingame.offer_draw", order.Command{Kind: order.OfferDraw, On: true}
}

func (m *menu) showSpeed(u *widget.UI, r widget.Rect) {
	speed, middle := m.State.Speed, r
	button := func(r widget.Rect, name msg.Code, icon widget.Icon, next setup.Speed) {
		if u.IconButton(r, widget.Say(name), icon, widget.Disabled.If(next == speed || m.State.Phase != client.Playing)) {
			m.Send(client.SetSpeed(next))
		}
	}
	button(middle.CutLeft(r.H, 4), "hud.slower", widget.IconMinus, nextSpeed(speed, false))
	button(middle.CutRight(r.H, 4), "hud.faster", widget.IconPlus, nextSpeed(speed, true))
	u.Recess(middle)
	u.Text(r, lang.Text("ingame.speed", msg.Int("Speed", speed)), widget.Heading(12).At(widget.Centre))
}

func (m *menu) showPlayers(u *widget.UI, r widget.Rect) {
	u.Recess(r)
	r = r.Inset(14, 10)
	u.Text(r.CutTop(22, 4), kit.MapName(m.Setup.Map), widget.Caption())
	remark := r.CutBottom(34, 0)
	if m.Playing() && m.solo && !m.PlaysScene() {
		text := either(m.State.Recorded, "ingame.resign_remark", "ingame.unrecorded_remark")
		u.Paragraph(&remark, text, widget.Small(), 0)
	}
	for i, player := range m.Frame().Players {
		row, state := r.CutTop(31, 0), cmp.Or(lang.Text(stance(&player)), scores.TeamName(player.Team))
		row.CutRight(u.Text(row, state, widget.Small().At(widget.Right)), widget.Gap)
		m.ShowName(u, row, order.Seat(i))
	}
}
