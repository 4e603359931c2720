package board

import (
	"cmp"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/order"
)

// trayColumns is how many tiles the tray, and a list of values, have in a row.
const trayColumns = 4

// rising returns the i-th tile of rows that grow upwards from a first one.
func rising(row widget.Rect, i, columns int) widget.Rect {
	return row.Cell(i%columns, columns, 1, TileGap).Moved(0, -float64(i/columns)*(row.H+TileGap))
}

// showTray has the tools and the commands without a place in the grid, as far as they apply. It returns its top.
func (p *console) showTray(a *app.App, row widget.Rect) (top float64) {
	top = row.Y
	shown := 0
	next := func() widget.Rect {
		tile := rising(row, shown, trayColumns)
		a.UI.Cover(tile.Inset(-TileGap, -Margin))
		top = tile.Y
		shown++
		return tile
	}
	for _, command := range commands.All {
		if command.Tile == commands.Tray && p.Control.Takes(command.Kind) && p.offers(command.Kind) {
			tile := next()
			p.showTile(a, tile, tile, p.commandTile(command.Kind))
		}
	}
	for _, t := range tools {
		if t.applies(p.Board) {
			tile := next()
			p.showTile(a, tile, tile, p.toolTile(t))
		}
	}
	return top
}

// orderFace returns what a command's tile shows: for a choice, the selection's value.
func (p *console) orderFace(kind order.Kind) (widget.Icon, string) {
	command := commands.Of(kind)
	word := lang.Text(cmp.Or(command.ShortName, command.Name))
	if command.Choice == nil {
		return icons[command.Icon], word
	}
	value, mixed := p.Control.Chosen(kind)
	if mixed {
		return icons[command.Icon], lang.Text("console.mixed")
	}
	option := command.Choice.Option(value)
	return icons[cmp.Or(option.Icon, command.Icon)], cmp.Or(option.Word, word)
}

// isSet reports whether a command is switched on, or has been given another value than its default.
func (p *console) isSet(kind order.Kind) bool {
	choice := commands.Of(kind).Choice
	if choice == nil {
		return p.Control.On(kind)
	}
	value, mixed := p.Control.Chosen(kind)
	return kind != order.TurnDoor && (mixed || value != choice.Values[0]) // no side is a door's usual one
}

// orderUse explains a command, and for a choice the value that the selection has.
func (p *console) orderUse(u *widget.UI, kind order.Kind) string {
	command := commands.Of(kind)
	use := commandUse(u, command)
	if command.Choice == nil {
		return use
	}
	if p.turnsBlueprint(kind) {
		return lang.Text(turnBlueprint.Tip)
	}
	value, mixed := p.Control.Chosen(kind)
	if mixed {
		return hud.Join(use, "\n", lang.Text("console.mixed_tip"))
	}
	option := command.Choice.Option(value)
	return hud.Join(use, "\n", cmp.Or(option.Use, option.Name))
}

// commandUse explains a command, for what the player has in hand.
func commandUse(u *widget.UI, command commands.Command) string {
	return kit.ByDevice(u, command.Use, cmp.Or(command.TouchUse, command.Use))
}

// showList has a tile for each value of the command whose list is open. It cuts its room off the bottom of free.
func (p *console) showList(u *widget.UI, free *widget.Rect) {
	const width = trayColumns*70 + 2*Margin
	kind := p.Control.Listed()
	if kind == order.None {
		return
	}
	command := commands.Of(kind)
	values, title := command.Choice.Values, lang.Text(command.Choice.Listed)
	rows := (len(values) + trayColumns - 1) / trayColumns
	r := free.CutBottom(float64(rows)*FingerPitch-TileGap+20+2*Margin, TileGap)
	r = kit.If(u.Touch(), r.CutRight, r.CutLeft)(min(width, r.W), 0)
	u.Panel(r)
	r = r.Inset(Margin, Margin)
	u.Text(r.CutTop(16, 4).Inset(4, 0), title, widget.Small().In(widget.Ink))
	chosen, mixed := p.Control.Chosen(kind)
	u.Scope(command.Setting)
	defer u.Scope("")
	for i, value := range values {
		option, look := command.Choice.Option(value), widget.Lit.If(value == chosen && !mixed)
		tile, icon := r.Cell(i, trayColumns, rows, TileGap), icons[cmp.Or(option.Icon, command.Icon)]
		label := widget.Label{ID: hud.Digits(value), Text: option.Name}
		if kit.FingerTile(u, tile, label, option.Name, icon, look, option.Use).Clicked {
			p.Control.SetChoice(kind, value)
			p.allOrders = p.allOrders && !p.aiming()
		}
	}
}

func (p *console) aiming() bool {
	aimed, _ := p.Control.Aim()
	return aimed != order.None
}
