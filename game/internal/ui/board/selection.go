package board

import (
	"github.com/ackack-rts/ackack/assets/art"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// ShowConsole is the bottom of the screen: the selection, its orders and what it builds. Parts with nothing to show stay away.
func (b *Board) ShowConsole(a *app.App, r widget.Rect) {
	selected := b.Control.Selection()
	strip := widget.Rect{X: r.X, Y: r.Y - Margin - StripHeight, W: r.W, H: StripHeight}
	b.showGroups(a, strip.CutLeft(SelectionWidth+Margin+OrdersWidth, Margin), len(selected) > 0)
	if len(selected) == 0 {
		return
	}
	b.ShowSelection(a, r.CutLeft(SelectionWidth, Margin))
	if b.Control.Commands() {
		b.showOrders(a, r.CutLeft(OrdersWidth, Margin))
		b.showGrid(a, r)
		b.showQueue(a, strip)
	}
}

// ShowSelection tells of one selected unit, or of the types among several. Something must be selected.
func (b *Board) ShowSelection(a *app.App, panel widget.Rect) {
	selected := b.Control.Selection()
	first := b.Frame().Unit(selected[0])
	a.UI.Panel(panel)
	if len(selected) == 1 {
		b.showUnit(a, panel.Inset(Inset+2, Inset+2), first)
	} else {
		b.showStacks(a, panel.Inset(Inset, Inset), first.Owner)
	}
}

func (b *Board) portrait(a *app.App, r widget.Rect, kind rules.TypeID, owner order.Seat) {
	side := min(r.W, r.H)
	picture := b.View.Sprites.Portrait(kind, art.Team(b.Setup.Seats[owner].Colour), a.Pixels(side))
	a.UI.Picture(r.Centred(side, side), picture, widget.White)
}

func healthColour(share float64) widget.Colour {
	return widget.Bad.Mix(widget.Accent, share*2.5-0.25).Mix(widget.Good, share*4-2)
}

func (b *Board) showUnit(a *app.App, r widget.Rect, unit *view.Unit) {
	u, setup := a.UI, b.Setup
	t := setup.Rules.Type(unit.Type)
	top := r.CutTop(68, 8)
	frame := top.CutLeft(68, 10)
	u.Shade(frame, 3, widget.Raised.Mix(kit.TeamColour(setup.Seats[unit.Owner].Colour), 0.15), widget.Well)
	b.portrait(a, frame.Inset(3, 3), unit.Type, unit.Owner)
	u.Outline(frame, 3, 1, widget.Edge)
	b.offerCard(a, u.Sense("Portrait", frame), frame.Inset(0, -Inset), unit.Type, cardNote{})

	u.Text(top.CutTop(18, 1), t.Name, widget.Strong(15))
	activity, worrying := hud.Activity(setup.Rules, b.Control.Frame(), b.Control.Frame().Unit(unit.ID))
	if unit.Owner != b.Seat {
		activity = b.Name(unit.Owner)
	}
	u.Text(top.CutTop(16, 3), activity, widget.Small().In(kit.If(worrying, widget.Accent, widget.Muted)))
	health := float64(unit.Health) / float64(t.Health)
	bars := top.CutTop(10, 4)
	if t.Shield.Strength > 0 {
		u.Bar(bars.CutTop(3, 3), float64(unit.Shield)/float64(t.Shield.Strength), widget.Energy)
	}
	u.Bar(bars.CutBottom(min(bars.H, 7), 0), health, healthColour(health))
	u.Text(top, hud.Words(hud.Count(unit.Health), " / ", hud.Count(t.Health)), widget.Small().In(widget.Ink))
	if orders := len(b.Control.Frame().OrdersOf(b.Control.Frame().Unit(unit.ID))); orders > 1 {
		foot := frame.Inset(1, 1)
		foot = foot.CutBottom(14, 0)
		u.Fill(foot, 2, widget.Night.Fade(0.75))
		u.Text(foot, hud.Words(orders, " orders"), widget.Style{Size: 11, Colour: widget.Ink, Align: widget.Centre})
	}

	b.facts = hud.Facts(b.facts, t)
	facts := b.facts[1:]
	switch {
	case len(facts) == 0:
		u.Paragraph(&r, t.Role, widget.Small(), 0)
	case len(facts) == 1 && u.Width(t.Role, widget.Small()) <= r.W:
		u.Text(r.CutTop(r.H/2, 0), t.Role, widget.Small())
		kit.Facts(u, r, facts, 1)
	default:
		kit.Facts(u, r, facts[:min(len(facts), 4)], 2)
	}
}

func (b *Board) stackSelection() []hud.Stack {
	if now := b.Control.Revision(); now != b.stacked {
		b.stacks, b.stacked = hud.Stacks(b.stacks, b.Setup.Rules, b.Frame(), b.Control.Selection()), now
	}
	return b.stacks
}

func (b *Board) showStacks(a *app.App, r widget.Rect, owner order.Seat) {
	u, roster, selected := a.UI, b.Setup.Rules, b.Control.Selection()
	stacks := b.stackSelection()
	var worth rules.Amount
	for _, stack := range stacks {
		worth += roster.Type(stack.Type).Cost.Mass * rules.Amount(stack.Count)
	}
	head := r.CutTop(18, 4).Inset(2, 0)
	head.CutRight(u.Text(head, hud.Amount(worth), widget.Small().At(widget.Right)), 4)
	u.Icon(head.CutRight(12, 0).Centred(12, 12), widget.IconMass, widget.Mass)
	u.Text(head, hud.Words(hud.Count(len(selected)), " selected"), widget.Strong(13))

	columns, rows := 4, 2
	if len(stacks) > columns*rows && !u.Touch() {
		columns, rows = 6, 3
	}
	for i, stack := range stacks[:min(len(stacks), columns*rows)] {
		tile := r.Cell(i, columns, rows, 3)
		s, _ := u.Tile(widget.Named(hud.Words("selected ", roster.Type(stack.Type).Key)), tile, widget.Plain)
		b.portrait(a, tile.Inset(3, 3).Moved(0, -2), stack.Type, owner)
		u.Bar(widget.Rect{X: tile.X + 3, Y: tile.Bottom() - 5, W: tile.W - 6, H: 2}, stack.Health, healthColour(stack.Health))
		tally(u, widget.Rect{X: tile.X, Y: tile.Bottom() - 20, W: tile.W - 3, H: 14}, stack.Count)
		b.offerCard(a, s, tile, stack.Type, cardNote{use: kit.Say(u, "Click: only these.  Shift-click: without these.", "Tap: only these.  With Add on: without these.")})
		if s.Clicked {
			b.Control.Narrow(stack.Type)
		}
	}
}

// tally is a count in the corner of a picture.
func tally(u *widget.UI, r widget.Rect, n int) {
	style := widget.Strong(12).At(widget.Right)
	style.Shadow = true
	u.Text(r, hud.Words(n), style)
}
