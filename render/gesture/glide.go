package gesture

import (
	"math"
	"slices"
	"time"
)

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
