package battle

import (
	"strings"

	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// The measures of a hint for fingers.
const (
	hintBandWidth   = 540 // at most
	hintColumnWidth = 190
	hintHead        = 28
	// lowScreen is the free height below which a band leaves too little of it for a base.
	lowScreen = 400
)

func touchHintStyle() widget.Style {
	return widget.Style{Size: 12, Colour: widget.Muted.Mix(widget.Ink, 0.7)}
}

// showTouchHint cuts the hint off the free room. A tap folds it to its title.
//
// It is a band along the top. One about the mass spots is a column where the screen is low, since the spots need all its height.
func (b *Battle) showTouchHint(a *app.App, free *widget.Rect) {
	u, hint := a.UI, b.Hint
	if hint.Title == "" {
		return
	}
	columnHeight := hintHead + u.Height(hint.Text, hintColumnWidth-16, touchHintStyle()) + board.FingerPitch
	if hint.Spots && free.H < lowScreen && columnHeight <= free.H {
		b.showHintColumn(a, free, columnHeight)
	} else {
		b.showHintBand(a, free)
	}
	b.tutors.beside = *free
}

// showHintColumn takes the side towards the middle of the map, since the camera cannot go far beyond its edge.
func (b *Battle) showHintColumn(a *app.App, free *widget.Rect, height float64) {
	cut := free.CutLeft
	if b.Setup.Map.Starts[b.Seat].X < b.Setup.Map.Size().X/2 {
		cut = free.CutRight
	}
	r := cut(hintColumnWidth, board.TileGap)
	if b.tutors.folded == b.Hint.Title {
		b.showHintText(a, r.CutTop(hintHead, 0), "")
		return
	}
	r.H = height
	b.tutors.panel = r
	foot := r.CutBottom(widget.Finger, board.TileGap)
	b.showHintText(a, r, "")
	foot = b.showHintTiles(a, foot)
	if b.Hint.Goal != "" {
		showHintPlate(a.UI, foot)
		foot = foot.Inset(8, 5)
		what, count, _ := strings.Cut(b.Hint.Goal, " ")
		a.UI.Paragraph(&foot, hud.Words(what, "\n", count), widget.Strong(12), 0)
	}
}

func (b *Battle) showHintBand(a *app.App, free *widget.Rect) {
	u, hint := a.UI, b.Hint
	r := free.Centred(min(free.W, hintBandWidth), free.H)
	if b.tutors.folded == hint.Title {
		r.W, r.H = min(r.W, u.Width(hint.Title, touchHintTitle())+u.Width(hint.Goal, widget.Strong(12))+56), hintHead
		b.showHintText(a, r, hint.Goal)
	} else {
		text := b.showHintTiles(a, r.CutTop(widget.Finger, 0))
		text.H = max(hintHead+u.Height(hint.Text, text.W-16, touchHintStyle()), widget.Finger)
		r.Y, r.H = text.Y, text.H
		b.showHintText(a, text, hint.Goal)
	}
	b.tutors.panel = r
	free.CutTop(r.H, board.TileGap)
}

// showHintTiles puts them at the right of a row, and returns the rest of it.
func (b *Battle) showHintTiles(a *app.App, row widget.Rect) widget.Rect {
	if !b.config.Practice || b.Hint.Step < b.Hint.Steps {
		b.showHintEnd(a, row.CutRight(widget.Finger, board.TileGap))
	}
	if b.Hint.Marked {
		tile := row.CutRight(widget.Finger, board.TileGap)
		b.tutors.sought = kit.FingerTile(a.UI, tile, widget.Named("Show me"), "Show", widget.IconAttack, widget.Plain, "Go to the mark").Clicked
	}
	return row
}

func touchHintTitle() widget.Style { return widget.Heading(12).In(widget.Accent) }

func showHintPlate(u *widget.UI, r widget.Rect) {
	u.Fill(r, 4, widget.Surface.Fade(0.88))
	u.Outline(r, 4, 1, widget.Edge)
	u.Cover(r)
}

// showHintText gives the title its room first. The goal and the step show beside it as far as they fit.
func (b *Battle) showHintText(a *app.App, r widget.Rect, goal string) {
	u, hint := a.UI, b.Hint
	folded := b.tutors.folded == hint.Title
	if folded {
		b.tutors.panel = r
	}
	showHintPlate(u, r)
	if u.Sense("Hint", r).Clicked {
		b.tutors.folded = kit.If(folded, "", hint.Title)
	}
	r = r.Inset(8, 5)
	head := r.CutTop(18, 0)
	u.Icon(head.CutRight(10, 8).Centred(10, 10), kit.If(folded, widget.IconDown, widget.IconMinus), widget.Muted)
	head.CutLeft(u.Text(head, hint.Title, touchHintTitle()), widget.Gap)
	if style := widget.Strong(12).At(widget.Right); u.Width(goal, style) <= head.W {
		head.CutRight(u.Text(head, goal, style), widget.Gap)
	}
	step, style := hud.Words(hint.Step, " of ", hint.Steps), widget.Style{Size: 11, Colour: widget.Muted}
	if hint.Steps > 0 && !folded && u.Width(step, style) <= head.W {
		u.Text(head, step, style)
	}
	u.Paragraph(&r, hint.Text, touchHintStyle(), 0)
}
