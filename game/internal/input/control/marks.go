package control

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Limits that keep the marks of a large army readable.
const (
	linesUpTo  = 16 // selected units, beyond which their orders show only with Shift
	maxLines   = 2000
	markerLife = time.Second
)

// Marks is what the controller wants drawn on the map.
type Marks struct {
	Sites   []Site
	Lines   []Line
	Circles []Circle
	Ranges  []Range
	Markers []Marker
	Pins    []Pin
	Doors   []Door
	Handles []Handle
	Curve   Curve
}

// Curve is the line that is being drawn for a formation. It has no points while none is.
type Curve struct {
	Kind   order.Kind
	Points []fixed.Vec
	Places []Place
}

// Line is a leg of a queue of orders, or of targets.
type Line struct {
	Kind     order.Kind
	From, To fixed.Vec
	Unit     order.UnitID // that it starts at, if it is a first leg
}

// Circle is the area of an order.
type Circle struct {
	Kind   order.Kind
	Centre fixed.Vec
	Radius fixed.Dist
}

// Range asks for the reach of a building that is being placed or moved.
type Range struct {
	Type rules.TypeID
	Pos  fixed.Vec
}

// Marker answers a click.
type Marker struct {
	Kind order.Kind
	Pos  fixed.Vec
	At   time.Duration
}

// plan marks a building that is ordered, once for all the builders that have it.
func (ov *overlay) plan(m *Marks, o *view.Order) {
	if key := (plannedSite{o.Pos, o.Type, o.Door}); !ov.planned[key] {
		ov.planned[key] = true
		door := ov.placement.doorOf(o.Type, o.Pos, o.Door)
		m.Sites = append(m.Sites, Site{Type: o.Type, Pos: o.Pos, Door: door, Planned: true})
	}
}

type plannedSite struct {
	pos  fixed.Vec
	kind rules.TypeID
	door grid.Side
}

func (m *Marks) addLine(line Line) {
	if !slices.Contains(m.Lines, line) {
		m.Lines = append(m.Lines, line)
	}
}

func (m *Marks) addCircle(circle Circle) {
	if circle.Radius > 0 && !slices.Contains(m.Circles, circle) {
		m.Circles = append(m.Circles, circle)
	}
}

// overlay lists the marks of the selection, its orders and the gesture.
type overlay struct {
	*shared
	placement *placement
	orders    *orders
	editor    *editor
	layout    *layout

	pins    pins
	preview preview
	planned map[plannedSite]bool
}

// Marks fills m, reusing its memory.
func (ov *overlay) Marks(m *Marks) {
	ov.pins.gather(ov.selection)
	if ov.planned == nil {
		ov.planned = map[plannedSite]bool{}
	}
	clear(ov.planned)
	*m = Marks{
		Sites: m.Sites[:0], Lines: m.Lines[:0], Ranges: m.Ranges[:0], Handles: m.Handles[:0],
		Circles: append(m.Circles[:0], ov.pins.circles...),
		Markers: append(m.Markers[:0], ov.out.markers...),
		Pins:    append(m.Pins[:0], ov.pins.list...),
		Doors:   append(m.Doors[:0], ov.pins.doors...),
	}
	all, few := ov.input.queues(), len(ov.selection.ids) <= linesUpTo
	if !all && !few {
		m.Lines = append(m.Lines, ov.pins.legs...)
	}
	carried := ov.markCarried(m)
	ov.markHandles(m, carried, !all && !few)
	for i := range ov.known.frame.Units {
		u := &ov.known.frame.Units[i]
		if !ov.known.frame.MayCommand(u.Owner) || !ov.known.finds(u.Owner) && !ov.selection.isSelected(u.ID) {
			continue
		}
		lines := all || few && ov.selection.isSelected(u.ID)
		ov.markOrders(m, u, ov.known.frame.OrdersOf(u), lines, carried)
		if !lines {
			continue
		}
		ov.markOrders(m, u, ov.known.frame.TargetsOf(u), lines, carry{})
		if u.Conduct == view.Retreating && len(m.Lines) < maxLines {
			m.Lines = append(m.Lines, Line{Kind: order.Retreat, From: u.Pos, To: u.Doctrine.Refuge, Unit: u.ID})
		}
	}
	if ov.gesture.drag.active || !ov.input.Pointer.Covered {
		ov.markGesture(m)
	}
	if m.Curve.Points == nil {
		ov.preview = preview{places: ov.preview.places[:0]}
	}
}

func (ov *overlay) markOrders(m *Marks, u *view.Unit, orders []view.Order, lines bool, c carry) {
	if c.order != 0 && lines && !ov.selection.isSelected(u.ID) {
		c = carry{}
	}
	leg, patrol := Line{To: u.Pos, Unit: u.ID}, -1
	for i, o := range orders {
		if o.Kind == order.Build && o.Target == 0 && (i > 0 || u.Flags&view.Building == 0) {
			ov.plan(m, &orders[i])
		}
		if !lines || len(m.Lines) >= maxLines {
			continue
		}
		leg = Line{Kind: o.Kind, From: leg.To, To: c.moved(o), Unit: leg.Unit}
		m.Lines = append(m.Lines, leg)
		leg.Unit = 0
		m.addCircle(Circle{o.Kind, leg.To, o.Radius})
		if o.Kind == order.Patrol && patrol < 0 {
			patrol = i
		}
	}
	if patrol >= 0 && len(orders)-patrol > 2 {
		m.Lines = append(m.Lines, Line{Kind: order.Patrol, From: leg.To, To: c.moved(orders[patrol])})
	}
}

func (ov *overlay) markGesture(m *Marks) {
	from, to := ov.gesture.span()
	kind, build := ov.gesture.aim.kind, ov.gesture.aim.build
	if kind == order.None && ov.gesture.drag.right && ov.gesture.drag.moved && ov.selection.Can(order.Move) {
		kind = order.Move
	} else if kind == order.None && !ov.gesture.drag.moved {
		kind, build = ov.orders.obvious(ov.gesture.subject())
	}
	if kind == order.Build {
		ov.placement.markDraft(m, build)
	}
	ov.markDetour(m, kind, to)
	if kind == order.Reclaim && !ov.gesture.drag.moved {
		if field, whole := ov.orders.salvage.fieldAt(ov.gesture.subject()); whole {
			m.Circles = append(m.Circles, field)
		}
	}
	if kind == order.Retreat {
		m.Pins = append(m.Pins, Pin{Kind: kind, Pos: to})
	}
	switch targets := kind.Spec().Targets; {
	case !ov.gesture.drag.moved:
	case targets.Has(order.Formation):
		ov.markCurve(m, kind)
	case targets.Has(order.Area), ov.placement.GoesOnSpots():
		m.Circles = append(m.Circles, Circle{kind, from, to.Sub(from).Len()})
	}
}
