package app

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/game/internal/online"
	"github.com/ackack-rts/ackack/game/internal/ui/kit"
	"github.com/ackack-rts/ackack/render/widget"
	"github.com/ackack-rts/ackack/sim/msg"
)

// tasks is work that is too slow for a frame, as all with the disk may be.
// It runs on other goroutines, and its outcome is acted on in a later frame.
type tasks struct {
	awaited Task // behind a dialog with this title
	title   msg.Code

	mu       sync.Mutex
	outcomes []func()
}

// post has f called in the next frame, unless it is nil. Any goroutine may use it.
func (t *tasks) post(f func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if f != nil {
		t.outcomes = append(t.outcomes, f)
	}
}

func (t *tasks) update(u *widget.UI) {
	t.mu.Lock()
	outcomes := t.outcomes
	t.outcomes = nil
	t.mu.Unlock()
	for _, outcome := range outcomes {
		outcome()
	}
	if t.awaited.Running() {
		area := u.Dialog(widget.Say(t.title), 420, widget.SheetChrome+64)
		kit.BusyBar(u, area.CutTop(4, 0))
		footer := area.CutBottom(widget.RowHeight, 0)
		if kit.Action(u, &footer, "kit.cancel", widget.Plain) {
			t.awaited.Cancel()
		}
	}
}

// Later runs work on a goroutine, and the outcome that it returns, unless that is nil, in a frame.
func (a *App) Later(work func() func()) { go func() { a.tasks.post(work()) }() }

// Task is [App.Later] for work that may become outdated. The zero value is idle.
type Task struct{ cancel context.CancelFunc }

// Start cancels any work that is still running.
func (t *Task) Start(a *App, work func(context.Context) func()) {
	t.Cancel()
	ctx, cancel := context.WithCancel(context.Background())
	t.cancel = cancel
	a.Later(func() func() {
		outcome := work(ctx)
		return func() {
			if ctx.Err() == nil {
				t.Cancel()
				outcome()
			}
		}
	})
}

// Running reports whether there is work whose outcome is still to come.
func (t *Task) Running() bool { return t.cancel != nil }

// Cancel ends the work's context, and drops its outcome.
func (t *Task) Cancel() {
	if t.Running() {
		t.cancel()
		t.cancel = nil
	}
}

// Await starts the [Task] that the player waits for, behind a dialog, unless there is one.
func (a *App) Await(title msg.Code, work func(context.Context) func()) {
	if !a.tasks.awaited.Running() {
		a.tasks.title = title
		a.tasks.awaited.Start(a, work)
	}
}

// Finish is [App.Later] for work that later lists of records, and the program's end, wait for.
func (a *App) Finish(work func() func()) {
	done := make(chan struct{})
	a.awaitAtEnd(done)
	a.Later(func() func() {
		defer close(done)
		return work()
	})
}

// awaitAtEnd has the program wait for a channel to close before it ends.
func (a *App) awaitAtEnd(closed <-chan struct{}) {
	a.closing = append(slices.DeleteFunc(a.closing, func(c <-chan struct{}) bool { return !kit.IsOpen(c) }), closed)
}

// CloseSession ends a session in the background.
func (a *App) CloseSession(s *online.Session) {
	a.Finish(func() func() {
		s.Close()
		return nil
	})
}

// StillClosing reports whether any match or lobby that was left has yet to end.
func (a *App) StillClosing() bool { return slices.ContainsFunc(a.closing, kit.IsOpen) }

// End leaves what is running, and gives the other players a moment to hear of it.
func (a *App) End() {
	a.scene.Leave(a)
	a.Save()
	timeout := time.After(3 * time.Second)
	for _, closed := range a.closing {
		select {
		case <-closed:
		case <-timeout:
			return
		}
	}
}
