package battle

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/commands"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// keyHelp lists the controls that no tile shows. Each column has lines of "keys :: what they do", and headings.
func keyHelp(a *app.App) []string {
	key := func(name string, usual control.Key) msg.Arg { return msg.Text(name, a.Keys.Name(usual)) }
	second := msg.Text("Second", a.Keys.SecondShiftName())
	zoom := msg.Text("Zoom", either(a.Settings.ScrollPans, "help.ctrl_wheel", "help.wheel"))
	queue := msg.Text("Queue", either(a.Keys.ShiftTaken, "help.hold_second", "help.shift_or_second", second))
	return []string{
		lang.Text("help.look_keys", zoom, second, msg.Text("Pan", a.Keys.PanKeys()), key("Commander", control.KeyCommander),
			key("Engineer", control.KeyIdle), key("Factory", control.KeyFactory), key("Army", control.KeyArmy)),
		lang.Text("help.order_keys", queue, msg.Text("Five", board.Controls(a).QueueKey()),
			key("Upgrade", control.KeyUpgrade), key("Page", control.KeyPage)),
		lang.Text("help.game_keys", key("Ping", control.KeyPing), key("Players", "F4"), key("Network", "F3"),
			key("Pause", "F9"), key("Slower", "Minus"), key("Faster", "Equal"),
			key("Save", "F5"), key("Load", "F8"), key("Timings", "F7")),
	}
}

const gestureRow = 28

// help is the dialog of the controls. Its second page has the commands.
type help struct{ page string }

// show reports whether the player closed it.
func (h *help) show(a *app.App) bool {
	const leastColumn = 375
	u := a.UI
	height := min(u.SheetRoom(), widget.SheetChrome+12*gestureRow+widget.RowHeight)
	r := u.Dialog(widget.Say("help.title"), kit.If(u.Touch(), 880.0, 1008), kit.If(u.Touch(), height, 540))
	footer := r.CutBottom(widget.RowHeight, widget.Gap)
	second := widget.Say("help.commands")
	kit.Tabs(u, &footer, 130, &h.page, widget.Say("help.basics"), second)
	switch narrow := r.W < 2*leastColumn; {
	case h.page == second.ID:
		showCommands(a, r, kit.If(narrow, 1, 2))
	case u.Touch():
		columns := []string{lang.Text("help.look_gestures"), lang.Text("help.order_gestures")}
		if narrow {
			columns = []string{strings.Join(columns, "\n")}
		}
		length := float64(1+strings.Count(columns[0], "\n")) * gestureRow
		u.Scroll("gestures", r, r.W, length, func(r widget.Rect) { showHelpColumns(u, r, columns) })
	default:
		showHelpColumns(u, r.Moved(0, -widget.Gap), keyHelp(a))
	}
	closed := kit.Action(u, &footer, "hud.close", widget.Primary)
	if !u.Touch() {
		u.Text(footer.Inset(widget.Gap, 0), lang.Text("help.tiles"), widget.Small())
		u.Focus("hud.close")
	}
	return closed || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF1)
}

// showCommands has a row for each command of the table: its icon, name, key and use.
func showCommands(a *app.App, r widget.Rect, columns int) {
	const height, nameWidth = 44, 160
	u, rows := a.UI, (len(commands.All)+columns-1)/columns
	u.Scroll("commands", r, r.W, float64(rows)*height, func(r widget.Rect) {
		for i, command := range commands.All {
			row := r.Cell(i/rows, columns, 1, widget.Pad).Cell(i%rows, 1, rows, 0)
			name := row.CutLeft(nameWidth, widget.Gap)
			board.CutIcon(u, &name, 18, widget.Gap, board.CommandIcon(command), widget.Ink)
			name.CutLeft(u.Text(name, lang.Text(command.Name), widget.Strong(13)), 6)
			if !u.Touch() {
				u.Keycap(name, a.Keys.Name(command.Key))
			}
			board.CentreParagraph(u, row, board.CommandUse(u, command), widget.Small())
		}
	})
}

func showHelpColumns(u *widget.UI, r widget.Rect, columns []string) {
	touch := u.Touch()
	for i, lines := range columns {
		column := r.Cell(i, len(columns), 1, widget.Gap)
		for line := range strings.SplitSeq(lines, "\n") {
			keys, does, isControl := strings.Cut(line, " :: ")
			if !isControl {
				heading := column.CutTop(kit.If(touch, gestureRow, 32.0), 0)
				u.Text(heading.Moved(0, kit.If(touch, 2.0, 3)), line, widget.Caption().In(widget.Ink))
				continue
			}
			row := column.CutTop(kit.If(touch, gestureRow, 27.0), 0)
			width := u.Keycap(row, keys)
			row.CutLeft(kit.If(touch, 96, max(112, width+6)), 0)
			u.Text(row, does, board.Muted(13))
		}
	}
}
