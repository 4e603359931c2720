package sim

import (
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
)

// greatFight is one in which thousands of units have the same dear thing to decide at once.
type greatFight struct {
	name  string
	stage func(*scene)
}

func greatFights() []greatFight {
	return []greatFight{
		{"a circle of 1000 buildings", func(s *scene) {
			army := s.block(us, "tank", 2000, 50, 10, 140, 1.2)
			s.block(them, "generator", 1000, 32, 100, 130, 3)
			s.tell(order.Command{Kind: order.Attack, Pos: at(150, 180), Radius: length(70)}, army...)
		}},
		{"1000 launchers under a cliff", func(s *scene) {
			s.tell(attack(s.target("colossus", 128, 56)), s.block(us, "siege_launcher", 1000, 15, 85, 67, 1.3)...)
		}},
		{"300 launchers by 2000 hidden", func(s *scene) {
			s.block(us, "siege_launcher", 300, 2, 30, 66.5, 1.3)
			s.block(them, "engineer", 2000, 10, 30, 52, 1)
		}},
		{"5000 idle under artillery", func(s *scene) {
			s.block(us, "tank", 5000, 150, 10, 70, 1.2)
			s.block(them, "siege_launcher", 300, 150, 72, 70, 1.2)
		}},
	}
}

// BenchmarkGreatFights reports the worst tick of the first 20 seconds of each.
func BenchmarkGreatFights(b *testing.B) {
	m := paint(plain(256, 256), 0, 62, 256, 66, grid.Cliff, 60)
	for _, fight := range greatFights() {
		b.Run(fight.name, func(b *testing.B) {
			var times slowestTick
			for b.Loop() {
				setup := Setup{Teams: []order.Team{0, 1}, Empty: true, Options: Options{NoFog: true}}
				s := stageWith(b, assets.Rules(), m, setup)
				fight.stage(s)
				times.run(s, int(20*second), func() {})
			}
			times.report(b)
		})
	}
}
