package formation

import (
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// line is a chain of points, no two in a row the same. That of a formation runs from its left to its right.
type line struct {
	points []fixed.Vec
	along  []fixed.Dist // the length up to each point
}

// lineOf returns the line of a command, kept on the map.
func lineOf(c *order.Command, m *grid.Map) (l line) {
	l.add(m.Clamp(c.Pos))
	for _, p := range c.Bends[:min(len(c.Bends), order.MaxBends)] {
		l.add(m.Clamp(p))
	}
	l.add(m.Clamp(c.End))
	return l
}

// across returns the straight line of a rank that faces a way.
func across(centre fixed.Vec, facing fixed.Angle, width fixed.Dist) (l line) {
	half := facing.Vec(max(width, Gap) / 2).Right()
	l.add(centre.Sub(half))
	l.add(centre.Add(half))
	return l
}

func (l *line) add(p fixed.Vec) {
	var along fixed.Dist
	if n := len(l.points); n > 0 {
		if p == l.points[n-1] {
			return
		}
		along = l.along[n-1] + p.Sub(l.points[n-1]).Len()
	}
	l.points = append(l.points, p)
	l.along = append(l.along, along)
}

func (l line) length() fixed.Dist { return l.along[len(l.along)-1] }

func (l line) bent() bool { return len(l.points) > 2 }

// chord is the step from the first point to the last.
func (l line) chord() fixed.Vec { return l.points[len(l.points)-1].Sub(l.points[0]) }

// closed reports whether the line comes round to about where it began.
func (l line) closed() bool { return l.chord().Len() < l.length()/4 }

// at returns the point at a distance along the line.
func (l line) at(distance fixed.Dist) fixed.Vec {
	i, _ := slices.BinarySearch(l.along, distance)
	if i == 0 || i == len(l.points) {
		return l.points[max(i-1, 0)]
	}
	leg := l.points[i].Sub(l.points[i-1])
	return l.points[i-1].Add(leg.Scale(int64(distance-l.along[i-1]), int64(l.along[i]-l.along[i-1])))
}

// extended returns the line, drawn on at both ends if it is shorter than a length.
func (l line) extended(length fixed.Dist) (longer line) {
	more, last := (length-l.length())/2, len(l.points)-1
	if more <= 0 {
		return l
	}
	longer.add(l.points[0].Add(l.points[0].Sub(l.points[1]).WithLen(more)))
	for _, p := range l.points[1:last] {
		longer.add(p)
	}
	longer.add(l.points[last].Add(l.points[last].Sub(l.points[last-1]).WithLen(more)))
	return longer
}

// facingAwayFrom returns the line in the direction that has p at its rear.
// The rear of a ring is its inside if p is there, and otherwise its outside.
func (l line) facingAwayFrom(p fixed.Vec) (turned line) {
	var sweep, area int64 // both are positive for a line that goes clockwise round p
	for i := 1; i < len(l.points); i++ {
		a, b := l.points[i-1], l.points[i]
		sweep += int64(a.Sub(p).Angle().To(b.Sub(p).Angle()))
		area += a.Sub(l.points[0]).Cross(b.Sub(l.points[0]))
	}
	if l.closed() && fixed.Abs(sweep) < int64(fixed.Half) {
		sweep = -area
	}
	if sweep >= 0 {
		return l
	}
	for _, p := range slices.Backward(l.points) {
		turned.add(p)
	}
	return turned
}

// facing returns the way that a formation on the line looks. A ring has none, and takes the way to it from p.
func (l line) facing(p fixed.Vec) fixed.Angle {
	if l.closed() {
		return l.points[0].Add(l.at(l.length()/2)).Scale(1, 2).Sub(p).Angle()
	}
	return l.chord().Angle() - fixed.Quarter
}

// behind returns the parallel at a depth, with arcs round the outside of the bends.
// On their inside it crosses itself, and has parts that are nearer than that to the line.
func (l line) behind(depth fixed.Dist) (parallel line) {
	const arcStep = 15 * fixed.Degree
	var before fixed.Angle
	for i := 1; i < len(l.points); i++ {
		a, b := l.points[i-1], l.points[i]
		back := b.Sub(a).Right()
		for turn := back.Angle(); i > 1 && before.To(turn) < -int32(arcStep); {
			before -= arcStep
			parallel.add(a.Add(before.Vec(depth)))
		}
		before = back.Angle()
		parallel.add(a.Add(back.WithLen(depth)))
		parallel.add(b.Add(back.WithLen(depth)))
	}
	return parallel
}

// passesWithin reports whether any part of the line is nearer to p than reach.
func (l line) passesWithin(p fixed.Vec, reach fixed.Dist) bool {
	for i := 1; i < len(l.points); i++ {
		a, leg, length := l.points[i-1], l.points[i].Sub(l.points[i-1]), int64(l.along[i]-l.along[i-1])
		if !p.Within(a, reach+fixed.Dist(length)) {
			continue
		}
		nearest := a.Add(leg.Scale(fixed.Clamp(p.Sub(a).Dot(leg)/length, 0, length), length))
		if p.Sub(nearest).LenSquared() < reach.Squared() {
			return true
		}
	}
	return false
}
