package board

import (
	"cmp"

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
	"github.com/ackack-rts/ackack/sim/view"
)

// keyLabel prints a tile's key in its corner, on a patch of a colour. It reports whether the name is a long one.
func keyLabel(a *app.App, tile widget.Rect, key control.Key, ink, patch widget.Colour) (long bool) {
	name, style := a.Keys.Name(key), widget.Strong(10).In(ink)
	if long = a.UI.Width(name, style) > tile.W/3; long {
		style = widget.Style{Size: 9, Colour: ink}
		style.Size = max(8, min(9, 9*(tile.W-4)/a.UI.Width(name, style)))
	}
	width := min(a.UI.Width(name, style), tile.W-2)
	pad := min(3, (tile.W-2-width)/2)
	r := widget.Rect{X: tile.X + 1, Y: tile.Y + 1, W: width + 2*pad, H: style.Size + 3}
	a.UI.Fill(r, 2, patch)
	a.UI.Text(r.Inset(pad, 0), name, style)
	return long
}

// orderWord is an order's name as far as a tile has room for it.
func orderWord(kind order.Kind) string {
	command := commands.Of(kind)
	return lang.Text(cmp.Or(command.ShortName, command.Name))
}

// beckon draws the eye to the tile that a hint is about.
func beckon(u *widget.UI, tile widget.Rect) {
	u.Fill(tile, 3, widget.Accent.Fade(0.3*u.Pulse()))
	u.Outline(tile.Inset(-2, -2), 5, 3, widget.Accent.Mix(widget.White, u.Pulse()))
	tip := widget.Point{X: tile.Middle().X, Y: tile.Y - 9 - 5*u.Pulse()}
	u.Icon(tip.Around(24), widget.IconDown, widget.Night)
	u.Icon(tip.Around(18), widget.IconDown, widget.Accent)
}

// showOrders has each command in a place of its own, so that the hand learns where it is.
func (b *Board) showOrders(a *app.App, r widget.Rect) {
	u, c := a.UI, b.Control
	u.Panel(r)
	u.Cover(r.Inset(-Margin, 0))
	var columns, rows int
	for _, command := range commands.All {
		columns, rows = max(columns, command.Tile.Column+1), max(rows, command.Tile.Row+1)
	}
	aimed, _ := c.Aim()
	for i := range columns * rows {
		kind := b.commandOn(commands.Tile{Column: i % columns, Row: i / columns})
		if kind == order.None {
			continue
		}
		name, use := hud.Explain(kind)
		tile := r.Inset(Inset, Inset).Cell(i, columns, rows, TileGap)
		can := c.Can(kind)
		s, ink := u.Tile(widget.Named(name), tile, widget.Disabled.If(!can)|widget.Lit.If(aimed == kind || c.On(kind)))
		face := tile
		if !can {
			ink = ink.Fade(0.45)
		} else if keyLabel(a, tile, control.KeyOf(kind), widget.Accent.Mix(widget.Muted, 0.25), 0) {
			face.CutTop(12, 0)
		}
		kit.SignTile(u, face, orderIcon(kind), orderWord(kind), ink)
		if can && b.Hint.Order == kind {
			beckon(u, tile)
		}
		if s.Lingered {
			showOrderCard(a, widget.Rect{X: tile.X, Y: r.Y, W: tile.W, H: r.H}, name, use, control.KeyOf(kind))
		}
		if s.Clicked {
			c.Order(kind)
		}
	}
}

// commandOn returns the first of a tile's commands that the selection heeds, or else the first, or None.
func (b *Board) commandOn(tile commands.Tile) (first order.Kind) {
	for _, command := range commands.All {
		if command.Tile != tile {
			continue
		}
		if b.Control.Can(command.Kind) {
			return command.Kind
		}
		first = cmp.Or(first, command.Kind)
	}
	return first
}

// showGrid lays out what the selection builds as its keys lie on the keyboard. The upgrade ends the top row, under U.
func (b *Board) showGrid(a *app.App, r widget.Rect) {
	const columns = 7
	u, c := a.UI, b.Control
	tiles, upgrade := c.Grid(), c.NextUpgrade()
	if len(tiles) == 0 {
		if upgrade != rules.NoType {
			r = r.CutLeft(ConsoleHeight, 0)
			u.Panel(r)
			b.showUpgrade(a, r.Inset(Inset, Inset), r, upgrade)
		}
		return
	}
	u.Panel(r)
	cell := func(i int) widget.Rect { return r.Inset(Inset, Inset).Cell(i, columns, 2, TileGap) }
	_, aimed := c.Aim()
	queue := Controls(a).QueueKey()
	use := lang.Text("build_grid.place_use", msg.Text("Key", queue))
	if !c.Can(order.Build) {
		use = lang.Text("build_grid.produce_use", msg.Text("Key", queue))
	}
	for i, key := range control.GridKeys() {
		tile := cell(kit.If(i < columns-1, i, i+1))
		if i >= len(tiles) {
			u.Fill(tile, 3, widget.Well.Fade(0.4))
			continue
		}
		note := cardNote{builds: true, key: key, use: use}
		b.buildTile(a, tile, r, tiles[i], widget.Lit.If(aimed == tiles[i]), note, func(add bool) { c.Choose(tiles[i], add) })
	}
	if upgrade != rules.NoType {
		b.showUpgrade(a, cell(columns-1), r, upgrade)
	} else {
		u.Fill(cell(columns-1), 3, widget.Well.Fade(0.4))
	}
}

func (b *Board) showUpgrade(a *app.App, tile, panel widget.Rect, upgrade rules.TypeID) {
	use := kit.Say(a.UI, lang.Text("build_grid.upgrade_use"), lang.Text("build_grid.upgrade_touch"))
	note := cardNote{builds: true, key: control.KeyUpgrade, use: use}
	b.buildTile(a, tile, panel, upgrade, widget.Lit.If(b.Control.Queued(upgrade) > 0), note, b.Control.Upgrade)
	a.UI.Icon(widget.Rect{X: tile.Right() - 17, Y: tile.Y + 17, W: 13, H: 13}, widget.IconUpgrade, widget.Accent)
}

// buildTile acts on a click before it paints, so that its count has the click in it.
func (b *Board) buildTile(a *app.App, tile, panel widget.Rect, kind rules.TypeID, look widget.Look, note cardNote, act func(add bool)) {
	u, t := a.UI, b.Setup.Rules.Type(kind)
	s, _ := u.Tile(widget.Named(hud.Words("build ", t.Key)), tile, look)
	if s.Clicked || s.RightClicked {
		act(s.Clicked)
	}
	face, name := tile.Inset(1, 1), widget.Style{Size: kit.If(tile.W > 56, 10.0, 9), Colour: widget.Ink, Align: widget.Centre}
	b.portrait(a, face.Inset(0, 7), kind, b.Seat)
	if !u.Touch() {
		keyLabel(a, tile, note.key, widget.Accent, widget.Night.Fade(0.85))
	}
	lines := u.Lines(t.Name, face.W, name)
	lines = lines[:min(len(lines), 2)]
	if note.key == control.KeyUpgrade {
		lines = []string{lang.Text("build_grid.upgrade")}
	}
	foot := face.CutBottom(float64(len(lines))*name.Size+3, 0)
	u.Fill(foot, 2, widget.Night.Fade(0.7))
	for i, line := range lines {
		u.Text(foot.Inset(0, 1).Cell(i, 1, len(lines), 0), line, name)
	}
	text, style, patch := hud.Amount(t.Cost.Mass), widget.Strong(10).In(widget.Mass), widget.Night.Fade(0.6)
	if queued := b.Control.Queued(kind); queued > 0 && note.key != control.KeyUpgrade {
		text, style, patch = hud.Words("×", queued), widget.Strong(11).In(widget.Night), widget.Accent
	}
	badge := face.CutTop(13, 0)
	badge = badge.CutRight(u.Width(text, style)+4, 0)
	u.Fill(badge, 2, patch)
	u.Text(badge, text, style.At(widget.Centre))
	if b.Hint.Build == kind {
		beckon(u, tile)
	}
	b.offerCard(a, s, widget.Rect{X: tile.X, Y: panel.Y, W: tile.W, H: panel.H}, kind, note)
}

// showQueue shows what the first selected building that has a queue will make, and the grid's page if it has several.
func (b *Board) showQueue(a *app.App, r widget.Rect) {
	const width, caption = 46, 56
	u, f := a.UI, b.Control.Frame()
	if page, pages := b.Control.Pages(); pages > 1 {
		tile := r.CutRight(76, TileGap)
		s, ink := u.Tile(widget.Named("Page"), tile, widget.Plain)
		u.Text(tile, hud.Words(a.Keys.Name(control.KeyPage), "  ", page+1, "/", pages), widget.Strong(12).In(ink).At(widget.Centre))
		if s.Clicked {
			b.Control.TurnPage()
		}
	}
	maker := b.Control.Maker()
	if maker == nil {
		return
	}
	r.W = min(r.W, caption+float64(len(f.QueueOf(maker)))*(width+TileGap)+1)
	u.Panel(r)
	style := widget.Style{Size: 12, Colour: widget.Muted, Align: widget.Centre}
	u.Text(r.CutLeft(caption, 0), lang.Text("build_grid.queue"), style)
	r = r.Inset(0, 2)
	for i, batch := range f.QueueOf(maker) {
		if r.W < width {
			break
		}
		s := b.queueTile(a, r.CutLeft(width, TileGap), i, batch, maker, lang.Text("build_grid.queue_use"))
		if s.Clicked || s.RightClicked {
			b.Control.Produce(batch.Type, s.Clicked)
		}
	}
}

func (b *Board) queueTile(a *app.App, tile widget.Rect, i int, batch view.Batch, maker *view.Unit, use string) widget.State {
	u := a.UI
	s, _ := u.Tile(widget.Named(hud.Words("queue ", i+1)), tile, widget.Plain)
	b.portrait(a, tile.Inset(2, 2).Moved(-5, 0), batch.Type, b.Seat)
	tally(u, tile.Inset(3, 0).Moved(0, 5), int(batch.Count))
	if i == 0 {
		u.Bar(widget.Rect{X: tile.X + 2, Y: tile.Bottom() - 4, W: tile.W - 4, H: 2}, float64(maker.Progress)/float64(view.Full), widget.Accent)
	}
	b.offerCard(a, s, tile, batch.Type, cardNote{use: use})
	return s
}
