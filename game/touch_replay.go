package game

import (
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/widget"
)

const touchTransportHeight = 2*finger + tileGap

// showTouchHUD has the timeline and its buttons along the bottom, and folds the players away.
func (r *replay) showTouchHUD(a *app) {
	u, b, l := a.ui, r.field, layOutForTouch(a.ui)
	b.showCrowds(a)
	b.minimap.show(a, b, l.minimap)
	tile := func(name string, icon widget.Icon, look widget.Look, remark string) bool {
		return fingerTile(u, l.top.CutRight(l.top.H+4, tileGap), name, name, icon, look, remark).Clicked
	}
	r.closed = tile("Close", widget.IconCross, widget.Plain, "Leave the replay") || r.closed
	if tile("Settings", widget.IconMenu, widget.Plain, "Sound and display") {
		a.options = &options{}
	}
	r.scores = tile("Scores", widget.IconFlag, widget.Plain, "The scores so far") || r.scores
	b.roll = tile("Players", widget.IconPeople, widget.Lit.If(b.roll), "Choose whose view to take") != b.roll
	r.allOrders = tile("Orders", widget.IconQueue, widget.Lit.If(r.allOrders), "Show every unit's orders") != r.allOrders
	b.showTouchEconomy(a, l.top)

	l.free.H = l.strip.Bottom() - l.free.Y - 2*fingerPitch
	strip := widget.Rect{X: l.strip.X, Y: l.free.Bottom() + tileGap, W: l.strip.W, H: touchTransportHeight}
	r.timeline.show(u, r, strip.CutTop(finger, tileGap))
	r.showTouchTransport(a, strip)

	if b.roll {
		side := l.free.CutRight(sideWidth, tileGap)
		height := playersHeight(len(r.recording.Setup.Seats), finger, finger)
		side.H = min(side.H, height)
		u.Scroll("players", side, side.W, height, func(area widget.Rect) { r.showPlayers(u, area, finger, finger) })
	}
	banner(u, l.free.CutTop(26, tileGap).Middle(), r.recording.Setup.Name(b.seat), teamColour(r.recording.Setup.Seats[b.seat].Colour), 1)
	if len(b.control.Selection()) > 0 {
		panel := l.free.CutLeft(selectionWidth, tileGap)
		b.showSelection(a, panel.CutBottom(consoleHeight, 0))
	}
	if !b.roll {
		side := l.free.CutRight(sideWidth, 0)
		r.showCaveats(u, &side)
		side.H = min(side.H, 2*finger)
		b.showAlerts(a, side)
	}
}

func (r *replay) showTouchTransport(a *app, row widget.Rect) {
	u := a.ui
	u.Cover(row.Inset(-touchMargin, -touchMargin))
	r.showTakeOver(u, row.CutRight(132, tileGap))
	r.showButtons(a, &row, finger, tileGap)
	u.Panel(row)
	row = row.Centred(row.W, 34)
	u.Text(row.CutTop(18, 0), hud.Clock(r.status.Position()), widget.Strong(14).At(widget.Centre))
	u.Text(row, "of "+hud.Clock(r.recording.Last()), widget.Small().At(widget.Centre))
}
