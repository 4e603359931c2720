package board

import (
	"cmp"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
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
	// One for idle units steps through them, and has an action for all of them.
	idle          func(*control.Controller) []order.UnitID
	all           actions.Action
	tip, touchTip msg.Code // say what else it does
}

type controller = control.Controller

var shortcuts = [...]shortcut{
	{name: "shortcut.commander", percent: 36, icon: widget.IconStar, key: actions.Commander},
	{"shortcut.army", 20, widget.IconArmy, actions.WholeArmy, nil, "", "select.army_tip", "select.army_tip_touch"},
	{
		"shortcut.engineer", 22, widget.IconRepair, actions.IdleEngineer,
		(*controller).Idle, actions.AllIdleEngineers, "select.idle_tip", "select.idle_tip_touch",
	},
	{
		"shortcut.factory", 22, widget.IconFactory, actions.IdleFactory,
		(*controller).IdleFactories, actions.AllIdleFactories, "select.idle_tip", "select.idle_tip_touch",
	},
}

// showShortcuts is a row of those tiles, or on a phone two.
func (b *Board) showShortcuts(a *app.App, l *Layout) {
	if b.Watching || b.Frame().Seat == view.Everyone {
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
		if state.Lingered {
			u.TextTooltip(state, tile, s.explain(a))
		}
		if b.Hint.Action != "" && (b.Hint.Action == s.key || b.Hint.Action == s.all) {
			highlight(u, tile)
		}
		b.pressShortcut(u, s, state)
	}
}

func (s shortcut) explain(a *app.App) string {
	name := lang.Text(s.name)
	if !a.UI.Touch() {
		name = WithKey(name, a.Keys.Name(s.key))
	}
	key := a.Keys.Name(cmp.Or(s.all, actions.ListWays))
	return hud.Join(name, "\n", kit.ByDevice(a.UI, s.tip, s.touchTip, msg.Text("Key", key)))
}

// pressShortcut leaves the camera alone for a double click: all idle units are wanted for what the player looks at.
func (b *Board) pressShortcut(u *widget.UI, s shortcut, state widget.State) {
	switch {
	case otherClick(u, state):
		b.Control.Do(cmp.Or(s.all, actions.ListWays))
	case !state.Clicked:
	case s.all == "":
		b.Control.Do(s.key)
	case b.Control.DoOnceOrTwice(s.key, s.all):
		b.GoTo(b.beforeClick)
	default:
		b.beforeClick = b.Viewpoint()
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
