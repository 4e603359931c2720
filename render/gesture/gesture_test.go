package gesture

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// Every run tries the same cases. Others: -rapid.seed N.
func init() { _ = flag.Set("rapid.seed", "1") }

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

// script reads touches that are written as "MILLISECONDS PHASE FINGER X,Y; ...".
func script(text string) (touches []Touch) {
	for entry := range strings.SplitSeq(text, ";") {
		var t Touch
		var phase string
		var millis int
		if _, err := fmt.Sscanf(entry, "%d %s %d %g,%g", &millis, &phase, &t.Finger, &t.At.X, &t.At.Y); err != nil {
			panic(err)
		}
		t.When = time.Duration(millis) * ms
		t.Phase = map[string]Phase{"down": Down, "move": Move, "up": Up, "lost": Lost}[phase]
		touches = append(touches, t)
	}
	return touches
}

func TestGesturesAreTheSameAtAnyFrameRate(t *testing.T) {
	for name, c := range map[string]struct {
		touches string
		want    []Kind
	}{
		"a tap that slips": {"0 down 1 50,50; 30 move 1 62,55; 60 up 1 62,55", []Kind{Press}},
		"two quick taps":   {"0 down 1 50,50; 40 up 1 50,50; 90 down 2 300,50; 130 up 2 300,50", []Kind{Press, Press}},
		"a hold":           {"0 down 1 50,50; 400 up 1 50,50", []Kind{Hold}},
		"a drag":           {"0 down 1 50,50; 300 move 1 90,50; 900 up 1 90,50", []Kind{Drag}},
		"a drag and back":  {"0 down 1 50,50; 50 move 1 90,50; 99 up 1 50,50", []Kind{Drag}},
		"hold, then drag":  {"0 down 1 50,50; 400 move 1 90,50; 450 up 1 90,50", []Kind{Trace}},
		"a tap of two":     {"0 down 1 50,50; 9 down 2 150,50; 90 up 1 50,50; 99 up 2 150,50", []Kind{Pair}},
		"two that rest":    {"0 down 1 50,50; 9 down 2 150,50; 600 up 1 50,50; 609 up 2 150,50", []Kind{Void}},
		"a trace given up": {
			"0 down 1 50,50; 400 move 1 90,50; 500 down 2 9,9; 550 up 2 9,9; 600 up 1 90,50", []Kind{Pinch},
		},
		"taken away":        {"0 down 1 50,50; 50 lost 0 0,0; 60 up 1 50,50", []Kind{Void}},
		"fingers not known": {"0 move 1 50,50; 5 up 1 50,50; 9 lost 0 0,0", nil},
	} {
		for _, period := range []time.Duration{8 * ms, 33 * ms, 250 * ms, 2000 * ms} {
			if got := endings(play(period, script(c.touches)...)); !slices.Equal(got, c.want) {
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
	frames := play(16*ms, script("0 down 1 100,100; 5 down 2 200,100; 50 move 1 50,100; 50 move 2 350,100;"+
		"200 up 2 350,100; 250 move 1 50,140; 500 up 1 50,140")...)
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
			phase := Phase(rapid.IntRange(0, 3).Draw(t, "phase"))
			touches = append(touches, touch(when, phase, rapid.IntRange(0, 2).Draw(t, "finger"), place(), place()))
		}
		open := false
		for _, g := range play(100*ms, append(touches, touch(when, Lost, 0, 0, 0))...) {
			badStart := g.Began && (open || g.At != g.From)
			if badStart || (g.Kind != None) != (open || g.Began) || !(g.Spread > 0) || math.IsNaN(g.Fling.Len()) {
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
