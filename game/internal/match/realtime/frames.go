package realtime

import (
	"slices"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxFrames is how many frames wait for a window that does not draw, as in a
// hidden tab. Beyond it the oldest is dropped: its explosions are stale by then.
const maxFrames = 32

// source is what frames are made of: a [match.Core] or a [match.Playback].
type source interface {
	Setup() *match.Setup
	Game() *play.Game
}

// Frame is what the watched seat knows after one tick, and when that tick ran.
type Frame struct {
	*view.Frame
	At time.Time
	// Period is how long after At the next frame is expected.
	Period time.Duration
	// Ran is the number of the last command of this peer's that has run by then, or was refused.
	Ran int64
}

// Blend is how far drawing should have come, at that time, on the way from the
// frame before to this one: from 0 to 1.
func (f Frame) Blend(now time.Time) float32 {
	return min(max(float32(now.Sub(f.At))/float32(f.Period), 0), 1)
}

// frameQueue passes frames from the runner to the window, and their memory back.
type frameQueue struct {
	mu    sync.Mutex
	ready []Frame
	spare []*view.Frame
}

func (q *frameQueue) blank() *view.Frame {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.spare) == 0 {
		return new(view.Frame)
	}
	f := q.spare[len(q.spare)-1]
	q.spare = q.spare[:len(q.spare)-1]
	return f
}

func (q *frameQueue) put(f Frame) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.ready) == maxFrames {
		q.spare = append(q.spare, q.ready[0].Frame)
		q.ready = slices.Delete(q.ready, 0, 1)
	}
	q.ready = append(q.ready, f)
}

// NextFrame returns the oldest frame that has not been taken, if there is one.
// Unless the runner is hurrying, one of the world before any tick is there from
// the start. The caller owns the frame until it passes it to Recycle.
//
// A match with other people begins only after the first call, so that nobody
// loses the opening seconds to a loading screen.
func (r *Runner) NextFrame() (Frame, bool) {
	r.looked.Store(true)
	return r.frames.take()
}

func (q *frameQueue) take() (Frame, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.ready) == 0 {
		return Frame{}, false
	}
	f := q.ready[0]
	q.ready = slices.Delete(q.ready, 0, 1)
	return f, true
}

// Recycle hands a frame's memory back. The zero Frame is ignored.
func (r *Runner) Recycle(f Frame) { r.frames.recycle(f) }

func (q *frameQueue) recycle(f Frame) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if f.Frame != nil {
		q.spare = append(q.spare, f.Frame)
	}
}
