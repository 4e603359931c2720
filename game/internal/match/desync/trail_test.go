package desync

import (
	"testing"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
)

// BenchmarkTick is ten seconds of a battle of 2,000 tanks, as a peer runs them.
// In its CPU profile the flow trace is World.note, and what Trail.Keep copies.
func BenchmarkTick(b *testing.B) {
	const ticks = 10 * fixed.Second
	m := battle().match
	m.Map = grid.New(170, 170)
	m.Map.Starts = []fixed.Vec{at(1, 1)}
	world := must(sim.New(m.Rules, m.Map, sim.Setup{Seed: 1, Teams: []order.Team{0, 1}, Empty: true}))
	var commands []order.Issued
	for i := range int32(2000) {
		seat, x, back := order.Seat(i%2), 20+i/2%125, (4+i/250)*(1-i%2*2)
		id := must(world.Place(seat, m.Rules.Find("tank"), at(x, 85+back), 0))
		commands = append(
			commands,
			order.Issued{
				Seat:    seat,
				Command: order.Command{Kind: order.AttackMove, Units: []order.UnitID{id}, Pos: at(x, 85-back)},
			},
		)
	}
	world.Step(commands)
	start, lines := Capture(&play.Game{World: world}), 0
	var trail Trail
	for b.Loop() {
		world = must(sim.Restore(m.Rules, m.Map, start.World))
		for range ticks {
			world.Step(nil)
			trail.Keep(&play.Game{World: world}, play.Turn{})
			trail.Confirm()
			lines += len(world.Flow())
		}
	}
	b.ReportMetric(float64(lines)/float64(b.N)/float64(ticks), "lines/tick")
}
