package board

import (
	"slices"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// unfolded is what the player has opened of the console for fingers.
type unfolded struct{ allOrders, details bool }

// ShowTouchConsole is the selection along the bottom and its orders at the right. It cuts what it hides off the free room.
func (b *Board) ShowTouchConsole(a *app.App, l *TouchLayout) {
	u, c, h, strip := a.UI, b.Control, &b.unfolded, l.Strip
	if len(c.Selection()) == 0 {
		h.allOrders, h.details = false, false
		b.showAim(a, &l.Free)
		return
	}
	width := max(widget.Finger, strip.H-12)
	if kit.FingerTile(u, strip.CutLeft(width, TileGap), widget.Named("Deselect"), "Clear", widget.IconCross, widget.Plain, "Select nothing. So does a tap with two fingers.").Clicked {
		c.Deselect()
		return
	}
	b.showChip(a, strip.CutLeft(width+6, TileGap))
	if c.Commands() {
		showLatches(u, c, &strip, width)
		b.showTouchGrid(a, strip)
		b.showTouchOrders(a, &l.Free, width+6)
	}
	b.showAim(a, &l.Free)
	b.showTouchQueue(a, &l.Free)
	if h.details {
		panel := l.Free.CutBottom(ConsoleHeight, TileGap)
		b.ShowSelection(a, panel.CutLeft(SelectionWidth, 0))
	}
}

// showChip tells what is selected, and unfolds more about it.
func (b *Board) showChip(a *app.App, r widget.Rect) {
	u, selected := a.UI, b.Control.Selection()
	stacks := b.stackSelection()
	s, _ := u.Tile(widget.Named("Selection"), r, widget.Lit.If(b.unfolded.details))
	b.unfolded.details = b.unfolded.details != s.Clicked
	most := slices.MaxFunc(stacks, func(x, y hud.Stack) int { return x.Count - y.Count })
	b.portrait(a, r.Inset(3, 3).Moved(0, -2), most.Type, b.Frame().Unit(selected[0]).Owner)
	u.Bar(widget.Rect{X: r.X + 4, Y: r.Bottom() - 7, W: r.W - 8, H: 3}, most.Health, healthColour(most.Health))
	if len(selected) > 1 {
		tally(u, widget.Rect{X: r.X, Y: r.Bottom() - 23, W: r.W - 4, H: 14}, len(selected))
	}
	b.offerCard(a, s, r, most.Type, cardNote{use: "Tap: more about the selection."})
}

func showLatches(u *widget.UI, c *control.Controller, strip *widget.Rect, width float64) {
	on := c.Latches()
	if kit.FingerTile(u, strip.CutLeft(width, TileGap), widget.Named("Add"), "Add", widget.IconBox, widget.Lit.If(on.Add),
		"While this is on, taps and boxes add to the selection.").Clicked {
		on.Add = !on.Add
	}
	word, remark := "Queue", "While this is on, each order waits for those before it."
	if c.Can(order.Repeat) && !c.Can(order.Build) {
		word, remark = "Five", "While this is on, a tap orders five units, or takes five off the queue."
	}
	icon := kit.If(word == "Five", widget.IconSkip, widget.IconQueue)
	if kit.FingerTile(u, strip.CutLeft(width, 2*TileGap), widget.Named(word), word, icon, widget.Lit.If(on.Queue), remark).Clicked {
		on.Queue = !on.Queue
	}
}

// showTouchGrid is all that the selection builds, in one row that scrolls.
func (b *Board) showTouchGrid(a *app.App, r widget.Rect) {
	u, c := a.UI, b.Control
	kinds, upgrade := c.Menu(), c.NextUpgrade()
	if upgrade != rules.NoType {
		kinds = append(kinds, upgrade)
	}
	if len(kinds) == 0 {
		return
	}
	// A row that is too long ends in half a tile, which shows that there is more.
	const nameWidth = 56 // the longest word of a unit's name
	pitch := max(r.H, nameWidth) + TileGap
	if fit := (r.W + TileGap) / float64(len(kinds)); fit >= pitch-3 {
		pitch = min(fit, pitch+8)
	} else {
		pitch = r.W / (float64(int(r.W/pitch-0.5)) + 0.5)
	}
	length := float64(len(kinds))*pitch - TileGap
	name := hud.Words("grid ", kinds[0], " ", len(kinds))
	if i := slices.Index(kinds, b.Hint.Build); i >= 0 && b.Hint.Steps > 0 {
		u.Reveal(name, float64(i)*pitch, float64(i+1)*pitch, r.W)
	}
	u.Cover(widget.Rect{X: r.X - 2*TileGap, Y: r.Y, W: min(r.W, length) + 2*TileGap, H: r.H + TouchMargin})
	_, aimed := c.Aim()
	use := "Tap it, and then the map."
	if !c.Can(order.Build) {
		use = "Tap: one more. Tap it in the queue: one fewer."
	}
	u.Scroll(name, r, length, r.H, func(row widget.Rect) {
		for _, kind := range kinds {
			tile := row.CutLeft(pitch-TileGap, TileGap)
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
func (b *Board) showTouchOrders(a *app.App, free *widget.Rect, width float64) {
	u, c, h := a.UI, b.Control, &b.unfolded
	kinds, height := c.Orders(), max(widget.Finger, width-12)
	rows := int((free.H + TileGap) / (height + TileGap))
	var column widget.Rect
	cut := func() widget.Rect {
		if column.H < height {
			column = free.CutRight(width, TileGap)
		}
		tile := column.CutBottom(height, TileGap)
		u.Cover(tile.Inset(-TouchMargin, -TileGap))
		return tile
	}
	aimed, _ := c.Aim()
	for i, kind := range kinds {
		if i == rows-1 && len(kinds) > rows {
			tile := cut()
			if kit.FingerTile(u, tile, widget.Named("More orders"), "More", widget.IconMore, widget.Lit.If(h.allOrders), "All other orders").Clicked {
				h.allOrders = !h.allOrders
			}
			if !h.allOrders {
				if slices.Contains(kinds[i:], b.Hint.Order) {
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
		if !c.Can(kind) {
			u.Fill(tile, 3, widget.Surface.Fade(0.85)) // a disabled tile is made for a panel, and would fade into the map
		}
		look := widget.Lit.If(aimed == kind || c.On(kind)) | widget.Disabled.If(!c.Can(kind))
		s := kit.FingerTile(u, tile, widget.Named(name), word, orderIcon(kind), look, hud.Words(name, "\n", use))
		if b.Hint.Order == kind {
			beckon(u, tile)
		}
		if s.Clicked && (aimed != kind || !c.Disarm()) {
			c.Order(kind)
			h.allOrders = h.allOrders && !kind.IsOrder()
		}
	}
}

// showAim says what the aimed order waits for, with tiles to put it away and to confirm a building.
func (b *Board) showAim(a *app.App, free *widget.Rect) {
	u, c := a.UI, b.Control
	kind, build := c.Aim()
	if kind == order.None && !c.AimsPing() {
		return
	}
	row := free.CutBottom(widget.Finger, TileGap)
	text, colour := b.prompt(kind, build), widget.Ink
	if kind == order.Build {
		_, why := c.Cursor()
		if why != "" {
			text, colour = why, widget.Bad
		}
		look := widget.Primary | widget.Disabled.If(why != "" || !c.Dragging())
		if kit.FingerTile(u, row.CutRight(64, TileGap), widget.Named("Build here"), "Build", widget.IconCheck, look, "A tap on the building itself does the same.").Clicked {
			c.Commit()
		}
	}
	word := kit.If(c.Latches().Queue, "Done", "Cancel")
	if kit.FingerTile(u, row.CutRight(54, TileGap), widget.Named("Put away"), word, widget.IconCross, widget.Plain, "So does a tap with two fingers.").Clicked {
		c.Disarm()
	}
	kit.Banner(u, row.Middle(), text, colour, 1)
}

func (b *Board) prompt(kind order.Kind, build rules.TypeID) string {
	switch kind {
	case order.None:
		return "Tap the place to show your team"
	case order.Build:
		switch {
		case b.Control.Dragging():
			return "Drag it to move it. Tap it to build."
		case b.Setup.Rules.Type(build).OnSpot:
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
func (b *Board) showTouchQueue(a *app.App, free *widget.Rect) {
	const width = 54
	u, f := a.UI, b.Control.Frame()
	if !b.Control.Commands() || !b.Control.MayQueue() {
		return
	}
	row := free.CutBottom(widget.Finger, TileGap) // also while it is empty, or what stands above it would jump
	maker := b.Control.Maker()
	if maker == nil {
		return
	}
	batches := f.QueueOf(maker)
	u.Scroll("queue", row, float64(len(batches))*(width+TileGap)-TileGap, row.H, func(row widget.Rect) {
		for i, batch := range slices.Clone(batches) {
			tile := row.CutLeft(width, TileGap)
			s := b.queueTile(a, tile, i, batch, maker, "Tap: one fewer.")
			u.Icon(widget.Rect{X: tile.Right() - 14, Y: tile.Y + 3, W: 10, H: 10}, widget.IconMinus, widget.Bad)
			if s.Clicked {
				b.Control.Produce(batch.Type, false)
			}
		}
	})
}
