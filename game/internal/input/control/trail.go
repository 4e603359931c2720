package control

import (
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

// simplified returns at most so many of the points, with both ends. It widens the tolerance until they are few enough.
func simplified(points []fixed.Vec, tolerance fixed.Dist, most int) []fixed.Vec {
	for ; ; tolerance += tolerance/2 + 1 {
		if kept := appendCorners([]fixed.Vec{points[0]}, points, tolerance); len(kept) <= most {
			return kept
		}
	}
}

// appendCorners adds the points after the first that the Douglas-Peucker algorithm keeps.
func appendCorners(kept, points []fixed.Vec, tolerance fixed.Dist) []fixed.Vec {
	last := len(points) - 1
	corner, farthest := 0, tolerance.Squared()
	for i := 1; i < last; i++ {
		if away := squaredToSegment(points[i], points[0], points[last]); away > farthest {
			corner, farthest = i, away
		}
	}
	if corner == 0 {
		return append(kept, points[last])
	}
	kept = appendCorners(kept, points[:corner+1], tolerance)
	return appendCorners(kept, points[corner:], tolerance)
}

func squaredToSegment(p, from, to fixed.Vec) int64 {
	way, offset := to.Sub(from), p.Sub(from)
	if length := int64(way.Len()); length > 0 {
		along := fixed.Clamp(offset.Dot(way)/length, 0, length)
		offset = offset.Sub(way.Scale(along, length))
	}
	return offset.LenSquared()
}
