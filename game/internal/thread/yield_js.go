package thread

import (
	"sync"
	"syscall/js"
)

// Shared reports whether drawing is on the same thread.
const Shared = true

// queue wakes those who have yielded, one for each message. A message is the only
// way to the end of the page's tasks that a browser neither delays nor throttles.
type queue struct {
	port js.Value
	turn chan struct{}
}

var waiting = sync.OnceValue(func() queue {
	channel := js.Global().Get("MessageChannel").New()
	q := queue{channel.Get("port1"), make(chan struct{})}
	channel.Get("port2").Set("onmessage", js.FuncOf(func(js.Value, []js.Value) any {
		q.turn <- struct{}{} // its sender had to block before the page could deliver this
		return nil
	}))
	return q
})

// Yield waits until the page has done what else is due, such as drawing. An event's handler must not call it.
func Yield() {
	q := waiting()
	q.port.Call("postMessage", 0)
	<-q.turn
}
