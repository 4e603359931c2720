package cli

import (
	"context"
	"flag"
	"time"

	"github.com/ackack-rts/ackack/game/internal/bench"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/order"
)

func benchLate() command {
	return command{
		name:    "bench late",
		summary: "times a late game of eight hard players, and its worst moments",
		details: "Plays eight hard computer players on a generated map of 512 cells, and times a\nminute of the late game as a peer would run it. Then 2,000 more tanks are\nordered across the map, buildings close their pass, a commander blows up among\nthem, and a snapshot is taken. Times are processor time.",
		example: "ackack bench late --json",
		bind: func(flags *flag.FlagSet) action {
			minutes := intFlag(flags, "minutes", 20, 1, 120, "play `N` minutes before the one that is timed")
			seed := flags.Uint64("seed", 1, "make the map and the match from the seed `N`")
			return func(ctx context.Context, e *env, _ []string) (report, error) {
				m, err := maps.Generate(maps.Recipe{Players: order.MaxSeats, Size: 512, Seed: *seed})
				if err != nil {
					return nil, err
				}
				game := bench.LateGame{Map: m, Seed: *seed, Minutes: *minutes, Army: 2000, Progress: func(minute, units int) {
					e.progress("minute %d: %d units", minute, units)
				}}
				r, err := game.Measure(ctx)
				if err != nil {
					return nil, err
				}
				var slowest time.Duration
				for _, moment := range r.Moments {
					e.progress("%s: at most %.1f ms a tick", moment.Name, cputime.Milliseconds(moment.TickMax))
					slowest = max(slowest, moment.TickMax)
				}
				return report{
					{"units", r.Units},
					{"cpu_ms_per_game_s", cputime.Milliseconds(r.CPUPerSecond)},
					{"tick_ms_max", cputime.Milliseconds(slowest)},
					{"think_ms_per_game_s", cputime.Milliseconds(r.Thinking)},
					{"think_ms_max", cputime.Milliseconds(r.ThoughtMax)},
				}, nil
			}
		},
	}
}
