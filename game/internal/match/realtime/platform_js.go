package realtime

import (
	"syscall/js"
	"time"
)

// alarm wakes the runner. A hidden tab's own timers fire once a second, but a
// worker's keep their rate, so a worker keeps the time. Waiting for its answer
// also hands the page's only thread back to drawing and to the network.
type alarm struct {
	worker, script js.Value
	onMessage      js.Func
	rang           chan time.Time
}

const alarmScript = `let timer;
onmessage = ({data: ms}) => {
	clearTimeout(timer);
	if (ms > 0) timer = setTimeout(() => postMessage(0), ms); else postMessage(0);
};`

func newAlarm() *alarm {
	a := &alarm{rang: make(chan time.Time, 1), script: objectURL(js.ValueOf(alarmScript), "text/javascript")}
	a.onMessage = js.FuncOf(func(js.Value, []js.Value) any {
		select {
		case a.rang <- time.Time{}:
		default:
		}
		return nil
	})
	a.worker = js.Global().Get("Worker").New(a.script)
	a.worker.Set("onmessage", a.onMessage)
	return a
}

// after returns a channel that fires once d has passed. It may fire early, for
// a call before this one.
func (a *alarm) after(d time.Duration) <-chan time.Time {
	a.worker.Call("postMessage", (d + time.Millisecond - 1).Milliseconds())
	return a.rang
}

func (a *alarm) stop() {
	a.worker.Set("onmessage", js.Null())
	a.worker.Call("terminate")
	a.onMessage.Release()
	js.Global().Get("URL").Call("revokeObjectURL", a.script)
}

// hidden reports whether the game is in a browser tab that is out of sight.
func hidden() bool { return js.Global().Get("document").Get("hidden").Truthy() }

func objectURL(content js.Value, mediaType string) js.Value {
	blob := js.Global().Get("Blob").New([]any{content}, map[string]any{"type": mediaType})
	return js.Global().Get("URL").Call("createObjectURL", blob)
}
