package realtime

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/net/wire"
)

// maxSleep keeps the status fresh while nothing happens.
const maxSleep = 200 * time.Millisecond

// run is the runner's goroutine, and the only one that touches the core. It
// outlasts the match until Leave, since the window may go on looking at it.
func (r *Runner) run() {
	alarm := newAlarm()
	defer alarm.stop()
	var incoming <-chan wire.Datagram
	if r.options.Link != nil {
		incoming = r.options.Link.Incoming()
	}

	for leaving := r.leaving; leaving != nil || !r.closed; {
		// Even a late turn waits for the alarm, which in a browser lets the
		// page draw between two ticks.
		select {
		case <-alarm.after(r.sleep()):
		case d := <-incoming:
			r.core.Deliver(r.now(), d)
		case f := <-r.requests:
			r.serve(f)
		case <-leaving:
			leaving = nil
			r.drain(incoming)
			r.core.Leave(r.now())
		}
		r.drain(incoming)
		if !r.closed && !r.resting() {
			r.advance()
		}
		if leaving != nil && !r.options.Headless && r.epilogue.advance(r.now(), r.core, r.core.Speed()) {
			r.frames.put(r.frame())
		}
		r.feedRecord()
		r.publish()
		if !r.closed && r.core.Closed(r.now()) {
			incoming = nil
			r.close()
		}
	}
}

// close ends the match, without waiting for the link to flush.
func (r *Runner) close() {
	r.closed, r.result = true, r.core.Result()
	r.feedRecord()
	go func() {
		if r.options.Link != nil {
			r.options.Link.Close()
		}
		r.closeRecord()
		r.ring.Close()
		close(r.done)
	}()
}

// drain takes in all that has piled up, so that it makes the next bundle.
func (r *Runner) drain(incoming <-chan wire.Datagram) {
	for range len(incoming) {
		r.core.Deliver(r.now(), <-incoming)
	}
	for range len(r.requests) {
		r.serve(<-r.requests)
	}
}

func (r *Runner) serve(f func(now time.Duration) error) {
	if err := f(r.now()); err != nil {
		r.core.Notify(err.Error())
	}
}

func (r *Runner) now() time.Duration { return time.Since(r.epoch) + r.skipped }

// sleep is how long nothing will be due. A runner in a hurry moves its clock
// there instead.
func (r *Runner) sleep() time.Duration {
	now, at := r.now(), r.epilogue.deadline()
	if !r.closed && !r.resting() {
		at = min(at, r.core.Deadline())
	}
	wait := min(max(at, now)-now, maxSleep)
	if r.hurrying() {
		r.skipped += wait
		return 0
	}
	return wait
}

func (r *Runner) hurrying() bool {
	return r.core.Tick() < r.options.HurryTo && !r.core.Shared() && !r.core.Leaving() && !r.core.Stopped() && !r.resting()
}

// resting reports whether the match should wait for its player. A solo match
// does while its tab is hidden. A shared one does not begin while the window is
// still loading, but a hidden tab, which draws nothing, never holds the others up.
func (r *Runner) resting() bool {
	switch {
	case r.options.Headless || r.core.Leaving():
		return false
	case r.core.Shared():
		return r.core.Phase() == match.Starting && !r.looked.Load() && !hidden()
	default:
		return hidden()
	}
}

func (r *Runner) advance() {
	before, began := r.core.Tick(), r.now()
	r.watcher.begin(r.core.Game())
	defer r.watcher.end()
	for _, d := range r.core.Advance(began) {
		r.options.Link.Send(d)
	}
	if r.core.Tick() != before {
		r.show()
	}
	if r.core.Tick() == before+1 {
		r.core.Spent(r.now() - began)
	}
}

// show queues a frame of the newest tick, if anyone is looking.
func (r *Runner) show() {
	if !r.options.Headless && !r.hurrying() {
		r.frames.put(r.frame())
	}
}

func (r *Runner) frame() Frame {
	world, speed := r.core.Game().World, r.core.Speed()
	if r.epilogue.game != nil {
		world, speed = r.epilogue.game.World, match.NormalSpeed
	}
	f := r.frames.blank()
	world.Frame(r.watched, f)
	return Frame{Frame: f, At: time.Now(), Period: speed.Period(), Ran: r.served - int64(r.core.Pending())}
}

func (r *Runner) publish() {
	if r.refused.Swap(false) {
		r.core.Notify(match.ErrTooManyCommands.Error())
	}
	status := r.core.Status(r.now())
	r.mu.Lock()
	defer r.mu.Unlock()
	r.status = status
}
