package bench

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
)

// midBattle returns the battle of 8,000 tanks twenty seconds in.
func midBattle(b *testing.B) *run {
	b.Helper()
	r, commands, err := stageBattle(8000)
	if err != nil {
		b.Fatal(err)
	}
	for ; r.Tick() < battleLength/3; commands = nil {
		r.Step(commands)
	}
	return r
}

func BenchmarkChecksum(b *testing.B) {
	r := midBattle(b)
	for b.Loop() {
		r.Capture(&r.snapshot)
	}
	b.ReportMetric(float64(len(r.snapshot.Bytes)), "bytes")
}

func BenchmarkBattle(b *testing.B) {
	for b.Loop() {
		result, err := Battle(b.Context(), 8000)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(cputime.Milliseconds(result.CPUPerSecond), "ms/game-s")
		b.Log(result.Checksum, result.Shots, result.Survivors)
	}
}
