package library

import (
	"errors"
	"io/fs"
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
