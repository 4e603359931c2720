package library

import (
	"slices"
	"syscall/js"
)

// catch turns what the browser throws into an error.
func catch(calls func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = refusal(thrown.Value)
		default:
			err = refusal(js.Undefined())
		}
	}()
	calls()
	return nil
}

// await calls start, and returns the first of the named events that the target then has.
func await(target js.Value, start func(), events ...string) string {
	first := make(chan string, 1)
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		select {
		case first <- args[0].Get("type").String():
		default:
		}
		return nil
	})
	defer listener.Release()
	for _, event := range events {
		target.Call("addEventListener", event, listener)
		defer target.Call("removeEventListener", event, listener)
	}
	start()
	return <-first
}

// listen subscribes to the channel that this site's tabs share, and posts the greetings there.
func listen(hear func(message string, say func(string)), greetings ...string) (unsubscribe func()) {
	var channel js.Value
	if catch(func() { channel = js.Global().Get("BroadcastChannel").New("ackack/records") }) != nil {
		return func() {}
	}
	say := func(message string) { channel.Call("postMessage", message) }
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		hear(args[0].Get("data").String(), say)
		return nil
	})
	channel.Set("onmessage", listener)
	for _, greeting := range greetings {
		say(greeting)
	}
	return func() {
		channel.Call("close")
		listener.Release()
	}
}

func byteArray(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

func appendBytes(data []byte, array js.Value) []byte {
	at, size := len(data), array.Length()
	data = slices.Grow(data, size)[:at+size]
	js.CopyBytesToGo(data[at:], array)
	return data
}
