package widget

import (
	"math"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"github.com/ackack-rts/ackack/render/gesture"
)

// listen hears the page's events of a kind before any element does, for as long as the page lives.
func listen(kind string, hear func(event js.Value)) {
	js.Global().Call("addEventListener", kind, js.FuncOf(func(_ js.Value, args []js.Value) any {
		hear(args[0])
		return nil
	}), true)
}

// pixelOf returns where a mouse event or a touch is.
func pixelOf(pointer js.Value) gesture.Point {
	at := gesture.Point{X: pointer.Get("clientX").Float(), Y: pointer.Get("clientY").Float()}
	return at.Times(js.Global().Get("devicePixelRatio").Float())
}

func isCanvas(element js.Value) bool { return element.Get("tagName").String() == "CANVAS" }

// KeepsShiftRightClick reports whether the browser opens its own menu on that, whatever the page does.
// Firefox does, and nothing but its name tells so beforehand.
func KeepsShiftRightClick() bool {
	return strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Firefox/")
}

// buttonSet holds mouse buttons and modifier keys. The first three are as an event's buttons has them.
type buttonSet int

const (
	leftBit buttonSet = 1 << iota
	rightBit
	middleBit
	shiftBit
	controlBit
	altBit

	buttonBits   = leftBit | rightBit | middleBit
	modifierBits = shiftBit | controlBit | altBit
)

// noButton is the button of an event that tells of no press and no release.
const noButton = -1

// mouse follows the pointer beyond the page. Ebitengine hears only what happens on its canvas,
// so to it a pointer that has left stays at the edge, and what is let go elsewhere stays down.
type mouse struct {
	listening bool
	away      bool
	held      buttonSet // as the last events had them
	lost      buttonSet // came up unseen, as behind a menu of the browser's own
}

// read corrects the buttons and the modifiers of a frame's input.
func (m *mouse) read(in *Input) {
	if !m.listening {
		m.listening = true
		for _, kind := range []string{"pointerdown", "pointermove", "pointerup", "pointerout"} {
			listen(kind, func(event js.Value) { m.takePointer(kind, event) })
		}
		listen("keydown", m.takeKey)
		listen("keyup", m.takeKey)
	}
	in.Away = m.away
	// With no release reported, the drag of such a button is given up, and does nothing.
	in.Left.Down = in.Left.Down && m.lost&leftBit == 0
	in.Right.Down = in.Right.Down && m.lost&rightBit == 0
	in.Middle.Down = in.Middle.Down && m.lost&middleBit == 0
	in.Shift = in.Shift && m.lost&shiftBit == 0
	in.Control = in.Control && m.lost&controlBit == 0
	in.Alt = in.Alt && m.lost&altBit == 0
}

func (m *mouse) takePointer(kind string, event js.Value) {
	if event.Get("pointerType").String() == "touch" {
		return
	}
	m.away = kind == "pointerout" && event.Get("relatedTarget").IsNull()
	m.lost |= m.held & modifierBits
	if event.Get("button").Int() == noButton {
		m.lost |= m.held & buttonBits
	}
	m.hold(buttonSet(event.Get("buttons").Int())&buttonBits | modifiersOf(event))
	if target := event.Get("target"); kind == "pointerdown" && isCanvas(target) {
		target.Call("setPointerCapture", event.Get("pointerId")) // until the last button is up
	}
}

func (m *mouse) takeKey(event js.Value) {
	switch event.Get("key").String() {
	case "Shift", "Control", "Meta", "Alt": // Ebitengine hears of this change too
	default:
		m.lost |= m.held & modifierBits
	}
	m.hold(m.held&buttonBits | modifiersOf(event))
}

// hold takes what an event says is down. Whatever of that was suspected is not lost after all.
func (m *mouse) hold(now buttonSet) { m.held, m.lost = now, m.lost&^now }

func modifiersOf(event js.Value) (held buttonSet) {
	if event.Get("shiftKey").Truthy() {
		held |= shiftBit
	}
	if event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy() {
		held |= controlBit
	}
	if event.Get("altKey").Truthy() {
		held |= altBit
	}
	return held
}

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
