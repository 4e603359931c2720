package battle

import (
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// tutors are all that may have a hint for the player.
type tutors struct {
	tutorial *hud.Tutorial // nil in any other match
	steps    hud.Hints
	coach    hud.Coach
	panel    widget.Rect // where the hint shows
	beside   widget.Rect // what the HUD for fingers leaves free beside that
	folded   string      // the title of a hint for fingers that shows only that
	sought   bool        // the player has just asked for its mark
	framing  framing
}

// nextHint returns the tutorial's lesson, a newcomer's next step, or advice. A stall comes before a step.
func (b *Battle) nextHint(a *app.App) hud.Hint {
	g, setup := &b.tutors, b.Setup
	switch {
	case b.config.Practice:
		return b.lesson(a)
	case !b.Playing() || !a.Settings.Hints:
		return hud.Hint{}
	case a.Settings.Newcomer && b.Economy.Energy.Supply != hud.Short:
		if step, more := g.steps.Next(setup.Rules, b.Control.Frame()); more {
			return step
		}
		a.Graduate()
	case a.Settings.Newcomer && g.coach.Advice().Title == "":
		return b.Hint
	}
	return g.coach.Advice()
}

func (b *Battle) takeHint(a *app.App) {
	before := b.Hint
	b.tutors.steps.Controls, b.tutors.coach.Device = board.Controls(a), kit.Device(a.UI)
	b.Hint, b.tutors.panel, b.tutors.beside = b.nextHint(a), widget.Rect{}, widget.Rect{}
	if before.Step > 0 && b.Hint.Step > before.Step && b.Hint.Title != "" {
		a.Sound.Play(sound.Completed)
	}
	if b.Hint.Stuck && !before.Stuck {
		b.tutors.folded = ""
		a.Sound.Play(sound.Notice)
	}
}

// followHint moves the camera for the hint, once the HUD is laid out.
func (b *Battle) followHint(a *app.App) {
	if b.tutors.sought {
		b.tutors.sought = false
		b.showMark(a)
	}
	b.frameSpots(a)
}

// showHintEnd is the tile that turns hints off, or skips a lesson.
func (b *Battle) showHintEnd(a *app.App, r widget.Rect) {
	switch {
	case !b.config.Practice:
		if kit.IconTile(a.UI, r, widget.Named("Hide hints"), widget.IconCross, "Turn hints off. The settings bring them back.") {
			a.Settings.Hints = false
			a.Save()
		}
	case b.Hint.Step < b.Hint.Steps:
		if kit.IconTile(a.UI, r, widget.Named("Skip"), widget.IconSkip, hud.Words("Skip lesson ", b.Hint.Step, " of ", b.Hint.Steps)) {
			b.tutors.tutorial.Skip()
		}
	}
}

func (b *Battle) showHint(a *app.App, r widget.Rect) {
	const padding, end = 12, 22
	u, hint := a.UI, b.Hint
	if hint.Title == "" {
		return
	}
	style, footer := widget.Style{Size: 13, Colour: widget.Muted.Mix(widget.Ink, 0.6)}, hint.Goal != "" || hint.Marked
	title := widget.Heading(13).In(widget.Accent)
	headHeight := u.Height(hint.Title, r.W-2*padding-end-4, title) + 4
	r.H = 26 + headHeight + u.Height(hint.Text, r.W-2*padding, style) + kit.If(hint.Steps > 0, 10.0, 0) + kit.If(footer, 28.0, 0)
	b.tutors.panel = r
	u.Panel(r)
	r = r.Inset(padding, 10)
	head := r.CutTop(headHeight, 4)
	corner := head.CutRight(end, 4)
	b.showHintEnd(a, corner.CutTop(end, 0))
	head = head.Inset(0, 2)
	u.Paragraph(&head, hint.Title, title, 0)
	if hint.Steps > 0 {
		steps := r.CutBottom(3, 7)
		for i := range hint.Steps {
			u.Fill(steps.Cell(i, hint.Steps, 1, 4), 1, kit.If(i < hint.Step, widget.Accent, widget.Edge))
		}
	}
	if footer {
		row := r.CutBottom(22, 4)
		b.tutors.sought = hint.Marked && kit.WordTile(u, row.CutRight(76, 4), "Show me", "Show me", widget.Plain).Clicked
		u.Text(row, hint.Goal, widget.Strong(13))
	}
	u.Paragraph(&r, hint.Text, style, 0)
}

// beacons returns the recent pings and the hint's mark.
func (b *Battle) beacons(a *app.App) []board.Beacon {
	var all []board.Beacon
	if b.Hint.Marked {
		all = append(all, board.Beacon{At: b.Hint.Mark, Colour: widget.Accent})
	}
	for _, line := range b.chat.lines {
		if line.Ping && a.Now-line.at < pingLife {
			all = append(all, board.Beacon{At: line.Pos, Colour: b.ColourOf(line.From), Label: b.Name(line.From)})
		}
	}
	return all
}

func (b *Battle) showBeacons(a *app.App) {
	const radius = 44
	for _, beacon := range b.beacons(a) {
		at := b.OnScreen(beacon.At)
		if !b.inSight(a, at) {
			beacon.Point(a, at, b.clearing(a.UI))
			continue
		}
		beacon.Show(a, at, radius)
		if beacon.Label != "" {
			kit.Banner(a.UI, widget.Point{X: at.X, Y: at.Y - radius}, beacon.Label, beacon.Colour, 1)
		}
	}
	a.UI.Raise()
}

// inSight reports whether a point is in the window, and clear of the HUD's larger panels.
func (b *Battle) inSight(a *app.App, at widget.Point) bool {
	const corner = board.MinimapSide + board.StripHeight + togetherHeight + 3*board.Margin
	if a.UI.Touch() {
		return b.touchHUD.free.Contains(at) && !b.tutors.panel.Contains(at)
	}
	r := a.UI.Window()
	minimap := widget.Rect{Y: r.H - corner, W: board.Margin + board.MinimapSide, H: corner}
	r.CutTop(b.View.Top, 0)
	r.CutBottom(b.View.Bottom, 0)
	return r.Contains(at) && !minimap.Contains(at) && !b.tutors.panel.Contains(at)
}

// clearing returns the room around an oval that stays clear of the HUD.
func (b *Battle) clearing(u *widget.UI) widget.Rect {
	if u.Touch() {
		free := b.touchHUD.free
		free.CutTop(max(0, min(b.tutors.panel.Bottom()-free.Y, free.H-64)), 0)
		return free.Inset(16, 12)
	}
	free := u.Window().Inset(board.MinimapSide/2, 0)
	free.CutTop(board.EconomyHeight+56, 0)
	free.CutBottom(board.ConsoleHeight+board.StripHeight+36, 0)
	return free
}

func (b *Battle) lesson(a *app.App) hud.Hint {
	f := b.Control.Frame()
	if f.Outcome.Over || !b.Playing() {
		if f.Players[1].Defeated {
			a.Graduate()
		}
		return hud.Hint{}
	}
	v := b.View.Camera.View()
	low, high := v.Bounds()
	aim, ghost := b.Control.Aim()
	return b.tutors.tutorial.Next(f, hud.Situation{
		Controls: board.Controls(a), Elapsed: kit.If(a.UI.Modal(), 0, a.Elapsed),
		Centre: v.Centre().Vec(), Low: low.Vec(), High: high.Vec(), Zoom: v.Zoom(),
		Selected: b.Control.Selection(), Aim: aim, Ghost: ghost,
		Paused: b.status.Paused && !b.menuPaused, ShortOfEnergy: b.Economy.Energy.Supply == hud.Short,
	})
}
