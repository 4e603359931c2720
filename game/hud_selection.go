package game

import (
	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/art"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// showConsole is the bottom of the screen: the selection, its orders and what it builds. Parts with nothing to show stay away.
func (b *battle) showConsole(a *app, r widget.Rect) {
	selected := b.control.Selection()
	strip := widget.Rect{X: r.X, Y: r.Y - margin - stripHeight, W: r.W, H: stripHeight}
	b.showGroups(a, strip.CutLeft(selectionWidth+margin+ordersWidth, margin), len(selected) > 0)
	if len(selected) == 0 {
		return
	}
	b.showSelection(a, r.CutLeft(selectionWidth, margin))
	if b.control.Commands() {
		b.showOrders(a, r.CutLeft(ordersWidth, margin))
		b.showGrid(a, r)
		b.showQueue(a, strip)
	}
}

func (b *battle) showSelection(a *app, panel widget.Rect) {
	selected := b.control.Selection()
	first := b.frame().Unit(selected[0])
	a.ui.Panel(panel)
	if len(selected) == 1 {
		b.showUnit(a, panel.Inset(inset+2, inset+2), first)
	} else {
		b.showStacks(a, panel.Inset(inset, inset), first.Owner)
	}
}

func (b *battle) portrait(a *app, r widget.Rect, kind rules.TypeID, owner order.Seat) {
	side := min(r.W, r.H)
	picture := b.view.sprites.Portrait(kind, art.Team(b.config.Setup.Seats[owner].Colour), a.pixels(side))
	a.ui.Picture(r.Centred(side, side), picture, widget.White)
}

func healthColour(share float64) widget.Colour {
	return widget.Bad.Mix(widget.Accent, share*2.5-0.25).Mix(widget.Good, share*4-2)
}

func (b *battle) showUnit(a *app, r widget.Rect, unit *view.Unit) {
	u, setup := a.ui, &b.config.Setup
	t := setup.Rules.Type(unit.Type)
	top := r.CutTop(68, 8)
	frame := top.CutLeft(68, 10)
	u.Shade(frame, 3, widget.Raised.Mix(teamColour(setup.Seats[unit.Owner].Colour), 0.15), widget.Well)
	b.portrait(a, frame.Inset(3, 3), unit.Type, unit.Owner)
	u.Outline(frame, 3, 1, widget.Edge)
	b.offerCard(a, u.Sense("Portrait", frame), frame.Inset(0, -inset), unit.Type, cardNote{})

	u.Text(top.CutTop(18, 1), t.Name, widget.Strong(15))
	activity, worrying := hud.Activity(setup.Rules, b.control.Frame(), b.control.Frame().Unit(unit.ID))
	if unit.Owner != b.seat {
		activity = b.name(unit.Owner)
	}
	u.Text(top.CutTop(16, 3), activity, widget.Small().In(widget.Muted.Mix(widget.Accent, float64(count(worrying)))))
	health := float64(unit.Health) / float64(t.Health)
	bars := top.CutTop(10, 4)
	if t.Shield.Strength > 0 {
		u.Bar(bars.CutTop(3, 3), float64(unit.Shield)/float64(t.Shield.Strength), widget.Energy)
	}
	u.Bar(bars.CutBottom(min(bars.H, 7), 0), health, healthColour(health))
	u.Text(top, hud.Words(hud.Count(unit.Health), " / ", hud.Count(t.Health)), widget.Small().In(widget.Ink))
	if orders := len(b.control.Frame().OrdersOf(b.control.Frame().Unit(unit.ID))); orders > 1 {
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
		showFacts(u, r, facts, 1)
	default:
		showFacts(u, r, facts[:min(len(facts), 4)], 2)
	}
}

// showFacts paints figures in two columns.
func showFacts(u *widget.UI, r widget.Rect, facts []hud.Fact, rows int) {
	for i, fact := range facts {
		cell := r.Inset(-6, 0).Cell(i, 2, rows, 0).Inset(6, 0)
		if len(facts) <= rows {
			cell = r.Cell(i, 1, rows, 0)
		}
		cell.CutRight(u.Text(cell, fact.Value, widget.Strong(12).At(widget.Right)), 3)
		u.Text(cell, fact.Name, widget.Small())
	}
}

func (b *battle) stackSelection() []hud.Stack {
	if now := b.control.Revision(); now != b.stacked {
		b.stacks, b.stacked = hud.Stacks(b.stacks, b.config.Setup.Rules, b.frame(), b.control.Selection()), now
	}
	return b.stacks
}

func (b *battle) showStacks(a *app, r widget.Rect, owner order.Seat) {
	u, roster, selected := a.ui, b.config.Setup.Rules, b.control.Selection()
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
		s, _ := u.Tile(hud.Words("selected ", roster.Type(stack.Type).Key), tile, widget.Plain)
		b.portrait(a, tile.Inset(3, 3).Moved(0, -2), stack.Type, owner)
		u.Bar(widget.Rect{X: tile.X + 3, Y: tile.Bottom() - 5, W: tile.W - 6, H: 2}, stack.Health, healthColour(stack.Health))
		tally(u, widget.Rect{X: tile.X, Y: tile.Bottom() - 20, W: tile.W - 3, H: 14}, stack.Count)
		b.offerCard(a, s, tile, stack.Type, cardNote{use: say(u, "Click: only these.  Shift-click: without these.", "Tap: only these.  With Add on: without these.")})
		if s.Clicked {
			b.control.Narrow(stack.Type)
		}
	}
}

// tally is a count in the corner of a picture.
func tally(u *widget.UI, r widget.Rect, n int) {
	style := widget.Strong(12).At(widget.Right)
	style.Shadow = true
	u.Text(r, hud.Words(n), style)
}

func groupFace(u *widget.UI, tile widget.Rect, n, members int, ink widget.Colour) {
	u.Text(tile.CutTop(20, 0).Moved(0, 1), hud.Words(n), widget.Strong(13).In(widget.Accent).At(widget.Centre))
	u.Text(tile.Moved(0, -2), hud.Words("×", members), widget.Style{Size: 10, Colour: ink, Align: widget.Centre})
}

// showGroups has a tile for each control group, and one that makes the next.
func (b *battle) showGroups(a *app, r widget.Rect, raised bool) {
	const width = 38
	u, free := a.ui, -1
	if !raised {
		r.Y += consoleHeight + margin
	}
	for i := 1; i <= control.Groups; i++ {
		n := i % control.Groups
		members := b.control.Group(n)
		if len(members) == 0 {
			if free < 0 {
				free = n
			}
			continue
		}
		tile := r.CutLeft(width, 3)
		s, ink := u.Tile(hud.Words("Group ", n), tile, widget.Plain)
		u.Remark(s, tile, hud.Words("Group ", n, ". Right-click to make it the selection instead."))
		groupFace(u, tile, n, len(members), ink)
		if s.Clicked {
			b.control.RecallGroup(n)
		} else if s.RightClicked {
			b.control.SetGroup(n)
		}
	}
	if free >= 0 && len(b.control.Selection()) > 1 &&
		iconTile(u, r.CutLeft(width, 0), "New group", widget.IconPlus, hud.Words("Make group ", free, " of the selection (Ctrl+", free, ")")) {
		b.control.SetGroup(free)
	}
}
