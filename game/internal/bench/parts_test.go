package bench

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
)

// midBattle returns the battle of 8,000 tanks twenty seconds in.
func midBattle(b *testing.B) *sim.World {
	b.Helper()
	p, err := stageBattle(figures.NewBattle(8000), nil)
	if err != nil {
		b.Fatal(err)
	}
	defer p.Close()
	for p.Tick() < battleLength/3 {
		p.Step()
	}
	return p.Game().World
}

func BenchmarkChecksum(b *testing.B) {
	world := midBattle(b)
	var snapshot codec.Snapshot
	for b.Loop() {
		world.Capture(&snapshot)
	}
	b.ReportMetric(float64(len(snapshot.Bytes)), "bytes")
}

func BenchmarkBattle(b *testing.B) {
	for b.Loop() {
		result, err := Battle(b.Context(), figures.NewBattle(8000))
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(cputime.Milliseconds(result.CPUPerSecond), "ms/game-s")
		b.Log(result.Checksum, result.Shots, result.Survivors)
	}
}
