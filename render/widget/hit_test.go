package widget

import (
	"flag"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ackack-rts/ackack/render/gesture"
)

// Every run tries the same cases. Others: -rapid.seed N.
func init() { _ = flag.Set("rapid.seed", "1") }

// taps are quick ones at a place in points, which all fall between two frames.
func (f *form) taps(p Point, times int) (touches []gesture.Touch) {
	at := gesture.Point(p).Times(2)
	for range times {
		touches = append(touches,
			gesture.Touch{Phase: gesture.Down, At: at, When: f.now}, gesture.Touch{Phase: gesture.Up, At: at, When: f.now})
		f.now += 150 * time.Millisecond
	}
	return touches
}

// Each button of a pile gives way to the next in the frame in which it is pressed, as the chat's Send does to Pause.
func TestAPressReachesOnlyWhatShowedAsItLanded(t *testing.T) {
	f, place := newForm(t), Rect{500, 300, 100, 50}
	rapid.Check(t, func(t *rapid.T) {
		pile := []string{"Send", "Pause", "Menu"}[:rapid.IntRange(1, 3).Draw(t, "buttons")]
		modal, reachedMap := rapid.Bool().Draw(t, "in a dialog"), false
		f.pressed = nil
		f.more = func() {
			if modal && len(pile) > 0 {
				f.BareDialog(600, 400)
			}
			for len(pile) > 0 && f.Button(place, labelled(pile[0]), Plain) {
				f.pressed, pile = append(f.pressed, pile[0]), pile[1:]
			}
			reachedMap = reachedMap || f.Input().Left.Pressed && !f.Covered()
		}
		f.settle()
		f.settle()
		if taps := rapid.IntRange(0, 6).Draw(t, "taps"); taps == 0 {
			f.click(f.over("Send"))
		} else {
			f.frame(Input{Touches: f.taps(place.Middle(), taps)})
			for range taps {
				f.frame(Input{})
			}
		}
		if !slices.Equal(f.pressed, []string{"Send"}) || reachedMap {
			t.Errorf("pressed %q, and the map: %v", f.pressed, reachedMap)
		}
	})
}

func TestOfTwoThingsInOnePlaceTheUpperTakesThePress(t *testing.T) {
	f := newForm(t)
	on := f.over("Go")
	f.more = func() {
		if f.Button(Rect{100, 100, 216, RowHeight}, labelled("Over"), Plain) {
			f.pressed = append(f.pressed, "Over")
		}
	}
	f.settle()
	f.click(on)
	f.more = func() { f.Panel(Rect{0, 0, 400, 400}) }
	f.settle()
	f.click(on)
	f.touch(Point{200, 97}) // which would be near enough
	if !slices.Equal(f.pressed, []string{"Over"}) {
		t.Errorf("pressed %q, want Over alone", f.pressed)
	}
}
