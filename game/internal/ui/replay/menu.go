package replay

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/help"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// page is what the menu shows.
type page uint8

const (
	closed page = iota
	buttonsPage
	helpPage
)

// menu is the viewer's, with the help. The replay stands still while it is open.
type menu struct {
	*board.Board
	page, before page
	resumes      bool // the pause is the menu's, and ends with it
	help         help.Dialog
}

func (m *menu) open(p page) {
	if m.page == closed {
		m.resumes = !m.View.Match.Status().Paused
	}
	if m.resumes {
		m.Send(client.Pause(p != closed))
	}
	m.page, m.before = p, m.page
}

// show reports whether the viewer is to be left.
func (m *menu) show(a *app.App) (leave bool) {
	switch m.page {
	case buttonsPage:
		return m.showButtons(a)
	case helpPage:
		if m.help.Show(a, actions.InViewer) {
			m.open(m.before)
		}
	case closed:
	}
	return false
}

func (m *menu) showButtons(a *app.App) (leave bool) {
	u, rows := a.UI, kit.If(a.OffersFullScreen(), 4, 3)
	pitch := kit.If(u.Touch(), widget.Finger, widget.RowHeight+0.0) + widget.Gap
	r := u.Dialog(widget.Say("replay.title"), 420, widget.SheetChrome+float64(rows)*pitch-widget.Gap)
	button := func(r widget.Rect, label msg.Code, look widget.Look) bool {
		return u.Button(r, widget.Say(label), look)
	}
	next := func() widget.Rect { return r.CutTop(pitch-widget.Gap, widget.Gap) }
	if button(next(), "ingame.resume", widget.Primary) || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF10) {
		m.open(closed)
	}
	row := next()
	if button(row.Cell(0, 3, 1, widget.Gap), "hud.settings", widget.Plain) {
		a.Open(&dialogs.Settings{})
	}
	if button(row.Cell(1, 3, 1, widget.Gap), "help.title", widget.Plain) {
		m.open(helpPage)
	}
	if button(row.Cell(2, 3, 1, widget.Gap), "ingame.units", widget.Plain) {
		dialogs.OpenGuide(a, m.Setup.Rules, m.View.Colours[m.Followed])
	}
	if a.OffersFullScreen() && button(next(), "ingame.full_screen", widget.Plain) {
		a.Settings.FullScreen = true
	}
	defer u.Focus("ingame.resume")
	return button(next(), "replay.leave", widget.Danger)
}
