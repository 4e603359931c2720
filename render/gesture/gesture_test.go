package gesture

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

const ms = time.Millisecond

// play shows touches to a recogniser at a frame rate, on a display of two pixels to a point.
func play(period time.Duration, touches ...Touch) (frames []Gesture) {
	var r Recogniser
	for now := period; len(touches) > 0 || len(r.waiting) > 0; now += period {
		due := 0
		for due < len(touches) && touches[due].When <= now {
			due++
		}
		frames, touches = append(frames, r.Next(now, 2, touches[:due])), touches[due:]
	}
	return frames
}

func endings(frames []Gesture) (kinds []Kind) {
	for _, g := range frames {
		if g.Ended {
			kinds = append(kinds, g.Kind)
		}
	}
	return kinds
}

func touch(milliseconds int, phase Phase, finger int, x, y float64) Touch {
	return Touch{phase, finger, Point{x, y}, time.Duration(milliseconds) * ms}
}

func TestGesturesAreTheSameAtAnyFrameRate(t *testing.T) {
	for name, c := range map[string]struct {
		touches []Touch
		want    []Kind
	}{
		"a tap that slips":  {[]Touch{touch(0, Down, 1, 50, 50), touch(30, Move, 1, 62, 55), touch(60, Up, 1, 62, 55)}, []Kind{Press}},
		"two quick taps":    {[]Touch{touch(0, Down, 1, 50, 50), touch(40, Up, 1, 50, 50), touch(90, Down, 2, 300, 50), touch(130, Up, 2, 300, 50)}, []Kind{Press, Press}},
		"a hold":            {[]Touch{touch(0, Down, 1, 50, 50), touch(400, Up, 1, 50, 50)}, []Kind{Hold}},
		"a drag":            {[]Touch{touch(0, Down, 1, 50, 50), touch(300, Move, 1, 90, 50), touch(900, Up, 1, 90, 50)}, []Kind{Drag}},
		"a drag and back":   {[]Touch{touch(0, Down, 1, 50, 50), touch(50, Move, 1, 90, 50), touch(99, Up, 1, 50, 50)}, []Kind{Drag}},
		"hold, then drag":   {[]Touch{touch(0, Down, 1, 50, 50), touch(400, Move, 1, 90, 50), touch(450, Up, 1, 90, 50)}, []Kind{Trace}},
		"a tap of two":      {[]Touch{touch(0, Down, 1, 50, 50), touch(9, Down, 2, 150, 50), touch(90, Up, 1, 50, 50), touch(99, Up, 2, 150, 50)}, []Kind{Pair}},
		"two that rest":     {[]Touch{touch(0, Down, 1, 50, 50), touch(9, Down, 2, 150, 50), touch(600, Up, 1, 50, 50), touch(609, Up, 2, 150, 50)}, []Kind{Void}},
		"a trace given up":  {[]Touch{touch(0, Down, 1, 50, 50), touch(400, Move, 1, 90, 50), touch(500, Down, 2, 9, 9), touch(550, Up, 2, 9, 9), touch(600, Up, 1, 90, 50)}, []Kind{Pinch}},
		"taken away":        {[]Touch{touch(0, Down, 1, 50, 50), touch(50, Lost, 0, 0, 0), touch(60, Up, 1, 50, 50)}, []Kind{Void}},
		"fingers not known": {[]Touch{touch(0, Move, 1, 50, 50), touch(5, Up, 1, 50, 50), touch(9, Lost, 0, 0, 0)}, nil},
	} {
		for _, period := range []time.Duration{8 * ms, 33 * ms, 250 * ms, 2000 * ms} {
			if got := endings(play(period, c.touches...)); !slices.Equal(got, c.want) {
				t.Errorf("%s, with a frame every %v: got kinds %v, want %v", name, period, got, c.want)
			}
		}
	}
}

func TestATapStaysOneWhenItsEndIsReportedLate(t *testing.T) {
	var r Recogniser
	if g := r.Next(500*ms, 1, []Touch{touch(0, Down, 1, 5, 5)}); g.Kind != Hold {
		t.Fatalf("a finger that seems to rest is %+v", g)
	}
	if g := r.Next(1000*ms, 1, []Touch{touch(80, Up, 1, 5, 5)}); !g.Lifted(Press) {
		t.Errorf("got %+v, want a tap", g)
	}
}

func TestAPinchTellsItsSpreadAndGoesOnWithOneFinger(t *testing.T) {
	spread, moved := 1.0, Point{}
	frames := play(16*ms, touch(0, Down, 1, 100, 100), touch(5, Down, 2, 200, 100), touch(50, Move, 1, 50, 100), touch(50, Move, 2, 350, 100),
		touch(200, Up, 2, 350, 100), touch(250, Move, 1, 50, 140), touch(500, Up, 1, 50, 140))
	for _, g := range frames {
		spread, moved = spread*g.Spread, moved.Add(g.Moved)
	}
	if math.Abs(spread-3) > 1e-9 || moved != (Point{50, 40}) {
		t.Errorf("spread by %v and moved by %v, want 3 and {50 40}", spread, moved)
	}
}

func TestOnlyAFingerThatLeavesMovingFlings(t *testing.T) {
	swipe := []Touch{touch(0, Down, 1, 0, 0)}
	for i := range 20 {
		swipe = append(swipe, touch(10*i+10, Move, 1, float64(10*i+10), 0))
	}
	for lifted, want := range map[int]float64{200: 1000, 400: 0} {
		frames := play(100*ms, append(swipe, touch(lifted, Up, 1, 200, 0))...)
		if got := frames[len(frames)-1].Fling; math.Abs(got.X-want) > 1 {
			t.Errorf("lifted at %d ms, it flings at %v, want %v", lifted, got, want)
		}
	}
}

func TestAGlideGoesAsFarAtAnyFrameRate(t *testing.T) {
	for _, period := range []time.Duration{4 * ms, 16 * ms, 200 * ms} {
		glide, way := Launch(Point{X: 2000}, 2), 0.0
		for glide != (Glide{}) {
			way += glide.Advance(period).X
		}
		if way < 590 || way > 600 {
			t.Errorf("with a frame every %v it went %v pixels, want nearly 600", period, way)
		}
	}
}

func TestAnyTouchesMakeWholeGestures(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var touches []Touch
		var when int
		place := func() float64 { return float64(rapid.IntRange(0, 3).Draw(t, "place") * 15) }
		for range rapid.IntRange(0, 40).Draw(t, "touches") {
			when += rapid.IntRange(0, 200).Draw(t, "pause")
			touches = append(touches, touch(when, Phase(rapid.IntRange(0, 3).Draw(t, "phase")), rapid.IntRange(0, 2).Draw(t, "finger"), place(), place()))
		}
		open := false
		for _, g := range play(100*ms, append(touches, touch(when, Lost, 0, 0, 0))...) {
			if g.Began && (open || g.At != g.From) || (g.Kind != None) != (open || g.Began) || !(g.Spread > 0) || math.IsNaN(g.Fling.Len()) {
				t.Fatalf("with a gesture open (%v) came %+v", open, g)
			}
			open = g.Kind != None && !g.Ended
		}
		if open {
			t.Fatal("the last gesture never ends")
		}
	})
}

func TestAFloodOfTouchesIsDropped(t *testing.T) {
	var r Recogniser
	r.Next(0, 1, []Touch{touch(0, Down, 1, 5, 5)})
	if g := r.Next(ms, 1, make([]Touch, maxWaiting+1)); !g.Lifted(Void) || len(r.waiting) > 0 {
		t.Errorf("got %+v, with %d touches waiting", g, len(r.waiting))
	}
}
