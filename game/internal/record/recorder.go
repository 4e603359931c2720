package record

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/zeebo/xxh3"
)

const (
	// syncEvery is how often what is new goes to the disk itself.
	syncEvery = time.Second
	// quietSyncs is after how many of those without news an open span is closed, as in a pause.
	quietSyncs = 2
	// maxWaiting limits the entries that wait for a disk that hangs: a day of turns.
	maxWaiting = 1 << 20
)

// ErrEndLost is a file that failed only once its match had been left.
var ErrEndLost = errors.New("the last seconds of the match could not be recorded")

// Sink is where a record goes while its match runs.
type Sink interface {
	// Begin makes a file, which appears with those first bytes or not at all.
	// The title is a suggestion for its name.
	Begin(title string, first []byte) (File, error)
	// Failed is told, once, why the file takes no more. The match goes on.
	Failed(error)
}

// File is a record that is being appended to.
type File interface {
	io.WriteCloser
	// Sync returns once what was written would survive a power cut.
	Sync() error
}

// Save asks for a closed copy of the record so far.
type Save struct {
	// Tail is added to the copy alone. It ends in the state to continue from.
	Tail []Entry
	// Keep is given the copy, or the reason why there is none.
	Keep func([]byte, error)
}

// Recorder compresses and writes a record on a goroutine of its own, so that no
// tick waits for either. What is not safe in its file it holds in memory, so
// saving still works when that has failed.
type Recorder struct {
	sink Sink
	wake chan struct{}
	done chan struct{}

	mu       sync.Mutex
	waiting  []Entry
	closing  bool
	overflow bool
	failed   bool

	// The goroutine's own.
	writer          *Writer
	file            File // nil once it has failed
	written, synced int
	ending          bool
	shedSum         xxh3.Hasher // of what the writer has shed
}

// NewRecorder starts the goroutine, on which begin makes the record up to its first state.
func NewRecorder(sink Sink, title string, begin func() *Writer) *Recorder {
	r := &Recorder{sink: sink, wake: make(chan struct{}, 1), done: make(chan struct{})}
	go func() {
		defer close(r.done)
		r.writer = begin()
		first := r.writer.Bytes()
		if file, err := sink.Begin(title, first); err != nil {
			r.fail(err)
		} else {
			r.file, r.written, r.synced = file, len(first), len(first)
		}
		r.run()
	}()
	return r
}

// Add appends entries, which then belong to the recorder. It never waits.
func (r *Recorder) Add(entries ...Entry) {
	if len(entries) == 0 {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.overflow = r.overflow || len(r.waiting) >= maxWaiting; !r.overflow && !r.closing {
		r.waiting = append(r.waiting, entries...)
		r.rouse()
		return
	}
	for _, e := range entries {
		if s, ok := e.(Save); ok {
			go s.Keep(nil, errors.New("the match is no longer being recorded"))
		}
	}
}

// Close ends the record, and returns a channel that is closed once all of it is written.
func (r *Recorder) Close() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closing = true
	r.rouse()
	return r.done
}

// Failed reports whether the file has stopped taking the match.
func (r *Recorder) Failed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failed
}

func (r *Recorder) rouse() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

func (r *Recorder) run() {
	clock := time.NewTicker(syncEvery)
	defer clock.Stop()
	for quiet := 0; ; {
		select {
		case <-r.wake:
			if closing := r.takeIn(); closing {
				r.finish()
				return
			}
		case <-clock.C:
			if quiet++; r.synced < r.written {
				quiet = 0
			} else if quiet >= quietSyncs {
				r.writer.Flush()
				r.write()
			}
			r.sync()
			r.shed()
		}
	}
}

func (r *Recorder) takeIn() (closing bool) {
	r.mu.Lock()
	entries, closing, overflow := r.waiting, r.closing, r.overflow
	r.waiting = nil
	r.mu.Unlock()

	r.ending = closing
	if slices.ContainsFunc(entries, func(e Entry) bool { _, saves := e.(Save); return saves }) {
		r.recall()
	}
	r.writer.Add(entries...)
	r.write()
	if overflow {
		r.check(errors.New("the disk does not keep up"))
	}
	return closing
}

func (r *Recorder) write() {
	if news := r.writer.Bytes()[r.written-r.writer.shed:]; r.file != nil && len(news) > 0 {
		n, err := r.file.Write(news)
		r.written += n
		r.check(err)
	}
	r.check(r.writer.Err())
}

func (r *Recorder) sync() {
	if r.file != nil && r.synced < r.written {
		r.synced = r.written
		r.check(r.file.Sync())
	}
}

func (r *Recorder) finish() {
	r.writer.End()
	r.write()
	if r.sync(); r.file != nil {
		if err := r.file.Close(); err != nil {
			r.fail(err)
		}
	}
}

// check gives the file up at its first error. What it holds by then is a record that is cut short.
func (r *Recorder) check(err error) {
	if err != nil && r.file != nil {
		r.recall()
		_ = r.file.Close() // the first error says more
		r.file = nil
		r.fail(err)
	}
}

func (r *Recorder) fail(err error) {
	r.mu.Lock()
	r.failed = true
	r.mu.Unlock()
	if r.ending {
		err = fmt.Errorf("%w: %w", ErrEndLost, err)
	}
	r.sink.Failed(err)
}
