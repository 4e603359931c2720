//go:build !js

package cli

import (
	"context"
	"math"
	"time"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/launch"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/sim/msg"
)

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
