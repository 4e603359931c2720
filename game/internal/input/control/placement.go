package control

import (
	"cmp"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/blueprint"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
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

func nearestTo(p fixed.Vec) func(a, b fixed.Vec) int {
	return func(a, b fixed.Vec) int { return cmp.Compare(a.Sub(p).LenSquared(), b.Sub(p).LenSquared()) }
}

// nearestFirst sorts things so that each is the nearest to the one before, which spares builders a zigzag.
// It returns no more than a limit.
func nearestFirst[T any](things []T, place func(T) fixed.Vec, from fixed.Vec, limit int) []T {
	limit = min(limit, len(things))
	for i := range limit {
		for j := i + 1; j < len(things); j++ {
			if nearestTo(from)(place(things[j]), place(things[i])) < 0 {
				things[i], things[j] = things[j], things[i]
			}
		}
		from = place(things[i])
	}
	return things[:limit]
}

// placement turns a gesture into the sites of buildings, and orders them.
// Its methods take the type of the building, or NoType for the blueprint that is aimed.
type placement struct {
	*shared

	blueprints *blueprints

	shape    blueprint.Shape
	draft    draft
	ground   ground
	lastDoor grid.Side // of the first site that was aimed last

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

// shownDoor returns the door of the factory that is being placed, or where a blueprint's south side faces.
func (pl *placement) shownDoor() grid.Side {
	if pl.gesture.aim.blueprint != "" {
		return cmp.Or(pl.gesture.aim.door, grid.South)
	}
	return cmp.Or(pl.gesture.aim.door, pl.lastDoor, grid.South)
}

// Shape returns how a drag repeats what is being placed.
func (pl *placement) Shape() blueprint.Shape { return pl.shape }

// TakesShape reports whether something is being placed that a drag repeats in a shape, and not on mass spots.
func (pl *placement) TakesShape() bool {
	return pl.gesture.aim.kind == order.Build && !pl.GoesOnSpots()
}

// GoesOnSpots reports whether something is being placed that a drag repeats on all mass spots in a circle.
func (pl *placement) GoesOnSpots() bool {
	switch a := pl.gesture.aim; {
	case a.kind != order.Build:
		return false
	case a.build != rules.NoType:
		return pl.known.rules.Type(a.build).OnSpot
	default:
		return len(pl.extractors(pl.pattern(a.build))) == 1
	}
}

// Turns reports whether something is being placed that can be turned.
func (pl *placement) Turns() bool {
	a := pl.gesture.aim
	return a.kind == order.Build && (a.blueprint != "" || pl.known.rules.Type(a.build).IsFactory())
}

func (pl *placement) stepShape() {
	switch {
	case pl.TakesShape():
		pl.shape = (pl.shape + 1) % blueprint.Shapes
	case pl.GoesOnSpots():
		pl.out.refuse("blueprint.no_shape_for_spots")
	default:
		pl.out.refuse("blueprint.nothing_to_shape")
	}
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

// objectionToSites returns "" if any of the gesture's sites fits.
func (pl *placement) objectionToSites(kind rules.TypeID) msg.Code {
	switch d := pl.draw(kind); {
	case d.survey.Count > 0:
		return ""
	case len(d.sites) > 0:
		return d.sites[0].Objection
	case pl.GoesOnSpots():
		return "objection.no_spots"
	}
	return "blueprint.nothing_to_build"
}

// build orders the gesture's sites that fit. Builders that lack the plans for all of them assist one that has some.
func (pl *placement) build(kind rules.TypeID) {
	d := *pl.draw(kind)
	if d.survey.Count == 0 {
		return
	}
	var commands []order.Command
	for _, site := range pl.inBuildOrder(d.sites) {
		command := order.Command{Kind: order.Build, Units: d.crew, Type: site.Type, Pos: site.Pos, Door: site.Door}
		if d.opensByItself {
			command.Door = grid.AnySide
		}
		commands = append(commands, command)
	}
	helpers := pl.selection.those(func(u *view.Unit, t *rules.Unit) bool {
		_, builds := slices.BinarySearchFunc(d.crew, u.ID, bySlot)
		return t.IsBuilder() && !builds
	})
	pl.out.sendAlong(order.Command{Kind: order.Guard, Units: helpers, Target: d.crew[0]})
	pl.out.give(commands...)
	pl.out.asked.Cue = Placed
	if d.surprises {
		pl.out.tell("blueprint.ordered_but", msg.Int("Number", d.survey.Count), msg.Text("Remark", d.survey.Remarks[0]))
	}
	if kind == rules.NoType {
		pl.blueprints.shelf.Use(pl.gesture.aim.blueprint)
	}
}

// inBuildOrder returns the sites that fit, so that none is walled in by those before it.
func (pl *placement) inBuildOrder(sites []Site) []Site {
	sites = slices.DeleteFunc(slices.Clone(sites), func(s Site) bool { return s.Objection != "" })
	if len(sites) == 1 {
		return sites
	}
	cells, inTheWay := make([]grid.Rect, len(sites)), pl.inTheWay()
	for i, site := range sites {
		cells[i] = pl.cellsOf(site)
	}
	free := func(c grid.Cell) bool { return pl.known.field.At(c).Passable() && pl.ground.at(c)&inTheWay == 0 }
	ordered := make([]Site, 0, len(sites))
	for _, i := range blueprint.BuildOrder(cells, pl.known.field.Bounds(), free) {
		ordered = append(ordered, sites[i])
	}
	return ordered
}

func (pl *placement) cellsOf(s Site) grid.Rect {
	return grid.Footprint(s.Pos, pl.known.rules.Type(s.Type).Size)
}

// Survey tells what a click would order. It is good until the next input or frame.
func (pl *placement) Survey() Survey {
	if pl.gesture.aim.kind != order.Build {
		return Survey{}
	}
	return pl.draw(pl.gesture.aim.build).survey
}

// Draft returns the buildings of the sketch, if it is of any.
func (pl *placement) Draft() []Site {
	if !pl.gesture.drag.active || pl.gesture.aim.kind != order.Build {
		return nil
	}
	return pl.draw(pl.gesture.aim.build).sites
}

// OnDraft reports whether a place is on a building of the draft, or within reach of its middle.
// The middle of a blueprint counts too, though it may be empty.
func (pl *placement) OnDraft(p fixed.Vec, reach fixed.Dist) bool {
	if d := pl.gesture.drag; d.active && pl.gesture.aim.blueprint != "" && p.Within(d.from.At, reach) {
		return true
	}
	return slices.ContainsFunc(pl.Draft(), func(s Site) bool {
		return Area{s.Pos, s.Pos}.touches(p, max(reach, fixed.Dist(pl.known.rules.Type(s.Type).Size)*fixed.Cell/2))
	})
}
