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
)

// wayFaces are the icons and the words of the ways to select.
var wayFaces = map[actions.Action]struct {
	icon widget.Icon
	word msg.Code
}{
	actions.WholeArmy:        {widget.IconArmy, "shortcut.army"},
	actions.LandArmy:         {widget.IconTracks, "select.land_word"},
	actions.AirArmy:          {widget.IconAntiAir, "select.air_word"},
	actions.AllIdleEngineers: {widget.IconRepair, "select.idle_word"},
	actions.AllIdleFactories: {widget.IconFactory, "select.idle_word"},
	actions.AllFactories:     {widget.IconFactory, "select.factories_word"},
	actions.Builders:         {widget.IconRepair, "select.builders_word"},
	actions.DirectFire:       {widget.IconAttack, "select.direct_fire_word"},
	actions.Artillery:        {widget.IconArtillery, "select.artillery_word"},
	actions.AntiAir:          {widget.IconMissile, "select.anti_air_word"},
	actions.Interceptors:     {widget.IconAntiAir, "select.interceptors_word"},
	actions.Bombers:          {widget.IconBomb, "select.bombers_word"},
	actions.Scouts:           {widget.IconEye, "select.scouts_word"},
	actions.Damaged:          {widget.IconBlast, "select.damaged_word"},
	actions.Half:             {widget.IconHalf, "select.half_word"},
	actions.TheRest:          {widget.IconOtherHalf, "select.rest_word"},
	actions.AllTiers:         {widget.IconUpgrade, "select.tiers_word"},
}

var scopeNames = [...]msg.Code{
	control.Everywhere:    "select.everywhere",
	control.OnScreen:      "select.on_screen",
	control.FromSelection: "select.selection",
}

// wayList is the list of the ways to select, with the camera's bookmarks and following, and the tile that opens it.
// One who only watches has just the camera's row.
type wayList struct {
	*Board
	needed bool // the player has once had enough units for it
}

// offered reports whether the tile shows. Once it has, it stays: a tile that comes and goes is not learnt.
func (w *wayList) offered() bool {
	w.needed = w.needed || w.Control.ListsWays() || w.hinted() || w.Control.HasMany() ||
		w.Bookmarks != [actions.Bookmarks]Viewpoint{}
	return w.needed
}

// hinted reports whether the hint is about something that has no tile but in the list.
func (w *wayList) hinted() bool {
	hint := w.Hint.Action
	if hint == "" || slices.ContainsFunc(shortcuts[:], func(s shortcut) bool { return s.key == hint || s.all == hint }) {
		return false
	}
	_, isWay := wayFaces[hint]
	series := hint.Row().Series
	return isWay || hint == actions.ListWays || hint == actions.Follow ||
		series == actions.Bookmark || series == actions.StoreBookmark
}

// showTile is the one that opens the list.
func (w *wayList) showTile(a *app.App, tile widget.Rect) {
	u, open := a.UI, w.Control.ListsWays()
	label, icon, tip := widget.Say("select.tile"), widget.IconSelect, lang.Text("select.tile_tip")
	if w.Control.Watches() {
		label, icon = widget.Say("section.camera"), widget.IconCamera
		tip = lang.Text("camera.tile_tip")
	}
	if !u.Touch() {
		tip = WithKey(tip, a.Keys.Name(actions.ListWays))
	}
	u.Cover(tile.Inset(-TileGap, -TileGap))
	s, ink := u.Tile(label, tile, widget.Lit.If(open))
	kit.SignTile(u, tile.Centred(tile.W, min(tile.H, 36)), icon, label.Text, ink)
	if !open {
		u.TextTooltip(s, tile, tip)
	}
	if !open && w.hinted() {
		highlight(u, tile)
	}
	if s.Clicked {
		w.Control.Do(actions.ListWays)
	}
}

// The list's measures.
const (
	wayColumns   = 7
	wayWidth     = 57 // at most
	captionWidth = 58
)

// show cuts the list, if it is open, off the bottom of free.
func (w *wayList) show(a *app.App, free *widget.Rect) {
	if !w.Control.ListsWays() {
		return
	}
	u, rows, columns := a.UI, len(scopeNames)+1, wayColumns
	if w.Control.Watches() {
		rows, columns = 1, actions.Bookmarks+1
	}
	panel := free.CutBottom(float64(rows)*FingerPitch-TileGap+2*Margin, TileGap)
	width := min(panel.W, captionWidth+float64(columns)*(wayWidth+TileGap)-TileGap+2*Margin)
	panel = kit.If(u.Touch() && !w.Control.Watches(), panel.CutRight, panel.CutLeft)(width, 0)
	u.Raise()
	u.Panel(panel)
	panel = panel.Inset(Margin, Margin)
	u.Scope("ways")
	defer u.Scope("")
	nextRow := func(caption msg.Code) (next func() widget.Rect) {
		row, i := panel.CutTop(widget.Finger, TileGap), -1
		u.Text(row.CutLeft(captionWidth, 0).Moved(2, 0), lang.Text(caption), Muted(10))
		return func() widget.Rect {
			i++
			return row.Cell(i, columns, 1, TileGap)
		}
	}
	for scope, caption := range scopeNames[:rows-1] {
		w.showWays(a, control.Scope(scope), nextRow(caption))
	}
	w.showCamera(a, nextRow("section.camera"))
}

func (w *wayList) showWays(a *app.App, scope control.Scope, next func() widget.Rect) {
	c := w.Control
	for i, way := range control.Ways {
		if way.Scope != scope {
			continue
		}
		face, count := wayFaces[way.Action], c.Counts()[i]
		t := listTile{way.Action, way.Action, face.icon, shortCount(count), face.word, widget.Disabled.If(count == 0)}
		if w.showEntry(a, next(), t).Clicked {
			c.Do(way.Action)
			if adds := a.UI.Input().Shift || c.Latches().Add; adds && !c.ListsWays() {
				c.Do(actions.ListWays) // a new selection closes it, but there may be more to add
			}
		}
	}
}

func (w *wayList) showCamera(a *app.App, next func() widget.Rect) {
	c := w.Control
	for i, v := range w.Bookmarks {
		goes, stores, set := actions.Bookmark.At(i+1), actions.StoreBookmark.At(i+1), v != Viewpoint{}
		t := listTile{goes, goes, widget.IconBookmark, hud.Digits(i + 1), "camera.go_word", widget.Lit.If(set)}
		if !set {
			t.key, t.word = stores, "camera.store_word"
		}
		switch s := w.showEntry(a, next(), t); {
		case s.Clicked && set:
			w.goToBookmark(a, i)
			c.Disarm()
		case s.Clicked, otherClick(a.UI, s):
			w.storeBookmark(a, i)
			c.Disarm()
		}
	}
	look := widget.Lit.If(w.Tracking()) | widget.Disabled.If(!w.Tracking() && len(c.Selection()) == 0)
	follow := listTile{actions.Follow, actions.Follow, widget.IconCamera, "", "camera.follow_word", look}
	if w.showEntry(a, next(), follow).Clicked {
		c.Do(actions.Follow)
		c.Disarm()
	}
}

// listTile is a tile of the list: an icon and a number, above a word.
type listTile struct {
	action actions.Action // that names it
	key    actions.Action // that a click on it does
	icon   widget.Icon
	number string
	word   msg.Code
	look   widget.Look
}

func (w *wayList) showEntry(a *app.App, tile widget.Rect, t listTile) widget.State {
	u, row := a.UI, t.action.Row()
	s, ink := u.Tile(widget.Label{ID: string(t.action), Text: row.Label()}, tile, t.look)
	if t.look&widget.Disabled != 0 {
		ink = ink.Fade(0.45)
	}
	face := tile.Centred(tile.W, 34)
	if !u.Touch() {
		keyLabel(a, tile, t.key, widget.Accent.Mix(widget.Muted, 0.25), 0)
		face = widget.Rect{X: tile.X, Y: tile.Y + 13, W: tile.W, H: tile.H - 13}
	}
	kit.SignTile(u, face, widget.NoIcon, lang.Text(t.word), ink)
	style := widget.Strong(12).In(ink)
	line := face.CutTop(face.H-14, 0)
	gap := kit.If(t.number != "", 4.0, 0)
	line = line.Centred(15+gap+u.Width(t.number, style), line.H)
	CutIcon(u, &line, 15, gap, t.icon, ink)
	u.Text(line.Inset(-1, 0), t.number, style)
	if s.Lingered {
		u.TextTooltip(s, tile, hud.Join(row.Label(), "\n", kit.ByDevice(u, row.Use, wayTouchUse(row))))
	}
	if w.Hint.Action == t.action || w.Hint.Action == t.key {
		highlight(u, tile)
	}
	return s
}

// wayTouchUse explains a tile to a finger that is on it.
func wayTouchUse(row actions.Row) msg.Code {
	switch {
	case row.Series == actions.Bookmark:
		return "camera.hold_touch"
	case row.TouchUse == "":
		return row.Use
	}
	return row.TouchUse
}
