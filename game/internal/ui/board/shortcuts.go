package board

import (
	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// shortcut is a tile that selects the commander, the army, an idle engineer or an idle factory.
type shortcut struct {
	name    msg.Code
	percent float64 // of the row
	icon    widget.Icon
	key     actions.Action
	idle    func(*control.Controller) []order.UnitID // or nil
	pick    func(*control.Controller)
}

type controller = control.Controller

var shortcuts = [...]shortcut{
	{"shortcut.commander", 36, widget.IconStar, actions.Commander, nil, (*controller).SelectCommander},
	{"shortcut.army", 20, widget.IconArmy, actions.WholeArmy, nil, (*controller).SelectArmy},
	{"shortcut.engineer", 22, widget.IconRepair, actions.IdleEngineer, (*controller).Idle, (*controller).SelectIdle},
	{
		"shortcut.factory", 22, widget.IconFactory, actions.IdleFactory,
		(*controller).IdleFactories, (*controller).SelectIdleFactory,
	},
}

// showShortcuts is a row of those tiles, or on a phone two.
func (b *Board) showShortcuts(a *app.App, l *Layout) {
	if b.Frame().Seat == view.Everyone {
		return
	}
	u, row := a.UI, l.shortcuts
	share := (row.W - 3*TileGap) / 100
	if !l.Touch {
		u.Cover(row.Inset(0, -Margin))
	}
	for i, s := range shortcuts {
		label, width := widget.Say(s.name), kit.If(l.Touch, widget.Finger, s.percent*share)
		if l.Touch && (i == 0 || i == 2 && !l.Tablet) {
			row, width = l.shortcuts.CutTop(widget.Finger, TileGap), kit.If(l.Tablet, 61.0, 58)
		}
		tile, word, idle := row.CutLeft(width, TileGap), label.Text, 0
		if s.idle != nil {
			idle = len(s.idle(b.Control))
			word = lang.Text("shortcut.idle", msg.Count(min(idle, 99)))
		}
		if s.key == actions.Commander {
			b.showCommanderTile(a, tile)
			continue
		}
		state, ink := u.Tile(label, tile, widget.Lit.If(idle > 0))
		kit.SignTile(u, kit.If(l.Touch, tile.Centred(tile.W, 36), tile), s.icon, word, ink)
		u.TextTooltip(state, tile, kit.If(l.Touch, label.Text, WithKey(label.Text, a.Keys.Name(s.key))))
		if b.Hint.Action == s.key {
			highlight(u, tile)
		}
		if state.Clicked {
			s.pick(b.Control)
		}
	}
}

// showGroups has a tile for each control group, and one that makes the next.
func (b *Board) showGroups(u *widget.UI, row widget.Rect) {
	const columns = 6
	free, shown := -1, 0
	for i := range control.Groups {
		if n := (i + 1) % control.Groups; len(b.Control.Group(n)) > 0 {
			b.showGroup(u, rising(row, shown, columns), n)
			shown++
		} else if free < 0 {
			free = n
		}
	}
	if free < 0 || len(b.Control.Selection()) < 2 {
		return
	}
	tip := lang.Text("shortcut.new_group_tip", msg.Int("Number", free))
	if kit.IconTile(u, rising(row, shown, columns), widget.Say("shortcut.new_group"), widget.IconPlus, tip) {
		b.Control.SetGroup(free)
	}
}

// showTouchGroups keeps each group in a place of its own, as far as they fit.
func (b *Board) showTouchGroups(u *widget.UI, r widget.Rect) {
	columns, rows := int((r.W+TileGap)/FingerPitch), int((r.H+TileGap)/FingerPitch)
	r.H = float64(rows)*FingerPitch - TileGap
	offered := !b.Control.Commands()
	for i := range min(columns*rows, control.Groups) {
		n, tile := (i+1)%control.Groups, r.Cell(i, columns, rows, TileGap)
		if len(b.Control.Group(n)) > 0 {
			b.showGroup(u, tile, n)
		} else if !offered {
			offered = true
			create := Tile{widget.IconPlus, "shortcut.group_word", "shortcut.new_group", "shortcut.new_group_touch"}
			if create.Show(u, tile, widget.Plain) {
				b.Control.SetGroup(n)
			}
		}
	}
}

func (b *Board) showGroup(u *widget.UI, tile widget.Rect, n int) {
	s, ink := u.Tile(widget.Label{ID: hud.Join("Group ", hud.Digits(n))}, tile, widget.Plain)
	u.TextTooltip(s, tile, kit.ByDevice(u, "shortcut.group", "shortcut.group_touch", msg.Int("Number", n)))
	face := tile.Centred(tile.W, stripHeight)
	u.Text(face.CutTop(20, 0).Moved(0, 1), hud.Digits(n), widget.Strong(13).In(widget.Accent).At(widget.Centre))
	u.Text(face.Moved(0, -2), times(len(b.Control.Group(n))), Muted(10).In(ink).At(widget.Centre))
	if s.Clicked {
		b.Control.RecallGroup(n)
	} else if s.RightClicked || s.Held && u.Gesture().Lifted(gesture.Hold) {
		b.Control.SetGroup(n)
	}
}

func times(n int) string { return hud.Join("×", hud.Digits(n)) }

// highlight draws the eye to the tile that a hint is about.
func highlight(u *widget.UI, tile widget.Rect) {
	u.Fill(tile, 3, widget.Accent.Fade(0.3*u.Pulse()))
	u.Outline(tile.Inset(-2, -2), 5, 3, widget.Accent.Mix(widget.White, u.Pulse()))
	tip := widget.Point{X: tile.Middle().X, Y: tile.Y - 9 - 5*u.Pulse()}
	u.Icon(tip.Around(24), widget.IconDown, widget.Night)
	u.Icon(tip.Around(18), widget.IconDown, widget.Accent)
}
