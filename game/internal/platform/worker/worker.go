// Package worker takes long work off a page's thread, which Go never preempts.
//
// Each piece of work gets a Web Worker of its own, running the program in game/webworker. Ending that
// stops the work at once and frees its memory, which WebAssembly cannot otherwise give back.
// Only bytes cross. The desktop has threads, and does the same work on the caller's goroutine.
package worker

import (
	"context"

	"github.com/ackack-rts/ackack/game/internal/platform/plain"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Port is one end of the channel between a page and a worker.
type Port interface {
	// Post never waits, and keeps none of data.
	Post(data []byte)
	// Receive waits for a message, which is good until the next call. It reports false once the port is closed.
	Receive() (data []byte, ok bool)
	// Close, on the page's end, also ends the worker.
	Close()
}

// Job is work that yields results as it goes. Its input and its results are [plain] data.
type Job[In, Out any] struct {
	// Name tells a worker what it is started for.
	Name string
	Do   func(ctx context.Context, in In, yield func(Out)) error
}

// Func returns the job of a function with one result.
func Func[In, Out any](name string, f func(context.Context, In) (Out, error)) Job[In, Out] {
	return Job[In, Out]{name, func(ctx context.Context, in In, yield func(Out)) error {
		out, err := f(ctx, in)
		yield(out)
		return err
	}}
}

// Run does the job, and returns when it is done.
func (j Job[In, Out]) Run(ctx context.Context, in In, yield func(Out)) error {
	if !inBrowser {
		return j.Do(ctx, in, yield)
	}
	return Call(ctx, Spawn(j.Name), in, yield)
}

// Result is Run for a job that yields once.
func (j Job[In, Out]) Result(ctx context.Context, in In) (out Out, err error) {
	err = j.Run(ctx, in, func(result Out) { out = result })
	return out, err
}

// answer is a result, or without one the job's end.
type answer[Out any] struct {
	Result *Out
	Err    msg.Message
}

// Call has the worker behind a port do its job, and then closes the port.
func Call[In, Out any](ctx context.Context, port Port, in In, yield func(Out)) error {
	defer port.Close()
	defer context.AfterFunc(ctx, port.Close)()
	port.Post(plain.Append(nil, &in))
	for {
		data, ok := port.Receive()
		if !ok {
			return context.Canceled
		}
		var a answer[Out]
		if err := plain.Decode(data, &a); err != nil {
			return err
		}
		if a.Result == nil {
			return a.Err.Err()
		}
		yield(*a.Result)
	}
}

// Serve is the worker's side of [Call]. It does nothing if the worker was started for another job.
func (j Job[In, Out]) Serve(name string, port Port) {
	if name != j.Name {
		return
	}
	var in In
	data, _ := port.Receive()
	err := plain.Decode(data, &in)
	if err == nil {
		err = j.Do(context.Background(), in, func(result Out) {
			port.Post(plain.Append(nil, &answer[Out]{Result: &result}))
		})
	}
	port.Post(plain.Append(nil, &answer[Out]{Err: msg.Of(err)}))
}
