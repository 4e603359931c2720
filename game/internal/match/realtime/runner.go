package realtime

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/spill"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

const (
	// maxRequests is how many intents may wait for a tick to end.
	maxRequests = 4096
	// diskPatience is how long a finished match waits for its record to be written.
	diskPatience = 20 * time.Second
)

// runner is a live match.
type runner struct {
	*client.Feed
	requests chan request
	leave    func()
	leaving  chan struct{}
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
	looked, hidden bool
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
		return nil, errors.New("a match of several people needs a network")
	}
	r := &runner{
		Feed:     client.NewFeed(client.Status{}),
		requests: make(chan request, maxRequests),
		leaving:  make(chan struct{}),
		core:     core,
		config:   c,
		link:     ports.Link,
		ring:     spill.New(os.TempDir(), match.MaxHistory),
		epoch:    time.Now(),
		watched:  core.Seat(),
	}
	r.stopwatch.clock = client.Now
	core.SpillTo(r.ring)
	r.leave = sync.OnceFunc(func() { close(r.leaving) })
	r.reporter = newReporter(r.Feed)
	if ports.Record != nil {
		r.recorder = record.NewRecorder(ports.Record, c.Setup.Map.Name, core.Record(time.Now()))
	}
	r.publish()
	r.show()
	go r.run()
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
	var err error
	core, now := r.core, r.now()
	switch intent := q.intent.(type) {
	case client.Give:
		r.served = q.number
		err = core.Submit(now-time.Since(q.sent), order.Command(intent))
	case client.Pause:
		err = core.Pause(now, bool(intent))
	case client.SetSpeed:
		err = core.SetSpeed(now, setup.Speed(intent))
	case client.Speech:
		err = core.Say(now, intent)
	case client.Admit:
		err = core.Admit(now, intent.Spectator, intent.Welcome)
	case client.Vote:
		err = core.Vote(now, intent)
	case client.WaitLonger:
		core.WaitLonger(now)
	case client.Continue:
		core.Continue(now)
	case client.StepOut:
		core.StepOut(now)
	case client.Save:
		r.save(now, string(intent))
	case client.NoteCamera:
		core.Note(record.Camera(intent))
	case client.NoteGroups:
		core.Note(record.Groups(intent))
	case client.NoteProgress:
		core.Note(record.Progress(intent))
	case client.Watch:
		r.watch(order.Seat(intent))
	case client.Look:
		r.looked = true
	case client.Hide:
		r.hidden = bool(intent)
	case client.TimeTicks:
		r.stopwatch.on.Store(bool(intent))
	}
	if err != nil {
		core.Notify(err.Error())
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
		r.Hand(client.File{Kind: client.SavedMatch, Name: name, Data: data, Err: msg.Of(err)})
	}
	if r.core.Recording() {
		r.core.Save(now, keep)
	} else {
		keep(nil, errors.New("the match is not being recorded"))
	}
}
