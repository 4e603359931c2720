package director

import (
	"math"
	"time"
)

// glideRate is per second. A glide covers nine tenths of its way in four times its inverse.
const glideRate = 2.4

// Glide takes a camera to a shot. It starts and stops softly, never overshoots, and rises for a
// long way, so that the watcher sees where it leads.
type Glide struct {
	// Shot is where the camera is.
	Shot
	east, south, rise float64 // its speed
}

// Advance moves on towards a shot, which may be another each time.
func (g *Glide) Advance(to Shot, elapsed time.Duration) {
	seconds := elapsed.Seconds()
	radius := math.Log(g.Radius) // so that a zoom feels as fast far out as close up
	spring(&radius, &g.rise, math.Log(max(to.Radius, distance(g.Centre, to.Centre)*0.45)), 1.5*seconds)
	spring(&g.Centre.X, &g.east, to.Centre.X, seconds)
	spring(&g.Centre.Y, &g.south, to.Centre.Y, seconds)
	g.Radius = math.Exp(radius)
}

// spring is a critically damped one. It is solved exactly, so the way is the same at any frame rate.
func spring(at, speed *float64, to, seconds float64) {
	away, decay := *at-to, math.Exp(-glideRate*seconds)
	push := (*speed + glideRate*away) * seconds
	*at = to + (away+push)*decay
	*speed = (*speed - glideRate*push) * decay
}
