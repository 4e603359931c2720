package hud

import (
	"math"
	"slices"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// Supply is how a resource stands.
type Supply uint8

// The supplies.
const (
	Enough  Supply = iota
	Short          // work is slowed for lack of it
	Wasting        // the store is full, and income is lost
)

// Gauge is one resource. Flows are per second, averaged over the last one so that they can be read.
type Gauge struct {
	Stored, Capacity rules.Amount
	Income           float64
	// Demand is what is spent, or in a shortage of this resource what would be at full speed.
	Demand float64
	// Wasted is the income that a full store has no room for. Reclaim is never among it.
	Wasted float64
	Supply Supply
}

// Net is the income that is left once all work is paid for.
func (g Gauge) Net() float64 { return g.Income - g.Demand }

// Say returns a sentence about the gauge's Income and Demand.
func (g Gauge) Say(code msg.Code) string {
	return lang.Text(code, msg.Text("Income", Figure(g.Income)), msg.Text("Demand", Figure(g.Demand)))
}

// Share is how full the store is, from 0 to 1.
func (g Gauge) Share() float64 { return min(float64(g.Stored)/float64(max(g.Capacity, 1)), 1) }

// Economy follows a seat's resources from frame to frame. The zero value is ready.
type Economy struct {
	Mass, Energy Gauge
	// Pace is the percentage of full speed at which work goes on.
	Pace int

	recent [10]view.Economy
	seen   int
}

// Observe takes the economy of the next tick.
func (e *Economy) Observe(now view.Economy) {
	if e.seen == 1 && e.recent[0].Income == (rules.Resources{}) {
		e.seen = 0 // the frame before the first tick has no flows to average
	}
	e.recent[e.seen%len(e.recent)] = now
	e.seen++
	recent := e.recent[:min(e.seen, len(e.recent))]
	var income, demand, spent rules.Resources
	var reclaimed rules.Amount
	pace := 0
	for _, past := range recent {
		income = income.Add(past.Income)
		demand, spent = demand.Add(past.Demand), spent.Add(past.Spent)
		reclaimed += past.Reclaimed
		if past.Demand == (rules.Resources{}) {
			past.Pace = view.Full
		}
		pace += int(past.Pace)
	}
	e.Pace = pace * 100 / int(view.Full) / len(recent)
	gauge := func(stored, capacity, income, demand, spent, kept rules.Amount) Gauge {
		ticks := float64(len(recent))
		g := Gauge{Stored: stored, Capacity: capacity, Income: perSecond(income) / ticks, Demand: perSecond(spent) / ticks}
		switch {
		case e.Pace < 100 && demand > income && stored < demand/rules.Amount(len(recent))*2:
			g.Supply, g.Demand = Short, perSecond(demand)/ticks
		case income-kept > spent && stored >= capacity:
			g.Supply, g.Wasted = Wasting, perSecond(income-kept-spent)/ticks
		}
		return g
	}
	e.Mass = gauge(now.Stored.Mass, now.Capacity.Mass, income.Mass, demand.Mass, spent.Mass, reclaimed)
	e.Energy = gauge(now.Stored.Energy, now.Capacity.Energy, income.Energy, demand.Energy, spent.Energy, 0)
}

// Shortage words what slows the work, and by how much: with several priorities at work, each of them. It may be "".
func (e *Economy) Shortage() string {
	if e.Energy.Supply != Short && e.Mass.Supply != Short {
		return ""
	}
	var all, each msg.Code = "economy.short_of_mass", "factories.short_of_mass"
	if e.Energy.Supply == Short {
		all, each = "economy.short_of_energy", "factories.short_of_energy"
	}
	var paces []string
	for _, priority := range order.ByPriority() {
		if pace, atWork := e.paceOf(priority); atWork {
			paces = append(paces, lang.Text(paceWords[priority], msg.Int("Pace", pace)))
		}
	}
	if len(paces) < 2 {
		return lang.Text(all, msg.Int("Pace", e.Pace))
	}
	return lang.Text(each, msg.List("Paces", paces))
}

var paceWords = [order.Priorities]msg.Code{
	order.HighPriority: "factories.pace_high", order.NormalPriority: "factories.pace_normal",
	order.LowPriority: "factories.pace_low",
}

// paceOf returns the percentage of full speed at which the work of one priority has gone on in the last second.
func (e *Economy) paceOf(priority order.Priority) (percent int64, atWork bool) {
	var power, done int64
	for i := range min(e.seen, len(e.recent)) {
		funding := e.recent[i].Funding[priority]
		power += funding.Power
		done += funding.Power * int64(funding.Pace)
	}
	return 100 * done / max(power, 1) / int64(view.Full), power > 0
}

// Graph is a measure of the players over the course of a match.
type Graph struct {
	ID         string
	Name, Unit string
	of         func(view.Sample) rules.Amount
	rate       bool // shows the growth in a second, not the total
}

// Graphs lists the measures.
func Graphs() []Graph {
	graph := func(name, unit msg.Code, of func(view.Sample) rules.Amount, rate bool) Graph {
		return Graph{string(name), lang.Text(name), lang.Text(unit), of, rate}
	}
	return []Graph{
		graph("scores.income", "scores.income_unit", func(s view.Sample) rules.Amount { return s.Earned.Mass }, true),
		graph("scores.energy", "scores.energy_unit", func(s view.Sample) rules.Amount { return s.Earned.Energy }, true),
		graph("scores.army", "scores.army_unit", func(s view.Sample) rules.Amount { return s.Army }, false),
		graph("scores.kills", "scores.kills_unit", func(s view.Sample) rules.Amount { return s.MassKilled }, false),
	}
}

// History is how the players of a match stood over time, from its start to its very end.
type History struct {
	Ticks   []fixed.Tick
	samples [][]view.Sample // by seat, one for each tick
}

// HistoryOf reads the frame that decides a match. The result has no ticks if the match was too short for a sample.
func HistoryOf(f *view.Frame) (c History) {
	taken := len(f.HistoryOf(0))
	if taken == 0 {
		return c
	}
	for i := range fixed.Tick(taken + 1) {
		c.Ticks = append(c.Ticks, i*f.SampleInterval)
	}
	if f.Tick > c.Ticks[taken] {
		c.Ticks = append(c.Ticks, f.Tick)
	}
	for seat, p := range f.Players {
		end := view.Sample{Earned: p.Score.Earned, Army: p.Army, MassKilled: p.Score.MassKilled}
		samples := slices.Concat([]view.Sample{{}}, f.HistoryOf(order.Seat(seat)), []view.Sample{end})
		c.samples = append(c.samples, samples[:len(c.Ticks)])
	}
	return c
}

// Curves returns each seat's values, one for each of the history's ticks.
func (g Graph) Curves(c History) [][]float64 {
	curves := make([][]float64, len(c.samples))
	for seat, samples := range c.samples {
		curves[seat] = make([]float64, len(samples))
		for i := 1; i < len(samples); i++ {
			value := float64(g.of(samples[i]))
			if g.rate {
				value = (value - float64(g.of(samples[i-1]))) * float64(fixed.Second) / float64(c.Ticks[i]-c.Ticks[i-1])
			}
			curves[seat][i] = value / float64(rules.Whole)
		}
	}
	return curves
}

// RoundStep returns the least of 1, 2, 5, 10, 20 and so on that is no smaller than v.
func RoundStep(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(max(v, 1))))
	for _, factor := range []float64{1, 2, 5} {
		if power*factor >= v {
			return power * factor
		}
	}
	return power * 10
}
