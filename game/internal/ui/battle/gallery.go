package battle

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

// answerAfter keeps a click that was meant for the battle from answering a question that has just come up under it.
const answerAfter = 700 * time.Millisecond

// gallery is a battle's part in letting spectators in.
type gallery struct {
	asking   wire.Key // whose question shows
	since    time.Duration
	answered bool // and the answer has yet to come back in a turn
}

// showNetworkNotice shows the most pressing news of the other peers, and reports whether there is any.
func (b *Battle) showNetworkNotice(a *app.App, r widget.Rect) bool {
	return b.showSilence(a, r) || b.showSync(a, r) || b.showCaller(a, r)
}

// showCaller asks whether a latecomer may watch. It reports whether anyone waits for that.
func (b *Battle) showCaller(a *app.App, r widget.Rect) bool {
	u, g := a.UI, &b.absence.gallery
	if len(b.status.Callers) == 0 {
		*g = gallery{}
		return false
	}
	caller := b.status.Callers[0]
	if g.asking != caller.Key {
		*g = gallery{asking: caller.Key, since: a.Now}
	}
	u.Panel(r)
	r = r.Inset(12, board.Inset)
	u.Icon(r.CutLeft(20, 10).Centred(20, 20), widget.IconPeople, widget.Accent)
	look := widget.Disabled.If(g.answered || a.Now-g.since < answerAfter)
	refused := kit.TextTile(u, r.CutRight(72, 4), widget.Named("Refuse"), look, "They are told so, and leave.")
	welcome := kit.TextTile(u, r.CutRight(72, 4), widget.Named("Let in"), look, "Any player can send them away again, in the list of players.")
	if refused || welcome {
		g.answered = true
		b.View.Match.Send(client.Admit{Spectator: caller, Welcome: welcome})
	}
	u.Text(r.CutTop(16, 2), hud.Words(caller.Name, " asks to watch"), widget.Strong(14))
	u.Text(r, hud.Words("Without fog, ", b.status.Lag(caller)), widget.Small())
	return true
}

// showSpectatorRows continues the list of players with those who watch.
func (b *Battle) showSpectatorRows(u *widget.UI, r widget.Rect, pitch float64) {
	for i, s := range b.status.Spectators {
		row := r.CutTop(pitch-2, 2)
		if heading := row.CutLeft(52, 0); i == 0 {
			u.Fill(widget.Rect{X: r.X, Y: row.Y - 1, W: r.W, H: 1}, 0, widget.Edge.Fade(0.6))
			u.Text(heading, "Watch", widget.Small())
		}
		if b.Seat != view.Everyone && b.status.Phase == client.Playing {
			u.Scope(hud.Words("spectator ", s.Name))
			if kit.WordTile(u, row.CutRight(90, 6).Inset(0, 1), "Send away", "Send away", widget.Plain).Clicked {
				b.View.Match.Send(client.Admit{Spectator: s, Welcome: false})
			}
			u.Scope("")
		}
		row.CutRight(u.Text(row, b.status.Lag(s), widget.Small().At(widget.Right)), 6)
		u.Text(row, s.Name, widget.Strong(13))
	}
}
