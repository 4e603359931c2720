package game

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/game/internal/hud"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// showTouchConsole is the selection along the bottom and its orders at the right. It cuts what it hides off the free room.
func (b *battle) showTouchConsole(a *app, l *touchLayout) {
	u, c, h, strip := a.ui, b.control, &b.touchHUD, l.strip
	if len(c.Selection()) == 0 {
		h.allOrders, h.details = false, false
		b.showAim(a, &l.free)
		return
	}
	width := max(finger, strip.H-12)
	if fingerTile(u, strip.CutLeft(width, tileGap), "Deselect", "Clear", widget.IconCross, widget.Plain, "Select nothing. So does a tap with two fingers.").Clicked {
		c.Deselect()
		return
	}
	b.showChip(a, strip.CutLeft(width+6, tileGap))
	if c.Commands() {
		showLatches(u, c, &strip, width)
		b.showTouchGrid(a, strip)
		b.showTouchOrders(a, &l.free, width+6)
	}
	b.showAim(a, &l.free)
	b.showTouchQueue(a, &l.free)
	if h.details {
		panel := l.free.CutBottom(consoleHeight, tileGap)
		b.showSelection(a, panel.CutLeft(selectionWidth, 0))
	}
}

// showChip tells what is selected, and unfolds more about it.
func (b *battle) showChip(a *app, r widget.Rect) {
	u, selected := a.ui, b.control.Selection()
	stacks := b.stackSelection()
	s, _ := u.Tile("Selection", r, widget.Lit.If(b.touchHUD.details))
	b.touchHUD.details = b.touchHUD.details != s.Clicked
	most := slices.MaxFunc(stacks, func(x, y hud.Stack) int { return x.Count - y.Count })
	b.portrait(a, r.Inset(3, 3).Moved(0, -2), most.Type, b.frame().Unit(selected[0]).Owner)
	u.Bar(widget.Rect{X: r.X + 4, Y: r.Bottom() - 7, W: r.W - 8, H: 3}, most.Health, healthColour(most.Health))
	if len(selected) > 1 {
		tally(u, widget.Rect{X: r.X, Y: r.Bottom() - 23, W: r.W - 4, H: 14}, len(selected))
	}
	b.offerCard(a, s, r, most.Type, cardNote{use: "Tap: more about the selection."})
}

func showLatches(u *widget.UI, c *control.Controller, strip *widget.Rect, width float64) {
	on := c.Latches()
	if fingerTile(u, strip.CutLeft(width, tileGap), "Add", "Add", widget.IconBox, widget.Lit.If(on.Add),
		"While this is on, taps and boxes add to the selection.").Clicked {
		on.Add = !on.Add
	}
	word, remark := "Queue", "While this is on, each order waits for those before it."
	if c.Can(order.Repeat) && !c.Can(order.Build) {
		word, remark = "Five", "While this is on, a tap orders five units, or takes five off the queue."
	}
	icon := []widget.Icon{widget.IconQueue, widget.IconSkip}[count(word == "Five")]
	if fingerTile(u, strip.CutLeft(width, 2*tileGap), word, word, icon, widget.Lit.If(on.Queue), remark).Clicked {
		on.Queue = !on.Queue
	}
}

// showTouchGrid is all that the selection builds, in one row that scrolls.
func (b *battle) showTouchGrid(a *app, r widget.Rect) {
	u, c := a.ui, b.control
	kinds, upgrade := c.Menu(), c.NextUpgrade()
	if upgrade != rules.NoType {
		kinds = append(kinds, upgrade)
	}
	if len(kinds) == 0 {
		return
	}
	// A row that is too long ends in half a tile, which shows that there is more.
	pitch := r.H + tileGap
	if fit := (r.W + tileGap) / float64(len(kinds)); fit >= pitch-3 {
		pitch = min(fit, pitch+8)
	} else {
		pitch = r.W / (float64(int(r.W/pitch-0.5)) + 0.5)
	}
	length := float64(len(kinds))*pitch - tileGap
	name := hud.Words("grid ", kinds[0], " ", len(kinds))
	if i := slices.Index(kinds, b.hint.Build); i >= 0 && b.hint.Steps > 0 {
		u.Reveal(name, float64(i)*pitch, float64(i+1)*pitch, r.W)
	}
	u.Cover(widget.Rect{X: r.X - 2*tileGap, Y: r.Y, W: min(r.W, length) + 2*tileGap, H: r.H + touchMargin})
	_, aimed := c.Aim()
	use := "Tap it, and then the map."
	if !c.Can(order.Build) {
		use = "Tap: one more. Tap it in the queue: one fewer."
	}
	u.Scroll(name, r, length, r.H, func(row widget.Rect) {
		for _, kind := range kinds {
			tile := row.CutLeft(pitch-tileGap, tileGap)
			if kind == upgrade {
				b.showUpgrade(a, tile, r, upgrade)
				continue
			}
			b.buildTile(a, tile, r, kind, widget.Lit.If(aimed == kind), cardNote{builds: true, use: use}, func(bool) {
				if aimed != kind || !c.Disarm() {
					c.Choose(kind, true)
				}
			})
		}
	})
}

// showTouchOrders stacks the orders at the right, the most used at the bottom. What does not fit unfolds beside them.
func (b *battle) showTouchOrders(a *app, free *widget.Rect, width float64) {
	u, c, h := a.ui, b.control, &b.touchHUD
	kinds, height := c.Orders(), max(finger, width-12)
	rows := int((free.H + tileGap) / (height + tileGap))
	var column widget.Rect
	cut := func() widget.Rect {
		if column.H < height {
			column = free.CutRight(width, tileGap)
		}
		tile := column.CutBottom(height, tileGap)
		u.Cover(tile.Inset(-touchMargin, -tileGap))
		return tile
	}
	aimed, _ := c.Aim()
	for i, kind := range kinds {
		if i == rows-1 && len(kinds) > rows {
			tile := cut()
			if fingerTile(u, tile, "More orders", "More", widget.IconMore, widget.Lit.If(h.allOrders), "All other orders").Clicked {
				h.allOrders = !h.allOrders
			}
			if !h.allOrders {
				if slices.Contains(kinds[i:], b.hint.Order) {
					beckon(u, tile)
				}
				return
			}
		}
		name, use := hud.Fingers.Explain(kind)
		tile := cut()
		word := orderWord(kind)
		if kind == order.Pause {
			word = "Suspend" // the tile that pauses the match stands close by
		}
		s := fingerTile(u, tile, name, word, orderIcon(kind), widget.Lit.If(aimed == kind || c.On(kind)), hud.Words(name, "\n", use))
		if b.hint.Order == kind {
			beckon(u, tile)
		}
		if s.Clicked && (aimed != kind || !c.Disarm()) {
			c.Order(kind)
			h.allOrders = h.allOrders && !kind.IsOrder()
		}
	}
}

// showAim says what the aimed order waits for, with tiles to put it away and to confirm a building.
func (b *battle) showAim(a *app, free *widget.Rect) {
	u, c := a.ui, b.control
	kind, build := c.Aim()
	if kind == order.None && !c.AimsPing() {
		return
	}
	row := free.CutBottom(finger, tileGap)
	text, colour := b.prompt(kind, build), widget.Ink
	if kind == order.Build {
		_, why := c.Cursor()
		if why != "" {
			text, colour = why, widget.Bad
		}
		look := widget.Primary | widget.Disabled.If(why != "" || !c.Dragging())
		if fingerTile(u, row.CutRight(64, tileGap), "Build here", "Build", widget.IconCheck, look, "A tap on the building itself does the same.").Clicked {
			c.Commit()
		}
	}
	word := []string{"Cancel", "Done"}[count(c.Latches().Queue)]
	if fingerTile(u, row.CutRight(54, tileGap), "Put away", word, widget.IconCross, widget.Plain, "So does a tap with two fingers.").Clicked {
		c.Disarm()
	}
	banner(u, row.Middle(), text, colour, 1)
}

func (b *battle) prompt(kind order.Kind, build rules.TypeID) string {
	switch kind {
	case order.None:
		return "Tap the place to show your team"
	case order.Build:
		switch {
		case b.control.Dragging():
			return "Drag it to move it. Tap it to build."
		case b.config.Setup.Rules.Type(build).OnSpot:
			return "Tap a mass spot, or hold and drag a circle"
		}
		return "Tap a place, or hold and drag a row"
	case order.Attack:
		return "Tap an enemy, or the ground"
	case order.Guard:
		return "Tap a friend"
	case order.Repair:
		return "Tap a friend, or hold and drag a circle"
	case order.Reclaim:
		return "Tap a wreck, or hold and drag a circle"
	}
	return "Tap a place, or hold and drag a line"
}

// showTouchQueue is the queue of the first selected building that has one. A tap takes off it.
func (b *battle) showTouchQueue(a *app, free *widget.Rect) {
	const width = 54
	u, f := a.ui, b.control.Frame()
	maker := b.control.Maker()
	if !b.control.Commands() || maker == nil {
		return
	}
	batches, row := f.QueueOf(maker), free.CutBottom(finger, tileGap)
	u.Scroll("queue", row, float64(len(batches))*(width+tileGap)-tileGap, row.H, func(row widget.Rect) {
		for i, batch := range slices.Clone(batches) {
			tile := row.CutLeft(width, tileGap)
			s := b.queueTile(a, tile, i, batch, maker, "Tap: one fewer.")
			u.Icon(widget.Rect{X: tile.Right() - 14, Y: tile.Y + 3, W: 10, H: 10}, widget.IconMinus, widget.Bad)
			if s.Clicked {
				b.control.Produce(batch.Type, false)
			}
		}
	})
}
