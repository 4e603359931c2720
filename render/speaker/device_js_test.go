package speaker

import (
	"syscall/js"
	"testing"
)

// safari stands in for a page on plain HTTP. Its AudioContext starts only within a user's event until it has
// once run, and again after an interruption. A stalled one says that it runs, and has to be suspended first.
const safari = `
	let inGesture = false;
	const node = () => ({ addEventListener() {}, connect() {} });
	Object.assign(globalThis, {
		document: Object.assign(new EventTarget(), { hidden: false }),
		user(type) { inGesture = true; document.dispatchEvent(new Event(type)); inGesture = false; },
		AudioContext: class {
			state = "suspended"; needsGesture = true; stalled = false;
			constructor() { globalThis.device = this; }
			get sounds() { return this.state === "running" && !this.stalled; }
			createScriptProcessor = node;
			async suspend() { this.state = "suspended"; this.stalled = false; }
			async resume() {
				if (this.needsGesture && !inGesture) return new Promise(() => {});
				this.state = "running"; this.needsGesture = false;
			}
		},
	});`

func script(source string) js.Value { return js.Global().Get("Function").New(source).Invoke() }

// settle waits for a timer of the page, which comes after all promises and goroutines that are ready.
func settle() {
	fired := make(chan struct{})
	js.Global().Call("setTimeout", js.FuncOf(func(js.Value, []js.Value) any {
		close(fired)
		return nil
	}))
	<-fired
}

func TestInAPageOfSafariTheSoundComesBack(t *testing.T) {
	const (
		interrupt = `device.state = "interrupted"; device.needsGesture = true;`
		show      = `document.dispatchEvent(new Event("visibilitychange"));`
	)
	script(safari)
	go NewMixer(1).playOnDevice()
	settle()
	script(`user("touchend")`)
	settle()

	for name, events := range map[string]string{
		"a call, and a tap":     interrupt + show + `user("touchend")`,
		"a sleep, and a click":  interrupt + `user("mouseup")`,
		"a sleep, and a key":    interrupt + `user("keydown")`,
		"a visit to a tab":      `device.state = "suspended";` + show,
		"a visit to the phone":  `device.stalled = true;` + show,
		"nothing but one click": `user("mouseup")`,
	} {
		script(`device.state = "running"; device.needsGesture = device.stalled = false;` + events)
		if !script("return device.sounds").Bool() {
			t.Errorf("after %s there is no sound", name)
		}
	}
}
