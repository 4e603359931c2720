package cli

import (
	"context"
	"flag"
	"fmt"
	"math"

	"github.com/ackack-rts/ackack/game/internal/match/faults"
)

func benchNet() command {
	return command{
		name:    "bench net",
		summary: "plays lobbies and whole matches over a faulty, simulated network",
		details: "Plays a lobby and a whole match for each seed, over a simulated network in\n" +
			"virtual time. The seed picks the peers, their lines and the faults. A run fails\n" +
			"if a guest is thrown out without cause, two peers run different turns, a command\n" +
			"is lost or runs twice, a record is wrong, or the match does not start or go on.",
		example: "ackack bench net --seeds 1000 --first-seed 5000",
		bind: func(flags *flag.FlagSet) action {
			seeds := intFlag(flags, "seeds", 20, 1, math.MaxInt32, "play `N` matches")
			first := flags.Uint64("first-seed", 1, "count the seeds up from `N`")
			return func(ctx context.Context, e *env, _ []string) (report, error) {
				var runs, failures int
				var err error
				for seed, failure := range faults.NewLab().RunAll(ctx, *first, *seeds) {
					if runs++; failure != nil {
						failures++
						e.progress("seed %d: %v", seed, failure)
						err = fmt.Errorf("%d runs failed, the last with seed %d", failures, seed)
					} else if runs%1000 == 0 {
						e.progress("%d runs, %d failures", runs, failures)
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
