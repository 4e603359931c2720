//go:build e2e && linux

package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// slate is a tab that emulates a phone or a tablet, and is worked by touches alone.
type slate struct {
	*tab
	ratio float64
}

func openSlate(t *testing.T, url string, width, height int64, ratio float64) *slate {
	t.Helper()
	s := &slate{tab: openTab(t, "about:blank")}
	_, err := chromedp.Call(
		s.ctx,
		emulation.SetTouchEmulationEnabled,
		emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5},
	)
	s.must(err)
	s.turn(width, height, ratio)
	s.must(chromedp.Do(s.ctx, chromedp.Navigate(url)))
	return s
}

func (s *slate) turn(width, height int64, ratio float64) {
	s.t.Helper()
	s.ratio = ratio
	_, err := chromedp.Call(
		s.ctx,
		emulation.SetDeviceMetricsOverride,
		emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: ratio, Mobile: true},
	)
	s.must(err)
}

// touch reports all fingers that are down, as they were at a time. Chromium takes an
// event only once a frame, so a gesture has to say how quick it really was.
func (s *slate) touch(kind input.DispatchTouchEventType, when time.Time, fingers ...pixel) {
	s.t.Helper()
	event := input.DispatchTouchEventParams{
		Type:        kind,
		TouchPoints: []*input.TouchPoint{},
		Timestamp:   input.TimeSinceEpoch(float64(when.UnixMicro()) / 1e6),
	}
	for i, p := range fingers {
		id := float64(i)
		event.TouchPoints = append(
			event.TouchPoints,
			&input.TouchPoint{X: float64(p[0]) / s.ratio, Y: float64(p[1]) / s.ratio, ID: &id},
		)
	}
	_, err := chromedp.Call(s.ctx, input.DispatchTouchEvent, event)
	s.must(err)
}

// settled waits until a frame shows what the touches so far have done.
func (s *slate) settled() (seen sighting) {
	s.t.Helper()
	seen = s.sight("a frame", func(sighting) bool { return true })
	for range 2 {
		before := seen.Now
		seen = s.sight("the next frame", func(now sighting) bool { return now.Now > before })
	}
	return seen
}

// stroke lands fingers, rests, moves them if they have somewhere to go, and lifts them without a fling.
func (s *slate) stroke(rest time.Duration, from, to []pixel) sighting {
	s.t.Helper()
	s.settled() // a finger lands only on what has been seen
	when := time.Now()
	time.Sleep(rest + 200*time.Millisecond) // so that all of it lies in the past
	s.touch("touchStart", when, from...)
	when = when.Add(rest)
	if to != nil {
		s.touch("touchMove", when, to...)
		when = when.Add(200 * time.Millisecond)
	}
	s.touch("touchEnd", when)
	return s.settled()
}

const brief, long = 60 * time.Millisecond, 500 * time.Millisecond

func (s *slate) tapAt(p pixel) sighting        { return s.stroke(brief, []pixel{p}, nil) }
func (s *slate) drag(from, to pixel) sighting  { return s.stroke(brief, []pixel{from}, []pixel{to}) }
func (s *slate) trace(from, to pixel) sighting { return s.stroke(long, []pixel{from}, []pixel{to}) }

// pinch takes two fingers, side by side about a place, from one distance off it to another.
func (s *slate) pinch(at pixel, from, to int) sighting {
	return s.stroke(brief, []pixel{s.off(at, -from, 0), s.off(at, from, 0)}, []pixel{s.off(at, -to, 0), s.off(at, to, 0)})
}

// off moves a place by CSS pixels.
func (s *slate) off(p pixel, x, y int) pixel {
	return pixel{p[0] + int(float64(x)*s.ratio), p[1] + int(float64(y)*s.ratio)}
}

func (s *slate) tap(names ...string) (seen sighting) {
	s.t.Helper()
	for _, name := range names {
		seen = s.tapAt(s.sight(name, func(seen sighting) bool { return seen.Controls[name] != pixel{} }).Controls[name])
	}
	return seen
}

// have waits until the player has n finished units of a type, and returns them.
func (s *slate) have(n int, key string) (units []unit) {
	s.t.Helper()
	s.sight(fmt.Sprint(n, " of ", key), func(seen sighting) bool {
		units = slices.DeleteFunc(seen.Units, func(u unit) bool { return !u.Mine || !u.Built || u.Key != key })
		return len(units) >= n
	})
	return units
}
