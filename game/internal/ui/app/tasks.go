package app

import (
	"context"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
)

// tasks is work that is too slow for a frame, as all with the disk may be.
// It runs on other goroutines, and its outcome is acted on in a later frame.
type tasks struct {
	// waiting is what the player waits for, or "". Cancel gives that up.
	waiting string
	cancel  context.CancelFunc

	mu       sync.Mutex
	outcomes []func()
}

// Post has f called in the next frame. Any goroutine may use it.
func (a *App) Post(f func()) {
	r := &a.tasks
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outcomes = append(r.outcomes, f)
}

// Later runs work on a goroutine, and what it returns in a frame.
func (a *App) Later(work func() func()) { go func() { a.Post(work()) }() }

// Await is [App.Later] for work that the player waits for, behind a dialog.
func (a *App) Await(what string, work func(context.Context) func()) {
	r := &a.tasks
	if r.waiting != "" {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.waiting, r.cancel = what, cancel
	a.Later(func() func() {
		outcome := work(ctx)
		return func() {
			if ctx.Err() == nil {
				r.stopWaiting()
				outcome()
			}
		}
	})
}

func (r *tasks) stopWaiting() {
	r.cancel()
	r.waiting = ""
}

func (r *tasks) update(u *widget.UI) {
	r.mu.Lock()
	outcomes := r.outcomes
	r.outcomes = nil
	r.mu.Unlock()
	for _, outcome := range outcomes {
		outcome()
	}
	if r.waiting != "" {
		area := u.Dialog(widget.Named(r.waiting), 420, widget.SheetChrome+64)
		kit.BusyBar(u, area.CutTop(4, 0))
		if footer := area.CutBottom(widget.RowHeight, 0); u.Button(footer.CutRight(kit.ButtonWidth, 0), widget.Named("Cancel"), widget.Plain) {
			r.stopWaiting()
		}
	}
}

// Job is work that is too slow for a frame, on a goroutine of its own. The zero value is idle.
type Job[T any] struct{ result chan T }

// Running reports whether work was started whose result has yet to be taken.
func (j *Job[T]) Running() bool { return j.result != nil }

// Start forgets any work that is still running.
func (j *Job[T]) Start(work func() T) {
	result := make(chan T, 1)
	j.result = result
	go func() {
		if InBrowser { // there is one thread: let this frame be seen first
			time.Sleep(time.Millisecond)
		}
		result <- work()
	}()
}

// Poll returns the result once.
func (j *Job[T]) Poll() (result T, done bool) {
	select {
	case result = <-j.result:
		j.result = nil
		return result, true
	default:
		return result, false
	}
}
