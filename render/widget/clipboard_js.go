package widget

import (
	"strings"
	"syscall/js"

	"github.com/ackack-rts/ackack/sim/msg"
)

// clipboard is the browser's. A page on plain HTTP has no navigator.clipboard, so
// this works through the paste and copy events, which every page gets.
type clipboard struct {
	listening bool
	pasted    string

	// Of the last frame.
	editing  bool
	copyable copyable
	scale    float64

	onButton bool   // the press in progress began on the button that copies
	copying  string // while the browser is being asked
	copied   string // within an event, of which no frame has learnt yet
}

func (c *clipboard) serve(u *UI) error {
	if !c.listening {
		c.listening = true
		c.listen()
	}
	text := u.clipboardRequest.copied
	u.clipboardRequest = clipboardRequest{}
	c.editing, c.copyable = u.editing, u.copyable
	c.scale = u.scale
	if text == "" {
		return nil
	}
	if text != c.copied { // the selection has changed since the last frame
		c.copy(text)
	}
	done := text == c.copied
	c.copied = ""
	if !done {
		return msg.Error("widget.copy_refused")
	}
	return nil
}

func (c *clipboard) listen() {
	listen("keydown", c.routeKey)
	listen("paste", c.paste)
	listen("beforecopy", c.enable)
	listen("copy", c.fill)
	listen("mousedown", func(event js.Value) { c.onButton = event.Get("button").Int() == 0 && c.hits(event) })
	listen("touchstart", func(event js.Value) { c.onButton = c.hits(event.Get("changedTouches").Index(0)) })
	listen("mouseup", c.release)
	listen("touchend", func(event js.Value) { c.release(event.Get("changedTouches").Index(0)) })
}

// hits reports whether a mouse event or a touch is on the button that copies.
func (c *clipboard) hits(pointer js.Value) bool {
	return c.copyable.button.Contains(Point(pixelOf(pointer).Times(1 / c.scale)))
}

func (c *clipboard) release(pointer js.Value) {
	if c.onButton && c.hits(pointer) {
		c.copy(c.copyable.text)
	}
	c.onButton = false
}

// routeKey copies, and decides who gets a key in a field. Ebitengine's canvas would
// swallow a paste, and its input method would let the browser reload the page on F5.
func (c *clipboard) routeKey(event js.Value) {
	key, code := strings.ToLower(event.Get("key").String()), event.Get("code").String()
	command := (event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()) && !event.Get("altKey").Truthy()
	shortcut := func(letter string) bool {
		return command && (key == letter || len(key) > 1 && code == "Key"+strings.ToUpper(letter))
	}
	switch {
	case c.copyable.focused && (key == "enter" || key == " "):
		c.copy(c.copyable.text)
	case !c.editing:
	case shortcut("c"), shortcut("x"):
		c.copy(c.copyable.selection)
	case shortcut("v"), event.Get("shiftKey").Truthy() && key == "insert":
		event.Call("stopPropagation")
	case len(key) > 1 && key[0] == 'f' && key != "f12":
		event.Call("preventDefault")
	}
}

func (c *clipboard) paste(event js.Value) {
	if data := event.Get("clipboardData"); c.editing && data.Truthy() {
		event.Call("preventDefault")
		if text := data.Call("getData", "text/plain"); text.Truthy() {
			c.pasted = js.Global().Get("String").Get("prototype").Get("slice").Call("call", text, 0, maxPaste).String()
		}
	}
}

// copy has the browser call enable and fill, if it is willing.
func (c *clipboard) copy(text string) {
	if text == "" {
		return
	}
	c.copying = text
	js.Global().Get("document").Call("execCommand", "copy")
	c.copying = ""
}

// enable tells Safari that there is something to copy, though nothing on the page is selected.
func (c *clipboard) enable(event js.Value) {
	if c.copying != "" {
		event.Call("preventDefault")
	}
}

func (c *clipboard) fill(event js.Value) {
	if c.copying != "" {
		event.Call("preventDefault")
		event.Get("clipboardData").Call("setData", "text/plain", c.copying)
		c.copied = c.copying
	}
}

// stopAwaitingKeyboard takes back a request that Ebitengine puts off until the next click or
// key. Granted after the field has gone, it would keep the keys from the canvas for good.
func stopAwaitingKeyboard() {
	for _, name := range []string{"_ebitengine_textinput_x", "_ebitengine_textinput_y", "_ebitengine_textinput_ready"} {
		js.Global().Set(name, js.Undefined())
	}
}
