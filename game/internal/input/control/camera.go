package control

import (
	"math"
	"time"
)

const (
	// A flung wheel, or a trackpad that coasts, reports hundreds of notches a second.
	// Some pass at once, and from then on no more than a hand can turn.
	burstNotches     = 6
	notchesPerSecond = 20
	// swipeRest is the pause in scrolling that ends a swipe.
	swipeRest = 200 * time.Millisecond
)

// Scroll is one frame of a wheel or a trackpad.
type Scroll struct {
	Elapsed     time.Duration
	Notches     float64 // away from the player
	East, South float64 // the same movement with its sideways part, in points
	Pinch       float64 // two fingers spreading, as notches
	Control     bool
	Pans        bool // the player wants scrolling to pan, and to zoom only with Control
}

// Scrolling turns a wheel or a trackpad into moves of the camera.
//
// No system tells the two apart. So scrolling zooms, as a wheel should, unless it
// starts sideways, as only fingers do: that swipe pans, whichever way it turns.
type Scrolling struct {
	spent   float64       // notches of the burst
	rest    time.Duration // until the swipe is over
	panning bool
}

// Move returns how far the view is to move, in points, and by how many notches it is to zoom in.
func (s *Scrolling) Move(in Scroll) (east, south, notches float64) {
	s.spent = max(0, s.spent-notchesPerSecond*in.Elapsed.Seconds())
	if in.East == 0 && in.South == 0 {
		s.rest -= in.Elapsed
	} else {
		if s.rest <= 0 {
			s.panning = math.Abs(in.East) > math.Abs(in.South)
		}
		s.rest = swipeRest
	}
	if !in.Control && (in.Pans || s.panning && s.rest > 0) {
		return in.East, in.South, in.Pinch
	}
	notches = max(s.spent-burstNotches, min(in.Notches, burstNotches-s.spent))
	s.spent += math.Abs(notches)
	return 0, 0, notches + in.Pinch
}

const (
	panSpeed  = 1100 // points a second
	edgeWidth = 4    // points
	// edgeDelay lets the pointer cross the edge on its way out of the window without moving the map.
	edgeDelay = 120 * time.Millisecond
)

// Steer is one frame of the input that pans the camera, in points.
type Steer struct {
	Elapsed               time.Duration
	X, Y, Width, Height   float64 // the pointer, and the window
	Up, Left, Down, Right bool    // the keys that are held
	Grab                  bool    // the middle button is down
	Edges                 bool    // the window's edges scroll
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
	push := func(held, edge bool) float64 {
		if held || edge && s.atEdge > edgeDelay {
			return panSpeed * in.Elapsed.Seconds()
		}
		return 0
	}
	return push(in.Right, right) - push(in.Left, left), push(in.Down, bottom) - push(in.Up, top)
}
