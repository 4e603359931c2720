//go:build !js

package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/game/internal/bench"
	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/match/faults"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/datafile"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

func benchLateCommand() command {
	game := bench.LateGame{Seed: 1, Minutes: 20, Army: 2000}
	return command{
		use: "late", help: msg.New("cli.command.bench_late"),
		flags: []flag{
			intFlag("minutes", "cli.flag.late_minutes", &game.Minutes, 1, 120),
			valueFlag("seed", "cli.flag.late_seed", &game.Seed, parseSeed),
		},
		run: func(ctx context.Context, e *env) (report, error) { return benchLate(ctx, e, game) },
	}
}

func benchLate(ctx context.Context, e *env, game bench.LateGame) (_ report, err error) {
	if game.Map, err = maps.Generate(maps.Recipe{Players: order.MaxSeats, Size: 512, Seed: game.Seed}); err != nil {
		return nil, err
	}
	game.Progress = func(minute, units int) { e.logf("minute %d: %d units", minute, units) }
	r, err := game.Measure(ctx)
	if err != nil {
		return nil, err
	}
	var slowest time.Duration
	for _, moment := range r.Moments {
		e.logf("%s: at most %.1f ms a tick", moment.Name, cputime.Milliseconds(moment.TickMax))
		slowest = max(slowest, moment.TickMax)
	}
	return report{
		{"units", r.Units},
		{"cpu_ms_per_game_s", cputime.Milliseconds(r.CPUPerSecond)}, {"tick_ms_max", cputime.Milliseconds(slowest)},
		{"think_ms_per_game_s", cputime.Milliseconds(r.Thinking)}, {"think_ms_max", cputime.Milliseconds(r.ThoughtMax)},
	}, nil
}

func benchPaths(ctx context.Context, e *env) (report, error) {
	m, problems, err := readScenario(e.args[0], e.args[1])
	if err != nil {
		return nil, err
	}
	r, err := bench.Paths(ctx, m, problems)
	if err != nil {
		return nil, err
	}
	return report{
		{"problems", len(problems)}, {"arrived", r.Arrived},
		{"length_ratio_mean", math.Round(r.RatioMean*1e4) / 1e4}, {"length_ratio_max", math.Round(r.RatioMax*1e4) / 1e4},
	}, nil
}

func benchCrowdCommand() command {
	units := 500
	return command{
		use: "crowd MAP SCEN", help: msg.New("cli.command.bench_crowd"),
		flags: []flag{intFlag("units", "cli.flag.crowd_units", &units, 1, sim.MaxUnitLimit)},
		run: func(ctx context.Context, e *env) (report, error) {
			m, problems, err := readScenario(e.args[0], e.args[1])
			if err != nil {
				return nil, err
			}
			r, err := bench.Crowd(ctx, m, problems, units)
			if err != nil {
				return nil, err
			}
			slowest := cputime.Milliseconds(r.TickMax)
			return report{{"units", units}, {"arrived", r.Arrived}, {"ticks", r.Ticks}, {"tick_ms_max", slowest}}, nil
		},
	}
}

func readScenario(mapPath, scenarioPath string) (*grid.Map, []bench.Problem, error) {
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
	content, err = read(file)
	return content, datafile.InFile(path, err)
}

func benchNetCommand() command {
	seeds := 20
	first := uint64(1)
	return command{
		use: "net", help: msg.New("cli.command.bench_net"),
		flags: []flag{
			intFlag("seeds", "cli.flag.net_seeds", &seeds, 1, math.MaxInt32),
			valueFlag("first-seed", "cli.flag.net_first_seed", &first, parseSeed),
		},
		run: func(ctx context.Context, e *env) (report, error) { return benchNet(ctx, e, first, seeds) },
	}
}

func benchNet(ctx context.Context, e *env, first uint64, seeds int) (_ report, err error) {
	var runs, failures int
	for seed, failure := range faults.NewLab().RunAll(ctx, first, seeds) {
		runs++
		if failure != nil {
			failures++
			e.logf("seed %d: %s", seed, lang.Error(failure))
			err = fmt.Errorf("%d runs failed, the last with seed %d", failures, seed)
		} else if runs%1000 == 0 {
			e.logf("%d runs, %d failures", runs, failures)
		}
	}
	if err == nil && runs < seeds {
		err = errInterrupted
	}
	return report{{"runs", runs}, {"failures", failures}}, err
}

func benchFrameCommand() command {
	const maxUnits = 80000 // fills the largest map
	b := figures.FrameBench{Units: 8000, Ticks: 3}
	return command{
		use: "frame", help: msg.New("cli.command.bench_frame"),
		flags: []flag{
			intFlag("units", "cli.flag.frame_units", &b.Units, 2, maxUnits),
			intFlag("ticks", "cli.flag.frame_ticks", &b.Ticks, 1, 1000),
			intFlag("minutes", "cli.flag.frame_minutes", &b.Minutes, 0, 24*60),
		},
		run: func(ctx context.Context, e *env) (report, error) {
			if _, err := e.openWindow(ctx, launch.Options{FrameBench: &b}); err != nil {
				return nil, err
			}
			if ctx.Err() != nil || len(b.Costs) == 0 || len(b.Memory) < b.Minutes {
				return nil, errInterrupted
			}
			return append(reportCosts(e, b.Costs), reportMemory(e, b.Memory)...), nil
		},
	}
}

// reportCosts gives each figure for the zoom at which it is worst.
func reportCosts(e *env, costs []figures.FrameCost) report {
	var cpu, tickCPU time.Duration
	var calls, allocations, tickAllocations int
	for _, c := range costs {
		e.logf("%.1f pixels a cell: %d units on screen, %d selected, %.2f ms (%.2f with a new tick), "+
			"%d draw calls, %d allocations (%d with a new tick)",
			c.Zoom, c.Units, c.Selected, cputime.Milliseconds(c.All.MeanCPU()), cputime.Milliseconds(c.Ticks.MeanCPU()),
			c.DrawCalls, c.All.MedianAllocations(), c.Ticks.MedianAllocations())
		cpu = max(cpu, c.All.MeanCPU())
		tickCPU = max(tickCPU, c.Ticks.MeanCPU())
		calls = max(calls, c.DrawCalls)
		allocations = max(allocations, c.All.MedianAllocations())
		tickAllocations = max(tickAllocations, c.Ticks.MedianAllocations())
	}
	return report{
		{"draw_cpu_ms", cputime.Milliseconds(cpu)}, {"draw_calls", calls}, {"allocations", allocations},
		{"tick_frame_cpu_ms", cputime.Milliseconds(tickCPU)}, {"tick_frame_allocations", tickAllocations},
	}
}

// reportMemory compares the end with the middle, by when all that has a limit has reached it.
func reportMemory(e *env, minutes []figures.Memory) report {
	if len(minutes) == 0 {
		return nil
	}
	megabytes := func(bytes int64) float64 { return math.Round(float64(bytes)/1e5) / 10 }
	for i, m := range minutes {
		if (i+1)%max(1, len(minutes)/12) == 0 {
			e.logf("minute %d: %.1f MB of heap, %.1f MB of textures", i+1, megabytes(m.Heap), megabytes(m.Textures))
		}
	}
	middle, end := minutes[(len(minutes)-1)/2], minutes[len(minutes)-1]
	return report{
		{"heap_mb_halfway", megabytes(middle.Heap)}, {"heap_mb", megabytes(end.Heap)},
		{"texture_mb_halfway", megabytes(middle.Textures)}, {"texture_mb", megabytes(end.Textures)},
	}
}

func battleCommand() command {
	battle := newBattleOptions()
	var path string
	return command{
		use: "battle", help: msg.New("cli.command.bench_battle"),
		flags: append(battle.flags(), textFlag("save", "cli.flag.battle_save", &path)),
		run: func(ctx context.Context, e *env) (report, error) {
			if path == "" {
				return battle.run(ctx, e)
			}
			var unsaved error
			sink := library.Open(e.dataDir).Destination(path, library.Bots, func(err error) { unsaved = err })
			err := bench.SaveBattle(figures.NewBattle(battle.units), sink)
			return report{{"units", battle.units}, {"file", path}}, cmp.Or(err, unsaved)
		},
	}
}
