package hud

import (
	"github.com/ackack-rts/ackack/assets/lang"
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
