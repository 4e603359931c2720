package cli

import (
	"context"
	"errors"
	"flag"
	"math"
	"time"

	"github.com/ackack-rts/ackack/game/internal/match"
	"github.com/ackack-rts/ackack/game/internal/match/realtime"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
)

// defaultMaxTicks ends a stalemate between computers after three hours of game time.
const defaultMaxTicks = 3 * 60 * 60 * fixed.Second

var errInterrupted = errors.New("interrupted")

func matchCommand() command {
	return command{
		name:    "match",
		summary: "computer players fight as fast as they can",
		details: "Computer players fight as fast as they can, without a window. Unless --max-ticks\nsays otherwise, the match stops undecided after three hours of game time.",
		example: "ackack match --ai hard,easy,easy --teams 1,2,2 --seed 7 --json",
		bind: func(flags *flag.FlagSet) action {
			m := matchFlags{computers: []ai.Player{{Level: ai.Normal}, {Level: ai.Normal}}, maxTicks: defaultMaxTicks}
			m.bind(flags, "a seat for each in a `LIST` of easy, normal or hard (default normal,normal)")
			var path string
			bindRecord(flags, &path)
			from := bindFrom(flags)
			return func(ctx context.Context, e *env, _ []string) (_ report, err error) {
				var c match.Config
				if *from != "" {
					c, err = m.resumeAlone(ctx, e, flags, *from)
				} else {
					c.Setup, err = m.setup(e, 0)
				}
				if err != nil {
					return nil, err
				}
				return playAlone(ctx, e, c, e.destination(path))
			}
		},
	}
}

func playAlone(ctx context.Context, e *env, c match.Config, sink record.Sink) (report, error) {
	runner, err := realtime.Start(c, realtime.Options{Headless: true, HurryTo: math.MaxInt32, Record: sink})
	if err != nil {
		return nil, err
	}
	defer runner.Leave()
	for progress := time.Tick(5 * time.Second); ; {
		select {
		case <-progress:
			e.progress("tick %d", runner.Status().Tick)
		case <-runner.Done():
			return resultReport(runner), nil
		case <-ctx.Done():
			runner.Leave()
			return resultReport(runner), errInterrupted
		}
	}
}

// resultReport waits until the match is done.
func resultReport(runner *realtime.Runner) report {
	result := runner.Result()
	return report{
		{"ticks", result.Ticks}, {"checksum", result.Checksum.String()}, {"winners", numbers(result.Winners)},
		{"map", runner.Setup().Map.Name}, {"seed", runner.Setup().Seed},
	}
}
