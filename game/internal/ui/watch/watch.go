// Package watch is the HUD of one who watches a match: in the viewer, as a spectator, or after a defeat.
// To the [board.Board] it adds the standings, the graphs, the choice of a view, and a camera that follows the action.
//
// All of it reads the frames of the chosen view and nothing else, so it cannot tell what the fog or the future holds.
package watch

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// Top is the height that the gauges and the name of their owner take, for a mouse.
const Top = board.EconomyHeight + kit.BannerHeight + board.Margin

// Watcher is that HUD. Its [board.Mode] calls its methods from those of the same names.
// Until [Watcher.Begin] it only takes frames, and shows nothing.
type Watcher struct {
	// History is the match's up to the newest frame, as far as the view knows it.
	History scores.History

	board     *board.Board
	known     view.Frame // the newest, with the seat whose fog it has
	views     views
	standings standings
	graphs    graphs
	camera    actionCamera
	news      news
	allOrders bool
	begun     bool
}

// New returns the watcher of a board.
func New(b *board.Board) *Watcher {
	w := &Watcher{board: b}
	w.views = views{Board: b}
	w.standings = standings{Board: b, views: &w.views}
	w.graphs = graphs{Board: b, history: &w.History}
	w.camera = actionCamera{Board: b}
	w.news = news{Board: b}
	return w
}

// Begin gives the player this HUD from now on, whenever there are no units to command: an ally may share some.
func (w *Watcher) Begin() {
	w.begun = true
	w.settle()
}

func (w *Watcher) settle() {
	b, was := w.board, w.board.Watching
	b.Watching = w.begun && (w.known.Players == nil || b.Control.Watches())
	if was || !b.Watching {
		return
	}
	for seat, p := range w.known.Players { // a defeated player's own gauges have nothing to show
		if w.known.Players[b.Followed].Defeated && !p.Defeated && b.Knows(order.Seat(seat)) {
			b.Control.Deselect()
			b.FollowSeat(order.Seat(seat))
		}
	}
}

// Take stands in for [board.Board.Take].
func (w *Watcher) Take(a *app.App, f *view.Frame) hud.Urgency {
	b := w.board
	if b.Watching && w.leapsTo(f) { // what was gathered is of another time, or another's
		b.Alerts, b.Economy = hud.NewAlerts(b.Setup.Rules, b.Name), hud.Economy{}
		w.standings.forget()
		w.camera.forget()
		w.news = news{Board: b}
	}
	w.known = *f
	w.History.Observe(f)
	w.standings.observe(f)
	urgency := b.Take(a, f)
	w.settle()
	if b.Watching {
		urgency = max(urgency, w.news.observe(a, &w.known))
		w.camera.observe(a, &w.known)
	}
	return urgency
}

// leapsTo reports whether a frame is of another view than the last, or of another time. A step back is neither.
func (w *Watcher) leapsTo(f *view.Frame) bool {
	const longestStep = 5 * fixed.Second
	step := f.Tick - w.known.Tick
	return f.Seat != w.known.Seat || step < -1 || step > longestStep && w.board.State.Speed != client.FlatOut
}

// Follow moves the camera, if that follows the action.
func (w *Watcher) Follow(a *app.App) { w.camera.move(a) }

// Directs reports whether the camera follows the action.
func (w *Watcher) Directs() bool { return w.camera.on() }

// ShowTools has the watcher's tiles, in the place of a player's shortcuts.
func (w *Watcher) ShowTools(a *app.App, l *board.Layout) {
	if !w.board.Watching {
		return
	}
	const tiles = 5
	u, r, columns, rows := a.UI, l.Corner(), tiles, 1
	if l.Touch {
		columns = int((r.W + board.TileGap) / board.FingerPitch)
		rows = (tiles + columns - 1) / columns
		r.H = float64(rows)*board.FingerPitch - board.TileGap
	} else {
		u.Cover(r)
	}
	w.board.ShowCameraTile(a, r.Cell(tiles-1, columns, rows, board.TileGap))
	tile := func(i int, action actions.Action, icon widget.Icon, word, tip msg.Code, lit bool) bool {
		cell := r.Cell(i, columns, rows, board.TileGap)
		s, ink := u.Tile(widget.Say(word), cell, widget.Lit.If(lit))
		kit.SignTile(u, cell.Centred(cell.W, min(cell.H, 36)), icon, lang.Text(word), ink)
		u.TextTooltip(s, cell, withKey(a, tip, action))
		return s.Clicked
	}
	if tile(0, actions.ActionCamera, widget.IconBlast, "watch.camera_word", "watch.camera_tip", w.camera.on()) {
		w.camera.toggle(a, &w.known)
	}
	if tile(1, actions.Graphs, widget.IconGraph, "watch.graphs", "watch.graphs_tip", w.graphs.open) {
		w.graphs.toggle()
	}
	if tile(2, actions.Colours, widget.IconColours, "watch.colours", "watch.colours_tip", false) {
		w.board.NextColours(a)
	}
	if tile(3, actions.AllOrders, widget.IconQueue, "watch.orders", "watch.orders_tip", w.allOrders) {
		w.allOrders = !w.allOrders
	}
}

// withKey words a tooltip, with the key that does the same if the player has a keyboard in hand.
func withKey(a *app.App, tip msg.Code, action actions.Action) string {
	if a.UI.Touch() {
		return lang.Text(tip)
	}
	return board.WithKey(lang.Text(tip), a.Keys.Name(action))
}

// ShowPanels has the standings and the graphs, and names the player whose gauges show. It cuts them off the layout.
func (w *Watcher) ShowPanels(a *app.App, l *board.Layout) {
	b := w.board
	if !b.Watching {
		return
	}
	whole := l.Free
	w.graphs.show(a, l)
	w.standings.show(a, l, w.graphs.open)
	if !l.Touch || l.Tablet || l.Free == whole && len(b.Control.Selection()) == 0 {
		l.Banner(a.UI, lang.Text("watch.economy_of", b.Player("Name", b.Followed)), b.Ink(b.Followed))
	}
	w.camera.open = w.openRoom(a.UI, l)
}

// openRoom returns where the panels leave the battle in view.
func (w *Watcher) openRoom(u *widget.UI, l *board.Layout) widget.Rect {
	if l.Touch {
		return l.Free
	}
	r := u.Window()
	r.CutTop(w.board.View.Top, 0)
	r.CutBottom(w.board.View.Bottom, 0)
	r.CutLeft(board.SideWidth, 0)
	r.CutRight(kit.If(w.graphs.open, graphsWidth, 0.0), 0)
	return r
}

// PressKeys acts on the watcher's own.
func (w *Watcher) PressKeys(a *app.App) {
	if !w.board.Watching {
		return
	}
	w.graphs.pressKeys(a.Keys)
	w.standings.pressKeys(a)
	w.views.pressKeys(a)
	if a.Keys.Hit(actions.ActionCamera) {
		w.camera.toggle(a, &w.known)
	}
	if a.Keys.Hit(actions.AllOrders) {
		w.allOrders = !w.allOrders
	}
}

// Escape closes the graphs, or else clears the selection. It reports whether there was either.
func (w *Watcher) Escape() bool {
	switch c := w.board.Control; {
	case !w.board.Watching:
		return false
	case w.graphs.open:
		w.graphs.toggle()
	case len(c.Selection()) > 0:
		c.Deselect()
	default:
		return false
	}
	return true
}

// Finish draws the orders of the selection, or of all.
func (w *Watcher) Finish(a *app.App) {
	if w.board.Watching {
		markOrders(w.board, w.allOrders || a.UI.Input().Shift)
	}
}
