package board

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// keyLabel prints a tile's key in its corner, on a patch of a colour. It reports whether the name is a long one.
func keyLabel(a *app.App, tile widget.Rect, key control.Key, ink, patch widget.Colour) (long bool) {
	name, style := a.Keys.Name(key), widget.Strong(10).In(ink)
	long = a.UI.Width(name, style) > tile.W/3
	if long {
		style = widget.Style{Size: 9, Colour: ink}
		style.Size = max(8, min(9, 9*(tile.W-4)/a.UI.Width(name, style)))
	}
	if len(name) == 1 && unicode.IsPunct(rune(name[0])) {
		style.Size = 13 // or it would be a speck
	}
	width := min(a.UI.Width(name, style), tile.W-2)
	pad := min(3, (tile.W-2-width)/2)
	r := widget.Rect{X: tile.X + 1, Y: tile.Y + 1, W: width + 2*pad, H: style.Size + 3}
	a.UI.Fill(r, 2, patch)
	a.UI.Text(r.Inset(pad, 0), name, style)
	return long
}

// showOrders has each command in a place of its own, so that the hand learns where it is.
func (p *console) showOrders(a *app.App, r widget.Rect) {
	u := a.UI
	u.Panel(r)
	u.Cover(r.Inset(-Margin, 0))
	var columns, rows int
	for _, command := range commands.All {
		columns, rows = max(columns, command.Tile.Column+1), max(rows, command.Tile.Row+1)
	}
	for i := range columns * rows {
		kind := p.commandOn(commands.Tile{Column: i % columns, Row: i / columns})
		if kind == order.None {
			continue
		}
		tile := r.Inset(Inset, Inset).Cell(i, columns, rows, TileGap)
		p.orderTile(a, tile, widget.Rect{X: tile.X, Y: r.Y, W: tile.W, H: r.H}, kind)
	}
}

// orderTile is a command's tile for the mouse. Its tooltip shows beside an anchor.
func (p *console) orderTile(a *app.App, tile, anchor widget.Rect, kind order.Kind) {
	u, takes := a.UI, p.Control.Takes(kind)
	s, ink := u.Tile(widget.Say(commands.Of(kind).Name), tile, p.orderLook(kind))
	if s.Clicked {
		p.Control.PressTile(kind)
	}
	face := tile
	if !takes {
		ink = ink.Fade(0.45)
	} else if keyLabel(a, tile, control.KeyOf(kind), widget.Accent.Mix(widget.Muted, 0.25), 0) {
		face.CutTop(12, 0)
	}
	icon, word := p.orderFace(kind)
	kit.SignTile(u, face, icon, word, ink)
	if p.Hint.Order == kind && takes {
		highlight(u, tile)
	}
	if s.Lingered && p.Control.Listed() == order.None {
		p.showOrderCard(a, anchor, kind)
	}
}

func (p *console) showOrderCard(a *app.App, anchor widget.Rect, kind order.Kind) {
	const width = 230
	name, use := lang.Text(commands.Of(kind).Name), p.orderUse(a.UI, kind)
	a.UI.Tooltip(anchor, width, 24+a.UI.Height(use, width, widget.Small()), func(r widget.Rect) {
		cardHead(a, r.CutTop(18, 6), name, control.KeyOf(kind))
		a.UI.Paragraph(&r, use, widget.Small(), 0)
	})
}

func (p *console) orderLook(kind order.Kind) widget.Look {
	aimed, _ := p.Control.Aim()
	lit := aimed == kind || p.Control.Listed() == kind || p.isSet(kind)
	return widget.Disabled.If(!p.Control.Takes(kind)) | widget.Lit.If(lit)
}

// commandOn returns the first of a tile's commands that the selection heeds, or else the first, or None.
func (p *console) commandOn(tile commands.Tile) (first order.Kind) {
	for _, command := range commands.All {
		if command.Tile != tile {
			continue
		}
		if p.Control.Can(command.Kind) {
			return command.Kind
		}
		first = cmp.Or(first, command.Kind)
	}
	return first
}

// showTouchOrders stacks them at the right, the most used at the bottom. What does not fit unfolds beside them.
func (p *console) showTouchOrders(u *widget.UI, free *widget.Rect, width float64) {
	c := p.Control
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
			tile, more := cut(), Tile{widget.IconMore, "console.more", "console.more_orders", "console.more_tip"}
			p.allOrders = p.allOrders != more.Show(u, tile, widget.Lit.If(p.allOrders))
			if !p.allOrders {
				if slices.Contains(kinds[i:], p.Hint.Order) {
					highlight(u, tile)
				}
				return
			}
		}
		command, tile := commands.Of(kind), cut()
		icon, word := p.orderFace(kind)
		if kind == order.Pause {
			word = lang.Text("console.suspend") // the match's Pause is close by
		}
		if !c.Can(kind) {
			u.Fill(tile, 3, widget.Surface.Fade(0.85)) // a disabled tile is made for a panel, and would fade into the map
		}
		label := widget.Say(command.Name)
		tip := hud.Join(label.Text, "\n", p.orderUse(u, kind))
		s := kit.FingerTile(u, tile, label, word, icon, p.orderLook(kind), tip)
		if p.Hint.Order == kind {
			highlight(u, tile)
		}
		if s.Clicked && (aimed != kind || !c.Disarm()) {
			c.PressTile(kind)
			p.allOrders = p.allOrders && !p.aiming()
		}
	}
}

// showAim says what the aimed order waits for, with tiles to put it away and to confirm a building.
func (p *console) showAim(u *widget.UI, free *widget.Rect) {
	c := p.Control
	kind, build := c.Aim()
	if kind == order.None && !c.AimsPing() {
		return
	}
	row := free.CutBottom(widget.Finger, TileGap)
	text, colour := lang.Text(p.prompt(kind, build)), widget.Ink
	if kind == order.Build {
		_, why := c.Cursor()
		if why != "" {
			text, colour = why, widget.Bad
		}
		look := widget.Primary | widget.Disabled.If(why != "" || !c.Dragging())
		confirm := Tile{widget.IconCheck, "console.build", "console.build_here", "console.build_tip"}
		if confirm.Show(u, row.CutRight(64, TileGap), look) {
			c.Commit()
		}
	}
	word := kit.If[msg.Code](c.Latches().Queue, "console.done", "kit.cancel")
	disarm := Tile{widget.IconCross, word, "console.put_away", "console.put_away_tip"}
	if disarm.Show(u, row.CutRight(54, TileGap), widget.Plain) {
		c.Disarm()
	}
	if kind == order.Build && p.Setup.Rules.Type(build).IsFactory() {
		door := commands.Of(order.TurnDoor)
		turn := Tile{icons[door.Icon], door.ShortName, "console.turn", door.Use}
		if turn.Show(u, row.CutRight(54, TileGap), widget.Plain) {
			c.Order(door.Kind)
		}
	}
	kit.Banner(u, row.Middle(), text, colour, 1)
}

// prompts say what an aimed order waits for. A ping is aimed as no order.
var prompts = map[order.Kind]msg.Code{
	order.None: "console.aim_ping", order.Build: "console.aim_build", order.Attack: "console.aim_attack",
	order.Guard: "console.aim_guard", order.Repair: "console.aim_repair", order.Reclaim: "console.aim_reclaim",
	order.SetTarget: "console.aim_target", order.Retreat: "console.aim_retreat",
}

func (p *console) prompt(kind order.Kind, build rules.TypeID) msg.Code {
	switch {
	case kind == order.Build && p.Control.Dragging():
		return "console.aim_placed"
	case kind == order.Build && p.Setup.Rules.Type(build).OnSpot:
		return "console.aim_spot"
	}
	return cmp.Or(prompts[kind], "console.aim_place")
}
