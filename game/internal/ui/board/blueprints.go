package board

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/dialogs"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
)

const (
	blueprintWidth  = 178
	blueprintHeight = 48
	listToolWidth   = 48
)

// showBlueprintTile puts the way to the blueprints before what fingers can build, if the player has any.
func (p *console) showBlueprintTile(u *widget.UI, strip *widget.Rect, width float64) {
	c := p.Control
	if len(c.Blueprints()) == 0 {
		return
	}
	inHand, r := c.Blueprint() != nil, strip.CutLeft(width+6, 2*TileGap)
	tile := Tile{widget.IconBlueprint, "blueprint.pick_short", "blueprint.pick", "blueprint.pick_touch"}
	if tile.Show(u, r, widget.Lit.If(inHand)) && (!inHand || !c.Disarm()) {
		c.Do(actions.PickBlueprint)
	}
	if p.Hint.Action == actions.PickBlueprint {
		highlight(u, r)
	}
}

// showBlueprintsOver puts their list above the build grid, where it hides the least. It returns its top.
func (p *console) showBlueprintsOver(a *app.App, strip widget.Rect) float64 {
	free := widget.Rect{X: strip.X, W: strip.W, H: strip.Bottom()}
	if _, pages := p.Control.Pages(); pages > 1 || p.Control.MayQueue() { // the strip has tiles of its own
		free.H = strip.Y - TileGap
	}
	p.showBlueprints(a, &free)
	return free.Bottom()
}

// showBlueprints cuts their list off the bottom of free, while one is in hand.
// It makes way once a drag or a finger's draft has begun.
func (p *console) showBlueprints(a *app.App, free *widget.Rect) {
	const id, pitch = "blueprints", blueprintWidth + TileGap
	u, all, inHand := a.UI, p.Control.Blueprints(), p.Control.Blueprint()
	if inHand == nil || p.Control.Dragging() {
		p.revealed = nil
		return
	}
	rows, tools := 1, kit.If(a.Blueprints.Unread() > 0, 3, 2)
	if !u.Touch() && float64(len(all)*pitch+tools*(listToolWidth+TileGap)) > free.W {
		rows = 2
	}
	columns, toolColumns := (len(all)+rows-1)/rows, (tools+rows-1)/rows
	length, toolsWidth := float64(columns*pitch-TileGap), float64(toolColumns*(listToolWidth+TileGap))
	r := free.CutBottom(float64(rows)*(blueprintHeight+TileGap)-TileGap, TileGap)
	r.W = min(r.W, length+toolsWidth)
	u.Cover(r)
	p.showListTools(a, r.CutRight(toolsWidth-TileGap, TileGap), toolColumns, rows, inHand)

	if inHand != p.revealed {
		from := float64(slices.Index(all, inHand) / rows * pitch)
		peek := min(listToolWidth, (r.W-blueprintWidth)/2) // at the neighbours, which shows that there are more
		u.Reveal(id, from-peek, from+blueprintWidth+peek, r.W)
		p.revealed = inHand
	}
	u.Scroll(id, r, length, r.H, func(list widget.Rect) {
		for i, b := range all {
			if card := list.Cell(i%rows*columns+i/rows, columns, rows, TileGap); card.Right() > r.X && card.X < r.Right() {
				p.showBlueprint(a, card, b, b == inHand)
			}
		}
	})
}

// showListTools has the tiles that change the blueprint in hand.
func (p *console) showListTools(a *app.App, r widget.Rect, columns, rows int, b *blueprint.Blueprint) {
	pressed := func(i int, t Tile) bool { return t.Show(a.UI, r.Cell(i, columns, rows, TileGap), widget.Plain) }
	if a.Blueprints.Unread() > 0 &&
		pressed(2, Tile{widget.IconWarning, "blueprint.unread_short", "blueprint.unread", "blueprint.unread_tip"}) {
		a.Blueprints.ExplainUnread()
	}
	if pressed(1, Tile{widget.IconBin, "blueprint.delete_short", "blueprint.delete", "blueprint.delete_tip"}) {
		p.askToDelete(a, b)
	}
	if pressed(0, Tile{widget.IconPencil, "blueprint.rename_short", "blueprint.rename", "blueprint.rename_tip"}) {
		text := b.Name
		a.Open(app.DialogFunc(func() bool {
			name, done := kit.AskName(a.UI, widget.Say("blueprint.rename"), widget.Say("blueprint.rename_short"), &text)
			if name != "" {
				a.Blueprints.Rename(b, name)
			}
			return !done
		}))
	}
}

func (p *console) askToDelete(a *app.App, b *blueprint.Blueprint) {
	a.Open(&dialogs.Question{
		Title: "blueprint.delete", Text: lang.Text("blueprint.delete_text", msg.Text("Name", b.Name)),
		No: "records.keep_it", Yes: "records.delete_it", Look: widget.Danger,
		Then: func() {
			a.Blueprints.Delete(b)
			p.Control.Disarm()
			if len(p.Control.Blueprints()) > 0 { // so that the list stays
				p.Control.Do(actions.PickBlueprint)
			}
		},
	})
}

// showBlueprint is a card of the list. It tells what the selected builders would make of it.
func (p *console) showBlueprint(a *app.App, r widget.Rect, b *blueprint.Blueprint, inHand bool) {
	u, fitted := a.UI, p.Control.Fitted(b)
	s, ink := u.Tile(widget.Label{ID: hud.Join("blueprint ", b.ID), Text: b.Name}, r, widget.Lit.If(inHand))
	if s.Clicked {
		p.Control.AimBlueprint(b)
	}
	u.TextTooltip(s, r, b.Name)
	r = r.Inset(4, 3)
	p.showLayout(a, r.CutLeft(r.H, 6), fitted.Layout)
	u.Text(r.Cell(0, 1, 3, 0), b.Name, widget.Strong(12).In(ink))
	count, colour := lang.Text("blueprint.buildings", msg.Count(len(b.Buildings))), widget.Muted
	if len(fitted.Pieces) < len(b.Buildings) {
		count = lang.Text("blueprint.some_buildings", msg.Int("Some", len(fitted.Pieces)), msg.Count(len(b.Buildings)))
		colour = widget.Bad
	}
	u.Text(r.Cell(1, 1, 3, 0), count, Muted(11).In(colour))
	showCost(u, r.Cell(2, 1, 3, 0), fitted.Cost(p.Setup.Rules))
}

// showLayout paints a plan of the buildings: a square for each, with its picture if there is room, and its door.
func (p *console) showLayout(a *app.App, r widget.Rect, l blueprint.Layout) {
	const leastPicture = 9 // points
	u := a.UI
	u.Fill(r, 2, widget.Well)
	if len(l.Pieces) == 0 {
		u.Icon(r.Middle().Around(16), widget.IconCross, widget.Faint)
		return
	}
	r = r.Inset(2, 2).Fitted(float64(l.Width), float64(l.Height))
	cell := r.W / float64(l.Width)
	onPlan := func(site grid.Rect) widget.Rect {
		return widget.Rect{
			X: r.X + float64(site.Min.X)*cell, Y: r.Y + float64(site.Min.Y)*cell,
			W: max(1.5, float64(site.Max.X-site.Min.X)*cell-0.6), H: max(1.5, float64(site.Max.Y-site.Min.Y)*cell-0.6),
		}
	}
	for _, piece := range l.Pieces {
		t, colour := p.Setup.Rules.Type(piece.Type), widget.Muted
		switch {
		case t.OnSpot:
			colour = widget.Mass
		case t.Armed():
			colour = widget.Bad
		case t.Makes.Energy > 0:
			colour = widget.Energy
		}
		square := onPlan(piece.Site)
		u.Fill(square, 0, colour.Fade(0.8))
		if square.W >= leastPicture {
			p.portrait(a, square, piece.Type, p.Seat)
		}
		if piece.Door != grid.AnySide {
			u.Fill(onPlan(piece.Site.Strip(piece.Door, 0)), 0, widget.Accent)
		}
	}
}
