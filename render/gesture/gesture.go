// Package gesture tells what fingers on a screen are doing.
//
// It is plain arithmetic, with no window and no clock. It goes by the time at
// which each touch happened, not by the frame in which it is seen, so a tap stays
// a tap and a drag a drag however slowly the screen is drawn.
package gesture

import (
	"math"
	"slices"
	"time"
)

const (
	// holdTime is how long a finger must rest to hold.
	holdTime = 350 * time.Millisecond
	// Slop is how far a resting finger may stray, in the display's points.
	Slop = 10
	// maxWaiting limits the touches that wait for a frame: some seconds of ten restless fingers.
	maxWaiting = 4096
)

// Point is a place on the screen, or a movement, in pixels.
type Point struct{ X, Y float64 }

// Add returns p moved by q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns the way from q to p.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled.
func (p Point) Times(f float64) Point { return Point{p.X * f, p.Y * f} }

// Len returns the length of a movement.
func (p Point) Len() float64 { return math.Hypot(p.X, p.Y) }

// Phase is what happened to a finger.
type Phase uint8

// The phases.
const (
	Down Phase = iota
	Move
	Up
	Lost // the system has taken all fingers away
)

// Touch is one report of a finger.
type Touch struct {
	Phase  Phase
	Finger int
	At     Point
	When   time.Duration
}

// Kind is what a gesture has turned out to be so far.
type Kind uint8

// The kinds.
const (
	None  Kind = iota
	Press      // one finger that has neither moved nor rested; lifted, it is a tap
	Hold       // it has rested
	Trace      // it has rested, and then moved
	Drag       // it has moved at once
	Pair       // two fingers that have not moved; lifted soon, they are a tap of two
	Pinch      // several that have, or what is left of them
	Void       // it has ended, and means nothing
)

// Gesture is one frame of all that happens between the first finger's landing and the last one's lifting.
type Gesture struct {
	Kind         Kind
	Began, Ended bool
	// From is where it began. At is the middle of its fingers, and equals From in the first frame.
	From, At Point
	Landed   time.Duration // when it began, which may be long before its first frame
	Moved    Point         // in this frame
	Spread   float64       // by which the distance between the fingers was multiplied in this frame
	Fling    Point         // pixels a second, as a Drag or a Pinch ends
	Rested   float64       // the share of holdTime for which a Press has lasted
}

// Lifted reports whether the gesture has ended as one of a kind.
func (g Gesture) Lifted(kind Kind) bool { return g.Ended && g.Kind == kind }

type finger struct {
	id       int
	from, at Point
}

// Recogniser turns touches into gestures. The zero value is ready.
type Recogniser struct {
	waiting []Touch
	fingers []finger
	now     Gesture
	trail   trail
}

// Next takes the touches since the last frame, and returns this frame's gesture.
// density is the pixels in one of the display's points.
//
// A frame tells of one gesture, and its first frame tells where it began. Touches
// that would spoil either wait for the next frame, so none is lost.
func (r *Recogniser) Next(now time.Duration, density float64, touches []Touch) Gesture {
	r.waiting = append(r.waiting, touches...)
	if len(r.waiting) > maxWaiting {
		r.waiting = append(r.waiting[:0], Touch{Phase: Lost})
	}
	g := &r.now
	if g.Ended {
		*g = Gesture{}
	}
	g.Began = false
	g.Moved, g.Spread = Point{}, 1
	taken := 0
	for taken < len(r.waiting) && !g.Ended && r.take(r.waiting[taken], Slop*density) {
		taken++
	}
	r.waiting = slices.Delete(r.waiting, 0, taken)
	if !g.Ended && len(r.waiting) == 0 {
		r.rest(now)
	}
	return *g
}

// take reports false if the touch has to wait.
func (r *Recogniser) take(t Touch, slop float64) bool {
	g := &r.now
	i := slices.IndexFunc(r.fingers, func(f finger) bool { return f.id == t.Finger })
	switch {
	case t.Phase == Lost:
		if len(r.fingers) > 0 {
			r.fingers = r.fingers[:0]
			g.Kind, g.Ended = Void, true
		}
	case t.Phase == Down && i < 0:
		return r.land(t)
	case i >= 0:
		strays := t.At.Sub(r.fingers[i].from).Len() > slop
		if strays && g.Began {
			return false
		}
		r.rest(t.When)
		r.move(i, t, strays)
		if t.Phase == Up {
			r.lift(i, t.When)
		}
	}
	return true
}

func (r *Recogniser) land(t Touch) bool {
	g := &r.now
	switch {
	case g.Kind == None:
		*g = Gesture{Kind: Press, Began: true, From: t.At, Landed: t.When, Spread: 1}
	case g.Began:
		return false
	case g.Kind == Press || g.Kind == Hold:
		g.Kind = Pair
	default:
		g.Kind = Pinch
	}
	r.fingers = append(r.fingers, finger{t.Finger, t.At, t.At})
	g.At, _ = r.middle()
	r.trail.restart(g.At, t.When)
	return true
}

// rest also takes a hold back, if a touch shows that it was the frame that came late.
func (r *Recogniser) rest(until time.Duration) {
	if g := &r.now; g.Kind == Press || g.Kind == Hold {
		g.Kind, g.Rested = Press, max(0, min(float64(until-g.Landed)/float64(holdTime), 1))
		if g.Rested == 1 {
			g.Kind = Hold
		}
	}
}

func (r *Recogniser) move(i int, t Touch, strays bool) {
	g := &r.now
	switch {
	case g.Kind == Trace || g.Kind == Drag || g.Kind == Pinch:
	case !strays:
		return
	case g.Kind == Press:
		g.Kind = Drag
	case g.Kind == Hold:
		g.Kind = Trace
	default:
		g.Kind = Pinch
	}
	before, apart := r.middle()
	r.fingers[i].at = t.At
	at, nowApart := r.middle()
	g.At, g.Moved = at, g.Moved.Add(at.Sub(before))
	if apart > 0 && nowApart > 0 {
		g.Spread *= nowApart / apart
	}
	r.trail.add(at, t.When)
}

func (r *Recogniser) lift(i int, when time.Duration) {
	g := &r.now
	r.fingers = slices.Delete(r.fingers, i, i+1)
	if len(r.fingers) > 0 {
		g.At, _ = r.middle()
		r.trail.restart(g.At, when)
		return
	}
	g.Ended = true
	if g.Kind == Drag || g.Kind == Pinch {
		g.Fling = r.trail.speed()
	} else if g.Kind == Pair && when-g.Landed >= holdTime {
		g.Kind = Void
	}
}

// middle returns the centre of the fingers, and their mean distance from it.
func (r *Recogniser) middle() (centre Point, apart float64) {
	share := 1 / float64(len(r.fingers))
	for _, f := range r.fingers {
		centre = centre.Add(f.at.Times(share))
	}
	for _, f := range r.fingers {
		apart += f.at.Sub(centre).Len() * share
	}
	return centre, apart
}

const (
	// A fling's speed is that of the last flingTime. With less than leastTrail to go by there is
	// none: the fingers of a pinch leave one after the other, and must not throw the map.
	flingTime  = 80 * time.Millisecond
	leastTrail = 40 * time.Millisecond

	glideSeconds = 0.3 // in which a glide loses about two thirds of its speed
	// Speeds, in points a second.
	leastFling = 120
	mostFling  = 5000
	standstill = 12
)

// trail is the last stretch of a drag.
type trail []sample

type sample struct {
	at   Point
	when time.Duration
}

func (t *trail) restart(at Point, when time.Duration) { *t = append((*t)[:0], sample{at, when}) }

// add keeps the newest sample that is older than flingTime, since a slow screen may report no other.
func (t *trail) add(at Point, when time.Duration) {
	*t = append(*t, sample{at, when})
	recent := slices.IndexFunc(*t, func(s sample) bool { return when-s.when < flingTime })
	*t = slices.Delete(*t, 0, max(0, recent-1))
}

func (t *trail) speed() Point {
	first, last := (*t)[0], (*t)[len(*t)-1]
	if last.when-first.when < leastTrail {
		return Point{}
	}
	return last.at.Sub(first.at).Times(1 / (last.when - first.when).Seconds())
}

// Glide carries on what a finger has flung. The zero value stands still.
type Glide struct {
	speed   Point // points a second
	density float64
}

// Launch starts a glide from a gesture's Fling, unless that is too slow to be meant.
func Launch(fling Point, density float64) Glide {
	speed := fling.Len() / density
	if speed < leastFling {
		return Glide{}
	}
	return Glide{fling.Times(min(1, mostFling/speed) / density), density}
}

// Fast reports whether a finger that lands now means to stop it, rather than to tap.
func (g *Glide) Fast() bool { return g.speed.Len() >= leastFling }

// Advance returns how far it goes in a frame. The whole way is the same at any frame rate.
func (g *Glide) Advance(elapsed time.Duration) Point {
	kept := math.Exp(-elapsed.Seconds() / glideSeconds)
	way := g.speed.Times(glideSeconds * (1 - kept) * g.density)
	g.speed = g.speed.Times(kept)
	if g.speed.Len() < standstill {
		*g = Glide{}
	}
	return way
}
