package nav

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
)

// regions labels the connected parts of a space, so that no search is ever
// started that cannot succeed. It works on runs of free cells, of which a map
// has few enough to label them all again when a building goes, or closes a gap.
type regions struct {
	current bool
	runs    []run
	firstOf []int32 // for each row and one more, its first run
}

// run is the free cells from, up to but without to, of one row.
type run struct {
	from, to int32
	region   int32 // what was the first run of its region; while labelling, an earlier run of it
}

// anyRegion stands for all regions, and for the region of a blocked cell.
const anyRegion = -1

func (r *regions) label(p *plane) {
	r.current = true
	r.runs = r.runs[:0]
	r.firstOf = r.firstOf[:0]
	above := int32(0)
	for y := range p.height {
		first := int32(len(r.runs))
		r.firstOf = append(r.firstOf, first)
		for from := p.next(0, y, true); from < p.width; {
			to, this := p.next(from, y, false), int32(len(r.runs))
			r.runs = append(r.runs, run{from, to, this})
			for above < first && r.runs[above].to <= from {
				above++
			}
			for touching := above; touching < first && r.runs[touching].from < to; touching++ {
				a, b := r.root(touching), r.root(this)
				r.runs[max(a, b)].region = min(a, b)
			}
			from = p.next(to, y, true)
		}
		above = first
	}
	r.firstOf = append(r.firstOf, int32(len(r.runs)))
	for i := range r.runs {
		r.runs[i].region = r.runs[r.runs[i].region].region
	}
}

// connectedAround reports whether the free cells next to r hang together, so that blocking r parts nothing.
func (p *plane) connectedAround(r grid.Rect) bool {
	c, changes := grid.Cell{X: r.Min.X - 1, Y: r.Min.Y - 1}, 0
	width, height := r.Max.X-c.X, r.Max.Y-c.Y
	sides := [...]struct{ dx, dy, steps int32 }{{1, 0, width}, {0, 1, height}, {-1, 0, width}, {0, -1, height}}
	for _, side := range sides {
		for range side.steps {
			next := grid.Cell{X: c.X + side.dx, Y: c.Y + side.dy}
			if p.free(c.X, c.Y) != p.free(next.X, next.Y) {
				changes++
			}
			c = next
		}
	}
	return changes <= 2
}

// cut takes blocked cells out of the runs, and leaves the regions as they are.
func (r *regions) cut(blocked grid.Rect) {
	from, to := blocked.Min.X, blocked.Max.X
	for y := blocked.Min.Y; y < blocked.Max.Y && from < to; y++ {
		var gained int32
		for i := r.firstOf[y+1] - 1; i >= r.firstOf[y]; i-- {
			old := r.runs[i]
			if old.to <= from || old.from >= to {
				continue
			}
			ends := [...]run{{old.from, from, old.region}, {to, old.to, old.region}}
			left := slices.DeleteFunc(ends[:], func(end run) bool { return end.from >= end.to })
			r.runs = slices.Replace(r.runs, int(i), int(i+1), left...)
			gained += int32(len(left)) - 1
		}
		for later := y + 1; int(later) < len(r.firstOf); later++ {
			r.firstOf[later] += gained
		}
	}
}

func (r *regions) root(i int32) int32 {
	for r.runs[i].region != i {
		parent := &r.runs[i].region
		*parent = r.runs[*parent].region
		i = *parent
	}
	return i
}

func (sp *Space) runsOf(y int32) []run {
	r := &sp.regions
	if !r.current {
		r.label(&sp.rows)
	}
	return r.runs[r.firstOf[y]:r.firstOf[y+1]]
}

func (sp *Space) regionOf(c grid.Cell) int32 {
	if !sp.rows.free(c.X, c.Y) {
		return anyRegion
	}
	runs := sp.runsOf(c.Y)
	i, _ := slices.BinarySearchFunc(runs, c.X, func(r run, x int32) int { return int(r.to - 1 - x) })
	return runs[i].region
}

// Reachable returns goal if a unit at from can get there, and otherwise the nearest place that it can get to.
func (sp *Space) Reachable(from, goal fixed.Vec) fixed.Vec {
	return sp.nearest(sp.regionOf(sp.cellOf(from)), goal)
}

// NearestFit returns the place nearest to p where a unit fits. If there is none, it returns p.
func (sp *Space) NearestFit(p fixed.Vec) fixed.Vec { return sp.nearest(anyRegion, p) }

func (sp *Space) nearest(region int32, p fixed.Vec) fixed.Vec {
	goal := sp.cellOf(p)
	if sp.Fits(p) && (region == anyRegion || sp.regionOf(goal) == region) {
		return p
	}
	best, bestDistance := p, int64(math.MaxInt64)
	tryRow := func(y int32) {
		if y < 0 || y >= sp.rows.height {
			return
		}
		for _, r := range sp.runsOf(y) {
			if region != anyRegion && r.region != region {
				continue
			}
			place := sp.placeOf(grid.Cell{X: fixed.Clamp(goal.X, r.from, r.to-1), Y: y})
			if distance := place.Sub(p).LenSquared(); distance < bestDistance {
				best, bestDistance = place, distance
			}
		}
	}
	middle := fixed.Clamp(goal.Y, 0, sp.rows.height-1)
	tryRow(middle)
	for apart := int32(1); apart < sp.rows.height && (fixed.Dist(apart-1)*fixed.Cell).Squared() < bestDistance; apart++ {
		tryRow(middle - apart)
		tryRow(middle + apart)
	}
	return best
}

const (
	// body is half the side of the square that a unit keeps clear of a space's blocked cells.
	body = fixed.Cell * 3 / 10
	// plannedBody is the same for planning.
	// What it has over body lets a unit that was pushed aside still see its next corner.
	plannedBody = fixed.Cell * 9 / 20
)

// Clearance returns how far a unit's centre stays from walls, along each axis.
func (sp *Space) Clearance() fixed.Dist { return body - sp.shift.X }

// Fits reports whether a unit can stand at p.
func (sp *Space) Fits(p fixed.Vec) bool {
	p = p.Add(sp.shift)
	west, east := cells(p.X-body), cells(p.X+body)
	north, south := cells(p.Y-body), cells(p.Y+body)
	return sp.rows.spanFree(north, west, east) && (north == south || sp.rows.spanFree(south, west, east))
}

// Clear reports whether a unit can drive straight from a to b.
func (sp *Space) Clear(a, b fixed.Vec) bool { return sp.sweep(a, b, body) }

// sweep moves a square from a to b, checking whole runs of cells along the longer axis.
func (sp *Space) sweep(a, b fixed.Vec, half fixed.Dist) bool {
	a, b = a.Add(sp.shift), b.Add(sp.shift)
	lines := &sp.rows
	if fixed.Abs(b.Y-a.Y) > fixed.Abs(b.X-a.X) {
		lines = &sp.columns
		a, b = fixed.Vec{X: a.Y, Y: a.X}, fixed.Vec{X: b.Y, Y: b.X}
	}
	if a.Y > b.Y {
		a, b = b, a
	}
	const slopeBits = 24
	slope := int64(b.X-a.X) << slopeBits / int64(max(b.Y-a.Y, 1))
	xAt := func(y fixed.Dist) fixed.Dist { return a.X + fixed.Dist(slope*int64(y-a.Y)/(1<<slopeBits)) }
	for line := cells(a.Y - half); line <= cells(b.Y+half); line++ {
		// One unit of slack each way covers the rounding of a unit's steps.
		enter, leave := a.X, b.X
		if y := fixed.Dist(line)*fixed.Cell - half - 1; y > a.Y {
			enter = xAt(y)
		}
		if y := fixed.Dist(line+1)*fixed.Cell + half; y < b.Y {
			leave = xAt(y)
		}
		low, high := max(min(enter, leave)-1, min(a.X, b.X)), min(max(enter, leave)+1, max(a.X, b.X))
		if !lines.spanFree(line, cells(low-half), cells(high+half)) {
			return false
		}
	}
	return true
}

// Slide moves a unit that fits at p by step, along any wall that it meets. The unit fits where it ends.
func (sp *Space) Slide(p, step fixed.Vec) fixed.Vec {
	// No piece is long enough to skip over a corner.
	for pieces := int64(max(fixed.Abs(step.X), fixed.Abs(step.Y))/body) + 1; pieces > 0; pieces-- {
		piece := step
		if pieces > 1 {
			piece = step.Scale(1, pieces)
			step = step.Sub(piece)
		}
		if sp.Fits(p.Add(piece)) {
			p = p.Add(piece)
			continue
		}
		for _, part := range [...]fixed.Vec{{X: piece.X}, {Y: piece.Y}} {
			if sp.Fits(p.Add(part)) {
				p = p.Add(part)
			}
		}
	}
	return p
}

// InView returns how far from near towards far a unit at eye can drive to in a straight line.
func (sp *Space) InView(eye, near, far fixed.Vec) fixed.Vec { return sp.farthest(eye, near, far, body) }

// farthest returns a point between near and far that can be swept to from
// eye, and is within a quarter cell of one that cannot. It is near at worst.
func (sp *Space) farthest(eye, near, far fixed.Vec, half fixed.Dist) fixed.Vec {
	if sp.sweep(eye, far, half) {
		return far
	}
	for !near.Within(far, fixed.Cell/4) {
		if middle := near.Add(far).Scale(1, 2); sp.sweep(eye, middle, half) {
			near = middle
		} else {
			far = middle
		}
	}
	return near
}

func cells(d fixed.Dist) int32 { return int32(d >> fixed.CellBits) }
