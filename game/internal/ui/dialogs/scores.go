package dialogs

import (
	"context"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/game/internal/ui/scores"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// OpenScores shows the totals and the graphs of a record at its end, however that came about.
func OpenScores(a *app.App, rec *record.Match) {
	a.Await("records.opening", func(ctx context.Context) func() {
		history, err := historyOf(ctx, a.Engine, rec)
		return func() {
			if a.ShowError("records.cannot_open", err) {
				return
			}
			sheet := scores.NewSheet(history, &rec.Setup, ownColours{&rec.Setup}, rec.Seat)
			a.Open(app.DialogFunc(func() bool { return showScores(a.UI, sheet) }))
		}
	})
}

// historyOf asks a replay for its last frame, and so learns no more than the viewer may show.
func historyOf(ctx context.Context, engine client.Engine, rec *record.Match) (*scores.History, error) {
	replay, err := engine.Replay(rec)
	if err != nil {
		return nil, err
	}
	defer replay.Send(client.Leave{})
	replay.Send(client.Seek(rec.Last()))
	history, seen := &scores.History{}, false
	for {
		status := replay.Status()
		for f := replay.NextFrame(); f != nil; f = replay.NextFrame() {
			history.Observe(&f.Frame)
			replay.Recycle(f)
			seen = true
		}
		if seen && !status.Replay.Seeking && history.Tick() == status.Tick || !status.Err.IsZero() {
			return history, status.Err.Err()
		}
		select {
		case <-replay.Changed():
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// showScores reports whether the dialog stays open.
func showScores(u *widget.UI, sheet *scores.Sheet) bool {
	title := widget.Say("scores.title", msg.Text("Time", hud.Clock(sheet.Tick())))
	area := u.Dialog(title, 980, min(u.SheetRoom(), 568))
	footer := area.CutBottom(widget.RowHeight, widget.Gap)
	sheet.Show(u, area)
	return !kit.Done(u, &footer, "hud.close")
}

// ownColours are the seats of a match as its players chose them.
type ownColours struct{ match *setup.Match }

func (s ownColours) Name(seat order.Seat) string { return lang.Message(s.match.Label(seat)) }

func (s ownColours) Colour(seat order.Seat) widget.Colour {
	return kit.TeamColour(s.match.Seats[seat].Colour)
}
