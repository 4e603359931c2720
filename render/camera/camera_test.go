package camera

import (
	"math"
	"testing"
)

func apart(a, b Place) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

func TestPixelsAndPlacesConvertBothWays(t *testing.T) {
	c := New(200, 100)
	c.Resize(2560, 1440, 2)
	v, want := c.View(), Place{97.25, 51.5}
	if got := v.Place(v.Pixel(want)); apart(got, want) > 1e-9 {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := PlaceOf(want.Vec()); got != want {
		t.Errorf("through the simulation's units: got %v, want %v", got, want)
	}
	if v.Scale != 2*DefaultZoom || v.Zoom() != DefaultZoom {
		t.Errorf("scale %v and zoom %v on a display of double density", v.Scale, v.Zoom())
	}
}

func TestZoomingInKeepsThePlaceUnderTheCursor(t *testing.T) {
	for _, want := range []Place{{128, 128}, {1, 1}, {255, 20}, {40, 250}} {
		c := New(256, 256)
		c.SetZoom(0)
		cursor := c.View().Pixel(want)
		for range 120 {
			c.Wheel(0.5, cursor)
			c.Advance(1.0 / 60)
			if got := c.View().Place(cursor); apart(got, want) > 1e-6 {
				t.Fatalf("at zoom %.1f the cursor is on %v, want %v", c.View().Zoom(), got, want)
			}
		}
		if got := c.View().Zoom(); got != MaxZoom {
			t.Errorf("ended at zoom %v, want %v", got, MaxZoom)
		}
	}
}

func TestZoomingOutEndsOnTheWholeMap(t *testing.T) {
	c := New(512, 300)
	c.LookAt(Place{10, 290})
	c.Wheel(-100, Pixel{5, 5})
	c.Advance(5)
	v := c.View()
	if !v.Shows(Place{0, 0}, 0) || !v.Shows(Place{512, 300}, 0) || apart(v.Centre(), Place{256, 150}) > 1e-6 {
		t.Errorf("the view is %+v", v)
	}
}

func TestZoomIsSmoothAtAnyFrameRate(t *testing.T) {
	after := func(frames int) float64 {
		c := New(256, 256)
		c.Wheel(2, Pixel{100, 100})
		for range frames {
			c.Advance(0.1 / float64(frames))
		}
		return c.View().Zoom()
	}
	slow, fast := after(3), after(24)
	if math.Abs(slow-fast) > 1e-6 || slow <= DefaultZoom || slow >= DefaultZoom*notchFactor*notchFactor {
		t.Errorf("zoom after 0.1 s: %v in 3 frames, %v in 24", slow, fast)
	}
}

func TestPanningStopsWithTheCornerInView(t *testing.T) {
	c := New(256, 256)
	c.Pan(-1e6, 1e6)
	corner := c.View().Pixel(Place{0, 256})
	if corner.X < overscanX*1280-1 || corner.X > 640 || corner.Y < 360 || corner.Y > (1-overscanY)*720+1 {
		t.Errorf("the south-west corner is at %v", corner)
	}
}
