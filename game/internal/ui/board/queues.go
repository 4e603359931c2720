package board

import (
	"cmp"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/input/actions"
	"github.com/ackack-rts/ackack/game/internal/input/control"
	"github.com/ackack-rts/ackack/game/internal/ui/app"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// This file is the HUD's part in editing queues of orders.

func (m *marks) fillHandles() {
	o := m.View.Overlay
	o.Handles = o.Handles[:0]
	for _, h := range m.given.Handles {
		o.Handles = append(o.Handles, render.Handle{Pos: h.Pos, Tone: render.ToneOf(h.Kind), Movable: h.Movable, Lit: h.Lit})
	}
}

// showPicked offers to remove the order that is picked, on the first side of it that has room.
func (m *marks) showPicked(u *widget.UI) {
	const width, gap = 58, 18
	pos, picked := m.Control.Picked()
	if !picked {
		return
	}
	const across, down = width/2 + gap, widget.Finger/2 + gap
	around := m.OnScreen(pos).Around(0).Centred(width, widget.Finger)
	for _, side := range [...]widget.Point{{Y: -down}, {Y: down}, {X: across}, {X: -across}} {
		r := around.Moved(side.X, side.Y)
		if !m.InSight(u, widget.Point{X: r.X, Y: r.Y}) || !m.InSight(u, widget.Point{X: r.Right(), Y: r.Bottom()}) {
			continue
		}
		u.Cover(r)
		tip := kit.If[msg.Code](u.Touch(), "queue.remove_touch", "queue.remove_use")
		if (Tile{widget.IconCross, "queue.remove_short", "queue.remove", tip}).Show(u, r, widget.Plain) {
			m.Control.RemoveOrder()
		}
		return
	}
}

var insertTool = tool{
	action: actions.InsertOrders, icon: widget.IconQueue,
	applies: func(b *Board) bool { return b.Control.MayInsert() || b.editsProduction() },
	lit:     func(b *Board) bool { return b.Control.Latches().Insert != order.Last },
	state: func(b *Board) msg.Code {
		words := [order.Insertions]msg.Code{"queue.insert_short", "queue.first_short", "queue.detour_short"}
		return words[b.Control.Latches().Insert]
	},
}

// editLabel says beside the pointer what it would do to an order, and sets its shape. It reports whether it is at one.
func (b *Board) editLabel(a *app.App) (label, why string, editing bool) {
	edit, why := b.Control.Editing()
	var code msg.Code
	switch edit {
	case control.MayMove:
		code, a.Cursor = "queue.cursor_move", ebiten.CursorShapeMove
	case control.MayRemove:
		code, a.Cursor = "queue.cursor_remove", ebiten.CursorShapePointer
	case control.Moving:
		a.Cursor = ebiten.CursorShapeMove
	case control.MayTakeBack:
		code, a.Cursor = "queue.cursor_take_back", ebiten.CursorShapePointer
	case control.NoEdit:
	}
	return cmp.Or(why, lang.Text(code)), why, edit != control.NoEdit
}

// withInsertion adds to the label of an order where in the queue it would go, unless that is as usual.
func (b *Board) withInsertion(label string, kind order.Kind) string {
	insertion := b.Control.Insertion()
	if insertion == order.Last || !kind.IsOrder() || !b.Control.HasOrders() {
		return label
	}
	where := kit.If[msg.Code](insertion == order.First, "queue.cursor_first", "queue.cursor_detour")
	if label == "" {
		return lang.Text(where)
	}
	return lang.Text("queue.cursor_inserted", msg.Text("Order", label), msg.Part("Where", where.Message()))
}
