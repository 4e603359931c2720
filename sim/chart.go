package sim

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
)

// chart is the ground as a team knows it: the terrain, the team's own buildings, those that it
// sees, and its ghosts. A blip has no size, and is not on it. All of that follows from the state.
type chart struct {
	*nav.Grid
	spaces spaces
	shared bool    // without fog all teams use the true grid, which has changed before they add to it
	routes []int32 // the numbers of the team's routes, in the order of [World.compareRoutes]

	closed, opened news // in this tick
}

// spaces has the space of each type that drives.
type spaces [256]*nav.Space

func (w *World) spacesOf(g *nav.Grid) (all spaces) {
	for i := range w.rules.Units {
		if def := &w.rules.Units[i]; def.Drives() {
			all[i+1] = g.Space(def.Terrain, def.Size)
		}
	}
	return all
}

// prepareGround makes the grid of the ground as it is.
func (w *World) prepareGround() {
	var terrains []grid.TerrainSet
	for i := range w.rules.Units {
		if def := &w.rules.Units[i]; def.Drives() {
			terrains = append(terrains, def.Terrain)
		}
	}
	w.paths = nav.New(w.terrain, terrains...)
	w.spaces = w.spacesOf(w.paths)
}

// prepareCharts gives each team a chart with its ghosts and routes. The buildings follow when they are spotted.
func (w *World) prepareCharts() {
	for t := w.teamsInMatch(); t != 0; t = t.rest() {
		known := w.paths
		if !w.options.NoFog {
			known = known.Blank()
		}
		w.charts[t.first()] = chart{Grid: known, spaces: w.spacesOf(known), shared: w.options.NoFog}
	}
	for i := range w.ghosts {
		g := &w.ghosts[i]
		w.charts[g.team].Block(w.siteOf(g))
	}
	for i := range w.routes {
		w.routes[i].measure()
		if w.routes[i].current() {
			w.listRoute(int32(i + 1))
		}
	}
}

func (w *World) chartOf(u *unit) *chart { return &w.charts[u.team.first()] }

// spaceOf returns the ground as a unit's team knows it, for all that the unit decides.
func (w *World) spaceOf(u *unit) *nav.Space { return w.chartOf(u).spaces[u.typ] }

// groundOf returns the ground as it is, for where the unit can really go.
func (w *World) groundOf(u *unit) *nav.Space { return w.spaces[u.typ] }

// occupy closes the ground under a new unit that blocks it. Other teams learn of that when they see it.
func (w *World) occupy(u *unit) {
	if u.blocksGround() {
		w.paths.Block(u.site())
		w.chartFor(u, u.team)
	}
}

// vacate opens the ground under a unit that blocked it. Those who only remember the unit do not learn of that.
func (w *World) vacate(u *unit) {
	w.paths.Unblock(u.site())
	w.chartFor(u, 0)
}

// chartFor puts a unit on the charts of some teams, and takes it off the others.
func (w *World) chartFor(u *unit, witnesses teams) {
	for t := witnesses &^ u.chartedBy; t != 0; t = t.rest() {
		w.charts[t.first()].add(u.site())
	}
	for t := u.chartedBy &^ witnesses; t != 0; t = t.rest() {
		w.charts[t.first()].remove(u.site())
	}
	u.chartedBy = witnesses
}

func (c *chart) add(site grid.Rect) {
	if c.Block(site) || c.shared {
		c.closed.add(site)
	}
}

func (c *chart) remove(site grid.Rect) {
	if c.Unblock(site) || c.shared {
		c.opened.add(site)
	}
}

// maxNews limits the places that each of a team's routes is checked against in a tick.
const maxNews = 8

// news is where a chart has changed. Beyond maxNews, places are merged into areas.
type news []grid.Rect

func (n *news) add(site grid.Rect) {
	if len(*n) < maxNews {
		*n = append(*n, site)
		return
	}
	areas, nearest := *n, 0
	growth := func(r grid.Rect) int32 { return r.Union(site).Area() - r.Area() }
	for i := range areas {
		if growth(areas[i]) < growth(areas[nearest]) {
			nearest = i
		}
	}
	areas[nearest] = areas[nearest].Union(site)
}

// reviewRoutes outdates the routes that what their teams have learnt matters to.
func (w *World) reviewRoutes() {
	for i := range w.charts {
		c := &w.charts[i]
		if len(c.closed) == 0 && len(c.opened) == 0 {
			continue
		}
		for _, number := range c.routes {
			r := w.route(number)
			r.outdated = slices.ContainsFunc(c.opened, r.shorterThrough) || r.cutIn(c.closed, c.Space(r.terrain, r.width))
		}
		w.unlistRoutes(c)
	}
	w.dropNews()
}

func (w *World) dropNews() {
	for i := range w.charts {
		c := &w.charts[i]
		c.closed, c.opened = c.closed[:0], c.opened[:0]
	}
}

// cutIn reports whether a building in one of some areas stands on the route.
func (r *route) cutIn(areas []grid.Rect, space *nav.Space) bool {
	margin := r.width + 1
	if !slices.ContainsFunc(areas, r.bounds.Grow(margin).Overlaps) {
		return false
	}
	for leg := r.last(); leg > 0; leg-- {
		a, b := r.corners[leg-1].pos, r.corners[leg].pos
		near := func(area grid.Rect) bool {
			radius := fixed.Dist(max(area.Max.X-area.Min.X, area.Max.Y-area.Min.Y)+margin) * fixed.Cell
			return nearLine(a, b, area.Centre(), radius)
		}
		if slices.ContainsFunc(areas, near) && !space.Clear(a, b) {
			return true
		}
	}
	return false
}

// shorterThrough reports whether the route could be much shorter by way of an area that has opened.
func (r *route) shorterThrough(area grid.Rect) bool {
	const worthwhile = 3 * int64(fixed.Cell)
	start, limit := r.corners[0].pos, r.length-worthwhile
	inner := area.Grow(-1) // a way that only grazes a site gains little by it
	if inner.Min.X > inner.Max.X || inner.Min.Y > inner.Max.Y {
		inner = area
	}
	toStart, toEnd := inner.Nearest(start).Sub(start), inner.Nearest(r.end).Sub(r.end)
	if int64(max(fixed.Abs(toStart.X), fixed.Abs(toStart.Y))) >= limit {
		return false
	}
	return int64(toStart.Len())+int64(toEnd.Len()) < limit
}
