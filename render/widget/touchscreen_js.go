package widget

import (
	"slices"
	"syscall/js"
	"time"

	"github.com/ackack-rts/ackack/render/gesture"
)

// touchscreen has its own listeners, since Ebitengine tells only which fingers are down in a
// frame: not when they landed, and nothing of a tap that fell between two.
type touchscreen struct {
	listening, coarse bool
	touches           []gesture.Touch // with the page's times
	landed            gesture.Point   // the last finger

	keyboardAreas []Rect
	scale         float64
	keyboardWait  int // frames for which a keyboard that was asked for waits for its field
}

func pageTime(milliseconds js.Value) time.Duration {
	return time.Duration(milliseconds.Float() * float64(time.Millisecond))
}

func (s *touchscreen) read(in *Input) {
	if !s.listening {
		s.listening = true
		s.coarse = js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Bool()
		listen("touchstart", func(event js.Value) { s.take(gesture.Down, event) })
		listen("touchmove", func(event js.Value) { s.take(gesture.Move, event) })
		listen("touchend", func(event js.Value) { s.take(gesture.Up, event) })
		listen("touchcancel", func(event js.Value) { s.take(gesture.Lost, event) })
	}
	in.Coarse = s.coarse
	in.Touches = append(in.Touches[:0], s.touches...)
	s.touches = s.touches[:0]
	if len(in.Touches) > 0 {
		ahead := in.Now - pageTime(js.Global().Get("performance").Call("now"))
		for i := range in.Touches {
			in.Touches[i].When += ahead
		}
	}
}

func (s *touchscreen) take(phase gesture.Phase, event js.Value) {
	if !isCanvas(event.Get("target")) {
		return
	}
	changed, when := event.Get("changedTouches"), pageTime(event.Get("timeStamp"))
	if phase == gesture.Down && event.Get("targetTouches").Length() == changed.Length() {
		s.touches = append(s.touches, gesture.Touch{Phase: gesture.Lost, When: when}) // in case the browser forgot to say
	}
	for i := range changed.Length() {
		t := changed.Index(i)
		at := pixelOf(t)
		s.touches = append(s.touches, gesture.Touch{Phase: phase, Finger: t.Get("identifier").Int(), At: at, When: when})
		if phase == gesture.Down {
			s.landed = at
		} else if phase == gesture.Up && at.Sub(s.landed).Len() <= gesture.Slop*s.scale {
			s.showKeyboard(Point{s.landed.X / s.scale, s.landed.Y / s.scale})
		}
	}
}

// showKeyboard runs within the tap's own event, the only time at which Safari shows its keyboard.
func (s *touchscreen) showKeyboard(tap Point) {
	if !slices.ContainsFunc(s.keyboardAreas, func(r Rect) bool { return r.Contains(tap) }) {
		return
	}
	active := js.Global().Get("document").Get("activeElement")
	if active.Truthy() && active.Get("tagName").String() == "TEXTAREA" {
		active.Call("focus") // the player may have put it away
		return
	}
	s.keyboardWait = 5
	awaitKeyboard()
}

func (s *touchscreen) serve(u *UI) {
	s.keyboardAreas, s.scale = append(s.keyboardAreas[:0], u.keyboardAreas...), u.scale
	s.keyboardWait--
	if u.editing {
		s.keyboardWait = 0
	} else if s.keyboardWait == 0 {
		stopAwaitingKeyboard()
	}
}

// awaitKeyboard has Ebitengine focus its text element when the event in progress reaches the page's body.
func awaitKeyboard() {
	js.Global().Set("_ebitengine_textinput_x", 0)
	js.Global().Set("_ebitengine_textinput_y", 0)
}
