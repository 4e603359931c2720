package match

import (
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/platform/cputime"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/view"
)

// BenchmarkLongDuel sizes the record of a 30-minute duel, and seeks to its worst
// ticks: the last before each snapshot. The commanders cannot die, so the armies
// grow larger than in any duel that could have ended.
func BenchmarkLongDuel(b *testing.B) {
	const length = 30 * 60 * fixed.Second
	c := computers(1, ai.Hard, ai.Hard)
	var err error
	c.Setup.Map, err = maps.ForSeats(2)
	check(b, err)
	c.Setup.Rules.Type(c.Setup.Rules.Commander).Health = 10_000_000
	tp := solo(b, c).playTo(length)
	var f view.Frame
	tp.Frame(view.Everyone, &f)
	data := tp.leave()
	rec := open(b, data)

	var worst time.Duration
	for b.Loop() {
		for tick := snapshotEvery - 1; tick < length; tick += snapshotEvery {
			began := cputime.Used()
			p, err := NewPlayback(rec)
			check(b, err)
			check(b, p.Seek(b.Context(), tick))
			worst = max(worst, cputime.Used()-began)
		}
	}
	began := cputime.Used()
	_, err = record.Read(data)
	check(b, err)
	b.ReportMetric(float64((cputime.Used() - began).Milliseconds()), "read-cpu-ms")
	b.ReportMetric(float64(worst.Milliseconds()), "worst-seek-cpu-ms")
	b.ReportMetric(float64(rec.CommandBytes), "command-bytes")
	b.ReportMetric(float64(len(data)), "record-bytes")
	b.ReportMetric(float64(len(f.Units)), "units")
	if rec.Last() != length || rec.CommandBytes > 200_000 || len(data) > 5_000_000 {
		b.Errorf("%d ticks take %d bytes, %d of them commands", rec.Last(), len(data), rec.CommandBytes)
	}
}
