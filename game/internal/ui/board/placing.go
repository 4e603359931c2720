package board

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// This file has what shows while a building or a blueprint is being placed.

var shapes = [blueprint.Shapes]struct {
	icon         widget.Icon
	word, prompt msg.Code
}{
	blueprint.Row:     {widget.IconRow, "blueprint.row", "blueprint.aim_row"},
	blueprint.Grid:    {widget.IconGrid, "blueprint.grid", "blueprint.aim_grid"},
	blueprint.Outline: {widget.IconOutline, "blueprint.outline", "blueprint.aim_outline"},
}

// shapeTool is the tray's tile while a drag has that shape. Fingers have theirs beside the tile that builds.
func shapeTool(shape blueprint.Shape) tool {
	return tool{
		action: actions.DragShape, icon: shapes[shape].icon, word: shapes[shape].word,
		applies: func(b *Board) bool { return !b.layout.Touch && b.Control.TakesShape() && b.Control.Shape() == shape },
	}
}

var pickBlueprintTool = tool{
	action: actions.PickBlueprint, icon: widget.IconBlueprint, word: "blueprint.pick_short",
	applies: func(b *Board) bool { return !b.layout.Touch && len(b.Control.Blueprints()) > 0 },
	lit:     func(b *Board) bool { return b.Control.Blueprint() != nil },
}

var saveBlueprintTool = tool{
	action: actions.SaveBlueprint, icon: widget.IconSaveBlueprint, word: "blueprint.save_short",
	applies: func(b *Board) bool { return b.Control.HasBlock() },
}

var turnBlueprint = Tile{widget.IconRepeat, "blueprint.turn_short", "blueprint.turn", "blueprint.turn_use"}

// turnsBlueprint reports whether a command's tile is the one that turns the blueprint in hand.
func (b *Board) turnsBlueprint(kind order.Kind) bool {
	return kind == order.TurnDoor && b.Control.Blueprint() != nil
}

// The measures of a survey.
const (
	surveyLine = 17
	maxRemarks = 4
)

// surveyCard is a [control.Survey] in words.
type surveyCard struct {
	title   string
	cost    rules.Resources
	remarks []string
	keys    string // that turn and reshape it
	refused bool
}

// surveyCard returns the card of several sites or of a blueprint. One building needs none.
func (b *Board) surveyCard(s control.Survey, lines int) (card surveyCard, needed bool) {
	if s.Sites <= 1 && b.Control.Blueprint() == nil {
		return card, false
	}
	card = surveyCard{cost: s.Cost, remarks: s.Remarks, refused: s.Count == 0}
	card.title = lang.Text("blueprint.name_of_one_type", msg.Text("Name", s.Name), msg.Int("Number", s.Count))
	if b.Control.Blueprint() != nil {
		card.title = lang.Text("blueprint.with_count", msg.Text("Name", s.Name), msg.Count(s.Count))
	}
	if more := len(s.Remarks) - lines; more > 0 {
		last := lang.Text("blueprint.more_remarks", msg.Text("Remark", s.Remarks[lines-1]), msg.Int("Number", more))
		card.remarks = append(slices.Clone(s.Remarks[:lines-1]), last)
	}
	return card, true
}

func (c *surveyCard) size(u *widget.UI) (width, height float64) {
	width = max(u.Width(c.title, widget.Strong(12))+2+widget.Gap+costWidth(u, c.cost), u.Width(c.keys, Muted(11))+2)
	for _, remark := range c.remarks {
		width = max(width, u.Width(remark, widget.Small())+2)
	}
	return width + 2*Inset, float64(1+len(c.remarks)+kit.If(c.keys != "", 1, 0))*surveyLine + 2*TouchMargin
}

func (c *surveyCard) show(u *widget.UI, r widget.Rect) {
	u.Raise()
	u.Fill(r, 4, widget.Night.Fade(0.85))
	r = r.Inset(Inset, TouchMargin)
	head := r.CutTop(surveyLine, 0)
	showCost(u, head.CutRight(costWidth(u, c.cost), widget.Gap), c.cost)
	u.Text(head, c.title, widget.Strong(12).In(kit.If(c.refused, widget.Bad, widget.Ink)))
	for _, remark := range c.remarks {
		u.Text(r.CutTop(surveyLine, 0), remark, widget.Small().In(kit.If(c.refused, widget.Bad, widget.Accent)))
	}
	if c.keys != "" {
		u.Text(r, c.keys, Muted(11))
	}
}

const costIcon, costGap = 11, 3

func costWidth(u *widget.UI, cost rules.Resources) float64 {
	style := widget.Strong(11)
	return u.Width(hud.Amount(cost.Mass), style) + u.Width(hud.Amount(cost.Energy), style) + 2*(costIcon+costGap) + 8
}

func showCost(u *widget.UI, r widget.Rect, cost rules.Resources) {
	CutIcon(u, &r, costIcon, costGap, widget.IconMass, widget.Mass)
	r.CutLeft(u.Text(r, hud.Amount(cost.Mass), widget.Strong(11).In(widget.Mass)), 6)
	CutIcon(u, &r, costIcon, costGap, widget.IconEnergy, widget.Energy)
	u.Text(r, hud.Amount(cost.Energy), widget.Strong(11).In(widget.Energy))
}

// showSurvey tells beside the pointer how much a click would order, and reports whether that needs telling.
func (b *Board) showSurvey(a *app.App) bool {
	u, c := a.UI, b.Control
	card, needed := b.surveyCard(c.Survey(), maxRemarks)
	if !needed {
		return false
	}
	card.title = b.withInsertion(card.title, order.Build)
	card.keys = b.placingKeys(a)
	r := widget.Rect{X: u.Pointer().X + 16, Y: u.Pointer().Y + 16}
	r.W, r.H = card.size(u)
	if !c.Dragging() { // beside the buildings, which lie around the pointer
		r.X = max(r.X, b.eastOfDraft()+widget.Gap)
	}
	r.X, r.Y = max(0, min(r.X, u.Window().W-r.W)), min(r.Y, u.Window().H-r.H)
	card.show(u, r)
	return true
}

// placingKeys names those that change what is being placed.
func (b *Board) placingKeys(a *app.App) string {
	c := b.Control
	turn := msg.Text("Turn", a.Keys.Name(actions.Of(order.TurnDoor)))
	key := msg.Text("Key", a.Keys.Name(actions.DragShape))
	next := msg.Part("Shape", shapes[(c.Shape()+1)%blueprint.Shapes].word.Message())
	switch reshapes := c.TakesShape() && c.Dragging(); {
	case reshapes && c.Turns():
		return lang.Text("blueprint.keys_turn_and_shape", turn, key, next)
	case reshapes:
		return lang.Text("blueprint.key_shapes", key, next)
	case c.Turns():
		return lang.Text("blueprint.key_turns", turn)
	}
	return ""
}

func (b *Board) eastOfDraft() (x float64) {
	for _, site := range b.marks.given.Sites {
		if !site.Planned {
			site.Pos.X += b.Setup.Rules.Type(site.Type).Radius
			x = max(x, b.OnScreen(site.Pos).X)
		}
	}
	return x
}

// showPlacing is for fingers. It cuts the tiles that turn and reshape off a row, and says what a tap would do.
func (p *console) showPlacing(u *widget.UI, row widget.Rect, free *widget.Rect, why string) {
	const width = 54
	c := p.Control
	if c.Turns() {
		turn := Tile{widget.IconDoor, "command.turn_door_short", "console.turn", "command.turn_door_use"}
		if p.turnsBlueprint(order.TurnDoor) {
			turn = turnBlueprint
		}
		if turn.Show(u, row.CutRight(width, TileGap), widget.Plain) {
			c.Order(order.TurnDoor)
		}
	}
	if c.TakesShape() {
		shape := shapes[c.Shape()]
		tile := Tile{shape.icon, shape.word, "blueprint.shape", "blueprint.shape_touch"}
		if tile.Show(u, row.CutRight(width, TileGap), widget.Plain) {
			c.Do(actions.DragShape)
		}
	}
	if card, needed := p.surveyCard(c.Survey(), 1); needed && c.Dragging() {
		w, h := card.size(u)
		if w > row.W {
			row = free.CutBottom(h, TileGap)
		}
		card.show(u, row.Centred(min(w, row.W), h))
		return
	}
	text, style := cmp.Or(why, lang.Text(p.placingPrompt())), widget.Strong(12).At(widget.Centre)
	band := row.Centred(min(row.W, u.Width(text, style)+28), max(kit.BannerHeight, u.Height(text, row.W-20, style)+6))
	u.Fill(band, 13, widget.Night.Fade(0.85))
	kit.CentreParagraph(u, band.Inset(10, 0), text, style.In(kit.If(why != "", widget.Bad, widget.Ink)))
}

func (p *console) placingPrompt() msg.Code {
	switch c := p.Control; {
	case c.Dragging():
		return "console.aim_placed"
	case c.GoesOnSpots():
		return "console.aim_spot"
	default:
		return shapes[c.Shape()].prompt
	}
}
