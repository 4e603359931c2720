package control

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Limits that keep the marks of a large army readable.
const (
	linesUpTo  = 16 // selected units, beyond which their orders show only with Shift
	ringsUpTo  = 3  // selected units, beyond which no ranges show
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
}

// Line is a leg of a queue of orders, or the line being dragged.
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

// Range asks for the reach of a type's weapon, radar and shield around a place.
type Range struct {
	Type rules.TypeID
	Pos  fixed.Vec
	Unit order.UnitID // that stands there, if any
}

// Marker answers a click.
type Marker struct {
	Kind order.Kind
	Pos  fixed.Vec
	At   time.Duration
}

func (c *Controller) mark(kind order.Kind, pos fixed.Vec) {
	c.markers = append(c.markers, Marker{kind, pos, c.in.Now})
}

func (c *Controller) expire() {
	c.markers = slices.DeleteFunc(c.markers, func(m Marker) bool { return c.in.Now-m.At > markerLife })
}

// Marks fills m, reusing its memory.
func (c *Controller) Marks(m *Marks) {
	*m = Marks{m.Sites[:0], m.Lines[:0], m.Circles[:0], m.Ranges[:0], append(m.Markers[:0], c.markers...)}
	for i := range c.frame.Units {
		u := &c.frame.Units[i]
		if u.Owner != c.frame.Seat || u.Orders.From == u.Orders.To {
			continue
		}
		c.markOrders(m, u, c.queues() || len(c.selected) <= linesUpTo && c.isSelected(u.ID))
	}
	if len(c.selected) <= ringsUpTo {
		for _, id := range c.selected {
			u := c.frame.Unit(id)
			m.Ranges = append(m.Ranges, Range{u.Type, u.Pos, id})
		}
	}
	if c.drag.active || !c.in.Pointer.Covered {
		c.markGesture(m)
	}
}

func (m *Marks) plan(kind rules.TypeID, pos fixed.Vec) {
	if site := (Site{Type: kind, Pos: pos, Planned: true}); !slices.Contains(m.Sites, site) {
		m.Sites = append(m.Sites, site)
	}
}

func (c *Controller) markOrders(m *Marks, u *view.Unit, lines bool) {
	leg, patrol := Line{To: u.Pos, Unit: u.ID}, -1
	orders := c.frame.OrdersOf(u)
	for i, o := range orders {
		if o.Kind == order.Build && (i > 0 || u.Flags&view.Building == 0) {
			m.plan(o.Type, o.Pos)
		}
		if !lines || len(m.Lines) >= maxLines {
			continue
		}
		leg.Kind, leg.From, leg.To = o.Kind, leg.To, o.Pos
		m.Lines, leg.Unit = append(m.Lines, leg), 0
		if circle := (Circle{o.Kind, o.Pos, o.Radius}); o.Radius > 0 && !slices.Contains(m.Circles, circle) {
			m.Circles = append(m.Circles, circle)
		}
		if o.Kind == order.Patrol && patrol < 0 {
			patrol = i
		}
	}
	if patrol >= 0 && len(orders)-patrol > 2 {
		m.Lines = append(m.Lines, Line{Kind: order.Patrol, From: leg.To, To: orders[patrol].Pos})
	}
}

func (c *Controller) markGesture(m *Marks) {
	from, to := c.span()
	kind, build := c.aim.kind, c.aim.build
	if kind == order.None && c.drag.right && c.drag.moved && c.some(travels) {
		kind = order.Move
	} else if kind == order.None && !c.drag.moved {
		kind, build = c.obvious(c.subject())
	}
	if kind == order.Build {
		for _, site := range c.sites(build) {
			m.Sites, m.Ranges = append(m.Sites, site), append(m.Ranges, Range{Type: build, Pos: site.Pos})
		}
	}
	switch targets := kind.Spec().Targets; {
	case !c.drag.moved:
	case targets.Has(order.Formation):
		m.Lines = append(m.Lines, Line{Kind: kind, From: from, To: to})
	case targets.Has(order.Area), kind == order.Build && c.rules.Type(build).OnSpot:
		m.Circles = append(m.Circles, Circle{kind, from, to.Sub(from).Len()})
	}
}
