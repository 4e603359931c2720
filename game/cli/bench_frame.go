package cli

import (
	"context"
	"flag"
	"time"

	"github.com/ackack-rts/ackack/game/internal/cputime"
)

// FrameBench asks a window to measure drawing instead of playing. The window fills in Costs.
type FrameBench struct {
	Units int
	Costs []FrameCost
}

// FrameCost is what a drawn frame costs at one zoom.
type FrameCost struct {
	Zoom  float64 // pixels per cell
	Units int     // on the screen
	CPU   time.Duration
	Calls int
}

// maxFrameBenchUnits fills the largest map.
const maxFrameBenchUnits = 80000

func benchFrame() command {
	return command{
		name:    "bench frame",
		summary: "draws a battle at three zooms",
		details: "Draws a battle of mixed units at 1920×1080, at three zooms, and reports the\nworst zoom's processor time and draw calls for a frame. It needs a display.",
		example: "ackack bench frame --units 8000 --json",
		bind: func(flags *flag.FlagSet) action {
			units := intFlag(flags, "units", 8000, 2, maxFrameBenchUnits, "a battle of `N` units")
			return func(ctx context.Context, e *env, _ []string) (report, error) {
				bench := FrameBench{Units: *units}
				if _, err := e.open(ctx, Launch{FrameBench: &bench}); err != nil {
					return nil, err
				}
				if ctx.Err() != nil {
					return nil, errInterrupted
				}
				var worst FrameCost
				for _, c := range bench.Costs {
					e.progress("%.1f pixels a cell: %d units on screen, %.2f ms, %d draw calls", c.Zoom, c.Units, cputime.Milliseconds(c.CPU), c.Calls)
					worst.CPU, worst.Calls = max(worst.CPU, c.CPU), max(worst.Calls, c.Calls)
				}
				return report{{"draw_cpu_ms", cputime.Milliseconds(worst.CPU)}, {"draw_calls", worst.Calls}}, nil
			}
		},
	}
}
