package record

import (
	"io"
	"slices"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/ackack-rts/ackack/sim/msg"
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
const ErrEndLost msg.Code = "record.end_lost"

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
	// Reread returns the file's first bytes, which the recorder then need not keep
	// in memory. A file that cannot, such as a pipe, fails even for none.
	Reread(size int) ([]byte, error)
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
	rereads, ending bool
	evictedSum      xxh3.Hasher // of what the writer has evicted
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
			_, err = file.Reread(0)
			r.file, r.rereads = file, err == nil
			r.written, r.synced = len(first), len(first)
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
	r.overflow = r.overflow || len(r.waiting) >= maxWaiting
	if !r.overflow && !r.closing {
		r.waiting = append(r.waiting, entries...)
		r.signal()
		return
	}
	for _, e := range entries {
		if s, ok := e.(Save); ok {
			go s.Keep(nil, msg.Error("record.stopped"))
		}
	}
}

// Close ends the record, and returns a channel that is closed once all of it is written.
func (r *Recorder) Close() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closing = true
	r.signal()
	return r.done
}

// Failed reports whether the file has stopped taking the match.
func (r *Recorder) Failed() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.failed
}

func (r *Recorder) signal() {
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
			r.drain()
			if r.ending {
				r.finish()
				return
			}
		case <-clock.C:
			quiet++
			if r.synced < r.written {
				quiet = 0
			} else if quiet >= quietSyncs {
				r.writer.Flush()
				r.write()
			}
			r.sync()
			r.evict()
		}
	}
}

// drain writes the entries that wait.
func (r *Recorder) drain() {
	r.mu.Lock()
	entries, overflow := r.waiting, r.overflow
	r.waiting = nil
	r.ending = r.closing
	r.mu.Unlock()

	if slices.ContainsFunc(entries, isSave) {
		r.reload()
	}
	r.writer.Add(entries...)
	r.write()
	if overflow {
		r.check(msg.Error("record.slow_disk"))
	}
}

func isSave(e Entry) bool {
	_, ok := e.(Save)
	return ok
}

func (r *Recorder) write() {
	if news := r.writer.Bytes()[r.written-r.writer.evicted:]; r.file != nil && len(news) > 0 {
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
	r.sync()
	if r.file != nil {
		if err := r.file.Close(); err != nil {
			r.fail(err)
		}
	}
}

// check gives the file up at its first error. What it holds by then is a record that is cut short.
func (r *Recorder) check(err error) {
	if err != nil && r.file != nil {
		r.reload()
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
		err = msg.Wrap(err, ErrEndLost)
	}
	r.sink.Failed(err)
}

// evictEvery is how many bytes that are safe in the file may still be in memory.
const evictEvery = 1 << 20

// evict drops from memory what has reached the disk.
func (r *Recorder) evict() {
	w := r.writer
	if r.file != nil && r.rereads && r.synced-w.evicted >= evictEvery {
		safe := w.data[:r.synced-w.evicted]
		_, _ = r.evictedSum.Write(safe) // a hash takes everything
		w.data, w.evicted = slices.Clone(w.data[len(safe):]), r.synced
	}
}

// reload brings back what was evicted, if the file still has it unchanged.
func (r *Recorder) reload() {
	w := r.writer
	if r.file != nil && w.evicted > 0 {
		if past, err := r.file.Reread(w.evicted); err == nil && xxh3.Hash(past) == r.evictedSum.Sum64() {
			w.data, w.evicted = append(past, w.data...), 0
			r.evictedSum.Reset()
		}
	}
}

// writeTo makes the copy. If the record's beginning has gone with its file, the
// copy starts late: the match can go on from it, but not be watched.
func (s Save) writeTo(w *Writer) {
	fork, tail := w.Fork(), s.Tail
	if w.evicted > 0 {
		if len(tail) == 0 {
			s.Keep(nil, msg.Error("record.unreadable"))
			return
		}
		fork = &Writer{data: slices.Clip(w.head)}
		tail = []Entry{tail[len(tail)-1], w.fog, w.origin}
	}
	fork.Add(tail...)
	fork.End()
	s.Keep(fork.Bytes(), fork.Err())
}
