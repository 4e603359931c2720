package realtime

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
)

// maxSleep keeps the status fresh while nothing happens.
const maxSleep = 200 * time.Millisecond

// run is the runner's goroutine, and the only one that touches the core. It
// outlasts the match until Leave, since the window may go on looking at it.
func (r *runner) run() {
	alarm := newAlarm()
	var incoming <-chan wire.Datagram
	if r.link != nil {
		incoming = r.link.Incoming()
	}

	for leaving := r.leaving; leaving != nil || !r.closed; {
		select {
		case <-alarm.after(r.sleep()):
		case d := <-incoming:
			r.core.Deliver(r.now(), d)
		case q := <-r.requests:
			r.serve(q)
		case <-leaving:
			leaving = nil
			r.drain(incoming)
			r.core.Leave(r.now())
		}
		r.drain(incoming)
		if !r.closed && !r.resting() {
			r.advance()
		}
		if leaving != nil && !r.config.Headless && r.epilogue.advance(r.now(), r.core, r.core.Speed()) {
			r.Show(r.frame())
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
func (r *runner) close() {
	r.closed, r.result = true, r.core.Result()
	r.feedRecord()
	r.publish()
	incidents, over := r.core.Incidents(), r.core.Phase() == client.Over
	go func() {
		if r.link != nil {
			r.link.Close()
		}
		if r.recorder != nil {
			select {
			case <-r.recorder.Close():
			case <-time.After(diskPatience):
			}
		}
		r.ring.Close()
		r.reporter.close(incidents, over)
		r.Finish()
	}()
}

func (r *runner) feedRecord() {
	if r.recorder != nil {
		r.recorder.Add(r.core.Recorded(r.now())...)
	}
}

// drain takes in all that has piled up, so that it makes the next bundle.
func (r *runner) drain(incoming <-chan wire.Datagram) {
	for range len(incoming) {
		r.core.Deliver(r.now(), <-incoming)
	}
	for range len(r.requests) {
		r.serve(<-r.requests)
	}
}

func (r *runner) now() time.Duration { return time.Since(r.epoch) + r.skipped }

// sleep is how long nothing will be due. A runner in a hurry moves its clock
// there instead.
func (r *runner) sleep() time.Duration {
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

func (r *runner) hurrying() bool {
	return r.core.Tick() < r.config.HurryTo && !r.core.Shared() && !r.core.Leaving() && !r.core.Stopped() && !r.resting()
}

// resting reports whether the match should wait for its player. A solo match
// does while its tab is hidden. A shared one does not begin while the window is
// still loading, but a hidden tab, which draws nothing, never holds the others up.
func (r *runner) resting() bool {
	switch {
	case r.config.Headless || r.core.Leaving():
		return false
	case r.core.Shared():
		return r.core.Phase() == client.Starting && !r.looked && !r.hidden
	default:
		return r.hidden
	}
}

func (r *runner) advance() {
	before, began := r.core.Tick(), r.now()
	r.stopwatch.begin(r.core.Game())
	defer r.stopwatch.end()
	for _, d := range r.core.Advance(began) {
		r.link.Send(d)
	}
	if r.core.Tick() != before {
		r.show()
	}
	if r.core.Tick() == before+1 {
		r.core.Spent(r.now() - began)
	}
}

// show queues a frame of the newest tick, if anyone is looking.
func (r *runner) show() {
	if !r.config.Headless && !r.hurrying() {
		r.Show(r.frame())
	}
}

func (r *runner) frame() *client.Frame {
	game, speed := r.core.Game(), r.core.Speed()
	if r.epilogue.game != nil {
		game, speed = r.epilogue.game, setup.NormalSpeed
	}
	f := r.Blank()
	game.World.Frame(r.watched, &f.Frame)
	f.Period = speed.Period()
	f.Ran = r.served - int64(r.core.Pending())
	return f
}

func (r *runner) publish() {
	if r.refused.Swap(false) {
		r.core.Notify(match.ErrTooManyCommands.Error())
	}
	now := r.core.Status(r.now())
	now.Recorded = r.recorder != nil && !r.recorder.Failed()
	now.Origin = r.core.Origin().Unix()
	now.Times = r.stopwatch.lastSecond
	now.Result = r.result
	if !r.closed {
		// A bot has no dialog to show the reports in, so it lets the world go on first.
		r.reporter.follow(r.core.Incidents(), now.Reports.Gathering || r.config.Headless && now.Desync.Active())
	}
	r.Update(func(s *client.Status) {
		now.Reports.Tick, now.Reports.Finding = s.Reports.Tick, s.Reports.Finding // the reporter's
		now.Reports.Gathering = now.Reports.Gathering || r.reporter.busy()
		*s = now
	})
}
