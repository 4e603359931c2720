package board

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// keyLabel prints a tile's key in its corner, on a patch of a colour. It reports whether the name is a long one.
func keyLabel(a *app.App, tile widget.Rect, key actions.Action, ink, patch widget.Colour) (long bool) {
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
		p.showTile(a, tile, widget.Rect{X: tile.X, Y: r.Y, W: tile.W, H: r.H}, p.commandTile(kind))
	}
}

// actionTile is how a command or a tool shows in this frame, for a mouse or for fingers.
type actionTile struct {
	action actions.Action
	kind   order.Kind // of a command
	name   msg.Code
	icon   widget.Icon
	word   string
	look   widget.Look
}

func (p *console) commandTile(kind order.Kind) actionTile {
	icon, word := p.orderFace(kind)
	name := commands.Of(kind).Name
	if p.turnsBlueprint(kind) {
		icon, word, name = turnBlueprint.Icon, lang.Text(turnBlueprint.Word), turnBlueprint.Name
	}
	return actionTile{actions.Of(kind), kind, name, icon, word, p.orderLook(kind)}
}

func (p *console) press(t actionTile) {
	if t.kind != order.None {
		p.Control.PressTile(t.kind)
	} else {
		p.Control.Do(t.action)
	}
}

func (p *console) use(u *widget.UI, t actionTile) string {
	if t.kind != order.None {
		return p.orderUse(u, t.kind)
	}
	row := t.action.Row()
	return kit.ByDevice(u, row.Use, cmp.Or(row.TouchUse, row.Use))
}

// showTile is for the mouse. Its tooltip shows beside an anchor.
func (p *console) showTile(a *app.App, r, anchor widget.Rect, t actionTile) {
	const width = 230
	u, enabled := a.UI, t.look&widget.Disabled == 0
	s, ink := u.Tile(widget.Say(t.name), r, t.look)
	if s.Clicked {
		p.press(t)
	}
	if enabled {
		showKeyedFace(a, r, t, ink)
	} else {
		kit.SignTile(u, r, t.icon, t.word, ink.Fade(0.45))
	}
	if p.Hint.Action == t.action && enabled {
		highlight(u, r)
	}
	if s.Lingered && p.Control.Listed() == order.None {
		use := p.use(u, t)
		u.Tooltip(anchor, width, 24+u.Height(use, width, widget.Small()), func(card widget.Rect) {
			cardHead(a, card.CutTop(18, 6), lang.Text(t.name), t.action)
			u.Paragraph(&card, use, widget.Small(), 0)
		})
	}
}

// showKeyedFace keeps a tile's icon clear of a long key: below it or, where the tile is too low for that, beside it.
func showKeyedFace(a *app.App, r widget.Rect, t actionTile, ink widget.Colour) {
	const side = 14
	switch long := keyLabel(a, r, t.action, widget.Accent.Mix(widget.Muted, 0.25), 0); {
	case !long:
		kit.SignTile(a.UI, r, t.icon, t.word, ink)
	case r.H > stripHeight:
		r.CutTop(12, 0)
		kit.SignTile(a.UI, r, t.icon, t.word, ink)
	default:
		kit.SignWord(a.UI, &r, t.word, ink)
		a.UI.Icon(r.CutRight(side+4, 0).Middle().Around(side).Moved(-1, 1), t.icon, ink)
	}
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

// touchTiles returns the commands and the tools that apply to the selection. They are good until the next call.
func (p *console) touchTiles() []actionTile {
	p.tiles = p.tiles[:0]
	for _, kind := range p.Control.Orders() {
		if p.offers(kind) {
			p.tiles = append(p.tiles, p.commandTile(kind))
		}
	}
	for _, t := range tools {
		if t.applies(p.Board) {
			p.tiles = append(p.tiles, p.toolTile(t))
		}
	}
	return p.tiles
}

// showTouchOrders stacks them at the right, the most used at the bottom. What does not fit unfolds beside them.
func (p *console) showTouchOrders(u *widget.UI, free *widget.Rect, width float64) {
	c := p.Control
	tiles, height := p.touchTiles(), max(widget.Finger, width-12)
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
	for i, t := range tiles {
		if i == rows-1 && len(tiles) > rows {
			tile, more := cut(), Tile{widget.IconMore, "console.more", "console.more_orders", "console.more_tip"}
			p.allOrders = p.allOrders != more.Show(u, tile, widget.Lit.If(p.allOrders))
			if !p.allOrders {
				if slices.ContainsFunc(tiles[i:], func(t actionTile) bool { return t.action == p.Hint.Action }) {
					highlight(u, tile)
				}
				return
			}
		}
		tile, label := cut(), widget.Say(t.name)
		if t.kind == order.Pause {
			t.word = lang.Text("console.suspend") // the match's Pause is close by
		}
		if t.look&widget.Disabled != 0 {
			u.Fill(tile, 3, widget.Surface.Fade(0.85)) // a disabled tile is made for a panel, and would fade into the map
		}
		s := kit.FingerTile(u, tile, label, t.word, t.icon, t.look, hud.Join(label.Text, "\n", p.use(u, t)))
		if p.Hint.Action == t.action {
			highlight(u, tile)
		}
		if s.Clicked && (aimed != t.kind || aimed == order.None || !c.Disarm()) {
			p.press(t)
			p.allOrders = p.allOrders && !p.aiming()
		}
	}
}

// showAim says what the aimed order waits for, with tiles to put it away and to confirm a building.
func (p *console) showAim(u *widget.UI, free *widget.Rect) {
	c := p.Control
	kind, _ := c.Aim()
	if kind == order.None && !c.AimsPing() {
		return
	}
	row := free.CutBottom(widget.Finger, TileGap)
	_, why := c.Cursor()
	if kind == order.Build {
		look := widget.Primary | widget.Disabled.If(why != "" || !c.Dragging())
		confirm := Tile{widget.IconCheck, "console.build", "console.build_here", "console.build_tip"}
		tile := row.CutRight(64, TileGap)
		u.Fill(tile, 3, widget.Surface.Fade(0.85)) // or it would fade into the map while it is disabled
		if confirm.Show(u, tile, look) {
			c.Commit()
		}
	}
	word := kit.If[msg.Code](c.Latches().Queue || c.AimsPing(), "console.done", "kit.cancel")
	disarm := Tile{widget.IconCross, word, "console.put_away", "console.put_away_tip"}
	if disarm.Show(u, row.CutRight(54, TileGap), widget.Plain) {
		c.Disarm()
	}
	if kind == order.Build {
		p.showPlacing(u, row, free, why)
	} else {
		kit.Banner(u, row.Middle(), lang.Text(cmp.Or(prompts[kind], "console.aim_place")), widget.Ink, 1)
	}
}

// prompts say what an aimed order waits for. A ping is aimed as no order.
var prompts = map[order.Kind]msg.Code{
	order.None: "console.aim_ping", order.Attack: "console.aim_attack",
	order.Guard: "console.aim_guard", order.Repair: "console.aim_repair", order.Reclaim: "console.aim_reclaim",
	order.SetTarget: "console.aim_target", order.Retreat: "console.aim_retreat",
	order.CopyFactory: "factories.aim_model",
}
