package game

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/internal/widget"
)

// helpLine is a control and what it does, or without keys a heading.
type helpLine struct{ keys, does string }

// keyHelp lists the controls that no tile shows, in columns.
func keyHelp(a *app) [][]helpLine {
	zoom := "Wheel"
	if a.settings.ScrollPans {
		zoom = "Ctrl + wheel"
	}
	return [][]helpLine{{
		{"", "Camera"},
		{zoom, "Zoom, out to the whole map"},
		{a.panKeys(), "Pan; the window's edges do too"},
		{"Middle drag", "Drag the map"},
		{a.keyName("Space"), "Jump to the last alert"},
		{"", "Select"},
		{"Click, drag", "A unit, or a box; Shift adds"},
		{"Double click", "All of that type on the screen"},
		{"Ctrl or Alt + digit", "Make a group; Shift adds to it"},
		{"Digit", "Recall it; twice goes there"},
		{a.keyName(control.KeyCommander), "The commander"},
		{a.keyName(control.KeyIdle) + "  and  " + a.keyName(control.KeyFactory), "An idle engineer, and factory"},
		{a.keyName(control.KeyArmy), "The whole army"},
		{"Hold Alt", "Show all health bars"},
	}, {
		{"", "Order"},
		{"Right click", "Move, attack, assist or reclaim"},
		{"Right drag", "Spread along a line"},
		{"Shift", "Queue, and show all queues"},
		{"Esc", "Put a picked order away"},
		{"", "Build"},
		{"Right click", "On a mass spot: an extractor"},
		{"Tile, then drag", "A row; for extractors, an area"},
		{a.keyName(control.KeyUpgrade), "Upgrade a factory or extractor"},
		{a.keyName(control.KeyPage), "The grid's next page"},
		{"", "Factory"},
		{"Click a tile", "Queue a unit; with Shift, five"},
		{"Right click a tile", "Take one off; or Alt + its key"},
		{"Right click", "On the map: the rally point"},
	}, {
		{"", "Together"},
		{"Enter", "Chat; with Shift, to all"},
		{a.keyName(control.KeyPing) + " or Alt + click", "Show your team a place"},
		{a.keyName("F4"), "Players, teams and gifts"},
		{a.keyName("F3"), "The players' connections"},
		{"", "Game"},
		{"Esc or F10", "The menu"},
		{"Pause or " + a.keyName("F9"), "Pause"},
		{a.keyName("Minus") + "  and  " + a.keyName("Equal"), "Slower, and faster"},
		{a.keyName("F5"), "Quick save"},
		{a.keyName("F8"), "Quick load"},
		{a.keyName("F7"), "Frame and tick times"},
		{"F11", "Full screen"},
		{"F1", "This list"},
	}}
}

// showKeyHelp reports whether the player closed it.
func showKeyHelp(a *app) bool {
	if a.ui.Touch() {
		return showGestureHelp(a)
	}
	const keysWidth = 112
	u, columns := a.ui, keyHelp(a)
	r := u.Dialog("Controls", 1008, 540)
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
	closed := u.Button(footer.CutRight(buttonWidth, 0), "Close", widget.Primary)
	u.Text(footer, "Every tile at the bottom of the screen shows its key, and explains itself when you point at it.", widget.Small())
	u.Focus("Close")
	return closed || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF1)
}
