package board

import (
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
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

// buildTiles are the actions of the grid, which are named once instead of in every frame.
var buildTiles = func() (all [control.GridSize]actions.Action) {
	for i := range all {
		all[i] = actions.BuildTile.At(i + 1)
	}
	return all
}()

// showGrid lays out what the selection builds as its keys lie on the keyboard. The upgrade ends the top row, under U.
func (p *console) showGrid(a *app.App, r widget.Rect) {
	const columns = 7
	u, c := a.UI, p.Control
	tiles, upgrade := c.Grid(), c.NextUpgrade()
	if len(tiles) == 0 {
		if upgrade != rules.NoType {
			r = r.CutLeft(ConsoleHeight, 0)
			u.Panel(r)
			p.showUpgrade(a, r.Inset(Inset, Inset), r, upgrade)
		}
		return
	}
	u.Panel(r)
	cell := func(i int) widget.Rect { return r.Inset(Inset, Inset).Cell(i, columns, 2, TileGap) }
	_, aimed := c.Aim()
	key := msg.Text("Key", Controls(a).QueueKey())
	use := lang.Text(kit.If[msg.Code](c.Can(order.Build), "build_grid.place_use", "build_grid.produce_use"), key)
	for i := range control.GridSize {
		tile := cell(kit.If(i < columns-1, i, i+1))
		if i >= len(tiles) {
			u.Fill(tile, 3, widget.Well.Fade(0.4))
			continue
		}
		note := cardNote{builds: true, key: buildTiles[i], use: use}
		p.buildTile(a, tile, r, tiles[i], widget.Lit.If(aimed == tiles[i]), note, func(add bool) { c.Choose(tiles[i], add) })
	}
	if upgrade != rules.NoType {
		p.showUpgrade(a, cell(columns-1), r, upgrade)
	} else {
		u.Fill(cell(columns-1), 3, widget.Well.Fade(0.4))
	}
}

// showTouchGrid is all that the selection builds, in one row that scrolls.
func (p *console) showTouchGrid(a *app.App, r widget.Rect) {
	u, c := a.UI, p.Control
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
	name := hud.Join("grid ", hud.Digits(kinds[0]), " ", hud.Digits(len(kinds)))
	if i := slices.Index(kinds, p.Hint.Build); i >= 0 && p.Hint.Steps > 0 {
		u.Reveal(name, float64(i)*pitch, float64(i+1)*pitch, r.W)
	}
	u.Cover(widget.Rect{X: r.X - 2*TileGap, Y: r.Y, W: min(r.W, length) + 2*TileGap, H: r.H + TouchMargin})
	_, aimed := c.Aim()
	use := kit.If(c.Can(order.Build), lang.Text("console.place"), lang.Text("console.produce"))
	u.Scroll(name, r, length, r.H, func(row widget.Rect) {
		for _, kind := range kinds {
			tile := row.CutLeft(pitch-TileGap, TileGap)
			if kind == upgrade {
				p.showUpgrade(a, tile, r, upgrade)
				continue
			}
			p.buildTile(a, tile, r, kind, widget.Lit.If(aimed == kind), cardNote{builds: true, use: use}, func(bool) {
				if aimed != kind || !c.Disarm() {
					c.Choose(kind, true)
				}
			})
		}
	})
}

func (p *console) showUpgrade(a *app.App, tile, panel widget.Rect, upgrade rules.TypeID) {
	use := kit.ByDevice(a.UI, "build_grid.upgrade_use", "build_grid.upgrade_touch")
	note := cardNote{builds: true, key: actions.Upgrade, use: use}
	p.buildTile(a, tile, panel, upgrade, widget.Lit.If(p.Control.Queued(upgrade) > 0), note, p.Control.Upgrade)
	a.UI.Icon(widget.Rect{X: tile.Right() - 17, Y: tile.Y + 17, W: 13, H: 13}, widget.IconUpgrade, widget.Accent)
}

// buildTile acts on a click before it paints, so that its count has the click in it.
func (p *console) buildTile(
	a *app.App, tile, panel widget.Rect, kind rules.TypeID, look widget.Look, note cardNote, act func(add bool),
) {
	u, t := a.UI, p.Setup.Rules.Type(kind)
	s, _ := u.Tile(widget.Label{ID: hud.Join("build ", t.Key)}, tile, look)
	if s.Clicked || s.RightClicked {
		act(s.Clicked)
	}
	face, name := tile.Inset(1, 1), Muted(kit.If(tile.W > 56, 10.0, 9)).In(widget.Ink).At(widget.Centre)
	p.portrait(a, face.Inset(0, 7), kind, p.Seat)
	if !u.Touch() {
		keyLabel(a, tile, note.key, widget.Accent, widget.Night.Fade(0.85))
	}
	lines := u.Lines(t.Name, face.W, name)
	lines = lines[:min(len(lines), 2)]
	if note.key == actions.Upgrade {
		lines = []string{lang.Text("build_grid.upgrade")}
	}
	foot := face.CutBottom(float64(len(lines))*name.Size+3, 0)
	u.Fill(foot, 2, widget.Night.Fade(0.7))
	for i, line := range lines {
		u.Text(foot.Inset(0, 1).Cell(i, 1, len(lines), 0), line, name)
	}
	text, style, patch := hud.Amount(t.Cost.Mass), widget.Strong(10).In(widget.Mass), widget.Night.Fade(0.6)
	if queued := p.Control.Queued(kind); queued > 0 && note.key != actions.Upgrade {
		text = times(int(queued))
		style, patch = widget.Strong(11).In(widget.Night), widget.Accent
	}
	badge := face.CutTop(13, 0)
	badge = badge.CutRight(u.Width(text, style)+4, 0)
	u.Fill(badge, 2, patch)
	u.Text(badge, text, style.At(widget.Centre))
	if p.Hint.Build == kind {
		highlight(u, tile)
	}
	p.offerCard(a, s, widget.Rect{X: tile.X, Y: panel.Y, W: tile.W, H: panel.H}, kind, note)
}

// showQueue shows what the first selected building that has a queue will make, and the grid's page if it has several.
func (p *console) showQueue(a *app.App, r widget.Rect) {
	const width, caption = 46, 56
	u, f := a.UI, p.Control.Frame()
	if page, pages := p.Control.Pages(); pages > 1 {
		tile := r.CutRight(76, TileGap)
		s, ink := u.Tile(widget.Label{ID: "Page"}, tile, widget.Plain)
		text := hud.Join(a.Keys.Name(actions.NextBuildPage), "  ", hud.Digits(page+1), "/", hud.Digits(pages))
		u.Text(tile, text, widget.Strong(12).In(ink).At(widget.Centre))
		if s.Clicked {
			p.Control.TurnPage()
		}
	}
	maker := p.Control.Maker()
	if maker == nil {
		return
	}
	r.W = min(r.W, caption+float64(len(f.QueueOf(maker)))*(width+TileGap)+1)
	u.Panel(r)
	u.Text(r.CutLeft(caption, 0), lang.Text("build_grid.queue"), Muted(12).At(widget.Centre))
	r = r.Inset(0, 2)
	for i, batch := range f.QueueOf(maker) {
		if r.W < width {
			break
		}
		p.queueTile(a, r.CutLeft(width, TileGap), i, batch, maker)
	}
}

// queueTile is a batch of a queue. A click adds a unit to it, and a right click or a tap takes one off.
func (p *console) queueTile(a *app.App, tile widget.Rect, i int, batch view.Batch, maker *view.Unit) {
	u := a.UI
	s, _ := u.Tile(widget.Label{ID: hud.Join("queue ", hud.Digits(i+1))}, tile, widget.Plain)
	p.portrait(a, tile.Inset(2, 2).Moved(-5, 0), batch.Type, p.Seat)
	tally(u, tile.Inset(3, 0).Moved(0, 5), int(batch.Count))
	if i == 0 {
		u.Bar(FootBar(tile, 2, 4), float64(maker.Progress)/float64(view.Full), widget.Accent)
	}
	p.offerCard(a, s, tile, batch.Type, cardNote{use: kit.ByDevice(u, "build_grid.queue_use", "console.queue_touch")})
	if u.Touch() {
		u.Icon(widget.Rect{X: tile.Right() - 14, Y: tile.Y + 3, W: 10, H: 10}, widget.IconMinus, widget.Bad)
	}
	if s.Clicked || s.RightClicked {
		p.Control.Produce(batch.Type, s.Clicked && !u.Touch())
	}
}

// showTouchQueue is the queue of the first selected building that has one. A tap takes off it.
func (p *console) showTouchQueue(a *app.App, free *widget.Rect) {
	const width = 54
	u, f := a.UI, p.Control.Frame()
	if !p.Control.Commands() || !p.Control.MayQueue() {
		return
	}
	row := free.CutBottom(widget.Finger, TileGap) // also while it is empty, or what stands above it would jump
	maker := p.Control.Maker()
	if maker == nil {
		return
	}
	batches := f.QueueOf(maker)
	u.Scroll("queue", row, float64(len(batches))*(width+TileGap)-TileGap, row.H, func(row widget.Rect) {
		for i, batch := range slices.Clone(batches) {
			p.queueTile(a, row.CutLeft(width, TileGap), i, batch, maker)
		}
	})
}
