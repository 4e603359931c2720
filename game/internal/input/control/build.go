package control

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// maxSites limits the buildings that one drag orders.
	maxSites = 32
	// snapPoints is how near on the screen, and snapCells on the map, a mass spot draws an extractor.
	snapPoints = 40
	snapCells  = 4 * fixed.Cell
)

// Site is a building that is not there yet.
type Site struct {
	Type      rules.TypeID
	Pos       fixed.Vec
	Objection msg.Code // why it cannot stand there, or ""
	Planned   bool     // ordered already, rather than under the pointer
}

// sites returns the buildings that the gesture describes: one for a click, a row
// for a drag, and for extractors all spots in the dragged circle. They are good until the next call.
func (c *Controller) sites(kind rules.TypeID) []Site {
	from, to := c.span()
	places := make([]fixed.Vec, 0, maxSites)
	switch t := c.rules.Type(kind); {
	case t.OnSpot && c.drag.moved:
		places = c.tour(from, to.Sub(from).Len())
	case t.OnSpot:
		places = append(places, c.nearestSpot(from, max(snapCells, snapPoints*c.in.Pointer.Point)))
	default:
		places = appendRow(places, from, to, t)
	}
	sites := c.aimed[:len(places)]
	for i, place := range places {
		pos, obstacle := c.frame.Site(c.rules, c.field, kind, place)
		sites[i] = Site{Type: kind, Pos: pos, Objection: explain(obstacle)}
		if obstacle == grid.NoObstacle && c.queues() && c.crossesPlan(kind, pos) {
			sites[i].Objection = "objection.planned"
		}
	}
	return sites
}

func explain(o grid.Obstacle) msg.Code {
	switch o {
	case grid.NoObstacle:
		return ""
	case grid.BadGround:
		return "objection.bad_ground"
	case grid.NeedsSpot:
		return "objection.needs_spot"
	case grid.CoversSpot:
		return "objection.covers_spot"
	}
	return "objection.occupied"
}

// appendRow adds places side by side from one point towards another. Factories keep a lane between them.
func appendRow(places []fixed.Vec, from, to fixed.Vec, t *rules.Unit) []fixed.Vec {
	from = grid.Footprint(from, t.Size).Centre()
	way, step := to.Sub(from), fixed.Dist(t.Size)*fixed.Cell
	if t.IsFactory() {
		step += 2 * fixed.Cell
	}
	length := max(fixed.Abs(way.X), fixed.Abs(way.Y))
	places = append(places, from)
	for along := step; along < length+step/2 && len(places) < maxSites; along += step {
		places = append(places, from.Add(way.Scale(int64(along), int64(length))))
	}
	return places
}

func nearestTo(p fixed.Vec) func(a, b fixed.Vec) int {
	return func(a, b fixed.Vec) int { return cmp.Compare(a.Sub(p).LenSquared(), b.Sub(p).LenSquared()) }
}

// nearestSpot returns the mass spot nearest to p if one is within reach, and otherwise p.
func (c *Controller) nearestSpot(p fixed.Vec, reach fixed.Dist) fixed.Vec {
	if len(c.field.Spots) > 0 {
		if spot := slices.MinFunc(c.field.Spots, nearestTo(p)); spot.Within(p, reach) {
			return spot
		}
	}
	return p
}

// tour returns the spots in a circle, in an order that spares the builders a zigzag.
func (c *Controller) tour(centre fixed.Vec, radius fixed.Dist) []fixed.Vec {
	left := slices.DeleteFunc(slices.Clone(c.field.Spots), func(spot fixed.Vec) bool { return !spot.Within(centre, radius) })
	var places []fixed.Vec
	for at := c.heart(c.those(isBuilder)); len(left) > 0 && len(places) < maxSites; {
		at = slices.MinFunc(left, nearestTo(at))
		places, left = append(places, at), slices.DeleteFunc(left, func(spot fixed.Vec) bool { return spot == at })
	}
	return places
}

// extractorFor returns what the selection could build on a free mass spot under p, or NoType.
func (c *Controller) extractorFor(p fixed.Vec) rules.TypeID {
	spot := c.nearestSpot(p, max(fixed.Cell*5/4, 8*c.in.Pointer.Point))
	for _, kind := range c.Menu() {
		if !c.rules.Type(kind).OnSpot {
			continue
		}
		if _, obstacle := c.frame.Site(c.rules, c.field, kind, spot); obstacle == grid.NoObstacle {
			return kind
		}
	}
	return rules.NoType
}

// crossesPlan reports whether a site overlaps one that the selection is to build first.
func (c *Controller) crossesPlan(kind rules.TypeID, pos fixed.Vec) bool {
	site := grid.Footprint(pos, c.rules.Type(kind).Size)
	crosses := func(o view.Order) bool {
		return o.Kind == order.Build && grid.Footprint(o.Pos, c.rules.Type(o.Type).Size).Overlaps(site)
	}
	return c.some(func(u *view.Unit, _ *rules.Unit) bool { return slices.ContainsFunc(c.frame.OrdersOf(u), crosses) })
}

// objectionToSites returns "" if any of the gesture's sites fits.
func (c *Controller) objectionToSites(kind rules.TypeID) msg.Code {
	var why msg.Code = "objection.no_spots"
	for _, site := range slices.Backward(c.sites(kind)) {
		if why = site.Objection; why == "" {
			break
		}
	}
	return why
}

// build orders the gesture's sites that fit. Builders that lack the plans assist one that has them.
func (c *Controller) build(kind rules.TypeID) {
	knows := func(_ *view.Unit, t *rules.Unit) bool { return t.IsBuilder() && slices.Contains(t.Builds, kind) }
	able, queue := c.those(knows), c.queues()
	if len(able) == 0 {
		return
	}
	helpers := c.those(func(u *view.Unit, t *rules.Unit) bool { return t.IsBuilder() && !knows(u, t) })
	c.send(order.Command{Kind: order.Guard, Units: helpers, Target: able[0], Queue: queue})
	for _, site := range c.sites(kind) {
		if site.Objection == "" {
			c.send(order.Command{Kind: order.Build, Units: able, Type: kind, Pos: site.Pos, Queue: queue})
			c.mark(order.Build, site.Pos)
			c.out.Cue, queue = Placed, true
		}
	}
}
