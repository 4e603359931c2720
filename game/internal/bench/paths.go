package bench

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/nav"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
)

// PathsResult compares the ways driven with the optimal ones.
type PathsResult struct {
	Arrived   int
	RatioMean float64
	RatioMax  float64
}

// Paths drives one raider along each problem. It has arrived when it has stopped within the goal's cell.
func Paths(ctx context.Context, m *grid.Map, problems []Problem) (PathsResult, error) {
	var result PathsResult
	var measured float64
	r := assets.Rules()
	for _, p := range problems {
		trial, err := stageTrip(r, m, p, r.Find("raider"), []fixed.Vec{p.Start.Centre()})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return result, err
		}
		at, driven := p.Start.Centre(), 0.0
		leg := func(to fixed.Vec) float64 { return math.Hypot(cells(to.X-at.X), cells(to.Y-at.Y)) }
		for limit := timeFor(r, "raider", p, 1); trial.busy() && trial.Tick() < limit; {
			trial.Step()
			driven += leg(trial.Seen.Units[0].Pos)
			at = trial.Seen.Units[0].Pos
		}
		trial.Close()
		if trial.busy() || grid.CellAt(at) != p.Goal {
			continue
		}
		result.Arrived++
		if p.Optimal > 0 {
			ratio := (driven + leg(p.Goal.Centre())) / p.Optimal
			measured++
			result.RatioMean += (ratio - result.RatioMean) / measured
			result.RatioMax = max(result.RatioMax, ratio)
		}
	}
	return result, nil
}

// CrowdResult tells how a group got along.
type CrowdResult struct {
	Arrived int
	Ticks   fixed.Tick
	TickMax time.Duration
}

// Crowd sends tanks as one group along the longest problem. A tank has arrived
// when it has stopped on one of the cells nearest to the goal by road, counting
// four cells for each tank.
func Crowd(ctx context.Context, m *grid.Map, problems []Problem, units int) (CrowdResult, error) {
	var result CrowdResult
	p := slices.MaxFunc(problems, func(a, b Problem) int { return cmp.Compare(a.Optimal, b.Optimal) })
	r, roads := assets.Rules(), nav.New(m).Space(grid.Land, 1)
	trial, err := stageTrip(r, m, p, r.Find("tank"), roads.Spread(nil, p.Start.Centre(), fixed.Cell, units))
	if err != nil {
		return result, err
	}
	defer trial.Close()
	for limit := timeFor(r, "tank", p, units); trial.busy() && trial.Tick() < limit; {
		if err := ctx.Err(); err != nil {
			return result, err
		}
		result.TickMax = max(result.TickMax, trial.Step())
	}
	nearGoal := make([]bool, len(m.Terrain))
	for _, place := range roads.Spread(nil, p.Goal.Centre(), fixed.Cell, 4*units) {
		nearGoal[m.Index(grid.CellAt(place))] = true
	}
	for i := range trial.Seen.Units {
		if u := &trial.Seen.Units[i]; len(trial.Seen.OrdersOf(u)) == 0 && nearGoal[m.Index(grid.CellAt(u.Pos))] {
			result.Arrived++
		}
	}
	result.Ticks = trial.Tick()
	return result, nil
}

// timeFor allows four times the optimal drive, a minute, and two seconds a unit for passing through a gap.
func timeFor(r *rules.Rules, key string, p Problem, units int) fixed.Tick {
	return fixed.Tick(4*p.Optimal/cells(r.Type(r.Find(key)).Speed)) + (60+2*fixed.Tick(units))*fixed.Second
}

// stageTrip puts units on places, all facing east, and returns one order for them to go to a problem's goal.
func stageTrip(r *rules.Rules, m *grid.Map, p Problem, t rules.TypeID, places []fixed.Vec) (*Peer, error) {
	withStart := *m
	withStart.Starts = []fixed.Vec{p.Start.Centre()}
	w, err := sim.New(r, &withStart, sim.Setup{Teams: []order.Team{0}, UnitLimit: sim.MaxUnitLimit, Empty: true})
	if err != nil {
		return nil, err
	}
	move := order.Command{Kind: order.Move, Pos: p.Goal.Centre()}
	for _, place := range places {
		id, err := w.Place(0, t, place, 0)
		if err != nil {
			return nil, err
		}
		move.Units = append(move.Units, id)
	}
	return NewPeer(setup.Match{Rules: r, Map: &withStart, Seats: Seats(1)}, w, []order.Issued{{Command: move}}, nil)
}
