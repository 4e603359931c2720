// Package dom turns a browser's exceptions, promises and events into Go's errors,
// waits and calls. It lets the browser build use the browser's own WebRTC and
// WebSockets: the libraries that wrap those would add 2 MB to the download.
package dom

import (
	"errors"
	"syscall/js"
)

// Try returns what the browser throws during the calls.
func Try(calls func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = failure(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	calls()
	return nil
}

func failure(exception js.Value) error {
	return errors.New(js.Global().Call("String", exception).String())
}

// Await calls a method that returns a promise, and waits for that. A listener must not call it.
func Await(object js.Value, method string, args ...any) (result js.Value, err error) {
	settled := make(chan struct{})
	fulfilled := js.FuncOf(func(_ js.Value, args []js.Value) any {
		result = args[0]
		close(settled)
		return nil
	})
	defer fulfilled.Release()
	rejected := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = failure(args[0])
		close(settled)
		return nil
	})
	defer rejected.Release()
	if err := Try(func() { object.Call(method, args...).Call("then", fulfilled, rejected) }); err != nil {
		return js.Undefined(), err
	}
	<-settled
	return result, err
}

// Listeners are event handlers that end together. The zero value is ready.
type Listeners struct{ removals []func() }

// Add has handle called for each event of that name. The page stands still until it returns, so it must not block.
func (l *Listeners) Add(target js.Value, name string, handle func(event js.Value)) {
	listener := js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		return nil
	})
	target.Call("addEventListener", name, listener)
	l.removals = append(l.removals, func() {
		target.Call("removeEventListener", name, listener)
		listener.Release()
	})
}

// Remove ends all of them.
func (l *Listeners) Remove() {
	for _, remove := range l.removals {
		remove()
	}
	l.removals = nil
}
