package control

import (
	"cmp"
	"slices"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	// maxTrail limits the points of a trail. A longer one loses its finer ones.
	maxTrail = 1024
	// Lengths in points of the screen: between a trail's points, and by which a curve may differ from its trail.
	trailStep, curveError = 4, 3
	// A drag is straight if it strays by at most straightSlop points, or its length over straightRatio:
	// a hand swings in an arc.
	straightSlop, straightRatio = 10, 13
)

// trail is the places on the map through which a drag has gone.
type trail []fixed.Vec

// extend adds a place. point is the length of a point of the screen.
func (t *trail) extend(to fixed.Vec, point fixed.Dist) {
	if n := len(*t); n > 0 && to.Within((*t)[n-1], trailStep*point) {
		return
	}
	if len(*t) == maxTrail {
		*t = simplified(*t, point, maxTrail/2)
	}
	*t = append(*t, to)
}

// curveTo returns the trail up to a place as the points of a line: its ends, with any bends between them.
func (t trail) curveTo(end fixed.Vec, point fixed.Dist) []fixed.Vec {
	start := t[0]
	way := end.Sub(start)
	length := way.Len()
	slop := max(straightSlop*point, length/straightRatio)
	// Measured from the endless line, so that a drag that goes too far and comes back is straight too.
	strays := func(p fixed.Vec) bool {
		if length == 0 {
			return !p.Within(start, slop)
		}
		return fixed.Abs(way.Cross(p.Sub(start))) > int64(slop)*int64(length)
	}
	if !slices.ContainsFunc(t, strays) {
		return []fixed.Vec{start, end}
	}
	return simplified(append(slices.Clip(t), end), curveError*point, order.MaxBends+2)
}

// stretch is a part of a trail that a straight line stands for, with the point that is farthest from that line.
type stretch struct {
	from, corner, to int
	squaredError     int64
}

func stretchOf(points []fixed.Vec, from, to int) stretch {
	s := stretch{from: from, to: to}
	for i := from + 1; i < to; i++ {
		if away := squaredToSegment(points[i], points[from], points[to]); away > s.squaredError {
			s.corner, s.squaredError = i, away
		}
	}
	return s
}

// simplified returns at most so many of the points, with both ends.
// It is the Douglas-Peucker algorithm, which here splits the worst stretch first.
func simplified(points []fixed.Vec, tolerance fixed.Dist, most int) []fixed.Vec {
	stretches := []stretch{stretchOf(points, 0, len(points)-1)}
	for len(stretches) < most-1 {
		worst := slices.MaxFunc(stretches, func(a, b stretch) int { return cmp.Compare(a.squaredError, b.squaredError) })
		if worst.squaredError <= tolerance.Squared() {
			break
		}
		i := slices.Index(stretches, worst)
		before, after := stretchOf(points, worst.from, worst.corner), stretchOf(points, worst.corner, worst.to)
		stretches = slices.Replace(stretches, i, i+1, before, after)
	}
	kept := []fixed.Vec{points[0]}
	for _, s := range stretches {
		kept = append(kept, points[s.to])
	}
	return kept
}

func squaredToSegment(p, from, to fixed.Vec) int64 {
	way, offset := to.Sub(from), p.Sub(from)
	if length := int64(way.Len()); length > 0 {
		along := fixed.Clamp(offset.Dot(way)/length, 0, length)
		offset = offset.Sub(way.Scale(along, length))
	}
	return offset.LenSquared()
}
