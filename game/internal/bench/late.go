package bench

import (
	"context"
	"errors"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const minute = 60 * fixed.Second

// LateGame is a match of hard computer players, each for itself, to be measured once it is under way.
type LateGame struct {
	Map     *grid.Map
	Seed    uint64
	Minutes int // played before the measurement
	Army    int // tanks that are staged for the worst moments
	// Progress is told of each minute on the way there.
	Progress func(minute, units int)
}

// LateResult is what a minute of a late game cost, and its worst moments after that.
type LateResult struct {
	Units        int           // at the start of that minute
	CPUPerSecond time.Duration // the players' thinking included
	Thinking     time.Duration // the part of that
	ThoughtMax   time.Duration // all thinking in one tick
	Moments      []Moment
}

// Moment is a stretch of a late game, and its slowest tick.
type Moment struct {
	Name    string
	TickMax time.Duration
}

// lateRun is a match under measurement. It does all that a peer in a network game does for a tick.
type lateRun struct {
	run
	rules   *rules.Rules
	terrain *grid.Map
	minds   []*ai.Mind // by seat; nil for one that the benchmark commands
	mindSum codec.Snapshot
	thought view.Frame

	thinking, thoughtMax time.Duration
}

// Measure plays the match.
func (g LateGame) Measure(ctx context.Context) (result LateResult, err error) {
	r, err := g.playUp(ctx)
	if err != nil {
		return result, err
	}
	result.Units = r.count()
	began := cputime.Used()
	slowest, err := r.play(ctx, minute, nil)
	if err != nil {
		return result, err
	}
	seconds := time.Duration(minute / fixed.Second)
	result.CPUPerSecond, result.Thinking, result.ThoughtMax = (cputime.Used()-began)/seconds, r.thinking/seconds, r.thoughtMax
	moments, err := r.worstMoments(ctx, g.Army)
	result.Moments = append([]Moment{{"an ordinary minute", slowest}}, moments...)
	return result, err
}

func (g LateGame) playUp(ctx context.Context) (*lateRun, error) {
	r := &lateRun{rules: assets.Rules(), terrain: g.Map}
	setup := sim.Setup{Seed: g.Seed, UnitLimit: sim.MaxUnitLimit}
	for seat := range g.Map.Starts {
		setup.Teams = append(setup.Teams, order.Team(seat))
		r.minds = append(r.minds, ai.New(r.rules, g.Map, order.Seat(seat), ai.Hard, g.Seed))
	}
	var err error
	if r.World, err = sim.New(r.rules, g.Map, setup); err != nil {
		return nil, err
	}
	for played := 1; played <= g.Minutes; played++ {
		for range minute {
			r.Step(r.think(nil))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if r.Outcome().Over {
			return nil, errors.New("the match was decided before it was measured: give it fewer minutes")
		}
		g.Progress(played, r.count())
	}
	// The measured peer is the one with the most to draw.
	for seat, p := range r.frame.Players {
		if p.Units > r.frame.Players[r.seat].Units {
			r.seat = order.Seat(seat)
		}
	}
	return r, nil
}

func (r *lateRun) count() int {
	r.Frame(view.Everyone, &r.frame)
	return len(r.frame.Units)
}

func (r *lateRun) think(commands []order.Issued) []order.Issued {
	for seat, mind := range r.minds {
		if mind == nil || !mind.Due(r.Tick()) {
			continue
		}
		r.Frame(order.Seat(seat), &r.thought)
		for _, c := range mind.Think(&r.thought) {
			commands = append(commands, order.Issued{Seat: order.Seat(seat), Command: c})
		}
	}
	return commands
}

// play runs so many ticks, the first with some commands, and returns the processor time of the slowest.
func (r *lateRun) play(ctx context.Context, ticks fixed.Tick, commands []order.Issued) (slowest time.Duration, err error) {
	for ; ticks > 0 && err == nil; ticks, commands, err = ticks-1, nil, ctx.Err() {
		began := cputime.Used()
		commands = r.think(commands)
		thought := cputime.Used() - began
		r.thinking, r.thoughtMax = r.thinking+thought, max(r.thoughtMax, thought)
		r.step(commands)
		r.mindSum.Reset()
		for _, mind := range r.minds {
			if mind != nil {
				mind.Walk(r.mindSum.Begin())
				r.mindSum.End("mind")
			}
		}
		slowest = max(slowest, cputime.Used()-began)
	}
	return slowest, err
}
