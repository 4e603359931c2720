package speaker

import (
	"syscall/js"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/ackack-rts/ackack/assets/sound"
)

// deviceBuffer is long in a browser, where sound shares a thread with the whole
// game. It is 4,096 frames, rounded up: a page served over plain HTTP has only
// the old ScriptProcessor, which throws on a size that is no power of two.
const deviceBuffer = (4096*time.Second + sound.Rate - 1) / sound.Rate

// keepAwake resumes the device whenever a browser may allow that; oto does so only once. Safari
// stops it for a call, a locked screen or another tab, and may start it only within a tap or a key.
//
// Neither call can fail in a browser, and a device that is running takes no notice of Resume.
func keepAwake(device *oto.Context) {
	document := js.Global().Get("document")
	listen := func(kind string, hear func()) {
		document.Call("addEventListener", kind, js.FuncOf(func(js.Value, []js.Value) any {
			hear()
			return nil
		}), true)
	}
	for _, kind := range []string{"touchend", "mouseup", "keydown"} {
		listen(kind, func() { _ = device.Resume() })
	}
	listen("visibilitychange", func() {
		if !document.Get("hidden").Bool() {
			_ = device.Suspend() // Safari may call it running though it stands still, and would then not resume it
			_ = device.Resume()
		}
	})
}
