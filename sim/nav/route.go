package nav

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// Route returns the points of a short way from one place to another, both
// included, and the steps that finding it took. It returns no points unless a
// unit fits at both ends and can get across. The next call overwrites them.
func (sp *Space) Route(from, to fixed.Vec) (points []fixed.Vec, steps int32) {
	if !sp.joins(from, to) {
		return nil, 1
	}
	return sp.route(from, to, math.MaxInt32)
}

// joins reports whether a search from one place to another would succeed.
func (sp *Space) joins(from, to fixed.Vec) bool {
	region := sp.regionAt(sp.cellOf(from))
	return region != anyRegion && region == sp.regionAt(sp.cellOf(to))
}

// route searches between two places of one region. It returns no points once it has taken more steps than limit.
func (sp *Space) route(from, to fixed.Vec, limit int32) (points []fixed.Vec, steps int32) {
	s, start, goal := sp.search, sp.cellFacing(from, to), sp.cellFacing(to, from)
	s.begin(start, goal)
	for at, ok := s.take(); ok && at.cell != s.index(goal); at, ok = s.take() {
		if s.steps > limit {
			return nil, s.steps
		}
		sp.expand(at, goal)
	}

	points = s.bends[:0]
	points = append(points, to)
	for i := s.index(goal); ; i = s.nodes[i].parent {
		points = append(points, sp.placeOf(s.cell(i)))
		if i == s.index(start) {
			break
		}
	}
	points = append(points, from)
	s.bends = points
	s.steps += s.nodes[s.index(goal)].cost / straightCost

	// Pulling from one end leaves bends in the open, which pulling from the other removes.
	points = sp.pullString(points)
	slices.Reverse(points)
	return sp.pullString(points), s.steps
}

// cellFacing is cellOf, but a place on the edge between free cells is in the one on the side of other.
func (sp *Space) cellFacing(p, other fixed.Vec) grid.Cell {
	if sp.Fits(p) {
		p = grid.OffEdge(p, other)
	}
	return sp.cellOf(p)
}

// expand offers the jump points that a shortest route through a cell can lead to.
func (sp *Space) expand(at entry, goal grid.Cell) {
	s := sp.search
	c, parent := s.cell(at.cell), s.cell(s.nodes[at.cell].parent)
	try := func(dx, dy int32) {
		if next, found := sp.jump(c, dx, dy, goal); found {
			s.offer(next, at.cell, at.cost+octile(c, next), octile(next, goal))
		}
	}
	dx, dy := fixed.Clamp(c.X-parent.X, -1, 1), fixed.Clamp(c.Y-parent.Y, -1, 1)
	switch {
	case dx == 0 && dy == 0:
		for _, d := range directions() {
			try(d.X, d.Y)
		}
	case dx != 0 && dy != 0:
		try(dx, 0)
		try(0, dy)
		try(dx, dy)
	default:
		try(dx, dy)
		for _, side := range [...]int32{-1, 1} {
			sx, sy := dy*side, dx*side
			if wallEnded := !sp.rows.free(c.X+sx-dx, c.Y+sy-dy) && sp.rows.free(c.X+sx, c.Y+sy); wallEnded {
				try(sx, sy)
				try(sx+dx, sy+dy)
			}
		}
	}
}

func directions() [8]grid.Cell {
	return [...]grid.Cell{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}}
}

// jump goes from c in one direction to the next cell at which a shortest route might turn or end.
func (sp *Space) jump(c grid.Cell, dx, dy int32, goal grid.Cell) (next grid.Cell, found bool) {
	sp.search.steps++
	switch {
	case dy == 0:
		c.X, found = sp.rows.jump(c.X, c.Y, dx, goal.X, goal.Y)
	case dx == 0:
		c.Y, found = sp.columns.jump(c.Y, c.X, dy, goal.Y, goal.X)
	default:
		for !found && sp.canStep(c, dx, dy) {
			c = grid.Cell{X: c.X + dx, Y: c.Y + dy}
			_, across := sp.jump(c, dx, 0, goal)
			_, along := sp.jump(c, 0, dy, goal)
			found = across || along || c == goal
		}
	}
	return c, found
}

// pullString shortens a line of points in place. From each bend it goes to the
// last place on the line that is in plain view.
func (sp *Space) pullString(points []fixed.Vec) []fixed.Vec {
	pulled := points[:1]
	for i := 1; i < len(points)-1; i++ {
		bend := sp.farthest(pulled[len(pulled)-1], points[i], points[i+1], plannedBody)
		if bend != points[i+1] {
			pulled = append(pulled, bend)
		}
	}
	return append(pulled, points[len(points)-1])
}

// Spread appends to places up to count points of a square lattice through
// centre: those that a unit there can drive to soonest.
func (sp *Space) Spread(places []fixed.Vec, centre fixed.Vec, spacing fixed.Dist, count int) []fixed.Vec {
	start := sp.cellOf(centre)
	if !sp.rows.free(start.X, start.Y) {
		return places
	}
	// firstLine returns the first line of the lattice at or after low.
	firstLine := func(low, through fixed.Dist) fixed.Dist { return low + ((through-low)%spacing+spacing)%spacing }
	s := sp.search
	s.begin(start, grid.Cell{X: sp.rows.width / 2, Y: sp.rows.height / 2})
	count += len(places)
	for at, ok := s.take(); ok && len(places) < count; at, ok = s.take() {
		c := s.cell(at.cell)
		low := c.Corner().Sub(sp.shift)
		for y := firstLine(low.Y, centre.Y); y < low.Y+fixed.Cell; y += spacing {
			for x := firstLine(low.X, centre.X); x < low.X+fixed.Cell; x += spacing {
				if p := (fixed.Vec{X: x, Y: y}); sp.Fits(p) && len(places) < count {
					places = append(places, p)
				}
			}
		}
		for _, d := range directions() {
			if sp.canStep(c, d.X, d.Y) {
				next := grid.Cell{X: c.X + d.X, Y: c.Y + d.Y}
				s.offer(next, at.cell, at.cost+octile(c, next), 0)
			}
		}
	}
	return places
}

// octile is the cost from a to b over open ground.
func octile(a, b grid.Cell) int32 {
	dx, dy := fixed.Abs(a.X-b.X), fixed.Abs(a.Y-b.Y)
	return min(dx, dy)*diagonalCost + fixed.Abs(dx-dy)*straightCost
}

// canStep reports whether the neighbour of c in direction (dx, dy) is free, with no corner cut.
func (sp *Space) canStep(c grid.Cell, dx, dy int32) bool {
	return sp.rows.free(c.X+dx, c.Y+dy) && sp.rows.free(c.X+dx, c.Y) && sp.rows.free(c.X, c.Y+dy)
}
