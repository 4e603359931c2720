// Package worker takes long work off a page's thread, which Go never preempts.
//
// Each piece of work gets a Web Worker of its own, running the program in game/webworker. Ending that
// stops the work at once and frees its memory, which WebAssembly cannot otherwise give back.
// Only bytes cross. The desktop has threads, and does the same work on the caller's goroutine.
package worker

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Port is one end of the channel between a page and a worker.
type Port interface {
	// Post never waits, and keeps none of data.
	Post(data []byte)
	// Receive waits for a message, which is good until the next call. It reports false
	// once the port is closed, or the worker has ended.
	Receive() (data []byte, ok bool)
	// Close, on the page's end, also ends the worker.
	Close()
}

// ErrStopped is a worker that ended before its work did. Its reason is in the console.
const ErrStopped msg.Code = "worker.stopped"

// Table has all that a worker can be started for, by name.
type Table map[string]interface{ Serve(Port) }

// Serve does the named work. The worker must end when it returns, which tells the page.
func (t Table) Serve(name string, port Port) error {
	work, ok := t[name]
	if !ok {
		return fmt.Errorf("a worker has no job called %q", name)
	}
	work.Serve(port)
	return nil
}

// Job is work that yields results as it goes. Its input and its results are [plain] data.
type Job[In, Out any] func(ctx context.Context, in In, yield func(Out)) error

// Func returns the job of a function with one result.
func Func[In, Out any](f func(context.Context, In) (Out, error)) Job[In, Out] {
	return func(ctx context.Context, in In, yield func(Out)) error {
		out, err := f(ctx, in)
		yield(out)
		return err
	}
}

// Result does a job that yields once.
func (j Job[In, Out]) Result(ctx context.Context, in In) (out Out, err error) {
	err = j(ctx, in, func(result Out) { out = result })
	return out, err
}

// answer is a result, or without one the job's end.
type answer[Out any] struct {
	Result *Out
	Err    msg.Message
}

// Remote returns a job that has a new worker do the one of that name in its [Table].
func Remote[In, Out any](spawn func(name string) Port, name string) Job[In, Out] {
	return func(ctx context.Context, in In, yield func(Out)) error {
		port := spawn(name)
		defer port.Close()
		defer context.AfterFunc(ctx, port.Close)()
		port.Post(plain.Append(nil, &in))
		for data, ok := port.Receive(); ok; data, ok = port.Receive() {
			a := plain.MustDecode(data, new(answer[Out]))
			if a.Result == nil {
				return a.Err.Err()
			}
			yield(*a.Result)
		}
		return cmp.Or(ctx.Err(), error(ErrStopped))
	}
}

// Serve is the worker's side of [Remote].
func (j Job[In, Out]) Serve(port Port) {
	if data, ok := port.Receive(); ok {
		err := j(context.Background(), *plain.MustDecode(data, new(In)), func(result Out) {
			port.Post(plain.Append(nil, &answer[Out]{Result: &result}))
		})
		port.Post(plain.Append(nil, &answer[Out]{Err: msg.Of(err)}))
	}
}
