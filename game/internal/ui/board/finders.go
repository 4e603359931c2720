package board

import (
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/view"
)

// finder is a tile that selects the commander, the army, an idle engineer or an idle factory.
type finder struct {
	name, word string
	percent    float64 // of the row
	icon       widget.Icon
	key        control.Key
	look       widget.Look
	find       func(*control.Controller)
}

func (b *Board) finders() [4]finder {
	c := b.Control
	engineers, factories := len(c.Idle()), len(c.IdleFactories())
	idle := func(n int) string { return hud.Words(min(n, 99), " idle") }
	return [...]finder{
		{"Commander", "Commander", 36, widget.IconStar, control.KeyCommander, widget.Plain, (*control.Controller).SelectCommander},
		{"Army", "Army", 20, widget.IconArmy, control.KeyArmy, widget.Plain, (*control.Controller).SelectArmy},
		{"Idle engineer", idle(engineers), 22, widget.IconRepair, control.KeyIdle, widget.Lit.If(engineers > 0), (*control.Controller).SelectIdle},
		{"Idle factory", idle(factories), 22, widget.IconFactory, control.KeyFactory, widget.Lit.If(factories > 0), (*control.Controller).SelectIdleFactory},
	}
}

func (b *Board) hinted(f finder) bool {
	return b.Hint.Commander && f.key == control.KeyCommander || b.Hint.Army && f.key == control.KeyArmy
}

// ShowFinders is the row of tiles that select the commander, the army and what is idle.
func (b *Board) ShowFinders(a *app.App, r widget.Rect) {
	if b.Frame().Seat == view.Everyone {
		return
	}
	u := a.UI
	u.Cover(r.Inset(0, -Margin))
	share := (r.W - 3*TileGap) / 100
	for _, finder := range b.finders() {
		tile := r.CutLeft(finder.percent*share, TileGap)
		s, ink := u.Tile(widget.Named(finder.name), tile, finder.look)
		u.TextTooltip(s, tile, hud.Words(finder.name, "  ( ", a.Keys.Name(finder.key), " )"))
		kit.SignTile(u, tile, finder.icon, finder.word, ink)
		if b.hinted(finder) {
			beckon(u, tile)
		}
		if s.Clicked {
			finder.find(b.Control)
		}
	}
}

// ShowTouchFinders cuts those tiles off the layout's side.
func (b *Board) ShowTouchFinders(a *app.App, l *TouchLayout) {
	const commanderWidth = 58
	if b.Frame().Seat == view.Everyone {
		return
	}
	var row widget.Rect
	for i, f := range b.finders() {
		width := float64(widget.Finger)
		if i == 0 || i == 2 && !l.Roomy {
			row, width = l.Side.CutTop(widget.Finger, TileGap), commanderWidth+kit.If(l.Roomy, 3.0, 0)
		}
		tile := row.CutLeft(width, TileGap)
		if kit.FingerTile(a.UI, tile, widget.Named(f.name), f.word, f.icon, f.look, f.name).Clicked {
			f.find(b.Control)
		}
		if b.hinted(f) {
			beckon(a.UI, tile)
		}
	}
}

// showGroups has a tile for each control group, and one that makes the next.
func (b *Board) showGroups(a *app.App, r widget.Rect, raised bool) {
	const width = 38
	u, free := a.UI, -1
	if !raised {
		r.Y += ConsoleHeight + Margin
	}
	for i := 1; i <= control.Groups; i++ {
		n := i % control.Groups
		members := b.Control.Group(n)
		if len(members) == 0 {
			if free < 0 {
				free = n
			}
			continue
		}
		tile := r.CutLeft(width, 3)
		s, ink := u.Tile(widget.Named(hud.Words("Group ", n)), tile, widget.Plain)
		u.TextTooltip(s, tile, hud.Words("Group ", n, ". Right-click to make it the selection instead."))
		groupFace(u, tile, n, len(members), ink)
		if s.Clicked {
			b.Control.RecallGroup(n)
		} else if s.RightClicked {
			b.Control.SetGroup(n)
		}
	}
	if free >= 0 && len(b.Control.Selection()) > 1 &&
		kit.IconTile(u, r.CutLeft(width, 0), widget.Named("New group"), widget.IconPlus, hud.Words("Make group ", free, " of the selection (Ctrl+", free, ")")) {
		b.Control.SetGroup(free)
	}
}

// ShowTouchGroups has as many of the groups as fit, and a tile that makes the next.
func (b *Board) ShowTouchGroups(a *app.App, r widget.Rect) {
	u, c := a.UI, b.Control
	columns, rows := int((r.W+TileGap)/FingerPitch), int((r.H+TileGap)/FingerPitch)
	r.H = float64(rows)*FingerPitch - TileGap
	offered := !c.Commands()
	for i := range min(columns*rows, control.Groups) {
		n, tile := (i+1)%control.Groups, r.Cell(i, columns, rows, TileGap)
		if members := len(c.Group(n)); members > 0 {
			s, ink := u.Tile(widget.Named(hud.Words("Group ", n)), tile, widget.Plain)
			u.TextTooltip(s, tile, hud.Words("Let go to make the selection group ", n))
			groupFace(u, tile.Centred(tile.W, StripHeight), n, members, ink)
			if s.Clicked {
				c.RecallGroup(n)
			} else if s.Held && u.Gesture().Lifted(gesture.Hold) {
				c.SetGroup(n)
			}
		} else if !offered {
			offered = true
			if kit.FingerTile(u, tile, widget.Named("New group"), "Group", widget.IconPlus, widget.Plain, "Keep the selection on a tile").Clicked {
				c.SetGroup(n)
			}
		}
	}
}

func groupFace(u *widget.UI, tile widget.Rect, n, members int, ink widget.Colour) {
	u.Text(tile.CutTop(20, 0).Moved(0, 1), hud.Words(n), widget.Strong(13).In(widget.Accent).At(widget.Centre))
	u.Text(tile.Moved(0, -2), hud.Words("×", members), widget.Style{Size: 10, Colour: ink, Align: widget.Centre})
}
