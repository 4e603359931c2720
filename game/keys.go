package game

import (
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/game/internal/control"
	"github.com/ackack-rts/ackack/render/widget"
)

func controlKeys(keys []ebiten.Key) []control.Key {
	var named []control.Key
	for _, key := range keys {
		named = append(named, control.Key(key.String()))
	}
	return named
}

// keyNames remembers what the player's keyboard has printed on its keys. Asking is slow.
type keyNames map[ebiten.Key]string

// keyName returns the label of the key that the player has for a usual one.
func (a *app) keyName(usual control.Key) string {
	key, ok := keyCalled(string(usual))
	if !ok {
		return string(usual)
	}
	if _, watching := a.scene.(*replay); !watching {
		key = a.bindings.keyFor(key)
	}
	return a.keyLabel(key)
}

// keyLabel returns a key's label in the player's layout: where a US keyboard has Q, a French one has A.
func (a *app) keyLabel(key ebiten.Key) string {
	name, known := a.keyNames[key]
	if known {
		return name
	}
	if !strings.HasPrefix(key.String(), "Numpad") { // those would read like the main keys
		name = strings.ToUpper(strings.TrimSpace(ebiten.KeyName(key)))
	}
	if name == "" {
		name = strings.NewReplacer("Comma", ",", "Period", ".", "Minus", "-", "Equal", "=", "Backspace", "Bksp", "Delete", "Del",
			"Arrow", "", "Digit", "", "Numpad", "Num ").Replace(key.String())
	}
	a.keyNames[key] = name
	return name
}

// panKeys names the four keys that pan.
func (a *app) panKeys() string {
	names := a.keyName("ArrowUp") + " " + a.keyName("ArrowLeft") + " " + a.keyName("ArrowDown") + " " + a.keyName("ArrowRight")
	if names == "Up Left Down Right" {
		return "Arrows"
	}
	return names
}

// keyHelp lists the controls that no tile shows, in two columns. An entry without keys is a heading.
func keyHelp(a *app) [2][][2]string {
	return [2][][2]string{{
		{"", "Camera"},
		{"Wheel", "Zoom, out to the whole map"},
		{a.panKeys(), "Pan; so do the edges and middle drag"},
		{a.keyName("Space"), "Jump to the last alert"},
		{"", "Select"},
		{"Click, drag", "A unit, or a box; Shift adds"},
		{"Double click", "All of that type on the screen"},
		{"Ctrl or Alt + 1", "Make a group of the selection"},
		{"1", "Recall the group; twice goes there"},
		{a.keyName(control.KeyCommander), "The commander"},
		{a.keyName(control.KeyIdle), "The next idle engineer"},
		{a.keyName(control.KeyArmy), "The whole army"},
		{"", "Game"},
		{"Pause or " + a.keyName("F9"), "Pause"},
		{"F3", "The players' connections"},
		{a.keyName("Minus") + " or " + a.keyName("Equal"), "Slower or faster"},
	}, {
		{"", "Order"},
		{"Right click", "Move, attack, assist, repair or reclaim"},
		{"Right drag", "Spread along a line"},
		{"Shift", "Queue orders, and show all queues"},
		{"Esc", "Drop the order at the cursor; menu"},
		{"", "Build"},
		{"Right click", "On a mass spot: build an extractor"},
		{"Drag", "A row of buildings"},
		{"Drag", "A circle of spots, wrecks or repairs"},
		{"", "Factory"},
		{"Click a tile", "Queue a unit; with Shift, five"},
		{"Right click a tile", "Take it off the queue"},
		{"Right click", "On the map: set the rally point"},
		{a.keyName(control.KeyUpgrade), "Upgrade; extractors do too"},
		{"", "Save"},
		{a.keyName("F5") + " and " + a.keyName("F8"), "Quick save and quick load"},
	}}
}

// showKeyHelp reports whether the player closed it.
func showKeyHelp(a *app) bool {
	u := a.ui
	r := u.Dialog("Controls", 860, 560)
	footer := r.CutBottom(widget.RowHeight, 0)
	for i, entries := range keyHelp(a) {
		column := r.Cell(i, 2, 1, widget.Pad).Moved(0, -widget.Gap)
		for _, entry := range entries {
			if entry[0] == "" {
				u.Text(column.CutTop(32, 0).Moved(0, 3), entry[1], widget.Caption().In(widget.Ink))
				continue
			}
			row := column.CutTop(26, 0)
			u.Keycap(row.CutLeft(124, 0), entry[0])
			u.Text(row, entry[1], widget.Body().In(widget.Muted))
		}
	}
	closed := u.Button(footer.CutRight(buttonWidth, 0), "Close", widget.Primary)
	u.Text(footer, "Every tile at the bottom of the screen shows its key, and explains itself when you point at it.", widget.Small())
	u.Focus("Close")
	return closed || u.Key(ebiten.KeyEscape) || u.Key(ebiten.KeyF1)
}
