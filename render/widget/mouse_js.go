package widget

import (
	"strings"
	"syscall/js"
)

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
