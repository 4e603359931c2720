package widget

import "syscall/js"

// The bits of a pointer event's buttons.
const (
	leftBit = 1 << iota
	rightBit
	middleBit
)

// noButton is the button of an event that tells of no press and no release.
const noButton = -1

// mouse follows the pointer beyond the page. Ebitengine hears only what happens on its
// canvas, so to it a pointer that has left stays at the edge, with its buttons as they were.
type mouse struct {
	listening bool
	away      bool
	held      int // as the last event had the buttons
	lost      int // came up unseen, as behind a menu of the browser's own
}

func (m *mouse) read(in *Input) {
	if !m.listening {
		m.listening = true
		for _, kind := range []string{"pointerdown", "pointermove", "pointerup", "pointerout"} {
			listen(kind, func(event js.Value) { m.take(kind, event) })
		}
	}
	in.Away = m.away
	// With no release reported, the drag of such a button is given up, and does nothing.
	in.Left.Down = in.Left.Down && m.lost&leftBit == 0
	in.Right.Down = in.Right.Down && m.lost&rightBit == 0
	in.Middle.Down = in.Middle.Down && m.lost&middleBit == 0
}

func (m *mouse) take(kind string, event js.Value) {
	if event.Get("pointerType").String() == "touch" {
		return
	}
	m.away = kind == "pointerout" && event.Get("relatedTarget").IsNull()
	buttons := event.Get("buttons").Int()
	if event.Get("button").Int() == noButton {
		m.lost |= m.held
	}
	m.held, m.lost = buttons, m.lost&^buttons
	if target := event.Get("target"); kind == "pointerdown" && isCanvas(target) {
		target.Call("setPointerCapture", event.Get("pointerId")) // until the last button is up
	}
}
