package framebench

import (
	"math"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// army is the make-up of both sides, in units of a hundred.
var army = [...]struct {
	key   string
	count int
}{
	{"tank", 30}, {"raider", 12}, {"riot_tank", 8}, {"skirmisher", 10}, {"mortar", 7}, {"mobile_aa", 6},
	{"heavy_tank", 10}, {"siege_launcher", 4}, {"flak", 3}, {"assault_walker", 2}, {"lancer", 1},
	{"interceptor", 2}, {"bomber", 2}, {"gunship", 3},
}

const (
	spacing  = fixed.Cell * 5 / 4
	frontGap = 14 * fixed.Cell
	margin   = 24 // cells
)

// stageBattle returns two armies that have been told to attack each other, in the proportions of a screen.
func stageBattle(r *rules.Rules, units int) (*sim.World, *grid.Map, error) {
	abreast := int(math.Ceil(math.Sqrt(float64(units) * 16 / 9)))
	ranks := (units/2 + abreast) / abreast
	side := func(n int) int32 { return int32(fixed.Dist(n)*spacing/fixed.Cell) + 2*margin }
	m := grid.New(side(abreast), side(2*ranks))
	middle := m.Bounds().Centre()
	m.Starts = []fixed.Vec{middle}
	w, err := sim.New(r, m, sim.Setup{Seed: 1, Teams: []order.Team{0, 1}, UnitLimit: sim.MaxUnitLimit, Empty: true})
	if err != nil {
		return nil, nil, err
	}
	var hundred []rules.TypeID
	for _, kind := range army {
		for range kind.count {
			hundred = append(hundred, r.Find(kind.key))
		}
	}
	commands := make([]order.Issued, units)
	for i := range commands {
		seat, n := order.Seat(i%2), i/2
		x := middle.X + fixed.Dist(2*(n%abreast)-abreast+1)*spacing/2
		back, heading := frontGap/2+fixed.Dist(n/abreast)*spacing, fixed.Quarter
		if seat == 1 {
			back, heading = -back, -heading
		}
		// A stride that shares no factor with 100 mixes the types.
		id, err := w.Place(seat, hundred[(n*37+n/100)%len(hundred)], fixed.Vec{X: x, Y: middle.Y - back}, heading)
		if err != nil {
			return nil, nil, err
		}
		attack := order.Command{Kind: order.AttackMove, Units: []order.UnitID{id}, Pos: fixed.Vec{X: x, Y: middle.Y + back}}
		commands[i] = order.Issued{Seat: seat, Command: attack}
	}
	w.Step(commands)
	return w, m, nil
}
