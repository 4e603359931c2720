package client

import (
	"slices"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/view"
)

// Frame is what the watched seat knows after one tick.
type Frame struct {
	view.Frame
	// At is when it was queued, by the clock of [Now]. The next is expected a Period later.
	At, Period time.Duration
	// Ran is the number of the last command of this peer's that has run by then, or was refused.
	Ran int64
}

var started = time.Now()

// Now is the time since this program started.
func Now() time.Duration { return time.Since(started) }

// Blend is how far drawing should have come on the way from the frame before to this one: from 0 to 1.
func (f *Frame) Blend(now time.Duration) float32 {
	return min(max(float32(now-f.At)/float32(f.Period), 0), 1)
}

// FileKind says what a file holds.
type FileKind uint8

// The kinds of file.
const (
	SavedMatch FileKind = iota
	SeatReport          // one player's report of a desync
	AllReports          // everyone's, which follows theirs and replaces any earlier file of its name
)

// File is something that a match has made for the player to keep, or why it could not.
type File struct {
	Kind FileKind
	Name string
	Data []byte
	Err  msg.Message
	// Tick is that of a report's desync. AllReports has the Finding of what differed.
	Tick    fixed.Tick
	Finding msg.Message
}

const (
	// maxFrames is how many frames wait for a window that does not draw, as in a
	// hidden tab. Beyond it the oldest is dropped: its explosions are stale by then.
	maxFrames = 32
	// maxFiles is more than a match's desyncs make. Beyond it their maker waits.
	maxFiles = 256
)

// Feed is a [Match] that shows what it is filled with. Whatever heeds intents embeds one, and has its own Send.
type Feed struct {
	changed chan struct{}
	files   chan File
	done    chan struct{}

	filing   sync.Mutex // keeps files from being closed during a send
	finished bool

	mu           sync.Mutex
	status       Status
	ready, spare []*Frame
}

// NewFeed returns a feed without frames.
func NewFeed(s Status) *Feed {
	return &Feed{
		changed: make(chan struct{}, 1),
		files:   make(chan File, maxFiles),
		done:    make(chan struct{}),
		status:  s,
	}
}

// Send heeds only [Leave].
func (f *Feed) Send(intent Intent) {
	if intent == (Leave{}) {
		f.Finish()
	}
}

// NextFrame implements [Match].
func (f *Feed) NextFrame() *Frame {
	f.mu.Lock()
	defer f.mu.Unlock()
	return shift(&f.ready)
}

// Recycle implements [Match]. It ignores nil.
func (f *Feed) Recycle(frame *Frame) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if frame != nil {
		f.spare = append(f.spare, frame)
	}
}

// Status implements [Match].
func (f *Feed) Status() Status {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.status
}

// Changed implements [Match].
func (f *Feed) Changed() <-chan struct{} { return f.changed }

// Files implements [Match].
func (f *Feed) Files() <-chan File { return f.files }

// Done implements [Match].
func (f *Feed) Done() <-chan struct{} { return f.done }

// Blank returns a frame to fill, with the memory of an old one if there is any.
func (f *Feed) Blank() *Frame {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.spare) == 0 {
		return new(Frame)
	}
	return shift(&f.spare)
}

// Show queues a frame.
func (f *Feed) Show(frame *Frame) {
	frame.At = Now()
	f.Update(func(*Status) {
		if len(f.ready) == maxFrames {
			f.spare = append(f.spare, shift(&f.ready))
		}
		f.ready = append(f.ready, frame)
	})
}

// Update changes the status. Its lists are shared with readers, so replace them instead of changing them.
func (f *Feed) Update(change func(*Status)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change(&f.status)
	select {
	case f.changed <- struct{}{}:
	default:
	}
}

// Deliver queues a file, unless the match is done.
func (f *Feed) Deliver(file File) {
	f.filing.Lock()
	defer f.filing.Unlock()
	if !f.finished {
		f.files <- file
	}
}

// Finish says that the match is done, and that no more files come. It may be called again.
func (f *Feed) Finish() {
	f.filing.Lock()
	defer f.filing.Unlock()
	if !f.finished {
		f.finished = true
		close(f.files)
		close(f.done)
	}
}

func shift(frames *[]*Frame) *Frame {
	if len(*frames) == 0 {
		return nil
	}
	first := (*frames)[0]
	*frames = slices.Delete(*frames, 0, 1)
	return first
}
