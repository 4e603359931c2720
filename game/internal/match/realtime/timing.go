package realtime

import (
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/desync"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/net/lockstep"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/play"
)

// alarm wakes a match's goroutine.
type alarm struct {
	timer *time.Timer
	slept time.Duration // when it was last asked for a real wait
}

func newAlarm() *alarm { return &alarm{timer: time.NewTimer(0)} }

// after returns a channel that fires once d has passed, and cancels the last such call.
// A Web Worker gets its messages only while Go sleeps, so there a busy match takes short naps.
func (a *alarm) after(d time.Duration) <-chan time.Time {
	const nap, napEvery = time.Millisecond, 20 * time.Millisecond
	if now := client.Now(); runtime.GOOS == "js" && (d >= nap || now-a.slept >= napEvery) {
		d, a.slept = max(d, nap), now
	}
	a.timer.Reset(d)
	return a.timer.C
}

// epilogueTicks is long enough for a commander's explosion to burn out.
const epilogueTicks = 8 * fixed.Second

// epilogue lets the player watch the blow that decided the match. It is only a
// show: it steps a copy of the world, on this peer alone, so the agreed world
// stays at the tick that the checksums and the result are of.
type epilogue struct {
	game *play.Game // nil until the match is decided
	left fixed.Tick
	due  time.Duration
}

// advance begins once the match is decided, and reports whether it made a tick.
func (e *epilogue) advance(now time.Duration, s *setup.Match, g *play.Game, speed setup.Speed) bool {
	if !g.Decided() {
		*e = epilogue{} // a recovery may have taken the decision back
	} else if e.game == nil {
		e.game = g // a desync can leave a world that does not load; it then stands still
		if twin, err := sim.Restore(s.Rules, s.Map, desync.Capture(g).World); err == nil {
			*e = epilogue{game: &play.Game{World: twin}, left: epilogueTicks, due: now + speed.Period()}
		}
	}
	if now < e.deadline() {
		return false
	}
	e.game.Step()
	e.left, e.due = e.left-1, max(e.due+setup.NormalSpeed.Period(), now)
	return true
}

func (e *epilogue) deadline() time.Duration {
	if e.left == 0 {
		return lockstep.Never
	}
	return e.due
}

// stages are the parts of a tick, in their order. The last is all else that a
// tick needs: lockstep, the record, a replay's reading.
var stages = [...]sim.Stage{
	play.Thinking, sim.Commands, sim.Tasks, sim.Economy, sim.Weapons, sim.Shots, sim.Deaths, sim.Movement, sim.Sight,
	sim.Capturing, sim.Framing, sim.Resting,
}

// stopwatch times a match's ticks while it is on.
type stopwatch struct {
	on         atomic.Bool
	clock      func() time.Duration
	lastSecond client.TickTimes

	second  client.TickTimes // so far
	began   time.Duration    // that second
	timing  bool
	stage   sim.Stage
	since   time.Duration
	tick    [len(stages)]time.Duration
	stepped bool // tick has a step in it
}

// begin starts a round of work. It asks to watch each time, since a recovery, a rejoin or a seek brings another world.
func (w *stopwatch) begin(g *play.Game) {
	w.timing = w.on.Load()
	if !w.timing {
		w.second, w.lastSecond = client.TickTimes{}, client.TickTimes{}
		return
	}
	g.Watch(w.enter)
	w.stage, w.since = sim.Resting, w.clock()
	if w.second.Stages == nil || w.since-w.began >= time.Second {
		w.lastSecond, w.second = w.second, client.TickTimes{}
		w.began = w.since
		for _, stage := range stages {
			w.second.Stages = append(w.second.Stages, client.StageCost{Name: string(stage)})
		}
	}
}

func (w *stopwatch) enter(stage sim.Stage) {
	if !w.timing || stage == w.stage {
		return
	}
	w.lap()
	w.stage = stage
	if stage == play.Thinking || stage == sim.Commands {
		w.finishTick()
	}
	w.stepped = w.stepped || stage == sim.Commands
}

// end closes a round, which may have had any number of ticks. One without any is not counted.
func (w *stopwatch) end() {
	if w.timing {
		w.lap()
		w.finishTick()
		w.timing = false
		clear(w.tick[:])
	}
}

func (w *stopwatch) lap() {
	now, i := w.clock(), slices.Index(stages[:], w.stage)
	if i < 0 {
		i = len(stages) - 1
	}
	w.tick[i] += now - w.since
	w.since = now
}

func (w *stopwatch) finishTick() {
	if !w.stepped {
		return
	}
	var whole time.Duration
	for i, d := range w.tick {
		w.second.Stages[i].Add(d)
		whole += d
	}
	w.second.Ticks++
	w.second.Whole.Add(whole)
	w.stepped = false
	clear(w.tick[:])
}
