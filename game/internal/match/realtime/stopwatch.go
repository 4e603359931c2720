package realtime

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/play"
)

// Stages are the parts of a tick, in their order. The last is all else that a
// tick needs: lockstep, the record, a replay's reading.
var Stages = [...]sim.Stage{
	play.Thinking, sim.Commands, sim.Tasks, sim.Economy, sim.Weapons, sim.Shots, sim.Deaths, sim.Movement, sim.Sight,
	sim.Capturing, sim.Framing, sim.Resting,
}

// Cost is the time that some ticks, or a stage of them, took on the clock.
type Cost struct{ Sum, Worst time.Duration }

// Add counts one more.
func (c *Cost) Add(d time.Duration) { c.Sum, c.Worst = c.Sum+d, max(c.Worst, d) }

// TickTimes is where the time of some ticks went.
type TickTimes struct {
	Ticks  int
	Whole  Cost
	Stages [len(Stages)]Cost
}

// Stopwatch times a match's ticks while it is switched on. Any goroutine may use it.
type Stopwatch struct {
	on    atomic.Bool
	mu    sync.Mutex
	times TickTimes
}

// Switch takes effect with the next tick.
func (s *Stopwatch) Switch(on bool) { s.on.Store(on) }

// Take returns the times since it was last called.
func (s *Stopwatch) Take() TickTimes {
	s.mu.Lock()
	defer s.mu.Unlock()
	times := s.times
	s.times = TickTimes{}
	return times
}

func (s *Stopwatch) add(tick *[len(Stages)]time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var whole time.Duration
	for i, d := range tick {
		s.times.Stages[i].Add(d)
		whole += d
	}
	s.times.Ticks++
	s.times.Whole.Add(whole)
}

// watcher follows a game as it works, and reads the clock for the stopwatch.
type watcher struct {
	stopwatch Stopwatch
	clock     func() time.Duration
	during    func(sim.Stage)

	timing  bool
	stage   sim.Stage
	since   time.Duration
	tick    [len(Stages)]time.Duration
	stepped bool // tick has a step in it
}

func newWatcher() *watcher {
	w, epoch := &watcher{}, time.Now()
	w.clock = func() time.Duration { return time.Since(epoch) }
	w.during = w.enter
	return w
}

// begin starts a round of work. It asks
// to watch each time, since a recovery, a rejoin or a seek brings another world.
func (w *watcher) begin(g *play.Game) {
	g.Watch(w.during)
	if w.timing = w.stopwatch.on.Load(); w.timing {
		w.stage, w.since = sim.Resting, w.clock()
	}
}

func (w *watcher) enter(stage sim.Stage) {
	if w.timing && stage != w.stage {
		w.lap()
		if w.stage = stage; stage == play.Thinking || stage == sim.Commands {
			w.finishTick()
		}
		w.stepped = w.stepped || stage == sim.Commands
	}
}

// end closes a round, which may have had any number of ticks. One without any is not counted.
func (w *watcher) end() {
	if w.timing {
		w.lap()
		w.finishTick()
		w.timing = false
		clear(w.tick[:])
	}
}

func (w *watcher) lap() {
	now, i := w.clock(), slices.Index(Stages[:], w.stage)
	if i < 0 {
		i = len(Stages) - 1
	}
	w.tick[i] += now - w.since
	w.since = now
}

func (w *watcher) finishTick() {
	if w.stepped {
		w.stopwatch.add(&w.tick)
		w.stepped = false
		clear(w.tick[:])
	}
}

// Stopwatch times the match's ticks.
func (r *Runner) Stopwatch() *Stopwatch { return &r.watcher.stopwatch }

// Stopwatch times the ticks that are played or sought through.
func (v *Viewer) Stopwatch() *Stopwatch { return &v.watcher.stopwatch }
