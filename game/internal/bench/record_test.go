package bench

import (
	"testing"

	"github.com/ackack-rts/ackack/game/internal/bench/figures"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/sim/codec"
)

// BenchmarkPackedSnapshot reports the largest that a record's snapshot gets in the battle of 8,000 units.
func BenchmarkPackedSnapshot(b *testing.B) {
	const limit = 300_000
	p, err := stageBattle(figures.NewBattle(8000), nil)
	if err != nil {
		b.Fatal(err)
	}
	var largest record.State
	size := func(s record.State) int {
		w := record.NewWriter(record.Header{})
		w.Add(s)
		return len(w.Bytes())
	}
	defer p.Close()
	for p.Tick() < battleLength {
		p.Step()
		if p.Tick()%20 == 0 {
			var snapshot codec.Snapshot
			p.Game().World.Capture(&snapshot)
			if size(record.State{World: snapshot.Bytes}) > size(largest) {
				largest.World = snapshot.Bytes
			}
		}
	}
	for b.Loop() {
		size(largest)
	}
	b.ReportMetric(float64(len(largest.World)), "plain-bytes")
	b.ReportMetric(float64(size(largest)), "packed-bytes")
	if size(largest) > limit {
		b.Errorf("it takes %d bytes", size(largest))
	}
}
