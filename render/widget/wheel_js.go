package widget

import (
	"math"
	"syscall/js"
)

const (
	notchPoints = 100
	// A browser reports a pinch by the factor f as -100 ln f points of scrolling with Control. A notch zooms by about 1.3.
	pinchPoints = 26
	// largestPinch tells that from a wheel that is turned with Control really down.
	largestPinch = 40
)

// wheel reads the wheel and the trackpad. It has its own listener, since Ebitengine's
// knows neither pinches nor the browsers that count in lines.
type wheel struct {
	listening bool
	swipe     Point
	spread    float64
}

func (w *wheel) read(in *Input) {
	if !w.listening {
		w.listening = true
		listen("wheel", w.take)
	}
	in.Wheel = -w.swipe.Y / notchPoints
	in.Swipe, in.Spread = w.swipe, w.spread
	w.swipe, w.spread = Point{}, 0
}

func (w *wheel) take(event js.Value) {
	points := [...]float64{1, notchPoints / 3.0, notchPoints}[event.Get("deltaMode").Int()] // in a pixel, a line, a page
	x, y := event.Get("deltaX").Float()*points, event.Get("deltaY").Float()*points
	if event.Get("ctrlKey").Bool() && math.Abs(y) < largestPinch {
		w.spread -= y / pinchPoints
	} else {
		w.swipe = Point{w.swipe.X + x, w.swipe.Y + y}
	}
}
