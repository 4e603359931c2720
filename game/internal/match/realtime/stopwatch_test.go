package realtime

import (
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/play"
)

// watchedRound runs ticks of two computers as one round, by a clock that gains a millisecond whenever it is read.
func watchedRound(t *testing.T, on bool, ticks fixed.Tick) (times client.TickTimes, readings int) {
	t.Helper()
	core, err := match.NewCore(client.Config{Setup: field("", "")})
	check(t, err)
	w := new(stopwatch)
	w.clock = func() time.Duration { readings++; return time.Duration(readings) * time.Millisecond }
	w.on.Store(on)
	w.begin(core.Game())
	for core.Tick() < ticks {
		turn(core)
	}
	w.end()
	return w.second, readings
}

func TestTheStopwatchBooksEveryMomentToOneStageOfOneTick(t *testing.T) {
	times, readings := watchedRound(t, true, 30)
	if want := time.Duration(readings-1) * time.Millisecond; times.Ticks != 30 || times.Whole.Sum != want {
		t.Errorf("%d ticks took %v, want 30 and %v", times.Ticks, times.Whole.Sum, want)
	}
	cost := func(stage sim.Stage) client.Cost { return times.Stages[slices.Index(stages[:], stage)].Cost }
	if got, want := cost(sim.Movement), (client.Cost{Sum: 30 * time.Millisecond, Worst: time.Millisecond}); got != want {
		t.Errorf("movement: %v, want %v", got, want)
	}
	if cost(play.Thinking).Sum == 0 || cost(sim.Framing).Sum == 0 {
		t.Errorf("the computers thought for %v, and their frames took %v", cost(play.Thinking).Sum, cost(sim.Framing).Sum)
	}
}

func TestAStopwatchThatIsOffReadsNoClock(t *testing.T) {
	if times, readings := watchedRound(t, false, 5); readings != 0 || times.Whole != (client.Cost{}) {
		t.Errorf("%d readings, and %v", readings, times)
	}
}

func TestARoundWithoutATickIsNotCounted(t *testing.T) {
	if times, _ := watchedRound(t, true, 0); times.Whole != (client.Cost{}) {
		t.Errorf("got %v", times)
	}
}
