package scores

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

// plot is a graph's figures, which are worked out once for each frame of the match.
type plot struct {
	revision, page int
	byTeam         bool

	ticks  []fixed.Tick
	curves []curve
	most   float64
}

func (s *Sheet) currentPlot() *plot {
	p := &s.plot
	if p.revision != s.revision || p.page != s.Page || p.byTeam != s.ByTeam {
		*p = plot{revision: s.revision, page: s.Page, byTeam: s.ByTeam, ticks: s.ticks(), most: 1}
		p.curves = s.curves(Measures[s.Page], p.ticks, s.ByTeam)
		for _, c := range p.curves {
			p.most = max(p.most, slices.Max(c.values))
		}
	}
	return p
}

// showGraph paints the curves on an axis of a length, and their values at the pointer or else at their end.
// It returns the time that was clicked, if any.
func (s *Sheet) showGraph(u *widget.UI, area widget.Rect, length fixed.Tick) (fixed.Tick, bool) {
	p, roomy := s.currentPlot(), area.W >= 560
	legend := area.CutRight(kit.If(roomy, min(270, area.W*0.34), kit.If(s.ByTeam, 96.0, 150)), kit.If(roomy, 24.0, 10))
	u.Text(area.CutTop(16, 8), lang.Text(Measures[s.Page].Unit), widget.Small())
	area.CutLeft(34, 0)
	area.CutBottom(20, 0)
	top := showAxes(u, area, p.most, length)
	place := func(i int, value float64) widget.Point {
		x := area.X + area.W*float64(p.ticks[i])/float64(length)
		return widget.Point{X: x, Y: area.Bottom() - area.H*value/top}
	}
	rule := func(i int, colour widget.Colour) {
		u.Fill(widget.Rect{X: place(i, 0).X, Y: area.Y, W: 1, H: area.H}, 0, colour)
	}

	last := len(p.ticks) - 1
	at, pointer := last, u.Sense("Graph", area)
	if length > p.ticks[last] {
		rule(last, widget.Accent) // the playhead
	}
	if pointer.Hovered {
		away := func(i int) float64 { return math.Abs(place(i, 0).X - u.Pointer().X) }
		for at > 0 && away(at-1) < away(at) {
			at--
		}
		rule(at, widget.Muted)
	}
	for _, c := range p.curves {
		colour := s.seats.Colour(c.seat)
		for i := range last {
			u.Line(place(i, c.values[i]), place(i+1, c.values[i+1]), kit.If(roomy || s.ByTeam, 2, 1.5), colour)
		}
		u.Disc(place(at, c.values[at]), kit.If(roomy, 4.0, 3), colour)
	}
	s.showLegend(u, legend, at, roomy)
	return p.ticks[at], pointer.Clicked && at < last
}

// showLegend names the curves, with their values at one of the plot's ticks.
func (s *Sheet) showLegend(u *widget.UI, r widget.Rect, at int, roomy bool) {
	p := &s.plot
	u.Text(r.CutTop(16, 2), lang.Text("scores.at", msg.Text("Time", hud.Clock(p.ticks[at]))), widget.Caption())
	height := min(kit.If(roomy, 24.0, 18), r.H/float64(len(p.curves)))
	for _, c := range p.curves {
		row, name := r.CutTop(height, 0), s.seats.Name(c.seat)
		if s.ByTeam {
			name = TeamName(s.frame.Players[c.seat].Team)
		}
		if !roomy {
			row.CutRight(u.Text(row, Short(c.values[at]), widget.Strong(11).At(widget.Right)), 2)
			s.showSmallName(u, row, name, c.seat)
			continue
		}
		row.CutRight(u.Text(row, hud.Figure(c.values[at]), widget.Strong(14).At(widget.Right)), widget.Gap)
		if s.ByTeam {
			kit.SeatName(u, row, s.seats.Colour(c.seat), name, 0, false)
		} else {
			s.showName(u, row, c.seat)
		}
	}
	if len(Teams(s.frame.Players)) > 1 && !s.hasEnemies() {
		r.CutTop(4, 0)
		u.Paragraph(&r, lang.Text("scores.others_unknown"), widget.Style{Size: 11, Colour: widget.Muted}, 0)
	}
}

// showAxes rules a plot at round values and times, and returns the value at its top.
func showAxes(u *widget.UI, plot widget.Rect, most float64, length fixed.Tick) float64 {
	const leastApart = 44 // of two times
	line, label := widget.Edge.Fade(0.45), widget.Style{Size: 11, Colour: widget.Muted}
	step := roundStep(most / kit.If(plot.H < 90, 2.0, 4))
	top := step * math.Ceil(most/step)
	for value := 0.0; value <= top; value += step {
		y := plot.Bottom() - plot.H*value/top
		u.Fill(widget.Rect{X: plot.X, Y: y, W: plot.W, H: 1}, 0, line)
		u.Text(widget.Rect{X: plot.X - 44, Y: y - 8, W: 40, H: 16}, Short(value), label.At(widget.Right))
	}
	every := timeStep(length)
	if plot.W*float64(every)/float64(length) < leastApart {
		every *= 2
	}
	for tick := fixed.Tick(0); tick <= length; tick += every {
		x := plot.X + plot.W*float64(tick)/float64(length)
		u.Fill(widget.Rect{X: x, Y: plot.Bottom(), W: 1, H: 4}, 0, line)
		u.Text(widget.Rect{X: x - 30, Y: plot.Bottom() + 4, W: 60, H: 16}, hud.Clock(tick), label.At(widget.Centre))
	}
	return top
}
