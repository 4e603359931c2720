package realtime

import (
	"errors"
	"time"

	"github.com/ackack-rts/ackack/game/internal/record"
)

// diskPatience is how long a finished match waits for its record to be written.
const diskPatience = 20 * time.Second

// startRecord is called before the runner's goroutine starts.
func (r *Runner) startRecord() {
	if r.options.Record != nil {
		r.recorder = record.NewRecorder(r.options.Record, r.setup.Map.Name, r.core.Record(time.Now()))
	}
}

func (r *Runner) feedRecord() {
	if r.recorder != nil {
		r.recorder.Add(r.core.Recorded(r.now())...)
	}
}

func (r *Runner) closeRecord() {
	if r.recorder == nil {
		return
	}
	select {
	case <-r.recorder.Close():
	case <-time.After(diskPatience):
	}
}

// Recorded reports whether the match so far is in its file, or on its way there.
func (r *Runner) Recorded() bool { return r.recorder != nil && !r.recorder.Failed() }

// Origin is that of the match's record, and of its saves.
func (r *Runner) Origin() time.Time { return r.core.Origin() }

// Note adds the player's [record.Camera] or [record.Groups] to the record.
func (r *Runner) Note(note record.Entry) {
	r.request(func(time.Duration) error {
		r.core.Note(note)
		return nil
	})
}

// Save has keep called, on another goroutine, with a copy of the record from
// which the match can go on. A save that was asked for before Leave is kept
// before the match is Done.
func (r *Runner) Save(keep func([]byte, error)) {
	r.request(func(now time.Duration) error {
		if !r.core.Recording() {
			go keep(nil, errors.New("the match is not being recorded"))
		} else {
			r.core.Save(now, keep)
		}
		return nil
	})
}
