package sim

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// greatWork is an order to 800 engineers that have 16,000 things to work on.
type greatWork struct {
	name  string
	moat  bool // lies before the things
	fill  func(*scene)
	order order.Command
}

func greatWorks() []greatWork {
	const things = 16_000
	wrecks := func(from fixed.Vec, side float64) func(*scene) {
		return func(s *scene) {
			random := fixed.Rand(1)
			along := func() fixed.Dist { return fixed.Dist(random.Below(int32(length(side)) + 1)) }
			for range things {
				// Each is three ticks' work, so that hundreds run out at once.
				s.dropWreck(from.Add(fixed.Vec{X: along(), Y: along()}), 3*rules.Whole)
			}
		}
	}
	damaged := func(s *scene) {
		for _, id := range s.block(us, "tank", things, 128, 100, 64, 1.05) {
			s.unit(id).health--
		}
	}
	reclaim := inArea(order.Reclaim, 128, 128, 128)
	return []greatWork{
		{"scattered", false, wrecks(at(40, 40), 176), reclaim},
		{"heap", false, wrecks(at(80, 120), 14), reclaim},
		{"point", false, wrecks(at(90, 128), 0), reclaim},
		{"unreachable", true, wrecks(at(104, 60), 130), reclaim},
		{"partly_reachable", true, wrecks(at(96, 60), 130), reclaim},
		{"patrol", false, wrecks(at(80, 120), 14), order.Command{Kind: order.Patrol, Pos: at(120, 128)}},
		{"repair", false, damaged, inArea(order.Repair, 128, 128, 128)},
	}
}

func (g greatWork) stage(t testing.TB) (s *scene, engineers []order.UnitID) {
	m := plain(256, 256)
	if g.moat {
		paint(m, 98, 0, 104, 256, grid.Water, 0)
	}
	s = stage(t, m).rich()
	s.unitLimit, s.stores().Mass = MaxUnitLimit, 2000*rules.Whole
	g.fill(s)
	engineers = s.block(us, "engineer", 800, 40, 70, 104, 1.2)
	s.tell(g.order, engineers...)
	s.refreshCaches()
	return s, engineers
}

func TestHundredsOfEngineersFindWorkWithinASecondAndHoldUpNoOtherSeat(t *testing.T) {
	for _, g := range greatWorks() {
		if g.order.Kind == order.Patrol {
			continue // most see nothing yet
		}
		t.Run(g.name, func(t *testing.T) {
			s, engineers := g.stage(t)
			s.dropWreck(at(20, 250), 100*rules.Whole)
			other := s.put(them, "engineer", 10, 250)
			s.tell(inArea(order.Reclaim, 20, 250, 3), other)
			served := map[order.UnitID]bool{}
			s.until(second, "all have work, or know that there is none", func() bool {
				if steps := s.work.steps[us]; steps > 2*orderedWorkBudget {
					t.Errorf("tick %d took %d steps of searching", s.tick, steps)
				}
				if s.tick == 2 && s.unit(other).task.wreck == 0 {
					t.Error("the other seat's engineer had to wait")
				}
				for _, id := range engineers {
					if u := s.unit(id); u.idle() || u.task.wreck != 0 || u.task.target != 0 {
						served[id] = true
					}
				}
				return len(served) == len(engineers)
			})
		})
	}
}

// BenchmarkAreaWork reports the worst of the first 300 ticks of each great work.
func BenchmarkAreaWork(b *testing.B) {
	for _, g := range greatWorks() {
		b.Run(g.name, func(b *testing.B) {
			var ticks [300]time.Duration // the quickest run of each, which leaves out what else the machine did
			for b.Loop() {
				s, _ := g.stage(b)
				for i := range ticks {
					began := time.Now()
					s.Step(s.commands)
					took := time.Since(began)
					ticks[i], s.commands = min(cmp.Or(ticks[i], took), took), nil
				}
			}
			b.ReportMetric(slices.Max(ticks[:]).Seconds()*1000, "worst-ms")
		})
	}
}
