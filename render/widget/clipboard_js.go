package widget

import (
	"errors"
	"strings"
	"syscall/js"
)

// clipboard is the browser's. A page on plain HTTP has no navigator.clipboard, so
// this works through the paste and copy events, which every page gets.
type clipboard struct {
	listening bool
	editing   bool
	pasted    string
	copying   string
}

func (c *clipboard) take() (pasted string) {
	pasted, c.pasted = c.pasted, ""
	return pasted
}

func (c *clipboard) serve(u *UI) error {
	if !c.listening {
		c.listening = true
		listen("keydown", c.sortKey)
		listen("paste", c.paste)
		listen("copy", c.copy)
	}
	c.editing, c.copying, u.clipping = u.editing, u.clipping.copied, clipping{}
	defer func() { c.copying = "" }()
	// A browser allows this for some seconds after a key or a click.
	if c.copying != "" && !js.Global().Get("document").Call("execCommand", "copy").Bool() {
		return errors.New("the browser did not let the game copy")
	}
	return nil
}

// sortKey decides who gets a key in a field. Ebitengine's canvas would swallow a
// paste, and its input method would let the browser reload the page on F5.
func (c *clipboard) sortKey(event js.Value) {
	if !c.editing {
		return
	}
	key, code := strings.ToLower(event.Get("key").String()), event.Get("code").String()
	command := (event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy()) && !event.Get("altKey").Truthy()
	switch {
	case command && (key == "v" || len(key) > 1 && code == "KeyV"), event.Get("shiftKey").Truthy() && key == "insert":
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

func (c *clipboard) copy(event js.Value) {
	if c.copying != "" {
		event.Call("preventDefault")
		event.Get("clipboardData").Call("setData", "text/plain", c.copying)
	}
}

// stopAwaitingKeyboard takes back a request that Ebitengine puts off until the next click or
// key. Granted after the field has gone, it would keep the keys from the canvas for good.
func stopAwaitingKeyboard() {
	for _, name := range []string{"_ebitengine_textinput_x", "_ebitengine_textinput_y", "_ebitengine_textinput_ready"} {
		js.Global().Set(name, js.Undefined())
	}
}
