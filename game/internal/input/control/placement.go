package control

import (
	"cmp"
	"slices"
	"time"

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
	// openSideLife is how long a site's open side is remembered.
	openSideLife = time.Second
)

// Site is a building that is not there yet.
type Site struct {
	Type      rules.TypeID
	Pos       fixed.Vec
	Door      grid.Side // of a factory
	Objection msg.Code  // why it cannot stand there, or ""
	Planned   bool      // ordered already, rather than under the pointer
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

// placement turns a gesture into the sites of buildings, and orders them.
type placement struct {
	*shared

	aimed    [maxSites]Site // the memory for sites
	lastDoor grid.Side      // of the first site that was aimed last

	openSides map[grid.Rect]grid.Side // since each costs a walk through all units
	openSince time.Duration
}

// doorOf returns the door of a site for which a side was asked, or AnySide if it is no factory's.
func (pl *placement) doorOf(kind rules.TypeID, pos fixed.Vec, asked grid.Side) grid.Side {
	t := pl.known.rules.Type(kind)
	if !t.IsFactory() || asked != grid.AnySide {
		return asked
	}
	if pl.openSides == nil || pl.input.Now-pl.openSince > openSideLife {
		pl.openSides, pl.openSince = map[grid.Rect]grid.Side{}, pl.input.Now
	}
	site := grid.Footprint(pos, t.Size)
	if pl.openSides[site] == grid.AnySide {
		pl.openSides[site] = pl.known.frame.OpenSide(pl.known.rules, pl.known.field, site)
	}
	return pl.openSides[site]
}

// shownDoor returns the door of the factory that is being placed.
func (pl *placement) shownDoor() grid.Side {
	return cmp.Or(pl.gesture.aim.door, pl.lastDoor, grid.South)
}

// sites returns the buildings that the gesture describes: one for a click, a row
// for a drag, and for extractors all spots in the dragged circle. They are good until the next call.
func (pl *placement) sites(kind rules.TypeID) []Site {
	from, to := pl.gesture.span()
	places := make([]fixed.Vec, 0, maxSites)
	switch t := pl.known.rules.Type(kind); {
	case t.OnSpot && pl.gesture.drag.moved:
		places = pl.tour(from, to.Sub(from).Len())
	case t.OnSpot:
		places = append(places, pl.nearestSpot(from, max(snapCells, snapPoints*pl.input.Pointer.Point)))
	default:
		places = appendRow(places, from, to, t)
	}
	sites := pl.aimed[:len(places)]
	for i, place := range places {
		pos, obstacle := pl.known.frame.Site(pl.known.rules, pl.known.field, kind, place)
		sites[i] = Site{Type: kind, Pos: pos, Door: pl.doorOf(kind, pos, pl.gesture.aim.door), Objection: explain(obstacle)}
		if obstacle == grid.NoObstacle && pl.input.keeps() && pl.crossesPlan(kind, pos) {
			sites[i].Objection = "objection.planned"
		}
	}
	if len(sites) > 0 {
		pl.lastDoor = sites[0].Door
	}
	return sites
}

// nearestSpot returns the mass spot nearest to p if one is within reach, and otherwise p.
func (pl *placement) nearestSpot(p fixed.Vec, reach fixed.Dist) fixed.Vec {
	if len(pl.known.field.Spots) > 0 {
		if spot := slices.MinFunc(pl.known.field.Spots, nearestTo(p)); spot.Within(p, reach) {
			return spot
		}
	}
	return p
}

// tour returns the spots in a circle, in an order that spares the builders a zigzag.
func (pl *placement) tour(centre fixed.Vec, radius fixed.Dist) []fixed.Vec {
	outside := func(spot fixed.Vec) bool { return !spot.Within(centre, radius) }
	left := slices.DeleteFunc(slices.Clone(pl.known.field.Spots), outside)
	var places []fixed.Vec
	for at := pl.known.medoid(pl.selection.those(isBuilder)); len(left) > 0 && len(places) < maxSites; {
		at = slices.MinFunc(left, nearestTo(at))
		places = append(places, at)
		left = slices.DeleteFunc(left, func(spot fixed.Vec) bool { return spot == at })
	}
	return places
}

// extractorFor returns what the selection could build on a free mass spot under p, or NoType.
func (pl *placement) extractorFor(p fixed.Vec) rules.TypeID {
	spot := pl.nearestSpot(p, max(fixed.Cell*5/4, 8*pl.input.Pointer.Point))
	for _, kind := range pl.selection.Menu() {
		if !pl.known.rules.Type(kind).OnSpot {
			continue
		}
		if _, obstacle := pl.known.frame.Site(pl.known.rules, pl.known.field, kind, spot); obstacle == grid.NoObstacle {
			return kind
		}
	}
	return rules.NoType
}

// crossesPlan reports whether a site overlaps one that the selection is to build first.
func (pl *placement) crossesPlan(kind rules.TypeID, pos fixed.Vec) bool {
	site := grid.Footprint(pos, pl.known.rules.Type(kind).Size)
	crosses := func(o view.Order) bool {
		return o.Kind == order.Build && grid.Footprint(o.Pos, pl.known.rules.Type(o.Type).Size).Overlaps(site)
	}
	plans := func(u *view.Unit, _ *rules.Unit) bool {
		return slices.ContainsFunc(pl.known.frame.OrdersOf(u), crosses)
	}
	return pl.selection.some(plans)
}

// objectionToSites returns "" if any of the gesture's sites fits.
func (pl *placement) objectionToSites(kind rules.TypeID) msg.Code {
	var why msg.Code = "objection.no_spots"
	for _, site := range slices.Backward(pl.sites(kind)) {
		why = site.Objection
		if why == "" {
			break
		}
	}
	return why
}

// build orders the gesture's sites that fit. Builders that lack the plans assist one that has them.
func (pl *placement) build(kind rules.TypeID) {
	knows := func(_ *view.Unit, t *rules.Unit) bool { return t.IsBuilder() && slices.Contains(t.Builds, kind) }
	able := pl.selection.those(knows)
	if len(able) == 0 {
		return
	}
	helpers := pl.selection.those(func(u *view.Unit, t *rules.Unit) bool { return t.IsBuilder() && !knows(u, t) })
	pl.out.send(pl.out.queued(order.Command{Kind: order.Guard, Units: helpers, Target: able[0]}))
	var row []order.Command
	for _, site := range pl.sites(kind) {
		if site.Objection == "" {
			row = append(row, order.Command{Kind: order.Build, Units: able, Type: kind, Pos: site.Pos, Door: pl.gesture.aim.door})
		}
	}
	if len(row) > 0 {
		pl.out.give(row...)
		pl.out.asked.Cue = Placed
	}
}

// Draft returns the buildings of the sketch, if it is of any.
func (pl *placement) Draft() []Site {
	if !pl.gesture.drag.active || pl.gesture.aim.kind != order.Build {
		return nil
	}
	return pl.sites(pl.gesture.aim.build)
}

// OnDraft reports whether a place is on a building of the draft, or within reach of its middle.
func (pl *placement) OnDraft(p fixed.Vec, reach fixed.Dist) bool {
	return slices.ContainsFunc(pl.Draft(), func(s Site) bool {
		return Area{s.Pos, s.Pos}.touches(p, max(reach, fixed.Dist(pl.known.rules.Type(s.Type).Size)*fixed.Cell/2))
	})
}
