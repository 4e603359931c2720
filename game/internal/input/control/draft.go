package control

import (
	"cmp"
	"iter"
	"slices"

	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/orderqueue"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	// maxSites limits the sites that one gesture has, whether they fit or not.
	maxSites = 512
	// maxQueued is how many orders a builder is given at most.
	maxQueued = orderqueue.MaxWaiting
	// maxNamed limits sites times builders, since each site's command names them all. The network
	// carries that many in a second or two, and every later command waits behind them.
	maxNamed = 1 << 15
	// rangesUpTo is the number of sites beyond which their ranges would hide the map.
	rangesUpTo = 48
)

// The objections to a site that is beyond a limit.
const (
	queueFull msg.Code = "blueprint.queue_full"
	crowded   msg.Code = "blueprint.crowded"
)

// draft is the buildings that a gesture describes: one for a click, a shape
// for a drag, and for extractors all spots in the dragged circle.
type draft struct {
	of     draftKey
	sites  []Site
	copies int            // of the building or the blueprint
	crew   []order.UnitID // the builders that have the plans for any of them
	// opensByItself says that it is one building whose door was not turned. That faces the open when it is begun.
	opensByItself bool
	clipped       bool // the gesture has more than maxSites

	survey    Survey
	surprises bool // the survey's first remark is worth repeating after the click
}

// draftKey is all that a draft depends on.
type draftKey struct {
	kind         rules.TypeID
	blueprint    *blueprint.Blueprint
	door         grid.Side
	shape        blueprint.Shape
	from, to     fixed.Vec
	point        fixed.Dist
	moved, keeps bool
	revision     int
}

// draw returns the gesture's draft, which is good until the next call.
func (pl *placement) draw(kind rules.TypeID) *draft {
	g, d := pl.gesture, &pl.draft
	key := draftKey{
		kind: kind, blueprint: pl.blueprints.Blueprint(), door: g.aim.door, shape: pl.shape,
		point: pl.input.Pointer.Point, moved: g.drag.moved, keeps: pl.input.keeps(), revision: pl.known.revision,
	}
	key.from, key.to = g.span()
	if key == d.of {
		return d
	}
	*d = draft{of: key, sites: d.sites[:0]}
	pl.ground.update(pl.selection)
	if pattern := pl.pattern(kind); len(pattern.Pieces) > 0 {
		d.crew = pl.crewFor(pattern)
		pl.addSites(d, pattern)
		pl.openDoors(d)
		for _, site := range d.sites {
			pl.ground.release(pl.cellsOf(site), drafted)
		}
	}
	pl.sumUp(d)
	return d
}

// pattern returns what a click lays.
func (pl *placement) pattern(kind rules.TypeID) blueprint.Layout {
	door := pl.gesture.aim.door
	if kind != rules.NoType {
		return blueprint.Single(pl.known.rules, kind, door)
	}
	if b := pl.blueprints.Blueprint(); b != nil {
		return pl.blueprints.Fitted(b).Facing(door)
	}
	return blueprint.Layout{}
}

func (pl *placement) crewFor(pattern blueprint.Layout) []order.UnitID {
	var wanted [rules.MaxTypes + 1]bool
	for _, piece := range pattern.Pieces {
		wanted[piece.Type] = true
	}
	return pl.selection.those(func(_ *view.Unit, t *rules.Unit) bool {
		return t.IsBuilder() && slices.ContainsFunc(t.Builds, func(kind rules.TypeID) bool { return wanted[kind] })
	})
}

// extractors returns where those of a pattern lie, from its middle.
func (pl *placement) extractors(pattern blueprint.Layout) (offsets []fixed.Vec) {
	middle := grid.Rect{Max: grid.Cell{X: pattern.Width, Y: pattern.Height}}.Centre()
	for _, piece := range pattern.Pieces {
		if pl.known.rules.Type(piece.Type).OnSpot {
			offsets = append(offsets, piece.Site.Centre().Sub(middle))
		}
	}
	return offsets
}

// copies yields the corner of each copy of a pattern.
func (pl *placement) copies(pattern blueprint.Layout) iter.Seq[grid.Cell] {
	from, to := pl.gesture.span()
	switch extractors := pl.extractors(pattern); {
	case !pl.gesture.drag.moved:
		return slices.Values([]grid.Cell{pattern.CornerAt(pl.snap(from, extractors))})
	case len(extractors) == 1:
		var corners []grid.Cell
		for _, spot := range pl.tour(from, to.Sub(from).Len()) {
			corners = append(corners, pattern.CornerAt(spot.Sub(extractors[0])))
		}
		return slices.Values(corners)
	default:
		return pattern.Copies(pl.known.rules, pl.shape, pl.snap(from, extractors), to)
	}
}

// snap moves a pattern's middle so that one of its extractors is on a mass spot, if that is near.
func (pl *placement) snap(middle fixed.Vec, extractors []fixed.Vec) fixed.Vec {
	snapped, reach := middle, max(snapCells, snapPoints*pl.input.Pointer.Point)
	for _, offset := range extractors {
		at := middle.Add(offset)
		if spot := pl.nearestSpot(at, reach); slices.Contains(pl.known.field.Spots, spot) {
			snapped, reach = spot.Sub(offset), spot.Sub(at).Len()
		}
	}
	return snapped
}

// tour returns the spots in a circle, in the order in which to build on them.
func (pl *placement) tour(centre fixed.Vec, radius fixed.Dist) []fixed.Vec {
	outside := func(spot fixed.Vec) bool { return !spot.Within(centre, radius) }
	spots := slices.DeleteFunc(slices.Clone(pl.known.field.Spots), outside)
	start := pl.known.medoid(pl.selection.those(isBuilder))
	return nearestFirst(spots, func(spot fixed.Vec) fixed.Vec { return spot }, start, maxSites+1)
}

// addSites claims the ground of those that fit.
func (pl *placement) addSites(d *draft, pattern blueprint.Layout) {
	room, limit := pl.room(d.crew)
	for corner := range pl.copies(pattern) {
		d.copies++
		for _, piece := range pattern.Pieces {
			if len(d.sites) == maxSites {
				d.clipped = true
				return
			}
			piece = piece.Moved(corner)
			why := pl.objectionTo(piece)
			if why == "" && room <= 0 {
				why = limit
			}
			if why == "" {
				pl.ground.claim(piece.Site, drafted)
				room--
			}
			d.sites = append(d.sites, Site{Type: piece.Type, Pos: piece.Site.Centre(), Door: piece.Door, Objection: why})
		}
	}
}

// room returns how many sites a crew can be given, and the objection to any more.
func (pl *placement) room(crew []order.UnitID) (sites int, limit msg.Code) {
	sites = maxQueued
	if pl.input.keeps() {
		for u := range pl.known.frame.UnitsOf(crew) {
			sites = min(sites, maxQueued-len(pl.known.frame.OrdersOf(u)))
		}
	}
	if carried := max(1, maxNamed/max(1, len(crew))); carried < sites {
		return carried, crowded
	}
	return sites, queueFull
}

// inTheWay returns the claims that keep a new site off. Plans do not, if the new order replaces them.
func (pl *placement) inTheWay() claims {
	if pl.input.keeps() {
		return built | planned | drafted
	}
	return built | drafted
}

func (pl *placement) objectionTo(piece blueprint.Piece) msg.Code {
	obstacle := pl.known.field.Site(piece.Site, pl.known.rules.Type(piece.Type).OnSpot)
	switch claimed := pl.ground.on(piece.Site) & pl.inTheWay(); {
	case obstacle != grid.NoObstacle:
		return explain(obstacle)
	case claimed&built != 0:
		return explain(grid.Occupied)
	case claimed != 0:
		return "objection.planned"
	}
	return ""
}

// openDoors gives a door to each factory that has none. Among several sites that must be done now,
// since the first to be built would take the ground of the others for open.
func (pl *placement) openDoors(d *draft) {
	if len(d.sites) == 0 {
		return
	}
	d.opensByItself = len(d.sites) == 1 && d.sites[0].Door == grid.AnySide
	inTheWay := pl.inTheWay()
	if d.opensByItself {
		inTheWay = built
	}
	taken := func(c grid.Cell) bool { return pl.ground.at(c)&inTheWay != 0 }
	for i := range d.sites {
		if site := &d.sites[i]; pl.known.rules.Type(site.Type).IsFactory() && site.Door == grid.AnySide {
			site.Door = pl.known.field.OpenSide(pl.cellsOf(*site), taken)
		}
	}
	pl.lastDoor = cmp.Or(d.sites[0].Door, pl.lastDoor)
}

func (pl *placement) markDraft(m *Marks, kind rules.TypeID) {
	sites := pl.draw(kind).sites
	m.Sites = append(m.Sites, sites...)
	if len(sites) > rangesUpTo {
		return
	}
	for _, site := range sites {
		m.Ranges = append(m.Ranges, Range{Type: site.Type, Pos: site.Pos})
	}
}
