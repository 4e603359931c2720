package cli

import (
	"context"
	"flag"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
)

// FrameBench asks a window to measure drawing instead of playing. The window fills in Costs and Memory.
type FrameBench struct {
	Units   int
	Ticks   int // to measure at each zoom
	Minutes int // to play on afterwards

	Costs  []FrameCost
	Memory []Memory // after each minute
}

// FrameCost is what the frames at one zoom cost.
type FrameCost struct {
	Zoom            float64 // pixels per cell
	Units, Selected int     // on the screen, and anywhere
	calls           int     // the most of any

	// all includes ticks, which are the frames that take in a new tick.
	all, ticks frameSum
}

type frameSum struct {
	cpu         time.Duration
	allocations []int
}

// Add counts a frame.
func (c *FrameCost) Add(cpu time.Duration, allocations, calls int, tick bool) {
	c.calls = max(c.calls, calls)
	if c.all.add(cpu, allocations); tick {
		c.ticks.add(cpu, allocations)
	}
}

func (s *frameSum) add(cpu time.Duration, allocations int) {
	s.cpu, s.allocations = s.cpu+cpu, append(s.allocations, allocations)
}

func (s *frameSum) meanMilliseconds() float64 {
	return cputime.Milliseconds(s.cpu / time.Duration(len(s.allocations)))
}

func (s *frameSum) medianAllocations() int {
	return slices.Sorted(slices.Values(s.allocations))[len(s.allocations)/2]
}

// Memory is what a process holds, in bytes.
type Memory struct{ Heap, Textures int64 }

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
				bench := FrameBench{Units: *units, Ticks: *ticks, Minutes: *minutes}
				if _, err := e.open(ctx, Launch{FrameBench: &bench}); err != nil {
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

func reportCosts(e *env, costs []FrameCost) report {
	var cpu, tickCPU float64
	var calls, allocations, tickAllocations int
	for _, c := range costs {
		e.progress("%.1f pixels a cell: %d units on screen, %d selected, %.2f ms (%.2f with a new tick), %d draw calls, %d allocations (%d with a new tick)",
			c.Zoom, c.Units, c.Selected, c.all.meanMilliseconds(), c.ticks.meanMilliseconds(), c.calls, c.all.medianAllocations(), c.ticks.medianAllocations())
		cpu, tickCPU, calls = max(cpu, c.all.meanMilliseconds()), max(tickCPU, c.ticks.meanMilliseconds()), max(calls, c.calls)
		allocations, tickAllocations = max(allocations, c.all.medianAllocations()), max(tickAllocations, c.ticks.medianAllocations())
	}
	return report{
		{"draw_cpu_ms", cpu}, {"draw_calls", calls}, {"allocations", allocations},
		{"tick_frame_cpu_ms", tickCPU}, {"tick_frame_allocations", tickAllocations},
	}
}

// reportMemory compares the end with the middle, by when all that has a limit has reached it.
func reportMemory(e *env, minutes []Memory) report {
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
