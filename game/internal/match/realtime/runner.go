// Package realtime plays matches and records against the real clock.
//
// A [Runner] drives a [match.Core], and a [Viewer] a [match.Playback], each on a
// goroutine of its own. They hand a window a [Frame] for each tick, and neither
// side ever waits for the other. Nothing here can change what happens in a match:
// it decides only when the passive core is called.
package realtime

import (
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/spill"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// maxRequests is how many calls may wait for a tick to end.
const maxRequests = 4096

// Link carries datagrams between this peer and the others. It vouches for who
// each is from, and may lose any: the match notices, and relays or asks again.
type Link interface {
	// Send never blocks.
	Send(wire.Datagram)
	Incoming() <-chan wire.Datagram
	// Close is called once, when the match needs the link no more.
	Close()
}

// Options say how a Runner drives its core.
type Options struct {
	// Link joins the other people's peers. It is nil when there are none.
	Link Link
	// Headless spares the runner from making frames.
	Headless bool
	// HurryTo has a match without a link run as fast as it can up to that
	// tick, making no frames on the way.
	HurryTo fixed.Tick
	// Record, if not nil, is where the match is recorded.
	Record record.Sink
}

// Runner plays a match in real time, on its own goroutine. Any goroutine may
// call its methods, and none of them waits for a tick.
type Runner struct {
	setup    *match.Setup
	seat     order.Seat
	options  Options
	requests chan func(now time.Duration) error
	leave    func()
	leaving  chan struct{}
	done     chan struct{}
	frames   frameQueue
	recorder *record.Recorder
	ring     *spill.Ring
	looked   atomic.Bool  // the window has asked for a frame
	refused  atomic.Bool  // a request has found no room
	numbered atomic.Int64 // commands

	// The goroutine's own.
	served   int64 // the number of the last command passed to the core
	core     *match.Core
	epoch    time.Time
	skipped  time.Duration // by hurrying
	watched  order.Seat
	epilogue epilogue
	closed   bool
	watcher  *watcher

	mu     sync.Mutex
	status match.Status
	result match.Result
}

// Start builds the world and begins to play. Call Leave when the match is no
// longer wanted, even if it is over: that ends the goroutine.
func Start(c match.Config, o Options) (*Runner, error) {
	if c.Incarnation == 0 {
		c.Incarnation = rand.Uint64()
	}
	ring := spill.New(os.TempDir(), match.MaxHistory)
	c.Spill, c.Headless = ring, o.Headless
	core, err := match.NewCore(c)
	if err != nil {
		return nil, err
	}
	if core.Shared() && o.Link == nil {
		return nil, errors.New("a match of several people needs a network")
	}
	r := &Runner{
		setup: core.Setup(), seat: core.Seat(), options: o, core: core, ring: ring, epoch: time.Now(),
		requests: make(chan func(time.Duration) error, maxRequests),
		leaving:  make(chan struct{}), done: make(chan struct{}),
	}
	r.leave = sync.OnceFunc(func() { close(r.leaving) })
	r.watched, r.watcher = r.seat, newWatcher()
	r.startRecord()
	r.publish()
	r.show()
	go r.run()
	return r, nil
}

// Setup is what the match was started with. Do not change it.
func (r *Runner) Setup() *match.Setup { return r.setup }

// Seat is the one played here, or view.Everyone for one who only watches.
func (r *Runner) Seat() order.Seat { return r.seat }

// Submit gives a command for this peer's seat, and returns its number; see
// [Frame.Ran]. It keeps none of its memory.
func (r *Runner) Submit(command order.Command) int64 {
	command.Units = slices.Clone(command.Units)
	given, number := time.Now(), r.numbered.Add(1)
	r.request(func(now time.Duration) error {
		r.served = number
		return r.core.Submit(now-time.Since(given), command)
	})
	return number
}

// Pause stops the world on all peers, or lets it go on.
func (r *Runner) Pause(paused bool) {
	r.request(func(now time.Duration) error { return r.core.Pause(now, paused) })
}

// SetSpeed changes the pace on all peers.
func (r *Runner) SetSpeed(speed match.Speed) {
	r.request(func(now time.Duration) error { return r.core.SetSpeed(now, speed) })
}

// Say sends a line of chat or a ping. It comes back in [match.Status.Heard].
func (r *Runner) Say(s match.Speech) {
	r.request(func(now time.Duration) error { return r.core.Say(now, s) })
}

// Admit answers one who asks to watch, or sends a spectator away; see [match.Core.Admit].
func (r *Runner) Admit(s match.Spectator, welcome bool) {
	r.request(func(now time.Duration) error { return r.core.Admit(now, s, welcome) })
}

// Vote casts this peer's ballot; see [match.Core.Vote].
func (r *Runner) Vote(b match.Ballot) {
	r.request(func(now time.Duration) error { return r.core.Vote(now, b) })
}

// SeeAll lifts the fog from later frames, and adds one of the newest tick,
// without its events. In a network match that is still open, it works only for
// a seat whose whole team is defeated.
func (r *Runner) SeeAll() {
	r.request(func(time.Duration) error {
		if r.watched != view.Everyone && r.core.MaySeeAll() {
			r.watched = view.Everyone
			f := r.frame()
			f.Events = f.Events[:0]
			r.frames.put(f)
		}
		return nil
	})
}

// Leave quits the match, which resigns it unless it is over. Done follows
// within a few seconds, even if the others do not answer.
func (r *Runner) Leave() { r.leave() }

// StepOut leaves without resigning. A computer plays the seat until its player rejoins.
func (r *Runner) StepOut() {
	r.request(func(now time.Duration) error {
		r.core.StepOut(now)
		return nil
	})
	r.leave()
}

// Choose answers the dialog about players who do not answer.
func (r *Runner) Choose(choice match.Choice) {
	r.request(func(now time.Duration) error {
		r.core.Choose(now, choice)
		return nil
	})
}

// Done is closed once the match is over, failed or left, its link is closed and its record written.
// A decided match yields frames for some seconds more, which count for nothing.
func (r *Runner) Done() <-chan struct{} { return r.done }

// Status describes the match as of its latest turn.
func (r *Runner) Status() match.Status {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.status
}

// Result waits until the match is Done, and sums it up.
func (r *Runner) Result() match.Result {
	<-r.done
	return r.result
}

// request has the goroutine call f. A failure becomes the status's notice.
func (r *Runner) request(f func(now time.Duration) error) {
	select {
	case r.requests <- f:
	default:
		r.refused.Store(true)
	}
}
