package game

import (
	"math"

	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/sound"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// tutors are all that may have a hint for the player.
type tutors struct {
	tutorial *hud.Tutorial // nil in any other match
	steps    hud.Hints
	coach    hud.Coach
	panel    widget.Rect // where the hint shows
}

// nextHint returns the tutorial's lesson, a newcomer's next step, or advice. A stall comes before a step.
func (b *battle) nextHint(a *app) hud.Hint {
	g, setup := &b.tutors, &b.config.Setup
	switch {
	case b.config.Practice:
		return b.lesson(a)
	case !b.playing() || !a.settings.Hints:
		return hud.Hint{}
	case a.settings.Newcomer && b.economy.Energy.Supply != hud.Short:
		if step, more := g.steps.Next(setup.Rules, b.control.Frame()); more {
			return step
		}
		a.graduate()
	case a.settings.Newcomer && g.coach.Advice().Title == "":
		return b.hint
	}
	return g.coach.Advice()
}

func (b *battle) takeHint(a *app) {
	before := b.hint
	b.tutors.steps.Device = device(a.ui)
	b.hint, b.tutors.panel = b.nextHint(a), widget.Rect{}
	if before.Step > 0 && b.hint.Step > before.Step && b.hint.Title != "" {
		a.sound.Play(sound.Completed)
	}
}

// showHintEnd is the tile that turns hints off, or skips a lesson.
func (b *battle) showHintEnd(a *app, r widget.Rect) {
	switch {
	case !b.config.Practice:
		if iconTile(a.ui, r, "Hide hints", widget.IconCross, "Turn hints off. The settings bring them back.") {
			a.settings.Hints = false
			a.save()
		}
	case b.hint.Step < b.hint.Steps:
		if iconTile(a.ui, r, "Skip", widget.IconSkip, hud.Words("Skip lesson ", b.hint.Step, " of ", b.hint.Steps)) {
			b.tutors.tutorial.Skip()
		}
	}
}

func (b *battle) showHint(a *app, r widget.Rect) {
	b.takeHint(a)
	u, hint := a.ui, b.hint
	if hint.Title == "" {
		return
	}
	style, footer := widget.Style{Size: 13, Colour: widget.Muted.Mix(widget.Ink, 0.6)}, hint.Goal != "" || hint.Marked
	r.H = 48 + u.Height(hint.Text, r.W-24, style) + float64(10*count(hint.Steps > 0)+28*count(footer))
	b.tutors.panel = r
	u.Panel(r)
	r = r.Inset(12, 10)
	head := r.CutTop(22, 4)
	b.showHintEnd(a, head.CutRight(22, 4))
	u.Text(head, hint.Title, widget.Heading(13).In(widget.Accent))
	if hint.Steps > 0 {
		steps := r.CutBottom(3, 7)
		for i := range hint.Steps {
			u.Fill(steps.Cell(i, hint.Steps, 1, 4), 1, widget.Edge.Mix(widget.Accent, float64(count(i < hint.Step))))
		}
	}
	if footer {
		row := r.CutBottom(22, 4)
		if hint.Marked && wordTile(u, row.CutRight(76, 4), "Show me", "Show me", widget.Plain).Clicked {
			b.visit(hint.Mark)
		}
		u.Text(row, hint.Goal, widget.Strong(13))
	}
	u.Paragraph(&r, hint.Text, style, 0)
}

func wordTile(u *widget.UI, r widget.Rect, name, label string, look widget.Look) widget.State {
	s, ink := u.Tile(name, r, look)
	u.Text(r, label, widget.Strong(12).In(ink).At(widget.Centre))
	return s
}

// beacon draws the eye to a place, on the battlefield and on the minimap.
type beacon struct {
	at     fixed.Vec
	colour widget.Colour
	label  string
}

// beacons returns the recent pings and the hint's mark.
func (b *battle) beacons(a *app) []beacon {
	var all []beacon
	if b.hint.Marked {
		all = append(all, beacon{at: b.hint.Mark, colour: widget.Accent})
	}
	for _, line := range b.chat.lines {
		if line.Ping && a.now-line.at < pingLife {
			all = append(all, beacon{line.Pos, b.colourOf(line.From), b.name(line.From)})
		}
	}
	return all
}

func (b *battle) showBeacons(a *app) {
	const radius = 44
	for _, beacon := range b.beacons(a) {
		at := b.onScreen(beacon.at)
		if !b.inSight(a, at) {
			beacon.point(a, at, b.clearing(a.ui))
			continue
		}
		beacon.show(a, at, radius)
		if beacon.label != "" {
			banner(a.ui, widget.Point{X: at.X, Y: at.Y - radius}, beacon.label, beacon.colour, 1)
		}
	}
	a.ui.Raise()
}

// inSight reports whether a point is in the window, and clear of the HUD's larger panels.
func (b *battle) inSight(a *app, at widget.Point) bool {
	const corner = minimapSide + stripHeight + togetherHeight + 3*margin
	if a.ui.Touch() {
		return b.touchHUD.free.Contains(at) && !b.tutors.panel.Contains(at)
	}
	r := a.ui.Window()
	minimap := widget.Rect{Y: r.H - corner, W: margin + minimapSide, H: corner}
	r.CutTop(b.view.top, 0)
	r.CutBottom(b.view.bottom, 0)
	return r.Contains(at) && !minimap.Contains(at) && !b.tutors.panel.Contains(at)
}

// clearing returns the room around an oval that stays clear of the HUD.
func (b *battle) clearing(u *widget.UI) widget.Rect {
	if u.Touch() {
		free := b.touchHUD.free
		free.CutTop(max(0, min(b.tutors.panel.Bottom()-free.Y, free.H-64)), 0)
		return free.Inset(16, 12)
	}
	free := u.Window().Inset(minimapSide/2, 0)
	free.CutTop(economyHeight+56, 0)
	free.CutBottom(consoleHeight+stripHeight+36, 0)
	return free
}

// point paints an arrow towards a place that is out of sight, on the oval that fills free.
func (n beacon) point(a *app, to widget.Point, free widget.Rect) {
	u := a.ui
	from := free.Middle()
	dx, dy := to.X-from.X, to.Y-from.Y
	reach, length := 1/math.Hypot(dx/free.W*2, dy/free.H*2), math.Hypot(dx, dy)
	place := func(ahead, aside float64) widget.Point {
		ahead += 6 * u.Pulse()
		return widget.Point{X: from.X + dx*reach + (dx*ahead-dy*aside)/length, Y: from.Y + dy*reach + (dy*ahead+dx*aside)/length}
	}
	for _, pen := range []struct {
		width  float64
		colour widget.Colour
	}{{8, widget.Night.Fade(0.8)}, {4, n.colour}} {
		for _, tail := range []widget.Point{place(-13, -12), place(-13, 12), place(-32, 0)} {
			u.Line(tail, place(0, 0), pen.width, pen.colour)
		}
	}
}

func (n beacon) show(a *app, at widget.Point, radius float64) {
	_, phase := math.Modf(a.now.Seconds())
	a.ui.Ring(at, radius*0.55+1.5, 5, widget.Night.Fade(0.8))
	a.ui.Ring(at, radius*0.55, 2, n.colour)
	a.ui.Ring(at, radius*(0.55+0.45*phase), 2, n.colour.Fade(1-phase))
}
