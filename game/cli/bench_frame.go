package cli

import (
	"context"
	"flag"
	"math"

	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
)

// maxFrameBenchUnits fills the largest map.
const maxFrameBenchUnits = 80000

func benchFrame() command {
	return command{
		name:    "bench frame",
		summary: "draws a battle at three zooms",
		details: "Shows a battle of mixed units at 1920×1080, at three zooms, with the whole\ninterface, one army selected and Shift held. Reports the worst zoom's processor\ntime, draw calls and allocations for a frame. It needs a display.",
		example: "ackack bench frame --units 8000 --json",
		bind: func(flags *flag.FlagSet) action {
			units := intFlag(flags, "units", 8000, 2, maxFrameBenchUnits, "a battle of `N` units")
			ticks := intFlag(flags, "ticks", 3, 1, 1000, "measure `N` ticks of six frames at each zoom")
			minutes := intFlag(flags, "minutes", 0, 0, 24*60, "then play on for `N` minutes with reinforcements, and report memory")
			return func(ctx context.Context, e *env, _ []string) (report, error) {
				bench := launch.FrameBench{Units: *units, Ticks: *ticks, Minutes: *minutes}
				if _, err := e.open(ctx, launch.Options{FrameBench: &bench}); err != nil {
					return nil, err
				}
				if ctx.Err() != nil || len(bench.Costs) == 0 || len(bench.Memory) < bench.Minutes {
					return nil, errInterrupted
				}
				return append(reportCosts(e, bench.Costs), reportMemory(e, bench.Memory)...), nil
			}
		},
	}
}

func reportCosts(e *env, costs []launch.FrameCost) report {
	var cpu, tickCPU float64
	var calls, allocations, tickAllocations int
	for _, c := range costs {
		e.progress("%.1f pixels a cell: %d units on screen, %d selected, %.2f ms (%.2f with a new tick), %d draw calls, %d allocations (%d with a new tick)",
			c.Zoom, c.Units, c.Selected, cputime.Milliseconds(c.All.MeanCPU()), cputime.Milliseconds(c.Ticks.MeanCPU()), c.DrawCalls, c.All.MedianAllocations(), c.Ticks.MedianAllocations())
		cpu, tickCPU, calls = max(cpu, cputime.Milliseconds(c.All.MeanCPU())), max(tickCPU, cputime.Milliseconds(c.Ticks.MeanCPU())), max(calls, c.DrawCalls)
		allocations, tickAllocations = max(allocations, c.All.MedianAllocations()), max(tickAllocations, c.Ticks.MedianAllocations())
	}
	return report{
		{"draw_cpu_ms", cpu}, {"draw_calls", calls}, {"allocations", allocations},
		{"tick_frame_cpu_ms", tickCPU}, {"tick_frame_allocations", tickAllocations},
	}
}

// reportMemory compares the end with the middle, by when all that has a limit has reached it.
func reportMemory(e *env, minutes []launch.Memory) report {
	if len(minutes) == 0 {
		return nil
	}
	megabytes := func(bytes int64) float64 { return math.Round(float64(bytes)/1e5) / 10 }
	for i, m := range minutes {
		if (i+1)%max(1, len(minutes)/12) == 0 {
			e.progress("minute %d: %.1f MB of heap, %.1f MB of textures", i+1, megabytes(m.Heap), megabytes(m.Textures))
		}
	}
	middle, end := minutes[(len(minutes)-1)/2], minutes[len(minutes)-1]
	return report{
		{"heap_mb_halfway", megabytes(middle.Heap)}, {"heap_mb", megabytes(end.Heap)},
		{"texture_mb_halfway", megabytes(middle.Textures)}, {"texture_mb", megabytes(end.Textures)},
	}
}
