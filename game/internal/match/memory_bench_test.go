package match

import (
	"fmt"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/game/internal/match/history"
	"github.com/ackack-rts/ackack/game/internal/record"
	"github.com/ackack-rts/ackack/game/internal/record/library"
	"github.com/ackack-rts/ackack/game/internal/record/spill"
	"github.com/ackack-rts/ackack/maps"
	"github.com/ackack-rts/ackack/sim/ai"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// BenchmarkTwoHours reports the live heap of two peers together, every half hour
// of a recorded network match of four hard players whose commanders are too strong to die.
func BenchmarkTwoHours(b *testing.B) {
	for b.Loop() {
		plan := field("Ann", "Bo", "", "")
		var err error
		plan.Map, err = maps.ForSeats(len(plan.Seats))
		check(b, err)
		plan.Seats[2].Level, plan.Seats[3].Level = ai.Hard, ai.Hard
		plan.UnitLimit = 500
		commander := plan.Rules.Type(plan.Rules.Commander)
		commander.Health = 10_000_000
		commander.Weapons[0].Damage = 3000
		commander.Weapons[0].Range, commander.Sight = 30*fixed.Cell, 30*fixed.Cell
		// A razed base comes back, so the war goes on.
		commander.Makes = rules.Resources{Mass: 5 * rules.Whole, Energy: 100 * rules.Whole}
		tb := newTable(b, plan, func(c *client.Config) { c.Bot = ai.Hard })
		var recorders []*record.Recorder
		for _, c := range tb.cores {
			ring := spill.New(b.TempDir(), history.MaxSize)
			b.Cleanup(ring.Close)
			c.SpillTo(ring)
			path := filepath.Join(b.TempDir(), "long.ackack")
			sink := library.Open(b.TempDir()).Destination(path, library.Bots, func(err error) { b.Error(err) })
			recorders = append(recorders, record.NewRecorder(sink, "", c.Record(time.Now())))
		}
		var f view.Frame
		for minutes := fixed.Tick(30); minutes <= 120; minutes += 30 {
			// On the minute itself, the recorders would be in the midst of packing a snapshot.
			for tb.cores[0].Tick() < minutes*60*fixed.Second+snapshotEvery/2 {
				tb.Run(time.Second)
				if tb.cores[0].phase != client.Playing {
					b.Fatalf("the match ended at tick %d", tb.cores[0].Tick())
				}
				for i, c := range tb.cores {
					recorders[i].Add(c.Recorded(tb.Now())...)
				}
			}
			tb.cores[0].game.World.Frame(view.Everyone, &f)
			var memory runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.HeapAlloc)/1e6, fmt.Sprintf("MB@%03dmin", minutes))
			b.Logf("minute %d: %d units, %d wrecks, %d bytes of commands kept for rejoining", minutes, len(f.Units),
				len(f.Wrecks), tb.cores[0].donor.archive.Size())
		}
		for _, r := range recorders {
			<-r.Close()
		}
	}
}
