package replay

import (
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

const touchTransportHeight = 2*widget.Finger + board.TileGap

// showTouchHUD has the timeline and its buttons along the bottom, and folds the players away.
func (r *Replay) showTouchHUD(a *app.App) {
	u, l := a.UI, board.LayOutForTouch(a.UI)
	r.ShowCrowds(a)
	r.ShowMinimap(a, l.Minimap, nil)
	tile := func(name string, icon widget.Icon, look widget.Look, remark string) bool {
		return kit.FingerTile(u, l.Top.CutRight(l.Top.H+4, board.TileGap), widget.Named(name), name, icon, look, remark).Clicked
	}
	r.closed = tile("Close", widget.IconCross, widget.Plain, "Leave the replay") || r.closed
	if tile("Settings", widget.IconMenu, widget.Plain, "Sound and display") {
		a.Open(&dialogs.Settings{})
	}
	r.scores = tile("Scores", widget.IconFlag, widget.Plain, "The scores so far") || r.scores
	r.roll = tile("Players", widget.IconPeople, widget.Lit.If(r.roll), "Choose whose view to take") != r.roll
	r.allOrders = tile("Orders", widget.IconQueue, widget.Lit.If(r.allOrders), "Show every unit's orders") != r.allOrders
	r.ShowTouchEconomy(a, l.Top)

	l.Free.H = l.Strip.Bottom() - l.Free.Y - 2*board.FingerPitch
	strip := widget.Rect{X: l.Strip.X, Y: l.Free.Bottom() + board.TileGap, W: l.Strip.W, H: touchTransportHeight}
	r.timeline.show(u, r, strip.CutTop(widget.Finger, board.TileGap))
	r.showTouchTransport(a, strip)

	if r.roll {
		side := l.Free.CutRight(board.SideWidth, board.TileGap)
		height := playersHeight(len(r.Setup.Seats), widget.Finger, widget.Finger)
		side.H = min(side.H, height)
		u.Scroll("players", side, side.W, height, func(area widget.Rect) { r.showPlayers(u, area, widget.Finger, widget.Finger) })
	}
	kit.Banner(u, l.Free.CutTop(26, board.TileGap).Middle(), r.Setup.Name(r.Seat), kit.TeamColour(r.Setup.Seats[r.Seat].Colour), 1)
	if len(r.Control.Selection()) > 0 {
		panel := l.Free.CutLeft(board.SelectionWidth, board.TileGap)
		r.ShowSelection(a, panel.CutBottom(board.ConsoleHeight, 0))
	}
	if !r.roll {
		side := l.Free.CutRight(board.SideWidth, 0)
		r.showCaveats(u, &side)
		side.H = min(side.H, 2*widget.Finger)
		r.ShowAlerts(a, side)
	}
}

func (r *Replay) showTouchTransport(a *app.App, row widget.Rect) {
	u := a.UI
	u.Cover(row.Inset(-board.TouchMargin, -board.TouchMargin))
	r.showTakeOver(a, row.CutRight(132, board.TileGap))
	r.showButtons(a, &row, widget.Finger, board.TileGap)
	u.Panel(row)
	row = row.Centred(row.W, 34)
	u.Text(row.CutTop(18, 0), hud.Clock(r.status.Position()), widget.Strong(14).At(widget.Centre))
	u.Text(row, "of "+hud.Clock(r.recording.Last()), widget.Small().At(widget.Centre))
}
