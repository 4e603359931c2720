package control

import (
	"math"
	"slices"
	"testing"
	"time"
)

func TestScrollingZoomsAtAHandsRateAndSwipesPan(t *testing.T) {
	const frame = 10 * time.Millisecond
	notch, sideways := Scroll{Notches: 1, South: -60}, Scroll{East: 30, South: 3, Notches: -0.05}
	rest := make([]Scroll, swipeRest/frame)
	for name, c := range map[string]struct {
		frames               []Scroll
		east, south, notches float64
	}{
		"three notches": {[]Scroll{notch, notch, notch}, 0, 0, 3},
		"a second of a flung wheel": {slices.Repeat([]Scroll{{Notches: -30, South: 1800}}, 101), 0, 0,
			-burstNotches - notchesPerSecond},
		"a trackpad's small steps":      {slices.Repeat([]Scroll{{Notches: 0.04, South: -4, East: 1}}, 50), 0, 0, 2},
		"a swipe that starts sideways":  {[]Scroll{sideways, {}, notch}, 30, -57, 0},
		"a zoom that drifts sideways":   {[]Scroll{notch, sideways}, 0, 0, 0.95},
		"a notch after a swipe":         {slices.Concat([]Scroll{sideways}, rest, []Scroll{notch}), 30, 3, 1},
		"a pinch":                       {[]Scroll{{Pinch: 0.5}, {Pinch: 0.5, Pans: true}}, 0, 0, 1},
		"scrolling set to pan":          {[]Scroll{{Notches: 1, South: -60, Pans: true}}, 0, -60, 0},
		"set to pan, with Control held": {[]Scroll{{Notches: 1, South: -60, Pans: true, Control: true}}, 0, 0, 1},
	} {
		var s Scrolling
		var east, south, notches float64
		for _, in := range c.frames {
			in.Elapsed = frame
			x, y, z := s.Move(in)
			east += x
			south += y
			notches += z
		}
		if east != c.east || south != c.south || math.Abs(notches-c.notches) > 1e-6 {
			t.Errorf("%s: moved %v, %v and zoomed %v; want %v, %v and %v", name, east, south, notches, c.east, c.south,
				c.notches)
		}
	}
}
