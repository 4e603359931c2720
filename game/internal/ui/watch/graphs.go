package watch

import (
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/keymap"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

const graphsWidth, graphsHeight = 400, 206

// graphs is the panel of the graphs and the scores. It keeps to the right, and the match goes on beside it.
type graphs struct {
	*board.Board
	history *scores.History
	sheet   *scores.Sheet // nil until it is first opened
	open    bool
}

func (g *graphs) toggle() {
	g.open = !g.open
	if g.sheet == nil {
		g.sheet = scores.NewSheet(g.history, g.Setup, g.Board, view.Everyone)
	}
}

// reveal opens the panel, and reports whether it was open.
func (g *graphs) reveal() bool {
	if g.open {
		return true
	}
	g.toggle()
	return false
}

func (g *graphs) pressKeys(keys *keymap.Keyboard) {
	switch {
	case keys.Hit(actions.Graphs):
		if g.reveal() && g.sheet.Page != scores.Totals {
			g.toggle()
		}
		g.sheet.Page %= scores.Totals
	case keys.Hit(actions.Scores):
		if g.reveal() && g.sheet.Page == scores.Totals {
			g.toggle()
		}
		g.sheet.Page = scores.Totals
	case keys.Hit(actions.NextGraph):
		if g.reveal() {
			g.sheet.Turn()
		}
	case keys.Hit(actions.GraphsByTeam):
		g.reveal()
		g.sheet.Regroup()
	}
}

func (g *graphs) show(a *app.App, l *board.Layout) {
	if !g.open {
		return
	}
	u, r := a.UI, g.cutRoom(l)
	u.Panel(r)
	var tabs widget.Rect
	if l.Touch {
		tabs, r = r.CutTop(widget.Finger, 0), r.Inset(6, 3)
	} else {
		r = r.Inset(board.Inset, 6)
		tabs = r.CutTop(22, 6)
		tip := withKey(a, "hud.close", actions.Graphs)
		g.open = !kit.IconTile(u, tabs.CutRight(22, 6), widget.Say("watch.close_graphs"), widget.IconCross, tip)
	}
	tip := withKey(a, "watch.next_graph_use", actions.NextGraph)
	teamTip := withKey(a, "watch.by_team_use", actions.GraphsByTeam)
	if tick, clicked := g.sheet.ShowLive(u, tabs, r, tip, teamTip); clicked && g.State.Replay.Active && !u.Pointing() {
		g.Send(client.Seek(tick)) // a finger reads the graph by touching it
	}
}

// cutRoom takes the panel's place off the layout. The alerts go below it, if there is room.
func (g *graphs) cutRoom(l *board.Layout) widget.Rect {
	switch {
	case l.Tablet:
		band := l.Free.CutBottom(graphsHeight+widget.Finger, board.TileGap)
		return band.CutRight(graphsWidth, 0)
	case l.Touch:
		return l.Free.CutRight(min(l.Free.W, graphsWidth-30), board.TileGap)
	}
	l.Right.CutTop(max(0, Top+board.Margin-l.Right.Y), 0)
	r := l.Right.CutTop(graphsHeight, board.Margin)
	r.X, r.W = r.Right()-graphsWidth, graphsWidth
	return r
}
