// Package realtime plays matches and records against the real clock, behind the [client] boundary.
//
// A live match drives a [match.Core] and a replay a [match.Playback], each on a goroutine
// of its own. They queue a frame for each tick, and never wait for a screen. Nothing here
// can change what happens in a match: it decides only when the passive core is called.
package realtime

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/history"
	"github.com/ackack-rts/ackack/game/internal/match/siege"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/spill"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	// maxRequests is how many intents may wait for a tick to end.
	maxRequests = 4096
	// maxSleep keeps the status fresh while nothing happens.
	maxSleep = 200 * time.Millisecond
	// diskTimeout is how long a finished match waits for its record to be written.
	diskTimeout = 20 * time.Second
)

// Engine is a [client.Engine] that runs worlds in this program.
type Engine struct{}

// Resume implements [client.Engine].
func (Engine) Resume(ctx context.Context, rec *record.Match, tick fixed.Tick) (setup.Match, error) {
	return match.Resume(ctx, rec, tick)
}

// Siege implements [client.Engine].
func (Engine) Siege(_ context.Context, field setup.Match) (client.Siege, error) {
	return siege.Build(field)
}

// runner is a live match.
type runner struct {
	*client.Feed
	requests chan request
	leave    context.CancelFunc
	refused  atomic.Bool  // an intent has found no room
	numbered atomic.Int64 // commands

	// The rest is the goroutine's own.
	core      *match.Core
	config    client.Config
	link      client.Link      // or nil
	recorder  *record.Recorder // or nil
	ring      *spill.Ring
	reporter  *reporter
	stopwatch stopwatch
	epilogue  epilogue

	epoch          time.Time
	skipped        time.Duration // by hurrying
	served         int64         // the number of the last command passed to the core
	watched        order.Seat
	loaded, hidden bool
	closed         bool
	result         client.Result
}

// request is an intent that waits for the goroutine.
type request struct {
	intent client.Intent
	sent   time.Time
	number int64 // of a command
}

// Play builds the world and begins to play. Unless the match hurries, a frame of that world is there at once.
func (Engine) Play(c client.Config, ports client.Ports) (client.Match, error) {
	c.Incarnation = cmp.Or(c.Incarnation, rand.Uint64())
	core, err := match.NewCore(c)
	if err != nil {
		return nil, err
	}
	if core.Shared() && ports.Link == nil {
		return nil, msg.Error("match.needs_network")
	}
	left, leave := context.WithCancel(context.Background())
	r := &runner{
		Feed:     client.NewFeed(client.Status{}),
		requests: make(chan request, maxRequests),
		leave:    leave,
		core:     core,
		config:   c,
		link:     ports.Link,
		ring:     spill.New(os.TempDir(), history.MaxSize),
		epoch:    time.Now(),
		watched:  c.Played(),
	}
	r.stopwatch.clock = client.Now
	core.SpillTo(r.ring)
	r.reporter = newReporter(r.Feed)
	if ports.Record != nil {
		r.recorder = record.NewRecorder(ports.Record, c.Setup.Map.Name, core.Record(time.Now()))
	}
	if c.Paused {
		core.Notify(core.Do(0, client.Pause(true)))
	}
	r.publish()
	r.show()
	go r.run(left.Done())
	return r, nil
}

// Send keeps none of a command's memory. To leave always works, however many intents wait.
func (r *runner) Send(intent client.Intent) {
	q := request{intent: intent, sent: time.Now()}
	switch intent := intent.(type) {
	case client.Give:
		intent.Units = slices.Clone(intent.Units)
		q.intent, q.number = intent, r.numbered.Add(1)
	case client.Leave, client.StepOut:
		defer r.leave()
	}
	select {
	case r.requests <- q:
	default:
		r.refused.Store(true)
	}
}

// serve acts on a request. A failure becomes the status's notice.
func (r *runner) serve(q request) {
	core, now := r.core, r.now()
	switch intent := q.intent.(type) {
	case client.Give:
		r.served = q.number
		core.Notify(core.Submit(now-time.Since(q.sent), order.Command(intent)))
	case client.StepOut:
		core.StepOut(now)
	case client.Save:
		r.save(now, string(intent))
	case client.Watch:
		r.watch(order.Seat(intent))
	case client.Loaded:
		r.loaded = true
	case client.Hide:
		r.hidden = bool(intent)
	case client.TimeTicks:
		r.stopwatch.on.Store(bool(intent))
	default:
		core.Notify(core.Do(now, intent))
	}
}

// watch changes whose fog later frames have, and adds one of the newest tick, without its events.
func (r *runner) watch(seat order.Seat) {
	if seat != r.watched && r.core.MaySeeAll() {
		r.watched = seat
		f := r.frame()
		f.Events = f.Events[:0]
		r.Show(f)
	}
}

// save hands a file over before the match is done, or never.
func (r *runner) save(now time.Duration, name string) {
	keep := func(data []byte, err error) {
		r.Deliver(client.File{Kind: client.SavedMatch, Name: name, Data: data, Err: msg.Of(err)})
	}
	if r.core.Recording() {
		r.core.Save(now, keep)
	} else {
		keep(nil, msg.Error("match.not_recorded"))
	}
}

// run is the runner's goroutine, and the only one that touches the core. It
// outlasts the match until Leave, since the window may go on looking at it.
func (r *runner) run(leaving <-chan struct{}) {
	alarm := newAlarm()
	var incoming <-chan wire.Datagram
	if r.link != nil {
		incoming = r.link.Incoming()
	}

	for leaving != nil || !r.closed {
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
		watched := leaving != nil && !r.config.Headless
		if watched && r.epilogue.advance(r.now(), r.core.Setup(), r.core.Game(), r.core.Speed()) {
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
			case <-time.After(diskTimeout):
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
// does while nobody sees it. A shared one does not begin while the window is
// still loading, but a hidden tab, which draws nothing, never holds the others up.
func (r *runner) resting() bool {
	switch {
	case r.config.Headless || r.core.Leaving():
		return false
	case r.core.Shared():
		return r.core.Phase() == client.Starting && !r.loaded && !r.hidden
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
		r.core.Notify(match.ErrTooManyCommands)
	}
	now := r.core.Status(r.now())
	now.Recorded = r.recorder != nil && !r.recorder.Failed()
	now.Times = r.stopwatch.lastSecond
	now.Result = r.result
	now.MaySeeAll = r.core.MaySeeAll()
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
