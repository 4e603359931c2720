package app

import (
	"cmp"
	"fmt"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	timingsSpan   = time.Second // over which the figures are taken
	timingsWidth  = 254
	timingsRow    = 14
	timingsGraph  = 40
	timingsInset  = 8
	timingsMargin = 6
	timingsLift   = 46 // above the console, past its row of small tiles
)

// Timings is the overlay that tells where the time of frames and ticks goes. While it is off, no clock is read.
type Timings struct {
	on      bool
	history [115]frameTime // a ring, for the graph
	frames  int            // that have been drawn
	current frameTime
	drawnAt time.Time

	span  frameTimes
	began time.Duration // the span did

	frameTitle, tickTitle string
	frameRows, tickRows   []timingRow
}

type frameTime struct{ update, draw, whole time.Duration }

type frameTimes struct {
	count               int
	update, draw, whole client.Cost
}

type timingRow struct {
	name, mean, worst string
	share             float64 // of the whole, for its bar
	colour            widget.Colour
}

// Start returns the time at which a part of a frame begins, or while the overlay is off none.
func (t *Timings) Start() time.Time {
	if !t.on {
		return time.Time{}
	}
	return time.Now()
}

// Updated ends the first part of a frame.
func (t *Timings) Updated(start time.Time) {
	if !start.IsZero() {
		t.current.update = time.Since(start)
	}
}

// Drew ends a frame.
func (t *Timings) Drew(start time.Time) {
	if start.IsZero() {
		return
	}
	now, f, s := time.Now(), t.current, &t.span
	f.draw, f.whole = now.Sub(start), now.Sub(t.drawnAt)
	if !t.drawnAt.IsZero() {
		t.history[t.frames%len(t.history)] = f
		t.frames++
		s.count++
		s.update.Add(f.update)
		s.draw.Add(f.draw)
		s.whole.Add(f.whole)
	}
	t.drawnAt = now
}

// Show answers the key, and paints the overlay above the bottom of the HUD. The pointer passes through it.
func (t *Timings) Show(a *App, s *Viewport) {
	u := a.UI
	if a.Keys.Hit(actions.Timings) {
		*t = Timings{on: !t.on, began: a.Now}
		s.Match.Send(client.TimeTicks(t.on))
		t.summarise(a, client.TickTimes{})
	}
	if !t.on {
		return
	}
	if a.Now-t.began >= timingsSpan {
		s.Match.Send(client.TimeTicks(true)) // it may be another match by now
		t.summarise(a, s.Match.Status().Times)
		t.span, t.began = frameTimes{}, a.Now
	}
	height := float64(2+len(t.frameRows)+len(t.tickRows))*timingsRow + timingsGraph + 4*timingsInset
	window := u.Window().Inset(timingsMargin, timingsMargin)
	top := max(window.Y, window.Bottom()-s.Bottom-timingsLift-height)
	r := widget.Rect{X: window.Right() - timingsWidth, Y: top, W: timingsWidth, H: height}
	u.Raise()
	u.Fill(r, 4, widget.Night.Fade(0.9))
	r = r.Inset(12, timingsInset)
	showTimingRows(u, &r, t.frameTitle, t.frameRows)
	t.showGraph(u, r.CutTop(timingsGraph+timingsInset, timingsInset).Inset(0, timingsInset/2))
	showTimingRows(u, &r, t.tickTitle, t.tickRows)
	u.Raise()
}

// summarise turns a span's sums into rows.
func (t *Timings) summarise(a *App, ticks client.TickTimes) {
	row := func(name string, c, whole client.Cost, count int, colour widget.Colour) timingRow {
		if count == 0 {
			return timingRow{name, "–", "–", 0, colour}
		}
		ms := func(d time.Duration) string { return fmt.Sprintf("%.2f", d.Seconds()*1000) }
		share := float64(c.Sum) / float64(max(whole.Sum, 1))
		return timingRow{name, ms(c.Sum / time.Duration(count)), ms(c.Worst), share, colour}
	}
	s := &t.span
	rate := hud.Figure(float64(s.count) / max(a.Now-t.began, timingsSpan).Seconds())
	t.frameTitle = lang.Text("timings.frames", msg.Text("Rate", rate), msg.Count(a.Calls))
	t.frameRows = append(t.frameRows[:0],
		row(lang.Text("timings.update"), s.update, s.whole, s.count, widget.Energy),
		row(lang.Text("timings.draw"), s.draw, s.whole, s.count, widget.Accent),
		row(lang.Text("timings.with_waiting"), s.whole, s.whole, s.count, widget.Faint))
	t.tickTitle, t.tickRows = lang.Text("timings.ticks", msg.Int("Rate", ticks.Ticks)), t.tickRows[:0]
	for _, stage := range ticks.Stages {
		name := cmp.Or(stage.Name, lang.Text("timings.rest"))
		t.tickRows = append(t.tickRows, row(name, stage.Cost, ticks.Whole, ticks.Ticks, widget.Good))
	}
	t.tickRows = append(t.tickRows, row(lang.Text("timings.in_all"), ticks.Whole, ticks.Whole, ticks.Ticks, widget.Faint))
}

func showTimingRows(u *widget.UI, area *widget.Rect, title string, rows []timingRow) {
	const column, nameWidth = 44, 70
	muted := widget.Style{Size: 11, Colour: widget.Muted}
	figure := muted.In(widget.Ink).At(widget.Right)
	head := area.CutTop(timingsRow, 0)
	u.Text(head.CutRight(column, 0), lang.Text("timings.worst"), muted.At(widget.Right))
	u.Text(head.CutRight(column/2, 0), lang.Text("timings.milliseconds"), muted.At(widget.Right))
	u.Text(head, title, widget.Strong(11))
	for _, row := range rows {
		r := area.CutTop(timingsRow, 0)
		u.Text(r.CutRight(column, 0), row.worst, figure.In(widget.Muted))
		u.Text(r.CutRight(column, 0), row.mean, figure)
		u.Text(r.CutLeft(nameWidth, 0), row.name, muted)
		r = r.Inset(0, 4)
		r.W *= row.share
		u.Fill(r, 0, row.colour)
	}
}

// showGraph has a column for each recent frame, the newest on the right, and a line at a sixtieth of a second.
func (t *Timings) showGraph(u *widget.UI, r widget.Rect) {
	const mark = time.Second / 60
	top := 2 * mark
	for _, f := range &t.history {
		top = max(top, f.whole)
	}
	u.Fill(r, 0, widget.Well)
	height := func(d time.Duration) float64 { return r.H * float64(min(d, top)) / float64(top) }
	for i := range t.history {
		f, cell := t.history[(t.frames+i)%len(t.history)], r.Cell(i, len(t.history), 1, 0)
		column := func(d time.Duration, colour widget.Colour) {
			u.Fill(widget.Rect{X: cell.X, Y: cell.Bottom() - height(d), W: cell.W, H: height(d)}, 0, colour)
		}
		column(f.whole, widget.Faint)
		column(f.update+f.draw, widget.Accent)
		column(f.update, widget.Energy)
	}
	u.Fill(widget.Rect{X: r.X, Y: r.Bottom() - height(mark), W: r.W, H: 1}, 0, widget.White.Fade(0.5))
}
