package nav

import "github.com/ackack-rts/ackack/sim/fixed"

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
