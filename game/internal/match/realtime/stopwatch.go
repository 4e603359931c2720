package realtime

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/play"
)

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
