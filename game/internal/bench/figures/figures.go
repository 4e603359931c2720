// Package figures is what the benchmarks are asked for and what they answer. It stands
// apart from them, since a page asks for one and must not link the simulation.
package figures

import (
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/rules"
)

// FrameBench asks a window to measure drawing instead of playing. The window fills in Costs and Memory.
type FrameBench struct {
	Units   int
	Ticks   int // to measure at each zoom
	Minutes int // to play on afterwards

	Costs  []FrameCost
	Memory []Memory // after each minute
}

// Memory is what a process holds, in bytes.
type Memory struct{ Heap, Textures int64 }

// FrameCost is what the frames at one zoom cost.
type FrameCost struct {
	Zoom            float64 // pixels per cell
	Units, Selected int     // on the screen, and anywhere
	DrawCalls       int     // the most of any frame

	// All includes Ticks, which are the frames that take in a new tick.
	All, Ticks Frames
}

// Add counts a frame.
func (c *FrameCost) Add(cpu time.Duration, allocations, drawCalls int, tick bool) {
	c.DrawCalls = max(c.DrawCalls, drawCalls)
	c.All.add(cpu, allocations)
	if tick {
		c.Ticks.add(cpu, allocations)
	}
}

// Frames is the cost of one or more frames.
type Frames struct {
	cpu         time.Duration
	allocations []int
}

func (f *Frames) add(cpu time.Duration, allocations int) {
	f.cpu += cpu
	f.allocations = append(f.allocations, allocations)
}

// MeanCPU is the processor time of the average frame.
func (f *Frames) MeanCPU() time.Duration { return f.cpu / time.Duration(len(f.allocations)) }

// MedianAllocations is how often the median frame allocates.
func (f *Frames) MedianAllocations() int {
	return slices.Sorted(slices.Values(f.allocations))[len(f.allocations)/2]
}

// MaxUnits is the largest battle of a benchmark.
const MaxUnits = 2 * sim.MaxUnitLimit

// BattleName is what a page starts a worker for, to have it measure a battle.
const BattleName = "bench"

// Battle is what the battle benchmark is asked for.
type Battle struct {
	Units int
	Rules *rules.Rules // the built-in ones, which the benchmark changes
}

// NewBattle compiles the rules on the side of the one who asks, which keeps the TOML parser out of a page's worker.
func NewBattle(units int) Battle { return Battle{units, assets.Rules()} }

// BattleResult is what a battle cost, and how much fighting there was.
type BattleResult struct {
	CPUPerSecond  time.Duration
	TickP99       time.Duration
	Shots         int
	Survivors     int
	SnapshotBytes int
	Checksum      codec.Checksum
}
