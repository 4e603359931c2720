package scores

import (
	"slices"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const tableRow = 34

// TableHeight is that of the whole table of totals.
func TableHeight(players int) float64 { return 30 + float64(players)*(tableRow+4) }

var columns = [...]msg.Code{
	"scores.built", "scores.destroyed", "scores.lost", "scores.mass", "scores.energy", "scores.mass_killed",
}

// figures are a row of the table.
type figures [len(columns)]int64

func figuresOf(s view.Score) figures {
	return figures{
		int64(s.Built), int64(s.Killed), int64(s.Lost),
		int64(s.Earned.Mass / rules.Whole), int64(s.Earned.Energy / rules.Whole), int64(s.MassKilled / rules.Whole),
	}
}

// row is a player's, or a team's.
type row struct {
	seat order.Seat // of a team: its first
	figures
}

// rows returns them in the order of the teams, and the best figure of each column.
func (h *History) rows(byTeam bool) (rows []row, best figures) {
	for _, team := range Teams(h.frame.Players) {
		for i, seat := range team {
			if i == 0 || !byTeam {
				rows = append(rows, row{seat: seat})
			}
			sum := &rows[len(rows)-1]
			for column, figure := range figuresOf(h.frame.Players[seat].Score) {
				sum.figures[column] += figure
				best[column] = max(best[column], sum.figures[column], 1)
			}
		}
	}
	return rows, best
}

func (s *Sheet) showName(u *widget.UI, r widget.Rect, seat order.Seat) {
	kit.SeatName(u, r, s.seats.Colour(seat), s.seats.Name(seat), s.setup.Seats[seat].Bonus, seat == s.own)
}

func (s *Sheet) showSmallName(u *widget.UI, r widget.Rect, name string, seat order.Seat) {
	u.Fill(r.CutLeft(7, 4).Centred(7, 7), 2, s.seats.Colour(seat))
	u.Text(r, name, kit.Fitted(u, name, widget.Style{Size: 11, Colour: widget.Ink}, r.W))
}

// showTable is the players' totals. It scrolls if r is too low.
func (s *Sheet) showTable(u *widget.UI, r widget.Rect) {
	u.Scroll("scores", r, r.W, TableHeight(len(s.frame.Players))-4, func(r widget.Rect) { s.showRows(u, r) })
}

func (s *Sheet) showRows(u *widget.UI, r widget.Rect) {
	narrow, caption := r.W < 900, widget.Caption()
	nameWidth, teamWidth := kit.If(narrow, max(r.W/4, 168), 224), kit.If(narrow, 32.0, 50)
	gap := kit.If(narrow, 2.0, 18)
	if narrow {
		caption.Caps, caption.Size = false, 10
	}
	head := r.CutTop(30, 0).Inset(12, 0)
	u.Text(head.CutLeft(nameWidth, 0), lang.Text("hud.player"), caption)
	u.Text(head.CutLeft(teamWidth, 0), lang.Text("scores.team"), caption)
	for i, title := range columns {
		u.Text(head.Cell(i, len(columns), 1, gap), lang.Text(title), caption.At(widget.Right))
	}
	rows, best := s.rows(false)
	for _, row := range rows {
		line, team := r.CutTop(tableRow, 4), s.frame.Players[row.seat].Team
		u.Recess(line)
		if outcome := s.frame.Outcome; outcome.Over && !outcome.Draw && team == outcome.Winner {
			u.Sweep(line.Inset(1, 1), widget.Accent.Fade(0.16), widget.Accent.Fade(0))
		}
		line = line.Inset(12, 0)
		s.showName(u, line.CutLeft(nameWidth-widget.Gap, widget.Gap), row.seat)
		u.Text(line.CutLeft(teamWidth, 0), hud.Digits(team+1), widget.Body().In(widget.Muted))
		s.showFigures(u, line.Inset(0, 5), gap, row, best, widget.Body(), hud.Count[int64])
	}
}

// showSmallTable is the totals in a panel beside the battle.
func (s *Sheet) showSmallTable(u *widget.UI, r widget.Rect) {
	const nameWidth, gap, leastRow = 108, 3, 17
	head := r.CutTop(22, 2)
	head.CutLeft(nameWidth, 0)
	for i, title := range columns {
		cell := head.Cell(i, len(columns), 1, 0)
		for _, word := range slices.Backward(strings.SplitN(lang.Text(title), " ", 2)) {
			style := widget.Style{Size: 10, Colour: widget.Muted, Align: widget.Right}
			u.Text(cell.CutBottom(11, 0), word, kit.Fitted(u, word, style, cell.W-4))
		}
	}
	rows, best := s.rows(s.ByTeam)
	height := max(leastRow, min(28, r.H/float64(len(rows))))
	short := func(figure int64) string { return Short(float64(figure)) }
	u.Scroll("totals", r, r.W, height*float64(len(rows)), func(r widget.Rect) {
		for _, row := range rows {
			line := r.CutTop(height, 0)
			name := kit.If(s.ByTeam, TeamName(s.frame.Players[row.seat].Team), s.seats.Name(row.seat))
			s.showSmallName(u, line.CutLeft(nameWidth, 0), name, row.seat)
			s.showFigures(u, line.Centred(line.W, leastRow), gap, row, best, widget.Strong(11), short)
		}
	})
}

// showFigures stands each on a bar that compares it with the best in its column.
func (s *Sheet) showFigures(
	u *widget.UI, r widget.Rect, gap float64, row row, best figures, style widget.Style, format func(int64) string,
) {
	if !s.Knows(row.seat) {
		u.Text(r, lang.Text("scores.unknown"), widget.Small().At(widget.Right))
		return
	}
	for i, figure := range row.figures {
		cell := r.Cell(i, len(columns), 1, gap)
		u.Text(cell.Moved(0, -2), format(figure), style.At(widget.Right))
		bar := cell.CutRight(cell.W*float64(figure)/float64(best[i]), 0)
		u.Fill(bar.CutBottom(2, 0), 0, s.seats.Colour(row.seat))
	}
}
