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
)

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
	if c.SetsQuotas() {
		use = lang.Text("factories.quota_tile_use", key)
		u.Outline(r, 3, 1.5, widget.Energy)
	}
	for i := range control.GridSize {
		tile := cell(kit.If(i < columns-1, i, i+1))
		if i >= len(tiles) || tiles[i] == rules.NoType {
			u.Fill(tile, 3, widget.Well.Fade(0.4))
			continue
		}
		note := cardNote{builds: true, key: actions.BuildTile.At(i + 1), use: use}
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
		later := c.AfterUpgrade() // which come behind the upgrade, so that it stays under the finger
		kinds = slices.Concat(kinds[:len(kinds)-len(later)], []rules.TypeID{upgrade}, later)
	}
	if len(kinds) == 0 {
		return
	}
	// A row that is too long ends in half a tile, which shows that there is more.
	const nameWidth = 56 // the longest word of a unit's name
	pitch := max(r.H, nameWidth) + TileGap
	lasting := len(kinds) - len(c.AfterUpgrade())
	if fit := (r.W + TileGap) / float64(lasting); fit >= pitch-3 {
		pitch = min(fit, pitch+8)
	} else {
		pitch = r.W / (float64(int(r.W/pitch-0.5)) + 0.5)
	}
	length := float64(len(kinds))*pitch - TileGap
	name := hud.Join("grid ", hud.Digits(kinds[0]), " ", hud.Digits(lasting))
	if i := slices.Index(kinds, p.Hint.Build); i >= 0 && p.Hint.Steps > 0 {
		u.Reveal(name, float64(i)*pitch, float64(i+1)*pitch, r.W)
	}
	u.Cover(widget.Rect{X: r.X - 2*TileGap, Y: r.Y, W: min(r.W, length) + 2*TileGap, H: r.H + TouchMargin})
	_, aimed := c.Aim()
	use := kit.If(c.Can(order.Build), lang.Text("console.place"), lang.Text("console.produce"))
	if c.SetsQuotas() {
		use = lang.Text("factories.quota_tile_touch")
	}
	u.Scroll(name, r, length, r.H, func(row widget.Rect) {
		for _, kind := range kinds {
			tile := row.CutLeft(pitch-TileGap, TileGap)
			if kind == upgrade {
				p.showUpgrade(a, tile, r, upgrade)
				continue
			}
			p.buildTile(a, tile, r, kind, widget.Lit.If(aimed == kind), cardNote{builds: true, use: use}, func(bool) {
				if aimed != kind || !c.Disarm() {
					c.Choose(kind, !p.lowersQuotas)
				}
			})
		}
	})
}

func (p *console) showUpgrade(a *app.App, tile, panel widget.Rect, upgrade rules.TypeID) {
	use := kit.ByDevice(a.UI, "build_grid.upgrade_use", "build_grid.upgrade_touch")
	note := cardNote{builds: true, key: actions.Upgrade, use: use}
	p.buildTile(a, tile, panel, upgrade, widget.Lit.If(p.Control.Upgrading()), note, func(start bool) {
		if start && a.UI.Input().Shift {
			p.Control.UpgradeInTurn()
		} else {
			p.Control.Upgrade(start)
		}
	})
	a.UI.Icon(widget.Rect{X: tile.Right() - 17, Y: tile.Y + 17, W: 13, H: 13}, widget.IconUpgrade, widget.Accent)
}

// upgradeWord tells a second upgrade, which would follow one that is queued, from the first.
func (p *console) upgradeWord(upgrade *rules.Unit) string {
	if p.Control.Upgrading() {
		return lang.Text("console.tier", msg.Int("Number", upgrade.Tier))
	}
	return lang.Text("build_grid.upgrade")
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
		lines = []string{p.upgradeWord(t)}
	}
	foot := face.CutBottom(float64(len(lines))*name.Size+3, 0)
	u.Fill(foot, 2, widget.Night.Fade(0.7))
	for i, line := range lines {
		u.Text(foot.Inset(0, 1).Cell(i, 1, len(lines), 0), line, name)
	}
	if quota := p.Control.Quota(kind); note.key != actions.Upgrade && (quota.Want > 0 || p.Control.SetsQuotas()) {
		showQuota(u, face, quota)
	}
	if slices.Contains(p.Control.AfterUpgrade(), kind) {
		u.Icon(widget.Rect{X: tile.X + 4, Y: tile.Y + 17, W: 11, H: 11}, widget.IconClock, widget.Accent)
		note.use = hud.Join(lang.Text("factories.after_upgrade"), "\n", note.use)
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
