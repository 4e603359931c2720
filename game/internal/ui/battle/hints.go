package battle

import (
	"cmp"
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/habits"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	homeRadius = 12 * fixed.Cell // the mass spots within it are those of a start
	spotMargin = 1.25            // cells around a spot's middle that must show
)

// hints chooses the board's hint, and moves the camera so that it hides nothing that it speaks of.
type hints struct {
	*live
	tutorial *hud.Tutorial // nil in any other match
	steps    hud.Hints
	coach    hud.Coach
	teacher  habits.Teacher
	folded   string // the title of a hint for fingers that shows only that
	sought   bool   // the player has just asked for its mark

	framedFor widget.Rect // the hint's panel, when the spots were last brought into view; zero before that
	framed    camera.View // that came of it
}

func (h *hints) follow(a *app.App) {
	before := h.Hint
	h.steps.Controls, h.coach.Device = board.Controls(a), kit.Device(a.UI)
	h.Hint = h.next(a)
	if commander, inDanger := h.Alerts.Peril(); inDanger { // nothing may draw the eye from its notice
		h.Hint = hud.Hint{}
		h.Beacons = append(h.Beacons, board.Beacon{At: commander.Pos, Colour: widget.Bad})
	}
	if before.Step > 0 && h.Hint.Step > before.Step && h.Hint.Title != "" {
		a.Sound.Play(sound.Completed)
	}
	if h.Hint.Stuck && !before.Stuck {
		h.folded = ""
		a.Sound.Play(sound.Notice)
	}
	if h.Hint.Marked {
		h.Beacons = append(h.Beacons, board.Beacon{At: h.Hint.Mark, Colour: widget.Accent})
	}
	if !h.Hint.Spots {
		h.framedFor = widget.Rect{}
	}
}

// next returns the tutorial's lesson, a newcomer's next step, a habit or advice. A stall comes before a step.
func (h *hints) next(a *app.App) hud.Hint {
	switch {
	case h.tutorial != nil:
		return h.lesson(a)
	case !h.Playing() || !a.Settings.Hints || h.PlaysScene():
		return hud.Hint{}
	case a.Settings.Newcomer && h.Economy.Energy.Supply != hud.Short:
		if step, more := h.steps.Next(h.Setup.Rules, h.Control.Frame()); more {
			return step
		}
		a.Graduate()
	case a.Settings.Newcomer && h.coach.Advice().Title == "":
		return h.Hint
	}
	return cmp.Or(h.habit(a), h.coach.Advice())
}

func (h *hints) lesson(a *app.App) hud.Hint {
	f := h.Control.Frame()
	if f.Outcome.Over || !h.Playing() {
		if f.Players[1].Defeated {
			a.Graduate()
		}
		return hud.Hint{}
	}
	v := h.View.Camera.View()
	low, high := v.Bounds()
	aim, ghost := h.Control.Aim()
	return h.tutorial.Next(f, hud.Situation{
		Controls: board.Controls(a), Elapsed: kit.If(a.UI.Modal(), 0, a.Elapsed),
		Centre: v.Centre().Vec(), Low: low.Vec(), High: high.Vec(), Zoom: v.Zoom(),
		Selected: h.Control.Selection(), Aim: aim, Ghost: ghost,
		Paused: h.pauseShows(), ShortOfEnergy: h.Economy.Energy.Supply == hud.Short,
	})
}

// show paints the hint, and then moves the camera for it.
func (h *hints) show(a *app.App, l *board.Layout) {
	const around = 2 // cells that show around the mark
	if h.Hint.Title == "" {
		return
	}
	h.sought = false
	open := h.showPanel(a, l)
	if h.sought {
		h.Visit(h.Hint.Mark)
		h.reveal(a.UI, widget.Point(camera.PlaceOf(h.Hint.Mark)).Around(2*around), open)
	}
	if h.Hint.Spots {
		h.frameSpots(a.UI, open)
	}
}

// frameSpots brings the mass spots of the start into the open, when a hint about them comes or changes its size.
// It leaves the camera to a player who has moved it since.
func (h *hints) frameSpots(u *widget.UI, open widget.Rect) {
	v, start := h.View.Camera.View(), h.Setup.Map.Starts[h.Followed]
	moved := h.framedFor != widget.Rect{} && v.Centre() != h.framed.Centre() && v.Width == h.framed.Width
	if moved || h.HintPanel == h.framedFor {
		return
	}
	if v.Shows(camera.PlaceOf(start), 0) {
		h.reveal(u, h.homeArea(start), open)
	}
	h.framedFor, h.framed = h.HintPanel, h.View.Camera.View()
}

// homeArea returns the cells around a start and its mass spots.
func (h *hints) homeArea(start fixed.Vec) widget.Rect {
	low, high := start, start
	for _, spot := range h.Setup.Map.Spots {
		if spot.Within(start, homeRadius) {
			low = fixed.Vec{X: min(low.X, spot.X), Y: min(low.Y, spot.Y)}
			high = fixed.Vec{X: max(high.X, spot.X), Y: max(high.Y, spot.Y)}
		}
	}
	corner, size := camera.PlaceOf(low), camera.PlaceOf(high.Sub(low))
	return widget.Rect{X: corner.X, Y: corner.Y, W: size.X, H: size.Y}.Inset(-spotMargin, -spotMargin)
}

// reveal zooms out and pans as little as it takes for an area of the map, in cells, to lie in the open.
func (h *hints) reveal(u *widget.UI, area, open widget.Rect) {
	cam := h.View.Camera
	if fit := min(open.W/area.W, open.H/area.H); fit < cam.View().Zoom() {
		cam.SetZoom(fit)
	}
	low := h.OnScreen(camera.Place{X: area.X, Y: area.Y}.Vec())
	high := h.OnScreen(camera.Place{X: area.Right(), Y: area.Bottom()}.Vec())
	east := max(high.X-open.Right(), 0) + min(low.X-open.X, 0)
	south := max(high.Y-open.Bottom(), 0) + min(low.Y-open.Y, 0)
	cam.Pan(east*u.Pixels(), south*u.Pixels())
}

// The measures of a hint for fingers.
const (
	hintColumnWidth = 190
	hintHead        = 28
	// lowScreen is the free height below which a band leaves too little of it for a base.
	lowScreen = 400
)

func touchHintTitle() widget.Style { return widget.Heading(12).In(widget.Accent) }
func touchHintStyle() widget.Style {
	return widget.Style{Size: 12, Colour: widget.Muted.Mix(widget.Ink, 0.7)}
}

// showPanel returns the part of the window that neither the HUD nor the hint hides.
//
// For fingers it is a band along the top of the free room, which a tap folds to its title. One about
// the mass spots is a column where the screen is low, since the spots need all its height.
func (h *hints) showPanel(a *app.App, l *board.Layout) widget.Rect {
	if !l.Touch {
		h.showCard(a, l.Left)
		open := a.UI.Window().Inset(board.Margin, board.Margin)
		open.CutLeft(board.SideWidth, 0)
		open.CutTop(board.EconomyHeight, 0)
		open.CutBottom(board.ConsoleHeight, 0)
		return open
	}
	height := hintHead + a.UI.Height(h.Hint.Text, hintColumnWidth-16, touchHintStyle()) + board.FingerPitch
	if h.Hint.Spots && l.Free.H < lowScreen && height <= l.Free.H {
		h.showColumn(a, &l.Free, height)
	} else {
		h.showBand(a, l.Top(l.Free.H))
		l.Free.CutTop(h.HintPanel.H, board.TileGap)
	}
	return l.Free
}

func (h *hints) showCard(a *app.App, r widget.Rect) {
	const padding, end = 12, 22
	u, hint := a.UI, h.Hint
	style, footer := widget.Style{Size: 13, Colour: widget.Muted.Mix(widget.Ink, 0.6)}, hint.Goal != "" || hint.Marked
	title := widget.Heading(13).In(widget.Accent)
	headHeight := u.Height(hint.Title, r.W-2*padding-end-4, title) + 4
	r.H = 26 + headHeight + u.Height(hint.Text, r.W-2*padding, style)
	r.H += kit.If(hint.Steps > 0, 10.0, 0) + kit.If(footer, 28.0, 0)
	h.HintPanel = r
	u.Panel(r)
	r = r.Inset(padding, 10)
	head := r.CutTop(headHeight, 4)
	corner := head.CutRight(end, 4)
	h.showDismiss(a, corner.CutTop(end, 0))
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
		h.sought = hint.Marked && kit.WordTile(u, row.CutRight(76, 4), widget.Say("hint.show_me"), widget.Plain, "")
		u.Text(row, hint.Goal, widget.Strong(13))
	}
	u.Paragraph(&r, hint.Text, style, 0)
}

// showDismiss is the tile that turns hints off, or skips a lesson.
func (h *hints) showDismiss(a *app.App, r widget.Rect) {
	if h.Hint.Habit {
		h.showGotIt(a, r)
		return
	}
	if h.tutorial == nil {
		if kit.IconTile(a.UI, r, widget.Say("hint.hide"), widget.IconCross, lang.Text("hint.hide_tip")) {
			a.Settings.Hints = false
			a.Save()
		}
		return
	}
	tip := lang.Text("hint.skip_tip", msg.Int("Step", h.Hint.Step), msg.Int("Steps", h.Hint.Steps))
	if h.Hint.Step < h.Hint.Steps && kit.IconTile(a.UI, r, widget.Say("hint.skip"), widget.IconSkip, tip) {
		h.tutorial.Skip()
	}
}

// showColumn takes the side towards the middle of the map, since the camera cannot go far beyond its edge.
func (h *hints) showColumn(a *app.App, free *widget.Rect, height float64) {
	cut := free.CutLeft
	if h.Setup.Map.Starts[h.Seat].X < h.Setup.Map.Size().X/2 {
		cut = free.CutRight
	}
	r := cut(hintColumnWidth, board.TileGap)
	if h.folded == h.Hint.Title {
		h.HintPanel = r.CutTop(hintHead, 0)
		h.showText(a, h.HintPanel, "")
		return
	}
	r.H = height
	h.HintPanel = r
	foot := r.CutBottom(widget.Finger, board.TileGap)
	h.showText(a, r, "")
	foot = h.showTiles(a, foot)
	if h.Hint.Goal != "" {
		showPlate(a.UI, foot)
		foot = foot.Inset(8, 5)
		what, count, _ := strings.Cut(h.Hint.Goal, " ")
		a.UI.Paragraph(&foot, hud.Join(what, "\n", count), widget.Strong(12), 0)
	}
}

func (h *hints) showBand(a *app.App, r widget.Rect) {
	u, hint := a.UI, h.Hint
	if h.folded == hint.Title {
		r.W, r.H = min(r.W, u.Width(hint.Title, touchHintTitle())+u.Width(hint.Goal, widget.Strong(12))+56), hintHead
		h.showText(a, r, hint.Goal)
	} else {
		text := h.showTiles(a, r.CutTop(widget.Finger, 0))
		text.H = max(hintHead+u.Height(hint.Text, text.W-16, touchHintStyle()), widget.Finger)
		r.Y, r.H = text.Y, text.H
		h.showText(a, text, hint.Goal)
	}
	h.HintPanel = r
}

// showTiles puts them at the right of a row, and returns the rest of it.
func (h *hints) showTiles(a *app.App, row widget.Rect) widget.Rect {
	if h.tutorial == nil || h.Hint.Step < h.Hint.Steps {
		h.showDismiss(a, row.CutRight(widget.Finger, board.TileGap))
	}
	if h.Hint.Marked {
		show := board.Tile{Icon: widget.IconAttack, Word: "hint.show", Name: "hint.show_me", Tip: "hint.show_tip"}
		h.sought = show.Show(a.UI, row.CutRight(widget.Finger, board.TileGap), widget.Plain)
	}
	return row
}

func showPlate(u *widget.UI, r widget.Rect) {
	u.Fill(r, 4, widget.Surface.Fade(0.88))
	u.Outline(r, 4, 1, widget.Edge)
	u.Cover(r)
}

// showText gives the title its room first. The goal and the step show beside it as far as they fit.
func (h *hints) showText(a *app.App, r widget.Rect, goal string) {
	u, hint := a.UI, h.Hint
	folded := h.folded == hint.Title
	showPlate(u, r)
	if u.Sense("Hint", r).Clicked {
		h.folded = kit.If(folded, "", hint.Title)
	}
	r = r.Inset(8, 5)
	head := r.CutTop(18, 0)
	u.Icon(head.CutRight(10, 8).Centred(10, 10), kit.If(folded, widget.IconDown, widget.IconMinus), widget.Muted)
	head.CutLeft(u.Text(head, hint.Title, touchHintTitle()), widget.Gap)
	if style := widget.Strong(12).At(widget.Right); u.Width(goal, style) <= head.W {
		head.CutRight(u.Text(head, goal, style), widget.Gap)
	}
	step, style := lang.Text("hint.step", msg.Int("Step", hint.Step), msg.Int("Steps", hint.Steps)), board.Muted(11)
	if hint.Steps > 0 && !folded && u.Width(step, style) <= head.W {
		u.Text(head, step, style)
	}
	u.Paragraph(&r, hint.Text, touchHintStyle(), 0)
}
