package control

import (
	"cmp"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// How near a handle a press must be, in points.
const (
	mouseReach  = 9
	fingerReach = 18
)

// editor moves, removes and skips the orders that the selection has.
//
// It takes only a left button that would otherwise begin a selection box or clear the selection, and only
// on a handle. So it is never in the way of an order, nor of a click on a unit.
type editor struct {
	*shared
	placement *placement

	touched   order.ID // on which a finger rests in this frame
	clicked   order.ID // last, at clickedAt
	clickedAt time.Duration
}

// shows reports whether a handle is on the map. A unit's only order needs none to be removed by: there is Stop.
func (e *editor) shows(h *handle) bool {
	crowded := e.selection.handles().waypoints > waypointsUpTo && !e.input.queues()
	return h.isSite() || !crowded && (h.movable || h.queued)
}

func (e *editor) covers(h *handle, p Pointer, reach fixed.Dist) bool {
	if h.isSite() && grid.Footprint(h.Pos, e.known.rules.Type(h.Type).Size).Contains(grid.CellAt(p.At)) {
		return true
	}
	return p.At.Within(h.grip, reach*p.Point)
}

// handleAt returns the nearest of the handles under a pointer, or nil.
func (e *editor) handleAt(p Pointer, reach fixed.Dist) (nearest *handle) {
	hs := e.selection.handles()
	for i := range hs.list {
		h := &hs.list[i]
		if e.covers(h, p, reach) && e.shows(h) && (nearest == nil || nearestTo(p.At)(h.grip, nearest.grip) < 0) {
			nearest = h
		}
	}
	return nearest
}

// hovered returns the handle that a press would take, or nil. With Control a box is meant.
func (e *editor) hovered() *handle {
	in := e.input
	if in.Pointer.Covered || in.Control || in.Alt || e.gesture.aim != (aim{}) {
		return e.selection.handles().find(e.touched)
	}
	h := e.handleAt(in.Pointer, mouseReach)
	if h == nil || h.ID == e.out.fresh || !h.movable && in.Pointer.Unit != 0 {
		return nil
	}
	return h
}

// watch follows a frame's pointer.
func (e *editor) watch() {
	if h := e.selection.handles().find(e.out.fresh); h == nil || !e.covers(h, e.input.Pointer, mouseReach) {
		e.out.fresh = 0
	}
}

// forget begins a frame.
func (e *editor) forget() {
	e.touched = 0
	if e.gesture.picked != 0 && e.selection.handles().find(e.gesture.picked) == nil {
		e.gesture.picked = 0
	}
}

// grab makes the drag that has just begun one of a handle.
func (e *editor) grab(h *handle) {
	if h != nil {
		d := &e.gesture.drag
		d.order, d.carries = h.ID, h.movable
		d.offset = h.Pos.Sub(d.from.At)
	}
}

// carried returns the handle that is being dragged, or nil.
func (e *editor) carried() *handle {
	if d := &e.gesture.drag; d.carries && d.moved {
		return e.selection.handles().find(d.order)
	}
	return nil
}

// landing returns where a handle that is carried would come down, and why it cannot.
func (e *editor) landing(h *handle) (fixed.Vec, msg.Code) {
	to := e.known.field.Clamp(e.input.Pointer.At.Add(e.gesture.drag.offset))
	switch {
	case !h.movable:
		return to, "queue.begun"
	case h.Kind != order.Build:
		return to, ""
	}
	t := e.known.rules.Type(h.Type)
	if t.OnSpot {
		to = e.placement.nearestSpot(to, max(snapCells, snapPoints*e.input.Pointer.Point))
	}
	to, obstacle := e.known.frame.Site(e.known.rules, e.known.field, h.Type, to)
	crosses := func(other handle) bool {
		return other.Kind == order.Build && other.Pos != h.Pos &&
			grid.Footprint(other.Pos, e.known.rules.Type(other.Type).Size).Overlaps(grid.Footprint(to, t.Size))
	}
	if obstacle == grid.NoObstacle && slices.ContainsFunc(e.selection.handles().list, crosses) {
		return to, "objection.planned"
	}
	return to, explain(obstacle)
}

// release ends a gesture, and reports whether that was an edit.
func (e *editor) release() bool {
	d := &e.gesture.drag
	switch {
	case d.carries && d.moved:
		e.drop()
	case d.order != 0 && !d.moved && d.from.Unit == 0:
		e.click(d.order)
	case e.replanned() != nil:
		e.remove(e.replanned())
		e.gesture.aim.queued = true
	default:
		return false
	}
	return true
}

func (e *editor) drop() {
	h := e.carried()
	if h == nil {
		e.out.refuse("queue.gone")
		return
	}
	to, why := e.landing(h)
	if why != "" {
		e.out.refuse("refusal.objection", msg.Part("Objection", why.Message()))
	} else if to != h.Pos {
		e.out.mark(h.Kind, to)
		e.edit(h, order.Command{Kind: order.MoveOrder, Pos: to, Becomes: e.out.newID()})
	}
}

// click picks a handle, and the second of a double click removes its order.
func (e *editor) click(id order.ID) {
	if h := e.selection.handles().find(id); h != nil && id == e.clicked && e.input.Now-e.clickedAt <= DoubleTime {
		e.remove(h)
		return
	}
	e.clicked, e.clickedAt = id, e.input.Now
	e.gesture.picked = id
}

// replanned returns the planned building that a click with Shift would order a second time, which takes it back.
func (e *editor) replanned() *handle {
	g, in := e.gesture, e.input
	if g.aim.kind != order.Build || g.drag.moved || !in.Shift || in.insertion() != order.Last || g.subject().Covered {
		return nil
	}
	h := e.handleAt(g.subject(), mouseReach)
	if h == nil || !h.isSite() || h.ID == e.out.fresh {
		return nil
	}
	sites := e.placement.draw(g.aim.build).sites
	if len(sites) != 1 || sites[0].Type != h.Type || sites[0].Pos != h.Pos {
		return nil
	}
	return h
}

func (e *editor) remove(h *handle) {
	e.edit(h, order.Command{Kind: order.RemoveOrder})
	e.gesture.picked = 0
}

// edit sends a command to the selected units that have an order. Builders that were
// given the same building one after another have it under several ids, and all of those are meant.
func (e *editor) edit(h *handle, command order.Command) {
	var ids []order.ID
	for _, other := range e.selection.handles().list {
		if other.ID == h.ID || h.isSite() && other.isSite() && other.Type == h.Type && other.Pos == h.Pos {
			ids = append(ids, other.ID)
		}
	}
	for _, id := range ids {
		command.Order = id
		command.Units = e.selection.those(func(u *view.Unit, _ *rules.Unit) bool {
			return orderqueue.Index(e.known.frame.OrdersOf(u), id) >= 0
		})
		e.out.send(command)
	}
}

// RemoveOrder removes the order under the pointer, or else the one that is picked.
func (e *editor) RemoveOrder() {
	h := e.selection.handles().find(e.gesture.picked)
	if p := e.input.Pointer; !p.Covered {
		h = cmp.Or(e.handleAt(p, mouseReach), e.aimedAt(p.Unit), h)
	}
	if h == nil {
		e.out.refuse("queue.point_first")
		return
	}
	e.remove(h)
}

// aimedAt returns the first order that has a unit as its target, or nil.
func (e *editor) aimedAt(target order.UnitID) *handle {
	list := e.selection.handles().list
	i := slices.IndexFunc(list, func(h handle) bool { return !h.movable && h.Target == target })
	if target != 0 && i >= 0 {
		return &list[i]
	}
	return nil
}

// Picked returns where the handle is that was clicked, or held by a finger.
func (e *editor) Picked() (at fixed.Vec, picked bool) {
	if h := e.selection.handles().find(e.gesture.picked); h != nil {
		return h.grip, true
	}
	return at, false
}

// Edit is what the mouse is about to do to an order.
type Edit uint8

// The edits.
const (
	NoEdit      Edit = iota
	MayMove          // by a drag, or remove by a double click
	MayRemove        // by a double click
	Moving           // by the drag in progress
	MayTakeBack      // a planned building, by a click
)

// Editing tells what the mouse is about to do to an order. If that would be refused, why says so.
func (e *editor) Editing() (edit Edit, why string) {
	if h := e.carried(); h != nil {
		_, objection := e.landing(h)
		return Moving, lang.Text(objection)
	}
	switch h := e.hovered(); {
	case e.replanned() != nil:
		return MayTakeBack, ""
	case h == nil || e.gesture.drag.moved || e.gesture.picked == h.ID || e.input.Pointer.Unit != 0:
		return NoEdit, ""
	case h.movable:
		return MayMove, ""
	}
	return MayRemove, ""
}

// Insertion returns where in the queues the next order would go.
func (e *editor) Insertion() order.Insertion { return e.input.insertion() }
