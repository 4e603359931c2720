package library

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"syscall/js"
)

const databaseVersion = 1

func openDatabase() (db js.Value, err error) {
	var request js.Value
	upgrade := js.FuncOf(func(js.Value, []js.Value) any {
		request.Get("result").Call("createObjectStore", "files")
		request.Get("result").Call("createObjectStore", "parts")
		return nil
	})
	defer upgrade.Release()
	err = catch(func() {
		// Even looking the object up can throw, and only a call turns that into a panic.
		request = js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB").Call("open", "ackack", databaseVersion)
		request.Set("onupgradeneeded", upgrade)
	})
	if err != nil {
		return db, err
	}
	if await(request, func() {}, "success", "error") == "error" {
		return db, refusal(request.Get("error"))
	}
	return request.Get("result"), nil
}

// transact makes requests on the two stores, and waits until all have taken effect or none.
func (s *shelves) transact(mode string, requests func(files, parts js.Value)) error {
	db, err := s.open()
	if err != nil {
		return err
	}
	var tx js.Value
	err = catch(func() {
		tx = db.Call("transaction", []any{"files", "parts"}, mode, map[string]any{"durability": "strict"})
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
		return errors.New("the browser refuses storage")
	}
	switch name := exception.Get("name").String(); name {
	case "ConstraintError":
		return fs.ErrExist
	case "QuotaExceededError":
		return errors.New("the browser's storage is full")
	default:
		return fmt.Errorf("the browser refuses storage (%s)", name)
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

// listen joins the channel that this site's tabs share, says its greetings, and hears the others until it is hung up.
func listen(hear func(message string, say func(string)), greetings ...string) (hangUp func()) {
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
