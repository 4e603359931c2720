// Package bench stages the simulation's benchmarks. They give ordinary commands
// to an ordinary world, and like a match take its checksum and a player's frame
// after every step.
package bench

import (
	"time"

	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

// run is a world under measurement.
type run struct {
	*sim.World
	seat     order.Seat
	snapshot codec.Snapshot
	frame    view.Frame
}

// step runs a tick, and returns the processor time that it took.
func (r *run) step(commands []order.Issued) time.Duration {
	before := cputime.Used()
	r.Step(commands)
	r.Capture(&r.snapshot)
	r.Frame(r.seat, &r.frame)
	return cputime.Used() - before
}

// busy reports whether a unit in the frame has orders.
func (r *run) busy() bool { return len(r.frame.Orders) > 0 }

func cells(d fixed.Dist) float64 { return float64(d) / float64(fixed.Cell) }

func distance(cells float64) fixed.Dist { return fixed.Dist(cells*float64(fixed.Cell) + 0.5) }
