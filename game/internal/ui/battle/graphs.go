package battle

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// showCourse fills r with the table and a graph. Where the players leave no room for both, they take turns.
func (b *Battle) showCourse(u *widget.UI, r widget.Rect) {
	const tablePage, mostBeside = "Totals", 4
	e, players, graphs := &b.ending, len(b.Setup.Seats), hud.Graphs()
	var pages []widget.Label
	if players > mostBeside || r.H < board.ScoresHeight(players)+150 {
		pages = []widget.Label{widget.Named(tablePage)}
	} else {
		b.showTotals(u, r.CutTop(board.ScoresHeight(players), widget.Gap))
	}
	for _, g := range graphs {
		pages = append(pages, widget.Named(g.Name))
	}
	tabs := r.CutTop(kit.TabHeight(u), widget.Gap)
	kit.Tabs(u, &tabs, 110, &e.page, pages...)
	if i := slices.IndexFunc(graphs, func(g hud.Graph) bool { return g.Name == e.page }); i >= 0 {
		u.Text(tabs, graphs[i].Unit, widget.Small().At(widget.Right))
		b.showGraph(u, r, graphs[i])
	} else {
		b.showTotals(u, r)
	}
}

// showGraph paints a line for each player, and their values at the pointer or else at the end.
func (b *Battle) showGraph(u *widget.UI, r widget.Rect, g hud.Graph) {
	ticks, curves, most := b.ending.course.Ticks, g.Curves(b.ending.course), 1.0
	for _, curve := range curves {
		most = max(most, slices.Max(curve))
	}
	last := len(ticks) - 1
	u.Recess(r)
	r = r.Inset(12, 0)
	legend := r.CutRight(min(270, r.W*0.3), widget.Pad).Inset(0, widget.Gap)
	plot := widget.Rect{X: r.X + 52, Y: r.Y + 16, W: r.W - 52, H: r.H - 42}
	top := showAxes(u, plot, most, ticks[last])
	place := func(i int, value float64) widget.Point {
		return widget.Point{X: plot.X + plot.W*float64(ticks[i])/float64(ticks[last]), Y: plot.Bottom() - plot.H*value/top}
	}

	at := last
	if u.Sense("Graph", plot).Hovered {
		away := func(i int) float64 { return math.Abs(place(i, 0).X - u.Pointer().X) }
		for at > 0 && away(at-1) < away(at) {
			at--
		}
		u.Fill(widget.Rect{X: place(at, 0).X, Y: plot.Y, W: 1, H: plot.H}, 0, widget.Muted)
	}
	u.Text(legend.CutTop(22, 2), "At "+hud.Clock(ticks[at]), widget.Caption())
	for seat, curve := range curves {
		colour := kit.TeamColour(b.Setup.Seats[seat].Colour)
		for i := range last {
			u.Line(place(i, curve[i]), place(i+1, curve[i+1]), 2, colour)
		}
		u.Disc(place(at, curve[at]), 4, colour)
		row := legend.CutTop(min(24, (r.H-40)/float64(len(curves))), 0)
		row.CutRight(u.Text(row, hud.Figure(curve[at]), widget.Strong(14).At(widget.Right)), widget.Gap)
		b.ShowName(u, row, order.Seat(seat))
	}
}

// showAxes rules a plot at round values and times, and returns the value at its top.
func showAxes(u *widget.UI, plot widget.Rect, most float64, length fixed.Tick) float64 {
	line, label := widget.Edge.Fade(0.45), widget.Style{Size: 11, Colour: widget.Muted}
	step := hud.RoundStep(most / 4)
	top := step * math.Ceil(most/step)
	for value := 0.0; value <= top; value += step {
		y := plot.Bottom() - plot.H*value/top
		u.Fill(widget.Rect{X: plot.X, Y: y, W: plot.W, H: 1}, 0, line)
		u.Text(widget.Rect{X: plot.X - 62, Y: y - 8, W: 56, H: 16}, hud.Count(int64(value)), label.At(widget.Right))
	}
	every := 30 * fixed.Second
	if minutes := float64(length) / float64(60*fixed.Second); minutes > 3 {
		every = fixed.Tick(hud.RoundStep(minutes/7)) * 60 * fixed.Second
	}
	for tick := fixed.Tick(0); tick <= length; tick += every {
		x := plot.X + plot.W*float64(tick)/float64(length)
		u.Fill(widget.Rect{X: x, Y: plot.Bottom(), W: 1, H: 4}, 0, line)
		u.Text(widget.Rect{X: x - 30, Y: plot.Bottom() + 5, W: 60, H: 16}, hud.Clock(tick), label.At(widget.Centre))
	}
	return top
}
