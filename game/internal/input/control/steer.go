package control

import (
	"slices"
	"time"
)

const (
	panSpeed  = 1100 // points a second
	edgeWidth = 4    // points
	// edgeDelay lets the pointer cross the edge on its way out of the window without moving the map.
	edgeDelay = 120 * time.Millisecond
)

// Steer is one frame of the input that pans the camera, in points.
type Steer struct {
	Elapsed             time.Duration
	X, Y, Width, Height float64 // the pointer, and the window
	Held                []Key
	Grab                bool // the middle button is down
	Edges               bool // the window's edges scroll
}

// Steering pans the camera by arrows, the window's edges and a drag with the middle button.
type Steering struct {
	last   Steer
	atEdge time.Duration
	moved  bool // the pointer has, so its position is real
}

// Pan returns how far the view is to move east and south, in points.
func (s *Steering) Pan(in Steer) (east, south float64) {
	last := s.last
	s.last = in
	s.moved = s.moved || last.Width > 0 && (in.X != last.X || in.Y != last.Y)
	if in.Grab && last.Grab {
		return last.X - in.X, last.Y - in.Y
	}
	inside := in.X >= 0 && in.Y >= 0 && in.X <= in.Width && in.Y <= in.Height
	left, right := in.X < edgeWidth, in.X >= in.Width-edgeWidth
	top, bottom := in.Y < edgeWidth, in.Y >= in.Height-edgeWidth
	s.atEdge += in.Elapsed
	if !in.Edges || !s.moved || !inside || !left && !right && !top && !bottom {
		s.atEdge = 0
	}
	push := func(key Key, edge bool) float64 {
		if slices.Contains(in.Held, key) || edge && s.atEdge > edgeDelay {
			return panSpeed * in.Elapsed.Seconds()
		}
		return 0
	}
	return push("ArrowRight", right) - push("ArrowLeft", left), push("ArrowDown", bottom) - push("ArrowUp", top)
}
