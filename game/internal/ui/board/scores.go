package board

import (
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const scoreRow = 34

// ScoresHeight is that of the whole table.
func ScoresHeight(players int) float64 { return 30 + float64(players)*(scoreRow+4) }

// ShowScores is the table of the players' totals. It scrolls if r is too low. The frame tells whose are known.
func (b *Board) ShowScores(u *widget.UI, r widget.Rect, f *view.Frame, players []view.Player) {
	u.Scroll("scores", r, r.W, ScoresHeight(len(players))-4, func(r widget.Rect) { b.showScoreRows(u, r, f, players) })
}

// showScoreRows stands each figure on a bar that compares it with the best in its column.
func (b *Board) showScoreRows(u *widget.UI, r widget.Rect, f *view.Frame, players []view.Player) {
	nameWidth, teamWidth, gap, caption := 224.0, 50.0, 18.0, widget.Caption()
	if r.W < 900 {
		nameWidth, teamWidth, gap, caption.Caps, caption.Size = max(r.W/4, 168), 32, 2, false, 10
	}
	titles := [...]string{"Built", "Destroyed", "Lost", "Mass", "Energy", "Mass killed"}
	figures := func(s view.Score) [len(titles)]int64 {
		return [...]int64{
			int64(s.Built), int64(s.Killed), int64(s.Lost),
			int64(s.Earned.Mass / rules.Whole), int64(s.Earned.Energy / rules.Whole), int64(s.MassKilled / rules.Whole),
		}
	}
	var best [len(titles)]int64
	for _, p := range players {
		for i, figure := range figures(p.Score) {
			best[i] = max(best[i], figure, 1)
		}
	}
	head := r.CutTop(30, 0).Inset(12, 0)
	u.Text(head.CutLeft(nameWidth, 0), "Player", caption)
	u.Text(head.CutLeft(teamWidth, 0), "Team", caption)
	for i, title := range titles {
		u.Text(head.Cell(i, len(titles), 1, gap), title, caption.At(widget.Right))
	}
	for seat, p := range players {
		row := r.CutTop(scoreRow, 4)
		u.Recess(row)
		if f.Outcome.Over && !f.Outcome.Draw && p.Team == f.Outcome.Winner {
			u.Sweep(row.Inset(1, 1), widget.Accent.Fade(0.16), widget.Accent.Fade(0))
		}
		row = row.Inset(12, 0)
		b.ShowName(u, row.CutLeft(nameWidth-widget.Gap, widget.Gap), order.Seat(seat))
		u.Text(row.CutLeft(teamWidth, 0), fmt.Sprint(p.Team+1), widget.Body().In(widget.Muted))
		if !f.Outcome.Over && !f.Friendly(order.Seat(seat)) {
			u.Text(row, "Unknown until the match is decided", widget.Small().At(widget.Right))
			continue
		}
		for i, figure := range figures(p.Score) {
			cell := row.Cell(i, len(titles), 1, gap)
			u.Text(cell.Moved(0, -2), hud.Count(figure), widget.Body().At(widget.Right))
			bar := cell.CutRight(cell.W*float64(figure)/float64(best[i]), 0)
			u.Fill(widget.Rect{X: bar.X, Y: bar.Bottom() - 7, W: bar.W, H: 2}, 0, kit.TeamColour(b.Setup.Seats[seat].Colour))
		}
	}
}
