package widget

import (
	"fmt"
	"syscall/js"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// safari stands in for a page on plain HTTP. As in WebKit's editor, a script may copy only
// within a user's event, and with nothing selected only if it cancels the event beforecopy.
const safari = `
	const window = new EventTarget();
	let inGesture = false;
	const fire = (type, fields) => {
		const event = new Event(type, { cancelable: true });
		for (const [name, value] of Object.entries(fields)) Object.defineProperty(event, name, { value });
		return window.dispatchEvent(event);
	};
	Object.assign(globalThis, {
		devicePixelRatio: 2, pasteboard: "", captured: null,
		canvas: { tagName: "CANVAS", setPointerCapture(id) { captured = id; } },
		addEventListener: window.addEventListener.bind(window),
		user(type, fields) { inGesture = true; fire(type, fields); inGesture = false; },
		document: { execCommand() {
			if (!inGesture || fire("beforecopy", {})) return false;
			fire("copy", { clipboardData: { setData(_, text) { pasteboard = text; } } });
			return true;
		} },
	});`

func script(format string, args ...any) js.Value {
	return js.Global().Get("Function").New(fmt.Sprintf(format, args...)).Invoke()
}

func TestInAPageOfSafariTheGameCopies(t *testing.T) {
	const link = "http://10.0.0.1:7717"
	button := Rect{500, 300, 100, 40}
	at := fmt.Sprintf("{button: 0, clientX: %v, clientY: %v}", button.Middle().X, button.Middle().Y)
	click := func(f *form) { f.click(f.over("Copy")) }
	tap := `for (const type of ["touchstart", "touchend"]) user(type, {changedTouches: [` + at + `]})`
	drag := `user("mousedown", {button: 0, clientX: 1, clientY: 1}); user("mouseup", ` + at + `)`
	for name, c := range map[string]struct {
		focus, events string
		frame         func(*form) // that follows them
		want          string
	}{
		"a click": {"Go", `user("mousedown", ` + at + `); user("mouseup", ` + at + `)`, click, link},
		"a tap":   {"Go", tap, click, link},
		"Enter":   {"Copy", `user("keydown", {key: "Enter"})`, func(f *form) { f.keys(ebiten.KeyEnter) }, link},
		"Command and X": {"Name", `user("keydown", {key: "x", metaKey: true})`, func(f *form) {
			f.frame(Input{Control: true, Pressed: []ebiten.Key{ebiten.KeyX}})
		}, "Zoë"},
		"a drag from elsewhere": {"Go", drag, (*form).settle, ""},
		"Enter elsewhere":       {"Go", `user("keydown", {key: "Enter"})`, (*form).settle, ""},
	} {
		script(safari)
		f, board := newForm(t), new(clipboard)
		f.more = func() { f.CopyButton(button, labelled("Copy"), link) }
		f.text, f.focus = "Zoë", f.scoped(labelled(c.focus).ID)
		f.settle()
		f.frame(Input{Control: true, Pressed: []ebiten.Key{ebiten.KeyA}})
		if err := board.serve(f.UI); err != nil {
			t.Fatal(err)
		}
		script("%s", c.events)
		c.frame(f)
		err := board.serve(f.UI)
		if got := js.Global().Get("pasteboard").String(); got != c.want || err != nil {
			t.Errorf("%s copies %q, want %q: %v", name, got, c.want, err)
		}
	}
}

func TestInAPageARefusedCopyIsReported(t *testing.T) {
	script(safari)
	f := newForm(t)
	f.clipboardRequest.copied = "text"
	if err := new(clipboard).serve(f.UI); err == nil {
		t.Error("the copy has failed in silence")
	}
}

func TestInAPageThePointerIsFollowedBeyondTheEdge(t *testing.T) {
	script(safari)
	f, m := newForm(t), new(mouse)
	// Ebitengine's account stays as it was at the canvas's last event.
	frame := func(event, fields string, stale Input) *Input {
		const usual = `pointerType: "mouse", pointerId: 7, target: canvas, relatedTarget: null, button: -1`
		script(`user(%q, {%s, %s})`, event, usual, fields)
		m.read(&stale)
		f.frame(stale)
		return f.Input()
	}
	m.read(new(Input))
	atEdge, dragging := Input{X: 1, Y: 300}, Input{X: 300, Y: 300, Right: Button{Down: true}}

	frame("pointerout", "buttons: 0", atEdge)
	if f.Window().Contains(f.Pointer()) {
		t.Errorf("a pointer that has left is at %v", f.Pointer())
	}
	frame("pointermove", "buttons: 0", atEdge)
	if !f.Window().Contains(f.Pointer()) {
		t.Error("it has not come back")
	}
	pressed := frame("pointerdown", "button: 2, buttons: 2", dragging)
	if !pressed.Right.Down || !js.Global().Get("captured").Equal(js.ValueOf(7)) {
		t.Error("a drag is not captured")
	}
	if right := frame("pointermove", "buttons: 0", dragging).Right; right != (Button{}) {
		t.Errorf("a button whose release was swallowed is %+v", right)
	}

	script(`user("keydown", {key: "Shift", shiftKey: true})`)
	if !frame("pointermove", "buttons: 0, shiftKey: true", Input{Shift: true}).Shift {
		t.Error("Shift is up while it is held")
	}
	script(`user("keyup", {key: "Escape"})`) // which has closed Firefox's menu
	if frame("pointermove", "buttons: 0", Input{Shift: true}).Shift {
		t.Error("Shift stays down after its release was swallowed")
	}
	script(`user("keydown", {key: "Shift", shiftKey: true}); user("keyup", {key: "Shift"})`)
	if !frame("pointermove", "buttons: 0", Input{Shift: true}).Shift {
		t.Error("a Shift that came and went within one frame does not count")
	}
}
