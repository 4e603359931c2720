package library

import (
	"errors"
	"io/fs"
	"slices"
	"sync"
	"syscall/js"
	"time"

	"github.com/ackack-rts/ackack/sim/msg"
)

const databaseVersion = 1

// Safari closes a page's connection in the background, and may take a moment to allow the next.
const (
	maxReopenings = 3
	reopenAfter   = 100 * time.Millisecond
)

// errLost is a connection that the browser has closed. Its transaction had no effect.
const errLost msg.Code = "library.storage_closed"

// database is the connection to IndexedDB, which is opened whenever there is none.
type database struct {
	mu         sync.Mutex
	connection js.Value
}

// transact makes requests on the two stores, and waits until all have taken effect or none. It may make them again.
func (d *database) transact(mode string, requests func(files, parts js.Value)) error {
	for try := 0; ; try++ {
		connection, err := d.open()
		if err == nil {
			err = transactOn(connection, mode, requests)
		}
		if !errors.Is(err, errLost) {
			return err
		}
		d.drop(connection)
		if try == maxReopenings {
			return err
		}
		time.Sleep(time.Duration(try) * reopenAfter)
	}
}

func (d *database) open() (connection js.Value, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.connection.IsUndefined() {
		d.connection, err = connect()
	}
	return d.connection, err
}

// drop forgets a connection, unless another goroutine has replaced it.
func (d *database) drop(connection js.Value) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !connection.IsUndefined() && d.connection.Equal(connection) {
		connection.Call("close")
		d.connection = js.Undefined()
	}
}

func connect() (js.Value, error) {
	var request js.Value
	upgrade := js.FuncOf(func(js.Value, []js.Value) any {
		request.Get("result").Call("createObjectStore", "files")
		request.Get("result").Call("createObjectStore", "parts")
		return nil
	})
	defer upgrade.Release()
	err := catch(func() {
		// Even looking the object up can throw, and only a call turns that into a panic.
		request = js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB").Call("open", "ackack", databaseVersion)
		request.Set("onupgradeneeded", upgrade)
	})
	if err != nil {
		return js.Undefined(), err
	}
	if await(request, func() {}, "success", "error") == "error" {
		return js.Undefined(), refusal(request.Get("error"))
	}
	return request.Get("result"), nil
}

func transactOn(connection js.Value, mode string, requests func(files, parts js.Value)) error {
	var tx js.Value
	err := catch(func() {
		tx = connection.Call("transaction", []any{"files", "parts"}, mode, map[string]any{"durability": "strict"})
		requests(tx.Call("objectStore", "files"), tx.Call("objectStore", "parts"))
	})
	if err != nil {
		_ = catch(func() { tx.Call("abort") }) // if it began at all
		return err
	}
	if await(tx, func() {}, "complete", "abort") == "abort" {
		return refusal(tx.Get("error"))
	}
	return nil
}

func refusal(exception js.Value) error {
	if !exception.Truthy() {
		return msg.Error("library.storage_refused")
	}
	switch name := exception.Get("name").String(); name {
	case "ConstraintError":
		return fs.ErrExist
	case "QuotaExceededError":
		return msg.Error("library.storage_full")
	case "InvalidStateError", "UnknownError", "AbortError":
		return msg.Error(errLost, msg.Text("Exception", name))
	default:
		return msg.Error("library.storage_exception", msg.Text("Exception", name))
	}
}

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
