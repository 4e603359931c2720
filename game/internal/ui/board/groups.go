package board

import (
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/hud"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/gesture"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// hasGroup holds for an auto group even while it is empty.
func (b *Board) hasGroup(n int) bool {
	return len(b.Control.Group(n)) > 0 || len(b.Control.Recruits(n)) > 0
}

// showGroups has a tile for each control group, and one that makes the next. It returns their top.
func (b *Board) showGroups(a *app.App, row widget.Rect) (top float64) {
	const columns = control.Groups / 2
	free, shown := -1, 0
	top = row.Y
	next := func() widget.Rect {
		tile := rising(row, shown, columns)
		top = tile.Y
		shown++
		return tile
	}
	for i := range control.Groups {
		if n := (i + 1) % control.Groups; b.hasGroup(n) {
			b.showGroup(a, next(), n)
		} else if free < 0 {
			free = n
		}
	}
	if free < 0 || len(b.Control.Selection()) < 2 || !b.Control.Commands() {
		return top
	}
	tip := WithKey(lang.Text("groups.new_tip", msg.Int("Number", free)), a.Keys.Name(actions.StoreGroup.At(free)))
	if kit.IconTile(a.UI, next(), widget.Say("shortcut.new_group"), widget.IconPlus, tip) {
		b.Control.SetGroup(free)
	}
	return top
}

// showTouchGroups keeps each group in a place of its own, as far as they fit.
func (b *Board) showTouchGroups(a *app.App, r widget.Rect) {
	columns, rows := int((r.W+TileGap)/FingerPitch), int((r.H+TileGap)/FingerPitch)
	r.H = float64(rows)*FingerPitch - TileGap
	offered := !b.Control.Commands()
	for i := range min(columns*rows, control.Groups) {
		n, tile := (i+1)%control.Groups, r.Cell(i, columns, rows, TileGap)
		if b.hasGroup(n) {
			b.showGroup(a, tile, n)
		} else if !offered {
			offered = true
			create := Tile{widget.IconPlus, "shortcut.group_word", "shortcut.new_group", "shortcut.new_group_touch"}
			if create.Show(a.UI, tile, widget.Plain) {
				b.Control.SetGroup(n)
			}
		}
	}
}

// showGroup is lit while its group is the selection. To store that would change nothing,
// so the gesture for storing then turns the joining of new units on or off.
func (b *Board) showGroup(a *app.App, tile widget.Rect, n int) {
	u, c := a.UI, b.Control
	count, auto, selected := len(c.Group(n)), len(c.Recruits(n)) > 0, c.GroupIsSelection(n)
	s, ink := u.Tile(widget.Label{ID: hud.Join("Group ", hud.Digits(n))}, tile, widget.Lit.If(selected && count > 0))
	if s.Lingered {
		u.TextTooltip(s, tile, b.groupTip(a, n))
	}
	face := tile.Centred(tile.W, stripHeight)
	head, style := face.CutTop(20, 0).Moved(0, 1), widget.Strong(13).In(widget.Accent).At(widget.Centre)
	if auto {
		head = head.Centred(24, head.H)
		u.Icon(head.CutRight(12, 0).Centred(12, 12), widget.IconRepeat, widget.Good)
		u.Outline(tile, 3, 1, widget.Good.Fade(0.7))
	}
	u.Text(head, hud.Digits(n), style)
	style = Muted(10).In(ink).At(widget.Centre)
	u.Text(face.Moved(0, -2), hud.Join("×", fittedCount(u, count, face.W-8, style)), style)
	switch {
	case s.Clicked:
		c.RecallGroup(n)
		b.lastGroup = groupClick{n, tile, a.Now}
	case !otherClick(u, s):
	case selected:
		c.SetAutoGroup(n)
	default:
		c.SetGroup(n)
	}
}

// groupClick is a click on a group's tile.
type groupClick struct {
	n    int
	tile widget.Rect
	at   time.Duration
}

// catchSecondClick takes the second click of a double one. The first may have moved the tile, by
// changing the selection's panel beneath it, and the second must not land on that.
func (b *Board) catchSecondClick(a *app.App) {
	in, last := a.UI.Input(), &b.lastGroup
	if in.Left.Pressed && a.Now-last.at <= control.DoubleTime && last.tile.Contains(a.UI.Pointer()) && !a.UI.Modal() {
		in.Left, last.at = widget.Button{}, a.Now
		b.Control.RecallGroup(last.n)
	}
}

// groupTip says what joins a group, and what a right click or a hold would do to it.
func (b *Board) groupTip(a *app.App, n int) string {
	c, number := b.Control, msg.Int("Number", n)
	var names []string
	for _, kind := range c.Recruits(n) {
		names = append(names, b.Setup.Rules.Type(kind).Name)
	}
	key := msg.Text("Key", a.Keys.Name(actions.AutoGroup.At(n)))
	tip := kit.ByDevice(a.UI, "shortcut.group", "shortcut.group_touch", number)
	switch {
	case c.GroupIsSelection(n) && names != nil:
		tip = kit.ByDevice(a.UI, "groups.turn_off", "groups.turn_off_touch", number, key)
	case c.GroupIsSelection(n):
		tip = kit.ByDevice(a.UI, "groups.turn_on", "groups.turn_on_touch", number, key)
	case !c.Commands():
		tip = kit.ByDevice(a.UI, "groups.clear", "groups.clear_touch", number)
	}
	if names == nil {
		return tip
	}
	return hud.Join(tip, "\n", lang.Text("groups.joined_by", msg.List("Units", names)))
}

// otherClick reports a right click on a tile, or a finger that leaves it after a hold.
func otherClick(u *widget.UI, s widget.State) bool {
	return s.RightClicked || s.Held && u.Gesture().Lifted(gesture.Hold)
}
