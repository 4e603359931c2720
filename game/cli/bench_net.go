package cli

import (
	"context"
	"flag"
	"fmt"
	"math"

	"github.com/ackack-rts/ackack/game/internal/faults"
)

func benchNet() command {
	return command{
		name:    "bench net",
		summary: "plays whole matches over a faulty, simulated network",
		details: "Plays whole matches over a simulated network, in virtual time. Each seed picks\nthe peers and the faults. A run fails if the peers end up apart, or stuck.",
		example: "ackack bench net --seeds 1000 --first-seed 5000",
		bind: func(flags *flag.FlagSet) action {
			seeds := intFlag(flags, "seeds", 20, 1, math.MaxInt32, "play `N` matches")
			first := flags.Uint64("first-seed", 1, "count the seeds up from `N`")
			return func(ctx context.Context, e *env, _ []string) (report, error) {
				var runs, failures int
				var err error
				for lab := faults.NewLab(); runs < *seeds && ctx.Err() == nil; runs++ {
					seed := *first + uint64(runs)
					if failure := lab.Run(seed); failure != nil {
						failures++
						e.progress("seed %d: %v", seed, failure)
						err = fmt.Errorf("%d runs failed, the last with seed %d", failures, seed)
					}
				}
				if err == nil && runs < *seeds {
					err = errInterrupted
				}
				return report{{"runs", runs}, {"failures", failures}}, err
			}
		},
	}
}
