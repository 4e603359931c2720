package cli

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/ackack-rts/ackack/game/internal/bench"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/grid"
)

func benchBattle() command {
	return command{
		name:    "bench battle",
		summary: "times a minute's battle between two armies of tanks",
		details: "Times a minute's battle between two armies of tanks on open ground, with fog,\nand with the checksum and a frame of every tick. Times are processor time.",
		example: "ackack bench battle --units 8000",
		bind: func(flags *flag.FlagSet) action {
			units := intFlag(flags, "units", 8000, 2, bench.MaxUnits, "`N` tanks in both armies together")
			return func(ctx context.Context, _ *env, _ []string) (report, error) {
				r, err := bench.Battle(ctx, *units)
				if err != nil {
					return nil, err
				}
				return report{
					{"units", *units},
					{"cpu_ms_per_game_s", cputime.Milliseconds(r.CPUPerSecond)},
					{"tick_ms_p99", cputime.Milliseconds(r.TickP99)},
					{"shots", r.Shots},
					{"survivors", r.Survivors},
					{"snapshot_bytes", r.SnapshotBytes},
					{"checksum", r.Checksum.String()},
				}, nil
			}
		},
	}
}

const courseFiles = "MAP and SCEN are a pair of files from the Moving AI Lab's grid benchmarks."

func benchPaths() command {
	return command{
		name:    "bench paths",
		args:    []string{"MAP", "SCEN"},
		summary: "drives a raider along each problem of a pathfinding benchmark",
		details: "Drives a raider along each problem, and divides the length driven by the optimal one.\n" + courseFiles,
		example: "ackack bench paths Berlin_0_256.map Berlin_0_256.map.scen",
		bind: func(*flag.FlagSet) action {
			return func(ctx context.Context, _ *env, args []string) (report, error) {
				m, problems, err := readCourse(args[0], args[1])
				if err != nil {
					return nil, err
				}
				r, err := bench.Paths(ctx, m, problems)
				if err != nil {
					return nil, err
				}
				return report{
					{"problems", len(problems)},
					{"arrived", r.Arrived},
					{"length_ratio_mean", math.Round(r.RatioMean*1e4) / 1e4},
					{"length_ratio_max", math.Round(r.RatioMax*1e4) / 1e4},
				}, nil
			}
		},
	}
}

func benchCrowd() command {
	return command{
		name:    "bench crowd",
		args:    []string{"MAP", "SCEN"},
		summary: "sends a group of tanks along a pathfinding benchmark's longest problem",
		details: "Sends tanks as one group along the longest problem, and counts those that stop at its goal.\n" + courseFiles,
		example: "ackack bench crowd Aftershock.map Aftershock.map.scen --units 500",
		bind: func(flags *flag.FlagSet) action {
			units := intFlag(flags, "units", 500, 1, sim.MaxUnitLimit, "send `N` tanks")
			return func(ctx context.Context, _ *env, args []string) (report, error) {
				m, problems, err := readCourse(args[0], args[1])
				if err != nil {
					return nil, err
				}
				r, err := bench.Crowd(ctx, m, problems, *units)
				if err != nil {
					return nil, err
				}
				return report{
					{"units", *units},
					{"arrived", r.Arrived},
					{"ticks", r.Ticks},
					{"tick_ms_max", cputime.Milliseconds(r.TickMax)},
				}, nil
			}
		},
	}
}

func readCourse(mapPath, scenarioPath string) (*grid.Map, []bench.Problem, error) {
	m, err := readWith(mapPath, bench.ReadMap)
	if err != nil {
		return nil, nil, err
	}
	problems, err := readWith(scenarioPath, func(r io.Reader) ([]bench.Problem, error) { return bench.ReadProblems(r, m) })
	return m, problems, err
}

func readWith[T any](path string, read func(io.Reader) (T, error)) (content T, err error) {
	file, err := os.Open(path)
	if err != nil {
		return content, err
	}
	defer file.Close()
	if content, err = read(file); err != nil {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return content, err
}
