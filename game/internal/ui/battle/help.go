package battle

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/board"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// helpLine is a control and what it does, or without keys a heading.
type helpLine struct{ keys, does string }

// keyHelp lists the controls that no tile shows, in columns.
func keyHelp(a *app.App) [][]helpLine {
	second, queue := a.Keys.SecondShiftName(), board.Controls(a).QueueKey()
	queuing := "Shift or " + second
	if a.Keys.ShiftTaken {
		queuing = "Hold " + second
	}
	zoom := "Wheel"
	if a.Settings.ScrollPans {
		zoom = "Ctrl + wheel"
	}
	return [][]helpLine{{
		{"", "Camera"},
		{zoom, "Zoom, out to the whole map"},
		{a.Keys.PanKeys(), "Pan; the window's edges do too"},
		{"Middle drag", "Drag the map"},
		{"Tap " + second, "Jump to the last alert"},
		{"", "Select"},
		{"Click, drag", "A unit, or a box; Shift adds"},
		{"Double click", "All of that type on the screen"},
		{"Ctrl or Alt + digit", "Make a group; Shift adds to it"},
		{"Digit", "Recall it; twice goes there"},
		{a.Keys.Name(control.KeyCommander), "The commander"},
		{a.Keys.Name(control.KeyIdle) + "  and  " + a.Keys.Name(control.KeyFactory), "An idle engineer, and factory"},
		{a.Keys.Name(control.KeyArmy), "The whole army"},
		{"Hold Alt", "Show all health bars"},
	}, {
		{"", "Order"},
		{"Right click", "Move, attack, assist or reclaim"},
		{"Right drag", "Spread along a line"},
		{queuing, "Queue, and show all queues"},
		{"Esc", "Put a picked order away"},
		{"", "Build"},
		{"Right click", "On a mass spot: an extractor"},
		{"Tile, then drag", "A row; for extractors, an area"},
		{a.Keys.Name(control.KeyUpgrade), "Upgrade a factory or extractor"},
		{a.Keys.Name(control.KeyPage), "The grid's next page"},
		{"", "Factory"},
		{"Click a tile", "Queue a unit; with " + queue + ", five"},
		{"Right click a tile", "Take one off; or Alt + its key"},
		{"Right click", "On the map: the rally point"},
	}, {
		{"", "Together"},
		{"Enter", "Chat; with Shift, to all"},
		{a.Keys.Name(control.KeyPing) + " or Alt + click", "Show your team a place"},
		{a.Keys.Name("F4"), "Players, teams and gifts"},
		{a.Keys.Name("F3"), "The players' connections"},
		{"", "Game"},
		{"Esc or F10", "The menu"},
		{"Pause or " + a.Keys.Name("F9"), "Pause"},
		{a.Keys.Name("Minus") + "  and  " + a.Keys.Name("Equal"), "Slower, and faster"},
		{a.Keys.Name("F5"), "Quick save"},
		{a.Keys.Name("F8"), "Quick load"},
		{a.Keys.Name("F7"), "Frame and tick times"},
		{"F11", "Full screen"},
		{"F1", "This list"},
	}}
}

// showKeyHelp reports whether the player closed it.
func showKeyHelp(a *app.App) bool {
	if a.UI.Touch() {
		return showGestureHelp(a)
	}
	const keysWidth = 112
	u, columns := a.UI, keyHelp(a)
	r := u.Dialog(widget.Named("Controls"), 1008, 540)
	footer := r.CutBottom(widget.RowHeight, 0)
	for i, lines := range columns {
		column := r.Cell(i, len(columns), 1, widget.Gap).Moved(0, -widget.Gap)
		for _, line := range lines {
			if line.keys == "" {
				u.Text(column.CutTop(32, 0).Moved(0, 3), line.does, widget.Caption().In(widget.Ink))
				continue
			}
			row := column.CutTop(27, 0)
			row.CutLeft(max(keysWidth, u.Keycap(row, line.keys)+6), 0)
			u.Text(row, line.does, widget.Style{Size: 13, Colour: widget.Muted})
		}
	}
	closed := u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Close"), widget.Primary)
	u.Text(footer, "Every tile at the bottom of the screen shows its key, and explains itself when you point at it.", widget.Small())
	u.Focus("Close")
	return closed || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF1)
}

func gestureHelp() [][]helpLine {
	return [][]helpLine{{
		{"", "Look"},
		{"Drag", "Move the map"},
		{"Pinch", "Zoom, out to the whole map"},
		{"Minimap", "Tap or drag to go there"},
		{"Hold a tile", "What it costs and does"},
		{"", "Select"},
		{"Tap", "One of your units"},
		{"Double tap", "All of its type in sight"},
		{"Hold, drag", "A box; with Add on, more"},
		{"Two fingers", "Tap: put the order away, or select nothing"},
		{"Group tile", "Twice goes there; hold to set it anew"},
	}, {
		{"", "Order"},
		{"Tap", "Move, attack, claim a spot or reclaim"},
		{"Hold, let go", "Assist or repair; also orders on the minimap"},
		{"Hold, drag", "After an order's tile: a line or a circle"},
		{"Queue", "While it is on, orders wait their turn"},
		{"", "Build"},
		{"Tile, tap", "Place it, drag it, and tap it to build"},
		{"Hold, drag", "A row; for extractors, an area"},
		{"", "Factory"},
		{"Tap a tile", "One more; in the queue, one fewer"},
		{"Tap the map", "The rally point"},
	}}
}

// showGestureHelp reports whether the player closed it.
func showGestureHelp(a *app.App) bool {
	const gestureWidth, row, leastColumn = 96, 28, 375
	u, columns := a.UI, gestureHelp()
	r := u.Dialog(widget.Named("Controls"), 880, min(u.SheetRoom(), widget.SheetChrome+12*row+widget.RowHeight))
	footer := r.CutBottom(widget.RowHeight, widget.Gap)
	if r.W < 2*leastColumn {
		columns = [][]helpLine{append(columns[0], columns[1]...)}
	}
	u.Scroll("gestures", r, r.W, float64(len(columns[0]))*row, func(r widget.Rect) {
		for i, lines := range columns {
			column := r.Cell(i, len(columns), 1, widget.Gap)
			for _, line := range lines {
				at := column.CutTop(row, 0)
				if line.keys == "" {
					u.Text(at.Moved(0, 2), line.does, widget.Caption().In(widget.Ink))
					continue
				}
				u.Keycap(at.CutLeft(gestureWidth, 0), line.keys)
				u.Text(at, line.does, widget.Style{Size: 13, Colour: widget.Muted})
			}
		}
	})
	return u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Close"), widget.Primary) || u.Key(ebiten.KeyEscape)
}
