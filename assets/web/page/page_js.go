// Package page is what the game asks of the web page around it. The other side is loader.js.
package page

import (
	"fmt"
	"syscall/js"
)

func loader() js.Value { return js.Global().Get("ackack") }

// Reveal lifts the page's loading screen.
func Reveal() { loader().Call("reveal") }

// SetAtStake says whether leaving the page would interrupt a match, which the browser then asks about.
func SetAtStake(atStake bool) { loader().Set("atStake", atStake) }

// CanFillScreen reports whether the browser lets a page have the whole screen, as that of an iPhone does not.
func CanFillScreen() bool {
	document := js.Global().Get("document")
	return document.Get("fullscreenEnabled").Truthy() || document.Get("webkitFullscreenEnabled").Truthy()
}

// Fetch waits for one of the files that lie beside the page.
func Fetch(name string) ([]byte, error) {
	answer := make(chan js.Value, 1)
	take := js.FuncOf(func(_ js.Value, args []js.Value) any {
		answer <- args[0]
		return nil
	})
	defer take.Release()
	loader().Call("fetch", name).Call("then", take, take)
	array := <-answer
	if !array.InstanceOf(js.Global().Get("Uint8Array")) {
		return nil, fmt.Errorf("cannot fetch %s: %s", name, array.Get("message").String())
	}
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return content, nil
}
