package widget

import (
	"syscall/js"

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
