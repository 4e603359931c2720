package help

import (
	"strings"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

const gestureRow = 28

// basics lists the controls that no tile shows. Each column has lines of "keys :: what they do", and headings.
func basics(a *app.App) []string {
	if a.UI.Touch() {
		return []string{lang.Text("help.look_gestures"), lang.Text("help.order_gestures")}
	}
	key := func(name string, action actions.Action) msg.Arg { return msg.Text(name, a.Keys.Name(action)) }
	second := msg.Text("Second", a.Keys.SecondShiftName())
	zoom := msg.Text("Zoom", lang.Text(kit.If[msg.Code](a.Settings.ScrollPans, "help.ctrl_wheel", "help.wheel")))
	queue := lang.Text(kit.If[msg.Code](a.Keys.ShiftTaken, "help.hold_second", "help.shift_or_second"), second)
	return []string{
		lang.Text("help.look_keys", zoom, second, msg.Text("Pan", a.Keys.PanKeys()),
			key("Store", actions.StoreGroup.At(1)), key("Recall", actions.Group.At(1)), key("Commander", actions.Commander),
			key("Engineer", actions.IdleEngineer), key("Factory", actions.IdleFactory), key("Army", actions.WholeArmy)),
		lang.Text("help.order_keys", msg.Text("Queue", queue), msg.Text("Five", board.Controls(a).QueueKey()),
			key("Upgrade", actions.Upgrade), key("Page", actions.NextBuildPage)),
		lang.Text("help.game_keys", key("Ping", actions.Ping), key("Players", actions.Players),
			key("Network", actions.Network), key("Pause", actions.Pause), key("Slower", actions.Slower),
			key("Faster", actions.Faster), key("Save", actions.QuickSave), key("Load", actions.QuickLoad),
			key("Timings", actions.Timings)),
	}
}

func showBasics(a *app.App, r widget.Rect, narrow bool) {
	u, columns := a.UI, basics(a)
	if !u.Touch() {
		showColumns(u, r.Moved(0, -widget.Gap), columns)
		return
	}
	if narrow {
		columns = []string{strings.Join(columns, "\n")}
	}
	length := float64(1+strings.Count(columns[0], "\n")) * gestureRow
	u.Scroll("gestures", r, r.W, length, func(r widget.Rect) { showColumns(u, r, columns) })
}

func showColumns(u *widget.UI, r widget.Rect, columns []string) {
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
