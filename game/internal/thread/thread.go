// Package thread lets long work share a browser's only thread with drawing. Go
// preempts nothing there, so the work itself has to stand aside. On the desktop
// it never does.
package thread

import (
	"iter"
	"time"
)

const (
	// slice leaves room, within half a frame at 60 Hz, for the step that overruns it and for the browser's own garbage collector.
	slice = 2 * time.Millisecond
	// lateShare is how many times as long as drawing a late job may run.
	lateShare = 4
	// piece is how many bytes a browser compresses in about a millisecond.
	piece = 16 << 10
)

// Job is work that recurs, such as a tick. The zero value never stands aside until Begin is called.
type Job struct {
	late, pause time.Time
	aside       time.Duration
}

// Begin starts a round of the work, which is to be over within the period.
func (j *Job) Begin(period time.Duration) {
	if Shared {
		j.begin(time.Now(), period)
	}
}

func (j *Job) begin(now time.Time, period time.Duration) {
	*j = Job{late: now.Add(period / 2), pause: now.Add(slice)}
}

// Breathe lets the page draw, if the job has had the thread for a slice. Call it at least every millisecond.
func (j *Job) Breathe() {
	if Shared {
		j.breathe(time.Now, Yield)
	}
}

func (j *Job) breathe(clock func() time.Time, yield func()) {
	left := clock()
	if j.pause.IsZero() || left.Before(j.pause) {
		return
	}
	yield()
	now, next := clock(), slice
	j.aside += now.Sub(left)
	// A late tick holds up every player, so then slow drawing gives way.
	if now.After(j.late) {
		next = max(slice, lateShare*now.Sub(left))
	}
	j.pause = now.Add(next)
}

// Aside is how long this round has stood aside.
func (j *Job) Aside() time.Duration { return j.aside }

// Pieces cuts content up for work that cannot breathe, such as a compressor's, and
// stands aside between pieces. On the desktop it is one piece. There is always one.
func Pieces(content []byte) iter.Seq[[]byte] {
	return func(take func([]byte) bool) {
		var j Job
		j.Begin(time.Minute)
		rest := content
		for ; Shared && len(rest) > piece; rest = rest[piece:] {
			if j.Breathe(); !take(rest[:piece]) {
				return
			}
		}
		take(rest)
	}
}
