package widget

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/render/gesture"
)

// stroke is a gesture that falls between two frames, in points. It lifts after a rest, unless it flings.
func (f *form) stroke(from, to Point, flings bool) {
	pixel := func(p Point) gesture.Point { return gesture.Point(p).Times(2) }
	moved := f.now + 50*time.Millisecond
	f.now = moved + time.Duration(b2i(!flings))*200*time.Millisecond
	f.frame(Input{Touches: []gesture.Touch{
		{Phase: gesture.Down, At: pixel(from), When: moved - 50*time.Millisecond},
		{Phase: gesture.Move, At: pixel(to), When: moved}, {Phase: gesture.Up, At: pixel(to), When: f.now},
	}})
	f.frame(Input{})
	f.frame(Input{})
}

func (f *form) touch(p Point) { f.stroke(p, p, false) }

func TestAFingerMayMissASmallControlALittle(t *testing.T) {
	f := newForm(t)
	f.touch(Point{200, 97})
	f.touch(Point{200, 93})
	if !slices.Equal(f.pressed, []string{"Go"}) {
		t.Errorf("pressed %q, want Go once", f.pressed)
	}
}

func TestTheLayoutFollowsTheLastInput(t *testing.T) {
	f := newForm(t)
	f.touch(Point{500, 500})
	if !f.Touch() || f.Window().Contains(f.Pointer()) {
		t.Errorf("after a tap Touch is %v, and the pointer at %v", f.Touch(), f.Pointer())
	}
	f.frame(Input{X: 90, Y: 90})
	if f.Touch() {
		t.Error("the mouse has moved in vain")
	}
}

func TestAFieldLowOnTheScreenIsEditedAtTheTop(t *testing.T) {
	f := newForm(t)
	field := Rect{100, 500, 200, RowHeight}
	f.more = func() { f.Field(field, labelled("Low"), &f.text, "", 9) }
	f.touch(Point{900, 300})
	f.touch(field.Middle())
	f.frame(Input{Edits: []Edit{{Text: "Ann"}}})
	if f.text != "Ann" || f.caret.bounds.Max.Y > 2*(Finger+2*Gap) {
		t.Errorf("the field has %q, with its caret at %v", f.text, f.caret.bounds)
	}
	f.touch(Point{850, 30})
	if f.Editing() {
		t.Error("Done has not put the keyboard away")
	}
}

func TestAListScrollsAndGlidesWithoutPressingItsRows(t *testing.T) {
	f := newForm(t)
	f.more = func() {
		f.Scroll("list", Rect{500, 100, 200, 200}, 200, 100*50, func(r Rect) {
			for i := range 100 {
				if f.Button(r.CutTop(50, 0), labelled(fmt.Sprint(i)), Plain) {
					f.pressed = append(f.pressed, fmt.Sprint(i))
				}
			}
		})
	}
	f.stroke(Point{600, 240}, Point{600, 210}, false) // within one row
	f.stroke(Point{600, 290}, Point{600, 120}, false)
	f.touch(Point{600, 125})
	f.touch(Point{600, 350}) // where a row is clipped away
	f.stroke(Point{600, 290}, Point{600, 190}, true)
	f.touch(Point{600, 125}) // which only stops it
	if offset := f.scrollers["list"].offset; !slices.Equal(f.pressed, []string{"4"}) || offset < 330 {
		t.Errorf("pressed %q and scrolled by %v, want 4, and well over 300", f.pressed, offset)
	}
}
