package worker

import (
	"slices"
	"sync"
	"syscall/js"
)

// Spawn starts a worker for the named job. What is posted before it runs waits for it. The other side is loader.js.
func Spawn(name string) Port { return listen(js.Global().Get("ackack").Call("spawn", name)) }

// Parent returns what this worker was started for, and its port to the page.
func Parent() (name string, port Port) {
	task := js.Global().Get("task")
	return task.Get("name").String(), listen(task.Get("port"))
}

// messagePort needs no lock, since a program in a browser has one thread.
type messagePort struct {
	port    js.Value
	waiting []js.Value // no longer than a burst: a goroutine is always receiving
	arrived chan struct{}
	closed  chan struct{}
	close   func()
	data    []byte
}

func listen(port js.Value) *messagePort {
	p := &messagePort{port: port, arrived: make(chan struct{}, 1), closed: make(chan struct{})}
	onMessage := js.FuncOf(func(_ js.Value, args []js.Value) any {
		p.waiting = append(p.waiting, args[0].Get("data"))
		select {
		case p.arrived <- struct{}{}:
		default:
		}
		return nil
	})
	port.Set("onmessage", onMessage)
	p.close = sync.OnceFunc(func() {
		port.Set("onmessage", nil)
		port.Call("close")
		onMessage.Release()
		close(p.closed)
	})
	return p
}

// Post transfers a buffer, since a page on plain HTTP has no shared memory.
func (p *messagePort) Post(data []byte) {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	p.port.Call("postMessage", array, []any{array.Get("buffer")})
}

func (p *messagePort) Receive() ([]byte, bool) {
	for len(p.waiting) == 0 {
		select {
		case <-p.arrived:
		case <-p.closed:
			return nil, false
		}
	}
	array := p.waiting[0]
	if array.IsNull() { // the loader's word that the worker has ended
		return nil, false
	}
	p.waiting = slices.Delete(p.waiting, 0, 1)
	p.data = slices.Grow(p.data[:0], array.Length())[:array.Length()]
	js.CopyBytesToGo(p.data, array)
	return p.data, true
}

func (p *messagePort) Close() { p.close() }
