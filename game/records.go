package game

import (
	"context"
	"fmt"
	"io/fs"
	"sync"

	"github.com/ackack-rts/ackack/game/internal/library"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/internal/widget"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// records is the window's way to the library. The disk may be slow, so all work
// with it runs on other goroutines, and its outcome is acted on in a later frame.
type records struct {
	library  *library.Library
	previews previews
	// waiting is what the player waits for, or "". Cancel gives that up.
	waiting string
	cancel  context.CancelFunc
	// resumed is the record that the latest match went on from.
	resumed *match.Recording

	mu       sync.Mutex
	outcomes []func()
}

// post has f called in the next frame. Any goroutine may use it.
func (r *records) post(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outcomes = append(r.outcomes, f)
}

// later runs work on a goroutine, and what it returns in a frame.
func (r *records) later(work func() func()) { go func() { r.post(work()) }() }

// await is later for work that the player waits for, behind a dialog.
func (r *records) await(what string, work func(context.Context) func()) {
	if r.waiting != "" {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	r.waiting, r.cancel = what, cancel
	r.later(func() func() {
		outcome := work(ctx)
		return func() {
			if ctx.Err() == nil {
				r.stopWaiting()
				outcome()
			}
		}
	})
}

func (r *records) stopWaiting() {
	r.cancel()
	r.waiting = ""
}

func (r *records) update(a *app) {
	r.mu.Lock()
	outcomes := r.outcomes
	r.outcomes = nil
	r.mu.Unlock()
	for _, outcome := range outcomes {
		outcome()
	}
	if r.waiting != "" {
		u := a.ui
		area := u.Dialog(r.waiting, 420, widget.SheetChrome+64)
		busyBar(u, area.CutTop(4, 0))
		if footer := area.CutBottom(widget.RowHeight, 0); u.Button(footer.CutRight(buttonWidth, 0), "Cancel", widget.Plain) {
			r.stopWaiting()
		}
	}
}

// sink is where a match in the window is recorded: at a path, or without one in the library.
func (a *app) sink(path string) record.Sink {
	return a.records.library.Destination(path, library.Automatic, func(err error) {
		a.records.post(func() { a.tell("Not recorded", err) })
	})
}

// tell shows an error without getting in the way of a match.
func (a *app) tell(title string, err error) {
	if b, ok := a.scene.(*battle); ok {
		b.warn(a, sentence(err.Error()))
	} else {
		a.report(title, err)
	}
}

// source yields a record's name and bytes.
type source func() (name string, data []byte, err error)

func (r *records) from(e library.Entry) source {
	return func() (string, []byte, error) {
		data, err := r.library.Read(e)
		return e.Name, data, err
	}
}

// openRecord reads a record while the player waits, and passes it on.
func (a *app) openRecord(from source, then func(*match.Recording)) {
	a.records.await("Opening the record", func(context.Context) func() {
		name, data, err := from()
		var rec *match.Recording
		if err == nil {
			rec, err = match.Open(record.Read(data))
		}
		return func() {
			if err != nil {
				a.report("Cannot open the record", fmt.Errorf("“%s” cannot be opened: %w", library.CleanName(name), err))
			} else {
				then(rec)
			}
		}
	})
}

// resume prepares a record's match as it stood at a tick, while the player waits.
func (a *app) resume(rec *match.Recording, tick fixed.Tick, then func(match.Config)) {
	a.records.await("Loading the match", func(ctx context.Context) func() {
		config, err := rec.Resume(ctx, tick)
		return func() {
			if !a.report("Cannot go on from the record", err) {
				a.scene.leave(a)
				a.records.resumed = rec
				then(config)
			}
		}
	})
}

// dropped is the source of a file that was dropped on the window.
func dropped(files fs.FS, name string) source {
	return func() (string, []byte, error) {
		file, err := files.Open(name)
		if err != nil {
			return name, nil, err
		}
		defer file.Close()
		info, err := file.Stat()
		if err != nil {
			return name, nil, err
		}
		data, err := record.ReadAll(file, info.Size())
		return name, data, err
	}
}
