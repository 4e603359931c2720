package board

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// This file has what differs for one who watches: whose view and economy show, and a console that gives no orders.

// takeView notes whose fog a frame has. That has been drawn by now. If it is another's than the player's own, then
// to the controls and the panels this becomes a spectator's frame, in which nothing takes orders.
func (b *Board) takeView(f *view.Frame) {
	if f.Seat != b.Watched && f.Seat != view.Everyone {
		b.FollowSeat(f.Seat)
	}
	b.Watched = f.Seat
	if f.Seat != b.View.Match.Status().Seat {
		f.Seat = view.Everyone
	}
}

// Knows reports whether the view tells of a seat's economy, army and orders.
func (b *Board) Knows(seat order.Seat) bool {
	return b.Watched == view.Everyone || b.Setup.Seats[seat].Team == b.Setup.Seats[b.Watched].Team
}

// FollowSeat shows the economy of a seat that is known, and reports whether that is another.
func (b *Board) FollowSeat(seat order.Seat) bool {
	if b.State.Replay.Active {
		b.Seat = seat
	}
	if seat == b.Followed {
		return false
	}
	b.Followed, b.Economy = seat, hud.Economy{}
	return true
}

// follow chooses whose economy shows: for one who has none, that of the selection's owner. It reports a change.
func (b *Board) follow(f *view.Frame) bool {
	seat, selected := b.Followed, b.Control.Selection()
	hasNone := f.Seat == view.Everyone || f.Players[f.Seat].Defeated
	if hasNone && len(selected) > 0 && b.Knows(f.Unit(selected[0]).Owner) {
		seat = f.Unit(selected[0]).Owner
	}
	return b.FollowSeat(seat)
}

// Corner returns the room beside the minimap that a player's shortcuts take, for a watcher's tiles.
func (l *Layout) Corner() widget.Rect { return l.shortcuts }

// ShowCameraTile is the one that opens the list of bookmarks and following.
func (b *Board) ShowCameraTile(a *app.App, tile widget.Rect) { b.ways.showTile(a, tile) }

// agenda is what a watcher's selection is to do: its queues summed by type, or else the orders of one unit.
type agenda struct {
	revision int // of the controller
	heading  msg.Code
	items    []agendaItem
}

type agendaItem struct {
	order    order.Kind
	unit     rules.TypeID // that is made or built, if any
	count    int
	progress view.Share
}

// gather takes a step for each selected unit, and so is done only when something has changed.
func (g *agenda) gather(f *view.Frame, selected []order.UnitID) {
	g.heading, g.items = "build_grid.queue", g.items[:0]
	for u := range f.UnitsOf(selected) {
		for n, batch := range f.QueueOf(u) {
			i := slices.IndexFunc(g.items, func(item agendaItem) bool { return item.unit == batch.Type })
			if i < 0 || len(selected) == 1 { // whose queue keeps its order
				i, g.items = len(g.items), append(g.items, agendaItem{unit: batch.Type})
			}
			g.items[i].count += int(batch.Count)
			g.items[i].progress = max(g.items[i].progress, kit.If(n == 0, u.Progress, 0))
		}
	}
	if len(g.items) > 0 || len(selected) > 1 {
		return
	}
	g.heading = "watch.orders"
	for _, o := range f.OrdersOf(f.Unit(selected[0])) {
		last := len(g.items) - 1
		if last >= 0 && g.items[last].order == o.Kind && g.items[last].unit == o.Type {
			g.items[last].count++
		} else {
			g.items = append(g.items, agendaItem{order: o.Kind, unit: o.Type, count: 1})
		}
	}
}

// showWatched is the selection's panel with its agenda, and the list of the camera.
// For fingers it cuts them off the free room.
func (p *console) showWatched(a *app.App, l *Layout) {
	selected := p.Control.Selection()
	if now := p.Control.Revision(); now != p.agenda.revision && len(selected) > 0 {
		p.agenda.revision = now
		p.agenda.gather(p.Frame(), selected)
	}
	if l.Touch {
		p.showWatchedTouch(a, l)
		return
	}
	r := l.Console
	free := widget.Rect{X: r.X, W: r.W, H: r.Bottom()}
	if len(selected) > 0 {
		column := r.CutLeft(selectionWidth, Margin)
		column.Y, column.H = column.Bottom()-tallestSelection, tallestSelection
		panel := p.selectionPanel(a.UI, column)
		p.showSelection(a, panel)
		p.showAgenda(a, r.CutBottom(widget.Finger, 0))
		free.H = panel.Y - Margin
	}
	p.ways.show(a, &free)
	l.Chat.Y = min(l.Chat.Y, free.Bottom()-l.Chat.H)
}

func (p *console) showWatchedTouch(a *app.App, l *Layout) {
	l.Free.H = max(l.Free.H, l.Console.Bottom()-l.Free.Y)
	p.showAim(a.UI, &l.Free)
	p.ways.show(a, &l.Free)
	if len(p.Control.Selection()) == 0 || p.Control.ListsWays() {
		return
	}
	room := l.Free
	room.W = selectionWidth
	room.CutTop(FingerPitch, 0)
	panel := p.selectionPanel(a.UI, room)
	p.showSelection(a, panel)
	p.showAgenda(a, widget.Rect{X: panel.X, Y: panel.Y - FingerPitch, W: panel.W, H: widget.Finger})
	if l.Tablet {
		l.Free.CutBottom(panel.H+FingerPitch, TileGap)
	} else {
		l.Free.CutLeft(panel.W, TileGap)
	}
}

// showAgenda has as many of its items as fit a row.
func (p *console) showAgenda(a *app.App, r widget.Rect) {
	const width, caption, more = 46, 52, 30
	u, items := a.UI, p.agenda.items
	if len(items) == 0 {
		return
	}
	left := 0
	if caption+float64(len(items))*(width+TileGap) > r.W {
		left = len(items) - int((r.W-caption-more)/(width+TileGap))
		items = items[:len(items)-left]
	}
	r.W = caption + float64(len(items))*(width+TileGap) + kit.If(left > 0, more, 0.0)
	u.Panel(r)
	u.Text(r.CutLeft(caption, 0), lang.Text(p.agenda.heading), Muted(12).At(widget.Centre))
	owner := p.Frame().Unit(p.Control.Selection()[0]).Owner
	for i, item := range items {
		tile := r.CutLeft(width, TileGap).Inset(0, TileGap)
		u.Recess(tile)
		if item.unit == rules.NoType {
			u.Icon(tile.Middle().Around(20), orderIcon(item.order), orderColour(item.order))
		} else {
			p.portrait(a, tile.Inset(3, 3).Moved(-3, 0), item.unit, owner)
			p.offerCard(a, u.Sense(hud.Join("agenda ", hud.Digits(i+1)), tile), tile, item.unit, cardNote{})
		}
		if item.count > 1 {
			tally(u, widget.Rect{X: tile.X, Y: tile.Bottom() - 18, W: tile.W - 3, H: 14}, item.count)
		}
		if item.progress > 0 {
			u.Bar(FootBar(tile, 2, 4), float64(item.progress)/float64(view.Full), widget.Accent)
		}
	}
	if left > 0 {
		u.Text(r, hud.Join("+", hud.Digits(left)), Muted(11))
	}
}
