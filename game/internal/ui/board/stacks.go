package board

import (
	"math"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// This file is the panel of a selection of several units: a tile for each type, with its count beneath its picture.

const (
	stacksHead   = 22
	stacksChrome = stacksHead + 2*Inset
	// The least that a tile for the mouse takes, with its gap.
	stackPitchX, stackPitchY = 35, 44
	// tallestSelection is for the mouse: thirty types, and enough of the next row to show that it scrolls.
	tallestSelection = stacksChrome + 5.5*stackPitchY
)

// stackGrid is how the tiles of a selection's types are arranged.
type stackGrid struct {
	columns, rows int
	pitch         float64 // from a row to the next
}

func (g stackGrid) height() float64 { return float64(g.rows)*g.pitch - TileGap }

// gridFor arranges tiles in a width. Few are large, and fill the usual panel; more need a taller one.
func gridFor(types int, width float64, touch bool) stackGrid {
	const few, usual = 4, ConsoleHeight - stacksChrome + TileGap
	columns := int((width + TileGap) / kit.If(touch, FingerPitch, float64(stackPitchX)))
	if types <= 2*few {
		columns = min(columns, few)
	}
	columns = max(columns, 1)
	rows := (types + columns - 1) / columns
	least, most := kit.If(touch, FingerPitch, float64(stackPitchY)), width/float64(columns)+16
	return stackGrid{columns, rows, max(least, min(usual/float64(rows), most))}
}

// selectionPanel returns the place of the selection's panel, in the lower left corner of some room.
// For many types it grows: upwards, and for fingers, whose screens are low, first to the right.
func (p *console) selectionPanel(u *widget.UI, room widget.Rect) widget.Rect {
	types, width := len(p.stackSelection()), float64(selectionWidth)
	if u.Touch() {
		wanted := math.Ceil(float64(types)/2)*FingerPitch - TileGap + 2*Inset
		width = max(width, min(wanted, room.W))
	}
	height := gridFor(types, width-2*Inset, u.Touch()).height() + stacksChrome
	room = room.CutBottom(max(ConsoleHeight, min(height, room.H)), 0)
	return room.CutLeft(width, 0)
}

func (p *console) stackSelection() []hud.Stack {
	if now := p.Control.Revision(); now != p.stacked {
		p.stacks, p.stacked = hud.Stacks(p.stacks, p.Setup.Rules, p.Frame(), p.Control.Selection()), now
		p.conducts = hud.CountConducts(p.Frame(), p.Control.Selection())
	}
	return p.stacks
}

func (p *console) showStacks(a *app.App, r widget.Rect, owner order.Seat) {
	u, stacks := a.UI, p.stackSelection()
	p.showStacksHead(u, r.CutTop(stacksHead-4, 4).Inset(2, 0))
	grid, narrowTo := gridFor(len(stacks), r.W, u.Touch()), rules.NoType
	u.Scroll("stacks", r, r.W, grid.height(), func(all widget.Rect) {
		for i, stack := range stacks {
			tile, t := all.Cell(i, grid.columns, grid.rows, TileGap), p.Setup.Rules.Type(stack.Type)
			s, _ := u.Tile(widget.Label{ID: hud.Join("selected ", t.Key)}, tile, widget.Plain)
			p.showStack(a, tile, stack, owner)
			use := kit.ByDevice(u, "console.narrow", "console.narrow_touch")
			p.offerCard(a, s, tile, stack.Type, cardNote{use: use, count: stack.Count})
			if s.Clicked {
				narrowTo = stack.Type
			}
		}
	})
	if narrowTo != rules.NoType {
		p.Control.Narrow(narrowTo)
	}
}

func (p *console) showStacksHead(u *widget.UI, head widget.Rect) {
	if text, worrying := p.conducts.Headline(); text != "" {
		if !u.Touch() {
			u.TextTooltip(u.Sense("Conducts", head), head, p.conducts.All())
		}
		style := widget.Small().In(kit.If(worrying, widget.Accent, widget.Muted))
		head.CutRight(u.Text(head, text, style.At(widget.Right)), 4)
	} else {
		var worth rules.Amount
		for _, stack := range p.stacks {
			worth += p.Setup.Rules.Type(stack.Type).Cost.Mass * rules.Amount(stack.Count)
		}
		head.CutRight(u.Text(head, hud.Amount(worth), widget.Small().At(widget.Right)), 4)
		u.Icon(head.CutRight(12, 0).Centred(12, 12), widget.IconMass, widget.Mass)
	}
	count := msg.Text("Number", hud.Count(len(p.Control.Selection())))
	u.Text(head, lang.Text("console.selected", count), widget.Strong(13))
}

// stackParts divides a tile from the top into its picture, its count and its bar of health.
func stackParts(tile widget.Rect) (picture, count, bar widget.Rect) {
	bar = FootBar(tile, 3, 4)
	picture = tile.Inset(1, 1)
	picture.CutBottom(4, 0)
	count = picture.CutBottom(11, 0)
	return picture, count, bar
}

// showStack paints a type on a tile. A stack without a count leaves that room to the picture.
func (p *console) showStack(a *app.App, tile widget.Rect, stack hud.Stack, owner order.Seat) {
	u, style := a.UI, widget.Strong(11).At(widget.Centre)
	picture, count, bar := stackParts(tile)
	if stack.Count == 0 {
		picture.H += count.H
	} else {
		u.Text(count, fittedCount(u, stack.Count, count.W, style), style)
	}
	p.portrait(a, picture, stack.Type, owner)
	u.Bar(bar, stack.Health, HealthColour(stack.Health))
}

// fittedCount is a count in full if that fits a width, and else a [shortCount].
func fittedCount(u *widget.UI, n int, width float64, style widget.Style) string {
	if full := hud.Digits(n); u.Width(full, style) <= width {
		return full
	}
	return shortCount(n)
}

// shortCount is at most four signs long. It rounds down, so that it never promises units that are not there.
func shortCount(n int) string {
	if n < 10_000 {
		return hud.Digits(n)
	}
	return lang.Text("select.thousands", msg.Int("Number", n/1000))
}
