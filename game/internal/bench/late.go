package bench

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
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

// lateRun is a late game under measurement.
type lateRun struct {
	*Peer
	since                time.Duration // the present thought began, or 0
	thinking, thoughtMax time.Duration // in all ticks, and in the worst
}

// Measure plays the match.
func (g LateGame) Measure(ctx context.Context) (result LateResult, err error) {
	field := setup.Match{Rules: assets.Rules(), Map: g.Map, Seed: g.Seed, UnitLimit: sim.MaxUnitLimit}
	field.Seats = Seats(len(g.Map.Starts))
	p, err := start(field, nil)
	if err != nil {
		return result, err
	}
	defer p.Close()
	r := &lateRun{Peer: p}
	if err := g.playUp(ctx, r); err != nil {
		return result, err
	}
	result.Units = r.count()
	r.Game().Watch(r.timeThoughts)
	began := cputime.Used()
	slowest, err := r.play(ctx, minute)
	if err != nil {
		return result, err
	}
	seconds := time.Duration(minute / fixed.Second)
	result.CPUPerSecond = (cputime.Used() - began) / seconds
	result.Thinking = r.thinking / seconds
	result.ThoughtMax = r.thoughtMax
	moments, err := r.worstMoments(ctx, g.Army)
	result.Moments = append([]Moment{{"an ordinary minute", slowest}}, moments...)
	return result, err
}

func (g LateGame) playUp(ctx context.Context, r *lateRun) error {
	for seat := range order.Seat(len(g.Map.Starts)) {
		r.Game().Minds[seat] = ai.New(r.Setup().Rules, g.Map, seat, ai.Hard, g.Seed)
	}
	for played := 1; played <= g.Minutes; played++ {
		if _, err := r.play(ctx, minute); err != nil {
			return err
		}
		if r.Stopped() {
			return errors.New("the match was decided before it was measured: give it fewer minutes")
		}
		g.Progress(played, r.count())
	}
	// The measured seat is the one with the most to draw.
	r.Frame(view.Everyone, &r.Seen)
	players := r.Seen.Players
	most := slices.MaxFunc(players, func(a, b view.Player) int { return cmp.Compare(a.Units, b.Units) })
	r.Frame(order.Seat(slices.Index(players, most)), &r.Seen)
	return nil
}

// timeThoughts adds up the time from the first thought of a tick to its commands.
func (r *lateRun) timeThoughts(stage sim.Stage) {
	switch {
	case stage == play.Thinking && r.since == 0:
		r.since = cputime.Used()
	case stage == sim.Commands && r.since != 0:
		thought := cputime.Used() - r.since
		r.thinking += thought
		r.thoughtMax = max(r.thoughtMax, thought)
		r.since = 0
	}
}

// play runs so many ticks, and returns the processor time of the slowest.
func (r *lateRun) play(ctx context.Context, ticks fixed.Tick) (slowest time.Duration, err error) {
	for ; ticks > 0 && ctx.Err() == nil; ticks-- {
		slowest = max(slowest, r.Step())
	}
	return slowest, ctx.Err()
}
